// Lists the properties of GeoJSON that had no effect, as whoever set them may expect one.

#include "import/layout.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_LISTED = 8, // for one role
    ITEM_SIZE = 64   // bytes: a key of 24, a value of 30, and punctuation
};

// The first of each key.
typedef struct unused_properties {
    const property *items[MOST_LISTED];
    size_t count;
    bool has_more;
} unused_properties;

static void note_unused(unused_properties *unused, const property *one) {
    for (size_t i = 0; i < unused->count; i++) {
        if (strcmp(unused->items[i]->key, one->key) == 0) {
            return;
        }
    }
    if (unused->count < MOST_LISTED) {
        unused->items[unused->count++] = one;
    } else {
        unused->has_more = true;
    }
}

static unused_properties find_unused(const layout *site, role part) {
    unused_properties unused = {0};
    for (size_t i = 0; i < site->described[part].count; i++) {
        const property_list *properties = site->described[part].items[i].properties;
        for (size_t j = 0; j < properties->count; j++) {
            if (!properties->items[j].is_used) {
                note_unused(&unused, &properties->items[j]);
            }
        }
    }
    return unused;
}

static bool warn_of_role(layout *site, role part, problem *trouble) {
    unused_properties unused = find_unused(site, part);
    char list[MOST_LISTED * ITEM_SIZE] = "";
    for (size_t i = 0; i < unused.count; i++) {
        snprintf(list + strlen(list), ITEM_SIZE, "%s'%.24s=%.30s'", i > 0 ? ", " : "",
                 unused.items[i]->key, unused.items[i]->value);
    }
    return unused.count == 0 ||
           am_layout_warn(site, trouble,
                          "%s: left out properties such as %s%s; only a start area's number, "
                          "radius and speed are read",
                          am_role_word(part), list, unused.has_more ? " and more" : "");
}

// Floors and obstacles from a GIS have many properties, and nobody expects anything of them.
bool am_layout_warn_of_properties(layout *site, problem *trouble) {
    bool warned = true;
    for (role part = ROLE_EXIT; warned && part <= ROLE_PARAMETERS; part++) {
        warned = warn_of_role(site, part, trouble);
    }
    return warned;
}
