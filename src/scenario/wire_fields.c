// Whole numbers travel seven bits to a byte, the lowest first, and reals as their bits.

#include "scenario/wire_fields.h"

#include <string.h>

static void carry_bytes(wire *line, void *bytes, size_t size) {
    byte_list *out = line->written;
    line->failed = line->failed || !(out ? ARRAY_RESERVE(line->memory, *out, out->count + size)
                                         : size <= line->unread_count);
    if (line->failed || size == 0) {
        return;
    }
    if (out) {
        memcpy(out->items + out->count, bytes, size);
        out->count += size;
    } else {
        memcpy(bytes, line->unread, size);
        line->unread += size;
        line->unread_count -= size;
    }
}

// Returns what was written, or what has been read.
static uint64_t carry_number(wire *line, uint64_t number) {
    uint64_t carried = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t rest = number >> shift;
        uint8_t byte = (uint8_t)((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
        carry_bytes(line, &byte, 1);
        carried |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return line->failed ? 0 : carried;
}

void am_carry_whole(wire *line, void *field, size_t size) {
    union {
        uint8_t small;
        uint32_t medium;
        uint64_t large;
    } value = {.large = 0};
    memcpy(&value, field, size);
    if (size == sizeof value.small) {
        value.small = (uint8_t)carry_number(line, value.small);
    } else if (size == sizeof value.medium) {
        value.medium = (uint32_t)carry_number(line, value.medium);
    } else {
        value.large = carry_number(line, value.large);
    }
    if (!line->written) {
        memcpy(field, &value, size);
    }
}

void am_carry_real(wire *line, double *field) {
    am_carry_whole(line, field, sizeof *field);
}

size_t am_carry_room(wire *line, void *pointer, size_t count, size_t size) {
    void *items;
    memcpy(&items, pointer, sizeof items);
    if (!carry_number(line, items != NULL)) {
        return 0;
    }
    if (!line->written) {
        items = count <= line->unread_count ? am_heap_allocate(line->memory, count, size) : NULL;
        memcpy(pointer, &items, sizeof items);
        line->failed = !items;
    }
    return line->failed ? 0 : count;
}

void am_carry_text(wire *line, const char **field) {
    size_t size = (size_t)carry_number(line, *field ? strlen(*field) + 1 : 0);
    size = am_carry_room(line, field, size, 1);
    carry_bytes(line, (char *)*field, size);
}

void am_carry_source(wire *line, source *field) {
    if (carry_number(line, field->name != line->last_source)) {
        TEXT(line, field->name);
        line->last_source = field->name;
    } else if (!line->written) {
        field->name = line->last_source;
    }
    WHOLE(line, field->line);
    WHOLE(line, field->column);
}
