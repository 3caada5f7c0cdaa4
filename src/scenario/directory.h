// A directory of a scenario's buildings: which are near here, and whose home is which?

#ifndef AMBLE_SCENARIO_DIRECTORY_H
#define AMBLE_SCENARIO_DIRECTORY_H

#include "base/box_tree.h"
#include "scenario/scenario.h"

enum {
    NEIGHBOUR_COUNT = 12 // the buildings among which an agent chooses another
};

typedef struct directory {
    const scenario *scene;
    vec origin;
    vec *middles; // of each building's first room
    box_tree tree;
} directory;

// False when memory runs out.
bool am_directory_create(heap *memory, const scenario *scene, directory *created);

// Writes the buildings nearest to one, nearest first and itself left out. Returns how many.
size_t am_directory_neighbours(const directory *town, size_t of,
                               size_t neighbours[NEIGHBOUR_COUNT]);

// The building of an agent that starts here: the one that it lives in, or else the one made of the
// scenario's own rooms, or else the nearest.
size_t am_directory_home(const directory *town, const crowd *people, vec start);

#endif
