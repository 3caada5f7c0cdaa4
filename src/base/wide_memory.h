// Moving values between lanes and memory: from and to arrays of records, and lists of numbers.

#ifndef AMBLE_BASE_WIDE_MEMORY_H
#define AMBLE_BASE_WIDE_MEMORY_H

#include "base/wide.h"

typedef int32_t lane_int __attribute__((may_alias));

WIDE_INLINE wide_int wide_look_up(const lane_int *table, wide_int index) {
    wide_int found = {0};
    for (int lane = 0; lane < LANES; lane++) {
        found[lane] = table[index[lane]];
    }
    return found;
}

// Appends the chosen lanes to a list, and returns how many they are. It needs room for all lanes.
WIDE_INLINE int32_t wide_pack(int32_t *list, wide_int values, wide_mask chosen) {
    unsigned bits = wide_bits(chosen);
#if AMBLE_LANES == 16
    _mm512_storeu_si512(list, _mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)values));
    return __builtin_popcount(bits);
#elif AMBLE_LANES == 8 && defined(X86)
    // For each choice of four lanes, their numbers, a byte each.
    static const uint32_t CHOICES[16] = {0,     0,       1,       0x100,    2,     0x200,
                                         0x201, 0x20100, 3,       0x300,    0x301, 0x30100,
                                         0x302, 0x30200, 0x30201, 0x3020100};
    static const uint8_t COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint64_t order = CHOICES[bits & 15] | (uint64_t)(CHOICES[bits >> 4] + 0x4040404)
                                              << 8 * COUNTS[bits & 15];
    __m256i lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)order));
    _mm256_storeu_si256((__m256i *)list, _mm256_permutevar8x32_epi32((__m256i)values, lanes));
    return COUNTS[bits & 15] + COUNTS[bits >> 4];
#else
    int32_t count = 0;
    for (int lane = 0; lane < LANES; lane++) {
        list[count] = values[lane];
        count += (int32_t)(bits >> lane & 1);
    }
    return count;
#endif
}

#ifdef X86
// Swaps rows and columns in each block of four lanes.
WIDE_INLINE void wide_transpose(wide a, wide b, wide c, wide d, wide *turned) {
    turned[0] = X86(shuffle_ps)(X86(unpacklo_ps)(a, b), X86(unpacklo_ps)(c, d), 0x44);
    turned[1] = X86(shuffle_ps)(X86(unpacklo_ps)(a, b), X86(unpacklo_ps)(c, d), 0xee);
    turned[2] = X86(shuffle_ps)(X86(unpackhi_ps)(a, b), X86(unpackhi_ps)(c, d), 0x44);
    turned[3] = X86(shuffle_ps)(X86(unpackhi_ps)(a, b), X86(unpackhi_ps)(c, d), 0xee);
}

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

// Fills `fields`, a struct of wide values, from one record per lane of the matching
// struct of 32-bit values. It reads the bytes from `start` up to `end` of each, both multiples of
// 16. Loads and a transpose are faster than the processor's own gathers.
WIDE_INLINE void wide_gather_from(void *fields, size_t start, size_t end,
                                  const char *const records[LANES]) {
    wide *field = fields;
#ifdef X86
#pragma GCC unroll 5
    for (size_t word = start / 4; word < end / 4; word += 4) {
        wide_transpose(wide_quads(records, 0, 4 * word), wide_quads(records, 1, 4 * word),
                       wide_quads(records, 2, 4 * word), wide_quads(records, 3, 4 * word),
                       field + word);
    }
#else
    for (size_t word = start / 4; word < end / 4; word++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            memcpy((char *)&field[word] + 4 * lane, records[lane] + 4 * word, 4);
        }
    }
#endif
}

// The same, for records of an array.
WIDE_INLINE void wide_gather(void *fields, size_t start, size_t end, const void *array, size_t size,
                             const wide_int *index) {
    // Reading the indices from memory is quicker than taking them out of a register one by one.
    const volatile lane_int *indices = (const lane_int *)index;
    const char *records[LANES];
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        records[lane] = (const char *)array + (size_t)indices[lane] * size;
    }
    wide_gather_from(fields, start, end, records);
}

enum {
    MOST_RECORD_WORDS = 32
};

// The reverse, for the first `count` lanes.
WIDE_INLINE void wide_scatter(const void *fields, size_t start, size_t end, void *array,
                              size_t size, const int32_t *index, int32_t count) {
#ifdef X86
    const wide *field = fields;
    wide quads[MOST_RECORD_WORDS];
    for (size_t word = start / 4; word < end / 4; word += 4) {
        wide_transpose(field[word], field[word + 1], field[word + 2], field[word + 3],
                       quads + word);
    }
#endif
    for (size_t lane = 0; lane < (size_t)count; lane++) {
        char *record = (char *)array + (size_t)index[lane] * size;
#ifdef X86
        for (size_t word = start / 4; word < end / 4; word += 4) {
            memcpy(record + 4 * word, (const char *)&quads[word + lane % 4] + lane / 4 * 16, 16);
        }
#else
        for (size_t word = start / 4; word < end / 4; word++) {
            memcpy(record + 4 * word, (const char *)fields + 4 * (word * LANES + lane), 4);
        }
#endif
    }
}

#endif
