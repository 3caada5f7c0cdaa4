// Sorts a file's features by the roles of their layers, and accounts for all that is left out.

#include "import/plan_file.h"

#include "document/names.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_LAYERS_LISTED = 30, // in a refusal
    LONGEST_OPTION = 1200    // enough for the 255 characters that DXF allows a name
};

typedef struct layer {
    const char *name; // empty for the features that have none
    role part;
    size_t count;  // of its features and omissions
    size_t texts;  // among those
    size_t unused; // features of a kind that its role has no use for
} layer;

typedef struct layer_table {
    name_table names;
    ARRAY(layer) all;
} layer_table;

static const char *layer_name(const feature *one) {
    return one->layer ? one->layer : "";
}

static bool is_text(const feature *one) {
    return one->kind == FEATURE_POINT && one->text;
}

// Adds the layer if it is new. Null when memory runs out.
static layer *layer_named(heap *memory, layer_table *table, const char *name) {
    size_t number = table->all.count;
    bool found = am_names_find(&table->names, name, &number) ||
                 (ARRAY_PUSH(memory, table->all, (layer){.name = name}) &&
                  am_names_add(memory, &table->names, name));
    return found ? &table->all.items[number] : NULL;
}

static bool list_layers(const plan_file *input, layer_table *table, problem *trouble) {
    heap *memory = input->set.memory;
    for (size_t i = 0; i < input->set.all.count; i++) {
        const feature *one = &input->set.all.items[i];
        layer *home = layer_named(memory, table, layer_name(one));
        if (!home) {
            return NO_MEMORY(trouble);
        }
        home->count += one->stroke == NO_STROKE;
        home->texts += is_text(one);
    }
    for (size_t i = 0; i < input->summary.omitted.count; i++) {
        omission missed = input->summary.omitted.items[i];
        layer *home = layer_named(memory, table, missed.layer);
        if (!home) {
            return NO_MEMORY(trouble);
        }
        home->count += missed.count;
    }
    return true;
}

// Layers without a role take the file's, which for the first is the floor, unless the file is a
// drawing or another layer has a role. What has no layer at all takes it unless a layer does.
static void find_roles(const plan_file *input, const casting *given, layer_table *table,
                       size_t *defaulted) {
    role standard = input->is_first ? ROLE_FLOOR : am_role_of_file(given, input->file.path);
    bool goes_by_layers = input->is_dxf;
    bool is_taken = false;
    for (size_t i = 0; i < table->all.count; i++) {
        layer *one = &table->all.items[i];
        bool is_whole_file = !one->name[0] && table->all.count == 1;
        one->part = is_whole_file ? NO_ROLE : am_role_of_layer(given, one->name);
        goes_by_layers |= one->part < ROLE_IGNORED;
        is_taken |= one->part == ROLE_FLOOR && standard == ROLE_FLOOR;
    }
    for (size_t i = 0; i < table->all.count; i++) {
        layer *one = &table->all.items[i];
        if (one->part == NO_ROLE && (one->name[0] ? !goes_by_layers : !is_taken)) {
            one->part = standard;
            *defaulted += standard == ROLE_FLOOR;
        }
    }
}

static bool check_is_of_use(const plan_file *input, const layer_table *table, problem *trouble) {
    for (size_t i = 0; i < table->all.count; i++) {
        role part = table->all.items[i].part;
        if (input->is_first ? part == ROLE_FLOOR : part != NO_ROLE) {
            return true;
        }
    }
    am_problem_describe(
        trouble, AMBLE_BAD_INPUT, input->set.where, "%s",
        input->is_first
            ? "no layer has `walkablearea` in its name; say which holds the outline, with --layer "
              "walkablearea=NAME"
            : "nothing says what this file holds; put `exits`, `obstacles` or `start` in its "
              "name, or give --layer ROLE=NAME");
    size_t listed = 0;
    for (size_t i = 0; i < table->all.count && listed < MOST_LAYERS_LISTED; i++) {
        if (table->all.items[i].name[0]) {
            am_problem_append(trouble, "%s '%.50s'", listed++ ? "," : ". The layers that show are",
                              table->all.items[i].name);
        }
    }
    return false;
}

// A line's width is part of an obstacle, and makes an area of an open line. Round an outline of
// anything else it is only the pen's.
static bool suits(const feature *one, role part) {
    switch (part) {
    case ROLE_PARAMETERS:
        return is_text(one);
    case ROLE_JOURNEY:
        return one->kind == FEATURE_LINE;
    default:
        return !is_text(one) && (one->stroke != STROKE_OF_CLOSED_LINE || part == ROLE_OBSTACLE);
    }
}

