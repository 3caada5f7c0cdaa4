// Stored bytes: fields that are the same on every platform, in an envelope with a checksum.
//
// Each function both writes and reads, so that a struct's fields are listed once. Reading checks
// every field against its range, and does nothing more after a fault. Writing changes no field.
// docs/reference/stored-formats.md describes the bytes, and how a format gains a field.

#ifndef AMBLE_BASE_CODEC_H
#define AMBLE_BASE_CODEC_H

#include "base/heap.h"

#include <float.h>

// Far beyond any seconds or metres that a world comes to, yet a float holds its square.
#define VAST 1e12

// Stops the build when a struct has gained or lost a field that its snapshot does not know of. Code
// and copy the field, or see that it needs no saving; then put the new size here.
#define STORED_SIZE_IS(size, expected)                                                             \
    _Static_assert(sizeof(void *) != 8 || (size) == (expected),                                    \
                   "snapshots must learn of this change; see docs/reference/stored-formats.md")

typedef enum stored_kind {
    STORED_MAP,
    STORED_WORLD,
    STORED_RUN,
    STORED_SCENARIO, // only ever on its way to the viewer
    STORED_KINDS,
} stored_kind;

enum {
    ENVELOPE_HEAD = 20, // bytes: the kind, the version and the size
    ENVELOPE_TAIL = 8,  // the checksum
};

typedef struct codec {
    stored_kind kind;
    uint32_t version; // of the bytes in hand
    bool is_reading;
    uint8_t *out;
    const uint8_t *in;
    size_t at, end; // a writer goes on counting past its end

    // Of a reader:
    heap *memory; // for lists
    amble_status status;
    amble_error *error;
} codec;

// Finishing gives the size of the whole. The bytes are good only if that is within the capacity.
codec am_codec_writer(stored_kind kind, void *bytes, size_t capacity);
size_t am_codec_finish_writing(codec *bytes);

// A fault in the envelope shows, as any other does, in the status that finishing gives.
codec am_codec_reader(stored_kind kind, const void *bytes, size_t size, heap *memory,
                      amble_error *error);
amble_status am_codec_finish_reading(codec *bytes);

// How long bytes that begin so say that they are; zero if they are not of that kind.
uint64_t am_stated_size(stored_kind kind, const uint8_t *bytes, size_t size);

// FNV-1a, of 64 bits.
uint64_t am_checksum(const uint8_t *bytes, size_t size);

// Whether it is reading, and all that it has read is in range.
static inline bool codec_has_read(const codec *bytes) {
    return bytes->is_reading && bytes->status == AMBLE_OK;
}

static inline bool codec_goes_on(const codec *bytes) {
    return bytes->status == AMBLE_OK;
}

// Each of these makes a fault, unless its condition holds, and returns whether reading goes on.
bool am_codec_require(codec *bytes, bool holds, const char *otherwise);
bool am_codec_allocated(codec *bytes, bool succeeded);

// An integer, enum or bool of that size, which is signed if `low` is negative.
void am_code_whole(codec *bytes, void *field, size_t size, int64_t low, int64_t high,
                   const char *name);
void am_code_bits(codec *bytes, uint64_t *field);
void am_code_float(codec *bytes, float *field, double low, double high, const char *name);
void am_code_double(codec *bytes, double *field, double low, double high, const char *name);
void am_code_text(codec *bytes, const char **text); // it may be null

// Gives a value to an integer, enum or bool of that size.
void am_store_whole(void *field, size_t size, int64_t value);

// How many items of this size follow. No more are believed than the bytes that are left could hold.
void am_code_count(codec *bytes, size_t *count, size_t limit, size_t size, const char *name);

// Likewise, and a reader makes `*pointer` a new list of so many zeroed items.
void am_code_list(codec *bytes, void *pointer, size_t *count, size_t limit, size_t size,
                  const char *name);

#define CODE_WHOLE(bytes, field, low, high)                                                        \
    am_code_whole(bytes, &(field), sizeof(field), low, (int64_t)(high), #field)
#define CODE_INDEX(bytes, field, count) CODE_WHOLE(bytes, field, 0, (int64_t)(count)-1)
#define CODE_FLAG(bytes, field) CODE_WHOLE(bytes, field, 0, 1)
#define CODE_BIT(bytes, bit_field)                                                                 \
    do {                                                                                           \
        bool flag = bit_field;                                                                     \
        am_code_whole(bytes, &flag, sizeof flag, 0, 1, #bit_field);                                \
        if ((bytes)->is_reading) {                                                                 \
            (bit_field) = flag;                                                                    \
        }                                                                                          \
    } while (0)
#define CODE_REAL(bytes, field, low, high)                                                         \
    _Generic(field, float                                                                          \
             : am_code_float, double                                                               \
             : am_code_double)(bytes, &(field), low, high, #field)
#define CODE_FINITE(bytes, field) CODE_REAL(bytes, field, -DBL_MAX, DBL_MAX)

// Passes over a field that only older versions have.
#define SKIP_WHOLE(bytes, high) am_code_whole(bytes, &(int64_t){0}, sizeof(int64_t), 0, high, "old")
#define SKIP_FLOAT(bytes) am_code_float(bytes, &(float){0}, 0, VAST, "old")

// The items are for the caller to code next.
#define CODE_LIST(bytes, items, count, limit)                                                      \
    am_code_list(bytes, (void *)&(items), &(count), limit, sizeof *(items), #count)

// For an ARRAY that is empty when read. It then has no capacity to spare.
#define CODE_ARRAY(bytes, array, limit)                                                            \
    (am_code_list(bytes, (void *)&(array).items, &(array).count, limit, sizeof *(array).items,     \
                  #array),                                                                         \
     (bytes)->is_reading ? (void)((array).capacity = (array).count) : (void)0)

#endif
