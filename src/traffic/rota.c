// Which part of a review falls to the step in hand.

#include "traffic/rota.h"

enum {
    LEAST_PER_BAND = 4000, // agents
    LEAST_BREADTH = 2,     // of a band, in margins
};

static int32_t shares_done(float age, float interval, int32_t shares) {
    return is_due(age, interval) ? shares : (int32_t)((float)shares * (age / interval));
}

shares_due am_shares_due(rota round, float interval, int32_t shares) {
    return (shares_due){shares_done(round.done, interval, shares),
                        shares_done(round.age, interval, shares)};
}

bool am_advance_rota(rota *round, float interval) {
    bool ends = is_due(round->age, interval);
    *round = ends ? (rota){0} : (rota){round->age, round->age};
    return ends;
}

float am_rota_period(const traffic_state *traffic, float interval) {
    float step = traffic->travel->seconds;
    return step * (float)-round_down(STEP_ROUNDING - interval / step);
}

band am_band_due(const traffic_state *traffic, rota round, float interval, double margin,
                 int32_t most_bands) {
    const int64_t beyond = 4 * (int64_t)GRID_LIMIT;
    band due = {.margin = (int64_t)(margin * traffic->all->claimed.largest_radius / GRID_UNIT) + 1};
    int32_t count = traffic->all->count / LEAST_PER_BAND;
    grid_box map = {0};
    if (count > 1) {
        map = am_block_tree_extent(&traffic->nav->map->mesh.triangle_tree);
    }
    int64_t height = map.high.y - map.low.y;
    int64_t fitting = height / (LEAST_BREADTH * due.margin);
    count = fitting < count ? (int32_t)fitting : count;
    count = count > most_bands ? most_bands : count;
    count = count < 1 ? 1 : count;

    shares_due bands = am_shares_due(round, interval, count);
    due.number = bands.first;
    due.count = count;
    if (bands.first < bands.end) {
        due.low = bands.first == 0 ? -beyond : map.low.y + height * bands.first / count;
        due.high = bands.end == count ? beyond : map.low.y + height * bands.end / count;
    }
    return due;
}
