// The table of names, hashed with open addressing.

#include "document/names.h"

#include "base/random.h"
#include "text/spelling.h"

#include <string.h>

// The slot that holds the name, or the empty one where it belongs.
static uint32_t *find_slot(const name_table *table, const char *name) {
    uint64_t hash = 0;
    for (const char *letter = name; *letter; letter++) {
        hash = hash_mix(hash, (unsigned char)*letter);
    }
    size_t i = hash % table->slot_count;
    while (table->slots[i] && strcmp(table->names.items[table->slots[i] - 1], name) != 0) {
        i = (i + 1) % table->slot_count;
    }
    return &table->slots[i];
}

static bool grow(heap *memory, name_table *table) {
    size_t count = 2 * table->slot_count + 16;
    uint32_t *slots = HEAP_NEW(memory, uint32_t, count);
    if (!slots) {
        return false;
    }
    am_heap_release(memory, table->slots);
    table->slots = slots;
    table->slot_count = count;
    for (uint32_t i = 0; i < table->names.count; i++) {
        *find_slot(table, table->names.items[i]) = i + 1;
    }
    return true;
}

bool am_names_add(heap *memory, name_table *table, const char *name) {
    if ((2 * table->names.count >= table->slot_count && !grow(memory, table)) ||
        !ARRAY_PUSH(memory, table->names, name)) {
        return false;
    }
    *find_slot(table, name) = (uint32_t)table->names.count;
    return true;
}

bool am_names_find(const name_table *table, const char *name, size_t *number) {
    uint32_t slot = table->slot_count > 0 ? *find_slot(table, name) : 0;
    if (slot) {
        *number = slot - 1;
    }
    return slot != 0;
}

bool am_names_read(const name_table *table, const node *name, const char *kind, const char *section,
                   size_t *number, problem *trouble) {
    if (name->kind != NODE_TEXT) {
        return REFUSE(trouble, name->where, "expected the name of a %s, as under `%s`", kind,
                      section);
    }
    if (am_names_find(table, name->text, number)) {
        return true;
    }
    if (table->names.count == 0) {
        return REFUSE(trouble, name->where, "unknown %s '%.80s'; add it under `%s`", kind,
                      name->text, section);
    }
    return REFUSE_UNKNOWN(trouble, name->where, kind, name->text, table->names.items,
                          table->names.count);
}
