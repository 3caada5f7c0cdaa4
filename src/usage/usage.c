// Opens a run's usage, and lists its stored fields.

#include "usage/usage.h"

#include "map/map_bytes.h"
#include "scenario/level.h"

STORED_SIZE_IS(sizeof(transit), 40);
STORED_SIZE_IS(sizeof(wayfarer), 88);
STORED_SIZE_IS(sizeof(head_count), 16);

// So that counting on cannot overflow.
static const int64_t LONGEST_COUNT = INT64_MAX / 64;

usage *am_usage_open(heap *memory, const scenario *scene, size_t agents) {
    usage *used = HEAP_NEW(memory, usage, 1);
    if (!used) {
        return NULL;
    }
    used->agents = agents;
    used->service.crowded = HEAP_NEW(memory, uint32_t, agents);
    return used->service.crowded && am_transits_open(memory, scene, agents, &used->transits) &&
                   am_presence_open(memory, scene, &used->heads)
               ? used
               : NULL;
}

bool am_usage_reserve(heap *memory, usage *used, size_t agents) {
    return HEAP_RESIZE(memory, used->service.crowded, agents) &&
           HEAP_RESIZE(memory, used->transits.people, agents);
}

void am_usage_enrol(usage *used) {
    used->service.crowded[used->agents] = 0;
    used->transits.people[used->agents++] = (wayfarer){0};
}

static void code_stay(codec *bytes, queue_stay *stay) {
    CODE_REAL(bytes, stay->joined, 0, VAST);
    CODE_REAL(bytes, stay->waited, 0, VAST);
}

static void code_transit(codec *bytes, const scenario *scene, size_t agents, transit *made) {
    CODE_INDEX(bytes, made->way, way_count(scene));
    CODE_INDEX(bytes, made->agent, agents);
    CODE_WHOLE(bytes, made->direction, 0, TRANSIT_BACKWARDS);
    CODE_REAL(bytes, made->time, 0, VAST);
    code_stay(bytes, &made->before);
}

static void code_wayfarer(codec *bytes, const scenario *scene, const transit_log *log,
                          wayfarer *who) {
    bool is_about = who->is_seen || who->is_riding || who->clock > 0;
    CODE_FLAG(bytes, is_about);
    if (!is_about) {
        if (bytes->is_reading) {
            *who = (wayfarer){0};
        }
        return;
    }
    CODE_FLAG(bytes, who->is_seen);
    CODE_FLAG(bytes, who->is_riding);
    CODE_REAL(bytes, who->at.point.x, -VAST, VAST);
    CODE_REAL(bytes, who->at.point.y, -VAST, VAST);
    CODE_INDEX(bytes, who->at.floor, am_surface_count(scene));
    CODE_REAL(bytes, who->clock, 0, VAST);
    code_stay(bytes, &who->stay);
    am_code_point(bytes, &who->held_at);
    CODE_WHOLE(bytes, who->awaited, 0, way_count(scene));
    CODE_WHOLE(bytes, who->in_doorway, 0, log->all.count);
    CODE_WHOLE(bytes, who->on_stair, 0, log->all.count);
    if (codec_has_read(bytes) && who->in_doorway) {
        am_codec_require(bytes, log->all.items[who->in_doorway - 1].way < scene->doors.count,
                         "an agent is in a doorway that is no door's");
    }
}

void am_code_usage(codec *bytes, const scenario *scene, usage *used) {
    transit_log *log = &used->transits;
    CODE_ARRAY(bytes, log->all, INT32_MAX);
    for (size_t i = 0; i < log->all.count; i++) {
        code_transit(bytes, scene, used->agents, &log->all.items[i]);
    }
    for (size_t i = 0; codec_goes_on(bytes) && i < used->agents; i++) {
        code_wayfarer(bytes, scene, log, &log->people[i]);
        CODE_WHOLE(bytes, used->service.crowded[i], 0, UINT32_MAX);
    }
    for (int scale = 0; scale < SERVICE_SCALES; scale++) {
        for (int level = 0; level < SERVICE_LEVELS; level++) {
            CODE_WHOLE(bytes, used->service.sightings[scale][level], 0, LONGEST_COUNT);
        }
    }
    for (size_t i = 0; i < used->heads.count; i++) {
        head_count *heads = &used->heads.counts[i];
        CODE_WHOLE(bytes, heads->now, 0, used->agents);
        CODE_WHOLE(bytes, heads->peak, 0, used->agents);
        CODE_REAL(bytes, heads->emptied, 0, VAST);
    }
}
