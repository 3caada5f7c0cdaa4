// Roles: what the things on a layer of a drawing are for. The words are JuPedSim's.

#ifndef AMBLE_DRAWING_ROLES_H
#define AMBLE_DRAWING_ROLES_H

#include "base/heap.h"
#include "scenario/problem.h"

typedef enum role {
    ROLE_FLOOR,
    ROLE_OBSTACLE,
    ROLE_EXIT,
    ROLE_START,
    ROLE_WAYPOINT, // this and those before it are areas
    ROLE_JOURNEY,
    ROLE_PARAMETERS,
    ROLE_IGNORED, // at the user's request
    NO_ROLE,
} role;

enum {
    AREA_ROLE_COUNT = ROLE_WAYPOINT + 1
};

typedef struct named_role {
    const char *name;
    role part;
} named_role;

// Layers and files whose roles the user has given.
typedef ARRAY(named_role) casting;

// Adds an assignment such as "obstacles=A-WALL", which must outlive the list.
bool am_casting_add(heap *memory, casting *given, const char *assignment, source where,
                    problem *trouble);

const char *am_role_word(role part);

role am_role_of_layer(const casting *given, const char *name);
role am_role_of_file(const casting *given, const char *path);

// What to suggest for a layer that has none.
role am_likely_role(const char *name);

#endif
