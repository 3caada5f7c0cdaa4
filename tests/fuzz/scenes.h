// The scenarios that stored runs and worlds belong to, as such bytes are of no use without theirs.

#ifndef AMBLE_TESTS_SCENES_H
#define AMBLE_TESTS_SCENES_H

#include "fuzz.h"

// The first is the one of which amble 0.1 stored a run. The others have what was added since.
enum {
    FIRST_NEW_SCENE = 1,
    SCENE_COUNT = 3
};

// It is loaded when first asked for, which replaces the files that are served, and is then kept.
const amble_scenario *scene_at(size_t index);

// Reads a small file, by its path from the root of the checkout. Returns its size.
size_t read_file(const char *path, uint8_t *bytes, size_t capacity);

#endif
