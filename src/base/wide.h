// The wide float: one agent per lane, so that a kernel is written once for every instruction set.
//
// A file that includes this is compiled once for each value of AMBLE_LANES. The types are the
// vectors of gcc and clang: + - * / work lane by lane, also with a scalar, and a comparison gives
// a mask of all ones or all zeros per lane. Every function here gives the same bits per lane,
// however many lanes there are.

#ifndef AMBLE_BASE_WIDE_H
#define AMBLE_BASE_WIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef AMBLE_LANES
#define AMBLE_LANES 4
#endif

enum {
    LANES = AMBLE_LANES
};

// An external name for this number of lanes: WIDE(am_orca) is am_orca_8, say.
#define WIDE(name) WIDE_JOIN(name, AMBLE_LANES)
#define WIDE_JOIN(name, lanes) WIDE_PASTE(name, lanes)
#define WIDE_PASTE(name, lanes) name##_##lanes

#define WIDE_INLINE static inline __attribute__((always_inline))

typedef float wide __attribute__((vector_size(4 * AMBLE_LANES), may_alias));
typedef int32_t wide_int __attribute__((vector_size(4 * AMBLE_LANES), may_alias));
typedef wide_int wide_mask;

#if AMBLE_LANES > 1 && defined(__SSE2__)
#if AMBLE_LANES == 4
#include <emmintrin.h>
#define X86(operation) _mm_##operation
#elif AMBLE_LANES == 8
#include <immintrin.h>
#define X86(operation) _mm256_##operation
#else
#include <immintrin.h>
#define X86(operation) _mm512_##operation
#endif
#endif

WIDE_INLINE wide wide_all(float value) {
    return value - (wide){0};
}

WIDE_INLINE wide_int wide_all_int(int32_t value) {
    return value + (wide_int){0};
}

WIDE_INLINE wide_int wide_load_int(const int32_t *values) {
    wide_int loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

WIDE_INLINE wide_int wide_lane_numbers(void) {
    static const int32_t NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wide_load_int(NUMBERS);
}

WIDE_INLINE wide wide_from_int(wide_int value) {
    return __builtin_convertvector(value, wide);
}

// Rounds towards zero. Every lane must fit.
WIDE_INLINE wide_int wide_truncate(wide value) {
    return __builtin_convertvector(value, wide_int);
}

WIDE_INLINE wide_int wide_round_down(wide value) {
    wide_int whole = wide_truncate(value);
    return whole + (wide_from_int(whole) > value);
}

WIDE_INLINE wide_int wide_pick_int(wide_mask mask, wide_int yes, wide_int no) {
#if AMBLE_LANES == 8
    return (wide_int)_mm256_blendv_ps((wide)no, (wide)yes, (wide)mask);
#else
    return (mask & yes) | (~mask & no);
#endif
}

WIDE_INLINE wide wide_pick(wide_mask mask, wide yes, wide no) {
    return (wide)wide_pick_int(mask, (wide_int)yes, (wide_int)no);
}

// The value where the mask is set, and zero elsewhere.
WIDE_INLINE wide wide_only(wide_mask mask, wide value) {
    return (wide)(mask & (wide_int)value);
}

// Bit i is set if lane i is.
WIDE_INLINE unsigned wide_bits(wide_mask mask) {
#if AMBLE_LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((wide)mask);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < LANES; lane++) {
        bits |= (unsigned)mask[lane] & 1U << lane;
    }
    return bits;
#endif
}

WIDE_INLINE bool wide_any(wide_mask mask) {
    return wide_bits(mask) != 0;
}

WIDE_INLINE wide wide_least(wide a, wide b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return wide_pick(a < b, a, b);
#endif
}

WIDE_INLINE wide wide_most(wide a, wide b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return wide_pick(a > b, a, b);
#endif
}

