// Finds roles in the names of layers and files.

#include "import/roles.h"

#include "io/spelling.h"

#include <stdio.h>
#include <string.h>

static const char *const WORDS[NO_ROLE] = {
    "walkablearea", "obstacles", "exits", "distributions", "waypoints", "journeys", "parameters"};

bool am_casting_add(heap *memory, casting *given, const char *assignment, source where,
                    problem *trouble) {
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return REFUSE(trouble, where, "--layer is ROLE=NAME, as in obstacles=A-WALL, not '%s'",
                      assignment);
    }
    char word[64];
    snprintf(word, sizeof word, "%.*s", (int)(equals - assignment), assignment);
    for (role part = 0; part < NO_ROLE; part++) {
        if (strcasecmp(word, WORDS[part]) == 0) {
            return ARRAY_PUSH(memory, *given, (named_role){equals + 1, part}) || NO_MEMORY(trouble);
        }
    }
    return REFUSE_UNKNOWN(trouble, where, "role", word, WORDS, COUNT_OF(WORDS));
}

const char *am_role_word(role part) {
    return WORDS[part];
}

// In any case, and even as "Walkable Area" or "walkable_area".
static bool has_word(const char *name, const char *word) {
    char letters[256];
    size_t count = 0;
    for (; *name && count + 1 < sizeof letters; name++) {
        if (!strchr(" _-", *name)) {
            letters[count++] = *name;
        }
    }
    letters[count] = '\0';
    return strcasestr(letters, word) != NULL;
}

role am_role_of_layer(const casting *given, const char *name) {
    for (size_t i = 0; i < given->count; i++) {
        if (strcasecmp(name, given->items[i].name) == 0) {
            return given->items[i].part;
        }
    }
    role part = 0;
    while (part < NO_ROLE && !has_word(name, WORDS[part])) {
        part++;
    }
    return part;
}

role am_role_of_file(const casting *given, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    role part = am_role_of_layer(given, name);
    return part == NO_ROLE && has_word(name, "start") ? ROLE_START : part;
}
