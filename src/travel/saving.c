// Copies the corridors, and lists travel's stored fields, each with its range.

#include "travel/saving.h"

#include <string.h>

// The hint `uneventful` starts from zero. Traffic saves what it has set: `restrained`, `is_queuing`
// and `facing`.
STORED_SIZE_IS(sizeof(travel_state) - sizeof(router), 432);
STORED_SIZE_IS(sizeof(traveller), 192);
STORED_SIZE_IS(sizeof(corridor), 48);
STORED_SIZE_IS(sizeof(cornering), 24);

// It has one to spare, so that a corridor with no edges left still points somewhere.
bool am_travel_prepare_save(travel_state *to, const travel_state *from) {
    size_t count = 1;
    for (int32_t i = 0; i < from->all->count; i++) {
        count += (size_t)from->travellers[i].way.count;
    }
    return ARRAY_RESERVE(to->memory, to->saved_edges, count);
}

static void copy_step(travel_state *to, const travel_state *from) {
    to->seconds = from->seconds;
    to->routes_wanted = from->routes_wanted;
    to->detours_wanted = from->detours_wanted;
}

void am_travel_commit_save(travel_state *to, const travel_state *from) {
    copy_step(to, from);
    to->saved_edges.count = 0;
    for (int32_t i = 0; i < to->all->count; i++) {
        corridor *way = &to->travellers[i].way;
        if (way->edges) {
            way->edges = memcpy(to->saved_edges.items + to->saved_edges.count, way->edges,
                                (size_t)way->count * sizeof *way->edges);
            to->saved_edges.count += (size_t)way->count;
        }
    }
}

static void count_corridors(const travel_state *travel, int32_t each,
                            int32_t counts[CORRIDOR_SIZES]) {
    for (int32_t i = 0; i < travel->all->count; i++) {
        if (is_on_route(&travel->travellers[i])) {
            counts[__builtin_ctz((unsigned)travel->travellers[i].way.capacity)] += each;
        }
    }
}

// The blocks that the world's agents have now will be free by then.
bool am_travel_prepare_restore(travel_state *to, const travel_state *from) {
    int32_t lacking[CORRIDOR_SIZES] = {0};
    count_corridors(from, 1, lacking);
    count_corridors(to, -1, lacking);
    for (int power = 0; power < CORRIDOR_SIZES; power++) {
        if (lacking[power] > 0 && !am_corridor_stock(&to->corridors, 1 << power, lacking[power])) {
            return false;
        }
    }
    return true;
}

void am_travel_release_corridors(travel_state *travel) {
    for (int32_t i = 0; i < travel->all->count; i++) {
        am_corridor_release(&travel->corridors, &travel->travellers[i].way);
    }
}

void am_travel_commit_restore(travel_state *to, const travel_state *from, bool keeps_routes) {
    copy_step(to, from);
    for (int32_t i = 0; i < to->all->count; i++) {
        corridor *way = &to->travellers[i].way;
        if (!keeps_routes) {
            *way = (corridor){0};
        } else if (way->edges) {
            am_corridor_own(&to->corridors, way);
        }
    }
    if (!keeps_routes) {
        am_drop_routes(to);
    }
}

void am_code_wanted_routes(codec *bytes, travel_state *travel) {
    CODE_FLAG(bytes, travel->routes_wanted);
    CODE_FLAG(bytes, travel->detours_wanted);
}

void am_code_edge_count(codec *bytes, travel_state *travel) {
    size_t count = travel->saved_edges.count;
    am_code_count(bytes, &count, SIZE_MAX / 2, sizeof(int32_t), "edges");
    if (codec_has_read(bytes)) {
        am_codec_allocated(bytes, ARRAY_RESERVE(travel->memory, travel->saved_edges, count + 1));
    }
}

void am_code_heading(codec *bytes, traveller *who) {
    am_code_direction(bytes, &who->heading);
    CODE_BIT(bytes, who->stepped);
}

static void code_edges(codec *bytes, travel_state *travel, corridor *way) {
    size_t count = (size_t)way->count;
    am_code_count(bytes, &count, (size_t)way->capacity, sizeof *way->edges, "way.count");
    if (bytes->is_reading &&
        am_codec_require(bytes, count <= travel->saved_edges.capacity - travel->saved_edges.count,
                         "its routes have more edges than it said")) {
        way->count = (int32_t)count;
        way->edges = travel->saved_edges.items + travel->saved_edges.count;
        travel->saved_edges.count += count;
    }
    for (int32_t i = 0; i < way->count; i++) {
        CODE_WHOLE(bytes, way->edges[i], 0, INT32_MAX);
    }
}

