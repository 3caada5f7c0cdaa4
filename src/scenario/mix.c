// Deals from streams of its own, so that changing a mix changes no other draw.

#include "scenario/mix.h"

#include <string.h>

// Remainders that differ by less are a tie, so that 1/1/4 is dealt as 0.1/0.1/0.4 is.
static const double ROUNDING_ERROR = 1e-7;

void am_apportion(size_t total, const double *weights, size_t count, size_t *parts) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += weights[i];
    }
    double scale = (double)total / sum;

    size_t left = total;
    for (size_t i = 0; i < count; i++) {
        parts[i] = (size_t)(weights[i] * scale);
        left -= parts[i];
    }
    for (; left > 0; left--) {
        size_t neediest = 0;
        double largest = -1;
        for (size_t i = 0; i < count; i++) {
            double remainder = weights[i] * scale - (double)parts[i];
            if (remainder > largest + ROUNDING_ERROR) {
                neediest = i;
                largest = remainder;
            }
        }
        parts[neediest]++;
    }
}

static void deal_to_crowd(const scenario *scene, size_t crowd_index, uint8_t *hand) {
    const crowd *people = &scene->crowds[crowd_index];
    if (!people->habits.mix) {
        memset(hand, AMBLE_PROFILE_NEUTRAL, people->count);
        return;
    }

    size_t counts[MAX_PROFILES] = {0};
    am_apportion(people->count, people->habits.mix, scene->profile_count, counts);
    for (size_t profile = 0, dealt = 0; profile < scene->profile_count; profile++) {
        memset(hand + dealt, (int)profile, counts[profile]);
        dealt += counts[profile];
    }

    random_stream stream = random_start(scene->seed, RANDOM_PROFILE, crowd_index);
    for (size_t i = 0; i < people->count; i++) {
        size_t other = i + random_below(&stream, people->count - i);
        uint8_t drawn = hand[other];
        hand[other] = hand[i];
        hand[i] = drawn;
    }
}

uint8_t *am_mix_deal(const scenario *scene, heap *memory) {
    size_t members = 0;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        members += scene->crowds[i].count;
    }
    uint8_t *profiles = HEAP_NEW(memory, uint8_t, members);
    for (size_t i = 0, first = 0; profiles && i < scene->crowd_count; i++) {
        deal_to_crowd(scene, i, profiles + first);
        first += scene->crowds[i].count;
    }
    return profiles;
}

bool am_mix_keeps_left(const scenario *scene, const crowd *people, uint32_t index) {
    random_stream stream = random_start(scene->seed, RANDOM_SIDE, index);
    return random_unit(&stream) < people->habits.left_share;
}