WIDE_INLINE wide wide_sqrt(wide value) {
#ifdef X86
    return X86(sqrt_ps)(value);
#else
    for (int lane = 0; lane < LANES; lane++) {
        value[lane] = __builtin_sqrtf(value[lane]);
    }
    return value;
#endif
}

WIDE_INLINE wide wide_at_least(wide value, float low) {
    return wide_most(value, wide_all(low));
}

WIDE_INLINE wide wide_at_most(wide value, float high) {
    return wide_least(value, wide_all(high));
}

WIDE_INLINE wide wide_clamp(wide value, float low, float high) {
    return wide_at_most(wide_at_least(value, low), high);
}

WIDE_INLINE wide wide_abs(wide value) {
    return (wide)((wide_int)value & INT32_MAX);
}

// The greatest of the lanes.
WIDE_INLINE float wide_greatest(wide value) {
    float greatest = value[0];
    for (int lane = 1; lane < LANES; lane++) {
        greatest = value[lane] > greatest ? value[lane] : greatest;
    }
    return greatest;
}

// exp(-x) for x >= 0, to within 0.02, as (1 - x/16)^16. It stays clear of subnormal numbers.
WIDE_INLINE wide wide_decay(wide x) {
    wide power = wide_at_least(1.0F - x * (1.0F / 16), 0.25F);
    for (int squaring = 0; squaring < 4; squaring++) {
        power *= power;
    }
    return power;
}

#ifdef X86
// Four words from each of the records `lane`, `lane` + 4 and so on, side by side.
WIDE_INLINE wide wide_quads(const char *const records[LANES], int lane, size_t offset) {
#define QUAD(block) _mm_loadu_ps((const float *)(records[lane + 4 * (block)] + offset))
#if AMBLE_LANES == 4
    return QUAD(0);
#elif AMBLE_LANES == 8
    return _mm256_set_m128(QUAD(1), QUAD(0));
#else
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_set_m128(QUAD(1), QUAD(0))),
                              _mm256_set_m128(QUAD(3), QUAD(2)), 1);
#endif
#undef QUAD
}
#endif

// Fills `fields`, a struct of wide values, from one record per lane of an array of the matching
// struct of 32-bit values. It reads the first `words` of each, a multiple of four. Loads and a
// transpose are faster than the processor's own gathers.
WIDE_INLINE void wide_gather(void *fields, size_t words, const void *array, size_t size,
                             wide_int index) {
    wide *field = fields;
    const char *records[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        records[lane] = (const char *)array + (size_t)index[lane] * size;
    }
#ifdef X86
    for (size_t word = 0; word < words; word += 4) {
        wide a = wide_quads(records, 0, 4 * word);
        wide b = wide_quads(records, 1, 4 * word);
        wide c = wide_quads(records, 2, 4 * word);
        wide d = wide_quads(records, 3, 4 * word);
        field[word] = X86(shuffle_ps)(X86(unpacklo_ps)(a, b), X86(unpacklo_ps)(c, d), 0x44);
        field[word + 1] = X86(shuffle_ps)(X86(unpacklo_ps)(a, b), X86(unpacklo_ps)(c, d), 0xee);
        field[word + 2] = X86(shuffle_ps)(X86(unpackhi_ps)(a, b), X86(unpackhi_ps)(c, d), 0x44);
        field[word + 3] = X86(shuffle_ps)(X86(unpackhi_ps)(a, b), X86(unpackhi_ps)(c, d), 0xee);
    }
#else
    for (size_t word = 0; word < words; word++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            memcpy((char *)&field[word] + 4 * lane, records[lane] + 4 * word, 4);
        }
    }
#endif
}

// The reverse, for one lane.
WIDE_INLINE void wide_extract(void *record, size_t words, const void *fields, size_t lane) {
    for (size_t word = 0; word < words; word++) {
        memcpy((char *)record + 4 * word, (const char *)fields + 4 * (word * LANES + lane), 4);
    }
}

#endif