// Without a capacity it is all zeros.
static void code_corridor(codec *bytes, travel_state *travel, corridor *way) {
    CODE_WHOLE(bytes, way->capacity, 0, 1 << 30);
    if (way->capacity == 0) {
        return;
    }
    am_codec_require(bytes, way->capacity >= 4 && (way->capacity & (way->capacity - 1)) == 0,
                     "a route has room for an odd number of portals");
    code_edges(bytes, travel, way);
    CODE_REAL(bytes, way->narrowest, 0, INFINITY);
    CODE_WHOLE(bytes, way->strayed, 0, 1 << 30);
    CODE_WHOLE(bytes, way->triangle, 0, INT32_MAX);
    am_code_grid_point(bytes, &way->end[0]);
    am_code_grid_point(bytes, &way->end[1]);
    CODE_INDEX(bytes, way->end_surface, travel->nav->identity.surface_count);
}

static void code_progress(codec *bytes, traveller *who) {
    CODE_REAL(bytes, who->travel_time, 0, VAST);
    CODE_REAL(bytes, who->waiting_time, 0, VAST);
    CODE_REAL(bytes, who->record, -VAST, VAST);
    CODE_REAL(bytes, who->stalled_for, 0, VAST);
    am_code_grid_point(bytes, &who->anchor);
    CODE_REAL(bytes, who->still_for, 0, VAST);
    if (bytes->version >= 2) {
        CODE_REAL(bytes, who->looks_in, 0, VAST);
        CODE_REAL(bytes, who->regret, 0, VAST);
        CODE_REAL(bytes, who->goal_speed, 0, VAST);
        CODE_REAL(bytes, who->firm_for, 0, VAST);
        CODE_REAL(bytes, who->alert_for, 0, VAST);
        CODE_BIT(bytes, who->defers);
        CODE_BIT(bytes, who->squeezes);
    } else {
        SKIP_FLOAT(bytes);
    }
    am_code_agent_id(bytes, &who->blocker);
}

void am_code_route(codec *bytes, travel_state *travel, int32_t index) {
    traveller *who = &travel->travellers[index];
    CODE_FLAG(bytes, travel->wants_route[index]);
    CODE_INDEX(bytes, who->network, NETWORKS);
    code_corridor(bytes, travel, &who->way);
    CODE_REAL(bytes, who->cost_across, 0, VAST);
    if (bytes->version < 2) {
        SKIP_FLOAT(bytes);
    }
    CODE_BIT(bytes, who->behind_door);
    CODE_BIT(bytes, who->end_is_barred);
    CODE_BIT(bytes, who->minded_doors);

    am_code_grid_point(bytes, &who->aim);
    CODE_BIT(bytes, who->aim_is_last);
    CODE_REAL(bytes, who->beyond, -VAST, VAST);
    CODE_REAL(bytes, who->aim_lasts, -VAST, VAST);
    CODE_REAL(bytes, who->keeping.share, 0, 1);
    CODE_REAL(bytes, who->keeping.extra, -VAST, VAST);
    CODE_FLAG(bytes, who->keeping.on_left);
    am_code_grid_point(bytes, &who->keeping.corner);
    if (bytes->version >= 2) {
        CODE_REAL(bytes, who->keeping.berth, 0, VAST);
        CODE_FLAG(bytes, who->keeping.has_corner);
        CODE_WHOLE(bytes, travel->flags[index], 0, FLAG_STALLED);
    }
    code_progress(bytes, who);
}

void am_code_sidling(codec *bytes, traveller *who) {
    am_code_direction(bytes, &who->aside);
    CODE_REAL(bytes, who->sidling_for, 0, VAST);
}

// Whether each portal leads out of the triangle that the one before led into.
static bool is_unbroken(const corridor *way, const navmesh *mesh) {
    int32_t triangle = way->triangle;
    if (triangle >= mesh->triangle_count) {
        return false;
    }
    for (int32_t i = way->count - 1; i >= 0; i--) {
        if (edge_triangle(way->edges[i]) != triangle || mesh->twins[way->edges[i]] == NOWHERE) {
            return false;
        }
        triangle = edge_triangle(mesh->twins[way->edges[i]]);
    }
    return true;
}

const char *am_travel_fault_on(const travel_state *travel, const network ways[NETWORKS]) {
    int64_t most_room = 64; // that a corridor could have come to need
    for (int i = 0; i < NETWORKS; i++) {
        most_room += 2 * (int64_t)network_edge_count(&ways[i]);
    }
    for (int32_t i = 0; i < travel->all->count; i++) {
        const traveller *who = &travel->travellers[i];
        const navmesh *mesh = ways[who->network].mesh;
        if (!mesh || (is_on_route(who) &&
                      (who->way.capacity > most_room || !is_unbroken(&who->way, mesh)))) {
            return "an agent's route is not on the map";
        }
    }
    return NULL;
}
