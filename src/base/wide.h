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
typedef uint32_t wide_word __attribute__((vector_size(4 * AMBLE_LANES), may_alias));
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

WIDE_INLINE wide wide_load(const float *values) {
    wide loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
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

// For keys that read as normal positive floats. Using the units for integers and those for floats
// by turns keeps more of a processor busy.
WIDE_INLINE wide_int wide_least_key(wide_int a, wide_int b) {
#if AMBLE_LANES == 16
    return (wide_int)_mm512_min_epi32((__m512i)a, (__m512i)b);
#elif AMBLE_LANES == 8
    return (wide_int)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return (wide_int)wide_least((wide)a, (wide)b);
#endif
}

WIDE_INLINE wide_int wide_greatest_key(wide_int a, wide_int b) {
    return (wide_int)wide_most((wide)a, (wide)b);
}

// The number of the lowest bit that is set, read from the exponent of that bit as a float.
WIDE_INLINE wide_int wide_lowest_bit(wide_word bits) {
    return ((wide_int)wide_from_int((wide_int)(bits & -bits)) >> 23 & 255) - 127;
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

#endif
