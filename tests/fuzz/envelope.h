// Lets mutated bytes past the envelope of a stored format, so that what is inside gets tried.

#ifndef AMBLE_TESTS_ENVELOPE_H
#define AMBLE_TESTS_ENVELOPE_H

#include "base/codec.h"
#include "fuzz.h"

#include <string.h>

static inline void put_number(uint8_t *bytes, uint64_t number) {
    for (size_t i = 0; i < sizeof number; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
}

// A copy with the right size and checksum, which the caller frees.
static inline uint8_t *resealed(const uint8_t *data, size_t size) {
    uint8_t *copy = malloc(size + (size == 0));
    REQUIRE(copy);
    memcpy(copy, data, size);
    if (size >= ENVELOPE_HEAD + ENVELOPE_TAIL) {
        put_number(copy + ENVELOPE_HEAD - sizeof(uint64_t), size);
        put_number(copy + size - ENVELOPE_TAIL, am_checksum(copy, size - ENVELOPE_TAIL));
    }
    return copy;
}

#endif
