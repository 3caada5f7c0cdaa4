// Finds roles in the names of layers and files.

#include "drawing/roles.h"

#include "text/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *const WORDS[NO_ROLE] = {"walkablearea",  "obstacles", "exits",
                                           "distributions", "waypoints", "journeys",
                                           "parameters",    "ignore"};

// A word that gives a role. Some do so only as a layer's whole name, as "exit" would also find
// "Exit signs", and "wall" would find "Wall text".
typedef struct keyword {
    const char *word;
    role part;
    enum {
        ANYWHERE,
        WHOLE_NAME, // but for a plural's "s", a number, and JuPedSim's or the AIA's prefix
    } reach;
} keyword;

static const keyword KEYWORDS[] = {
    {"nonwalkable", ROLE_OBSTACLE, ANYWHERE}, {"notwalkable", ROLE_OBSTACLE, ANYWHERE},
    {"unwalkable", ROLE_OBSTACLE, ANYWHERE},  {"walkablearea", ROLE_FLOOR, ANYWHERE},
    {"obstacle", ROLE_OBSTACLE, ANYWHERE},    {"exits", ROLE_EXIT, ANYWHERE},
    {"distributions", ROLE_START, ANYWHERE},  {"waypoint", ROLE_WAYPOINT, ANYWHERE},
    {"journey", ROLE_JOURNEY, ANYWHERE},      {"parameters", ROLE_PARAMETERS, ANYWHERE},
    {"walkable", ROLE_FLOOR, WHOLE_NAME},     {"wall", ROLE_OBSTACLE, WHOLE_NAME},
    {"column", ROLE_OBSTACLE, WHOLE_NAME},    {"cols", ROLE_OBSTACLE, WHOLE_NAME},
    {"pillar", ROLE_OBSTACLE, WHOLE_NAME},    {"exit", ROLE_EXIT, WHOLE_NAME},
    {"distribution", ROLE_START, WHOLE_NAME}, {"start", ROLE_START, WHOLE_NAME},
    {"startarea", ROLE_START, WHOLE_NAME},    {"parameter", ROLE_PARAMETERS, WHOLE_NAME},
};

enum {
    LONGEST_NAME = 256
};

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

// In lower case and without separators, so that "Walkable Area" is "walkablearea".
static void squeeze(const char *name, char letters[LONGEST_NAME]) {
    size_t count = 0;
    for (; *name && count + 1 < LONGEST_NAME; name++) {
        if (!strchr(" _-", *name)) {
            letters[count++] = (char)tolower((unsigned char)*name);
        }
    }
    letters[count] = '\0';
}

static bool is_whole_name(const char *letters, const char *word) {
    static const char *const PREFIXES[] = {"", "jps", "a", "s"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        size_t skipped = strlen(PREFIXES[i]);
        if (strncmp(letters, PREFIXES[i], skipped) == 0 &&
            strncmp(letters + skipped, word, strlen(word)) == 0) {
            const char *rest = letters + skipped + strlen(word);
            rest += *rest == 's';
            return !rest[strspn(rest, "0123456789")];
        }
    }
    return false;
}

// With `is_lenient`, every keyword counts anywhere.
static role role_in(const char *name, bool is_lenient) {
    char letters[LONGEST_NAME];
    squeeze(name, letters);
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        keyword key = KEYWORDS[i];
        if (is_lenient || key.reach == ANYWHERE ? strstr(letters, key.word) != NULL
                                                : is_whole_name(letters, key.word)) {
            return key.part;
        }
    }
    return NO_ROLE;
}

role am_role_of_layer(const casting *given, const char *name) {
    for (size_t i = 0; i < given->count; i++) {
        if (strcasecmp(name, given->items[i].name) == 0) {
            return given->items[i].part;
        }
    }
    return role_in(name, false);
}

// A further file is there to be used, so any hint will do. "start" is the surest.
role am_role_of_file(const casting *given, const char *path) {
    const char *name = basename(path);
    role part = am_role_of_layer(given, name);
    return part != NO_ROLE ? part : strcasestr(name, "start") ? ROLE_START : role_in(name, true);
}

role am_likely_role(const char *name) {
    role part = role_in(name, true);
    return part == NO_ROLE ? ROLE_OBSTACLE : part;
}
