// What the writers of JSON share.

#ifndef AMBLE_OUTPUT_JSON_H
#define AMBLE_OUTPUT_JSON_H

#include "scenario/problem.h"

#include <stdio.h>

struct cJSON;

// Prints a tree and deletes it. One that is not whole has run out of memory.
bool am_json_write(FILE *stream, struct cJSON *tree, bool is_whole, problem *trouble);

// Adds an item to a list as its text, which takes a fraction of the memory of its tree, and deletes
// the tree. False if that is not whole, or memory runs out.
bool am_json_add_as_text(struct cJSON *list, struct cJSON *tree, bool is_whole);

#endif
