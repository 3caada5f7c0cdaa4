// Things that a scenario names, found again in constant time.

#ifndef AMBLE_DOCUMENT_NAMES_H
#define AMBLE_DOCUMENT_NAMES_H

#include "document/document.h"

// Names are numbered from 0 as they are added. All zeros is an empty table.
typedef struct name_table {
    ARRAY(const char *) names; // borrowed
    uint32_t *slots;           // numbers plus one, hashed; never more than half are in use
    size_t slot_count;
} name_table;

// The name must be new. False when memory runs out.
bool am_names_add(heap *memory, name_table *table, const char *name);

bool am_names_find(const name_table *table, const char *name, size_t *number);

// Finds the name that the node holds, or refuses it as an unknown `kind` of thing, which belongs
// under the key `section`.
bool am_names_read(const name_table *table, const node *name, const char *kind, const char *section,
                   size_t *number, problem *trouble);

#endif
