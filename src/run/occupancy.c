// The hashed grid of placed discs.

#include "run/occupancy.h"

typedef struct cell_range {
    int64_t left, right, bottom, top;
} cell_range;

static cell_range cells_under(const occupancy *taken, disc body) {
    return (cell_range){
        .left = round_down((body.centre.x - body.radius) / taken->cell),
        .right = round_down((body.centre.x + body.radius) / taken->cell),
        .bottom = round_down((body.centre.y - body.radius) / taken->cell),
        .top = round_down((body.centre.y + body.radius) / taken->cell),
    };
}

// Cells along a row get buckets in a row, which keeps a sweep in the cache.
static uint32_t bucket_of(const occupancy *taken, int64_t x, int64_t y, int floor) {
    uint64_t row = (uint64_t)y * 0x9e3779b1U + (uint64_t)floor * 0x85ebca6bU;
    return (uint32_t)(((uint64_t)x + row) & (taken->bucket_count - 1));
}

bool am_occupancy_create(occupancy *taken, size_t count, double radius) {
    *taken = (occupancy){
        .memory = am_heap_create((amble_allocator){0}),
        .cell = 4 * radius,
        .bucket_count = 1,
    };
    while (taken->bucket_count < 2 * count) {
        taken->bucket_count *= 2;
    }
    taken->buckets = HEAP_NEW(&taken->memory, uint32_t, taken->bucket_count);
    return taken->buckets != NULL;
}

void am_occupancy_destroy(occupancy *taken) {
    am_heap_destroy(&taken->memory);
}

bool am_occupancy_add(occupancy *taken, disc body) {
    cell_range cells = cells_under(taken, body);
    for (int64_t y = cells.bottom; y <= cells.top; y++) {
        for (int64_t x = cells.left; x <= cells.right; x++) {
            uint32_t bucket = bucket_of(taken, x, y, body.floor);
            occupancy_entry entry = {body, bucket, taken->buckets[bucket]};
            if (!ARRAY_PUSH(&taken->memory, taken->entries, entry)) {
                return false;
            }
            taken->buckets[bucket] = (uint32_t)taken->entries.count;
        }
    }
    return true;
}

void am_occupancy_rewind(occupancy *taken, size_t mark) {
    while (taken->entries.count > mark) {
        const occupancy_entry *entry = &taken->entries.items[--taken->entries.count];
        taken->buckets[entry->bucket] = entry->next;
    }
}

static double overlap_along_x(disc body, disc other) {
    vec apart = vec_sub(other.centre, body.centre);
    double reach = body.radius + other.radius;
    if (other.floor != body.floor || vec_dot(apart, apart) >= reach * reach) {
        return 0;
    }
    return apart.x + sqrt(reach * reach - apart.y * apart.y);
}

double am_occupancy_overlap(const occupancy *taken, disc body) {
    double overlap = 0;
    cell_range cells = cells_under(taken, body);
    for (int64_t y = cells.bottom; y <= cells.top; y++) {
        for (int64_t x = cells.left; x <= cells.right; x++) {
            for (uint32_t next = taken->buckets[bucket_of(taken, x, y, body.floor)]; next;) {
                const occupancy_entry *entry = &taken->entries.items[next - 1];
                overlap = most(overlap, overlap_along_x(body, entry->body));
                next = entry->next;
            }
        }
    }
    return overlap;
}
