// Carries single fields over a wire. Each function both writes and reads, so that a struct's fields
// are listed once. After a failure they do nothing.

#ifndef AMBLE_SCENARIO_WIRE_FIELDS_H
#define AMBLE_SCENARIO_WIRE_FIELDS_H

#include "scenario/wire.h"

typedef struct wire {
    const scenario *scene; // as far as it has been carried
    heap *memory;
    byte_list *written; // null while reading
    const uint8_t *unread;
    size_t unread_count;
    const char *last_source; // the name in the last source, which the next mostly repeats
    bool failed;
} wire;

// An integer, enum or bool of that size, which may be another size at the other end.
void am_carry_whole(wire *line, void *field, size_t size);

void am_carry_real(wire *line, double *field);
void am_carry_text(wire *line, const char **field); // it may be null
void am_carry_source(wire *line, source *field);

// Carries whether a pointer to `count` items is null, and makes room for them at the other end.
// Returns how many are to be carried next.
size_t am_carry_room(wire *line, void *pointer, size_t count, size_t size);

#define WHOLE(line, field) am_carry_whole(line, &(field), sizeof(field))
#define REAL(line, field) am_carry_real(line, &(field))
#define TEXT(line, field) am_carry_text(line, &(field))

// Items whose count has been carried already.
#define ITEMS(line, items, count, carry)                                                           \
    for (size_t i = 0, n = am_carry_room(line, &(items), count, sizeof *(items)); i < n; i++) {    \
        carry(line, (void *)&(items)[i]);                                                          \
    }

#define LIST(line, items, count, carry)                                                            \
    WHOLE(line, count);                                                                            \
    ITEMS(line, items, count, carry)

#endif