static bool keep_the_useful(plan_file *input, layer_table *table, problem *trouble) {
    feature_list *all = &input->set.all;
    input->roles = HEAP_NEW(input->set.memory, role, all->count);
    if (!input->roles) {
        return NO_MEMORY(trouble);
    }
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        feature one = all->items[i];
        layer *home = layer_named(input->set.memory, table, layer_name(&one));
        if (home->part < ROLE_IGNORED && suits(&one, home->part)) {
            all->items[kept] = one;
            input->roles[kept++] = home->part;
        } else {
            home->unused += one.stroke == NO_STROKE;
        }
    }
    all->count = kept;
    return true;
}

// As one word for a shell.
static void quote(const char *name, char quoted[LONGEST_OPTION]) {
    static const char APOSTROPHE[] = "'\\''";
    bool is_plain = true;
    for (const char *at = name; *at; at++) {
        is_plain &= isalnum((unsigned char)*at) || (unsigned char)*at > 127 || strchr("-_.", *at);
    }
    char *end = stpcpy(quoted, is_plain ? "" : "'");
    for (; *name && end < quoted + LONGEST_OPTION - 2 * sizeof APOSTROPHE; name++) {
        end = stpcpy(end, *name == '\'' ? APOSTROPHE : (char[]){*name, '\0'});
    }
    stpcpy(end, is_plain ? "" : "'");
}

static bool warn_of_layer(layout *site, const layer *one, problem *trouble) {
    char name[LONGEST_OPTION];
    quote(one->name, name);
    if (one->part == NO_ROLE) {
        role likely = one->texts == one->count ? ROLE_PARAMETERS : am_likely_role(one->name);
        return am_layout_warn(site, trouble,
                              "left out %zu shape%s %s%.255s%s; use --layer %s=%s, or --layer "
                              "ignore=%s",
                              one->count, one->count > 1 ? "s" : "",
                              one->name[0] ? "on the layer '" : "with no layer", one->name,
                              one->name[0] ? "', which has no role" : "", am_role_word(likely),
                              name, name);
    }
    const char *what = one->part == ROLE_PARAMETERS ? "is not a text"
                       : one->part == ROLE_JOURNEY  ? "is not a line"
                                                    : "is a text, as only `parameters` are";
    return one->part == ROLE_IGNORED || one->unused == 0 ||
           am_layout_warn(site, trouble, "%s: left out whatever %s (%zu on the layer '%.255s')",
                          am_role_word(one->part), what, one->unused, one->name);
}

static bool account(const plan_file *input, layer_table *table, layout *site, problem *trouble) {
    site->tally.hidden += input->summary.hidden;
    for (size_t i = 0; i < table->all.count; i++) {
        const layer *one = &table->all.items[i];
        size_t *total = one->part == NO_ROLE        ? &site->tally.without_role
                        : one->part == ROLE_IGNORED ? &site->tally.ignored
                                                    : &site->tally.with_role;
        *total += one->count;
        if (!(ARRAY_PUSH(site->memory, site->layers, one->name) || NO_MEMORY(trouble)) ||
            !warn_of_layer(site, one, trouble)) {
            return false;
        }
    }
    for (size_t i = 0; i < input->summary.omitted.count; i++) {
        omission missed = input->summary.omitted.items[i];
        role part = layer_named(site->memory, table, missed.layer)->part;
        if (part < ROLE_IGNORED &&
            !am_layout_warn(site, trouble, "%s: left out %.100s on the layer '%.255s' (%zu), %s",
                            am_role_word(part), missed.what, missed.layer, missed.count,
                            missed.why)) {
            return false;
        }
    }
    return true;
}

bool am_plan_file_sort(plan_file *input, const casting *given, layout *site, problem *trouble) {
    layer_table table = {0};
    size_t defaulted = 0;
    if (!list_layers(input, &table, trouble)) {
        return false;
    }
    find_roles(input, given, &table, &defaulted);
    return check_is_of_use(input, &table, trouble) && keep_the_useful(input, &table, trouble) &&
           account(input, &table, site, trouble) &&
           (defaulted < 2 ||
            am_layout_warn(site, trouble,
                           "took all %zu layers for floor, as none has a role; if some are not, "
                           "give --layer walkablearea=NAME for those that are",
                           defaulted));
}
