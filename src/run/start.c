// Places the crowds at the start of a run.
//
// Those with the least choice come first: fixed agents on given points, other agents on given
// points, then areas from the smallest up. Crowds that share an area are packed as one, once
// their groups have been put there.

#include "run/packing.h"
#include "run/run_state.h"

static const double NOTICEABLE_MOVE = 0.001; // metres

enum {
    GROUP_TRIES = 200 // points, for each of a group
};

// What is needed only while the crowds are placed.
typedef struct staging {
    run *play;
    problem *trouble;
    occupancy taken; // its heap holds the rest too
    extent floor_box;
} staging;

static bool place_on_points(staging *stage, size_t crowd_index) {
    run *play = stage->play;
    const crowd *people = &play->scene->crowds[crowd_index];
    const double leeway = amble_agent_defaults().leeway;
    size_t moved = 0;
    double furthest = 0;

    for (uint32_t i = 0; i < people->count; i++) {
        uint32_t index = play->firsts[crowd_index] + i;
        amble_location at = am_given_start(play->scene, people, i);
        vec point = at.point;
        amble_status status = am_member_add(play, index, at, leeway);
        if (status == AMBLE_NO_ROOM) {
            return REFUSE_AND_ADVISE(stage->trouble, people->where,
                                     "move the point onto free floor",
                                     "there is no room for an agent within %g m of (%.10g, %.10g)",
                                     leeway, point.x, point.y);
        }
        if (!am_run_check(play, status, people->where, stage->trouble)) {
            return false;
        }

        disc body = {play->members[index].start.point, am_member_radius(play, index), at.floor};
        if (!am_occupancy_add(&stage->taken, body)) {
            return NO_MEMORY(stage->trouble);
        }
        double distance = vec_distance(point, body.centre);
        moved += distance > NOTICEABLE_MOVE;
        furthest = most(furthest, distance);
    }

    if (moved > 0) {
        problem warning;
        am_problem_describe(&warning, AMBLE_BAD_INPUT, people->where,
                            "warning: moved %zu of this crowd by up to %.3g m, off points that are "
                            "taken or too near a wall",
                            moved, furthest);
        am_run_warn(play, warning.message);
    }
    return true;
}

static bool place_all_on_points(staging *stage, bool fixed) {
    const scenario *scene = stage->play->scene;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        const crowd *people = &scene->crowds[i];
        bool given = people->placed == PLACED_AT_POINTS || people->placed == PLACED_ON_RING;
        if (given && !enters_over_time(people) && people->fixed == fixed &&
            !place_on_points(stage, i)) {
            return false;
        }
    }
    return true;
}

static bool refuse_crowding(problem *trouble, const crowd *people, size_t fitted, size_t count) {
    if (fitted == 0) {
        return REFUSE_NO_FREE_FLOOR(trouble, people->where);
    }
    return REFUSE_AND_ADVISE(
        trouble, people->where,
        "lower `count`, enlarge the area, or let them enter over time with `rate`",
        "only about %zu of %zu agents fit in this crowd's `in`", fitted, count);
}

static void shuffle(keyed *queue, size_t count, random_stream *stream) {
    for (size_t i = 0; i < count; i++) {
        size_t other = i + random_below(stream, count - i);
        keyed drawn = queue[other];
        queue[other] = queue[i];
        queue[i] = drawn;
    }
}

static bool pack_in_order(staging *stage, packing *job, const keyed *queue) {
    for (size_t i = 0; i < job->count; i++) {
        job->bodies[i].radius = am_member_radius(stage->play, (uint32_t)queue[i].item);
    }
    return am_pack(job) || NO_MEMORY(stage->trouble);
}

// Bodies of a size pack closer when they lie together, so that is the last resort.
static bool pack_by_size(staging *stage, packing *job, keyed *queue) {
    for (size_t i = 0; i < job->count; i++) {
        queue[i].key = (uint64_t)round_nearest(1e6 * (AMBLE_MAX_RADIUS - job->bodies[i].radius));
    }
    am_sort(queue, queue + job->count, job->count);
    return queue[0].key == queue[job->count - 1].key || pack_in_order(stage, job, queue);
}

// Packs members in a random order, so that their crowds mingle. The queue has as much room again.
static bool pack_members(staging *stage, const region *zone, keyed *queue, size_t count) {
    run *play = stage->play;
    const crowd *people = crowd_of(play, (uint32_t)queue[count - 1].item);
    packing job = {
        .zone = zone,
        .taken = &stage->taken,
        .stream = random_start(play->scene->seed, RANDOM_POSITION, (uint64_t)queue[0].item),
        .bodies = HEAP_NEW(&stage->taken.memory, disc, count),
        .count = count,
    };
    if (!job.bodies) {
        return NO_MEMORY(stage->trouble);
    }

    shuffle(queue, count, &job.stream);
    if (!pack_in_order(stage, &job, queue) ||
        (job.fitted < count && !pack_by_size(stage, &job, queue))) {
        return false;
    }
    if (job.fitted < count) {
        return refuse_crowding(stage->trouble, people, job.fitted, count);
    }

    for (size_t i = 0; i < count; i++) {
        amble_status status =
            am_member_add(play, (uint32_t)queue[i].item, disc_location(job.bodies[i]),
                          amble_agent_defaults().leeway);
        if (!am_run_check(play, status, people->where, stage->trouble)) {
            return false;
        }
    }
    return true;
}

// Puts the groups among the queued members side by side. It leaves in the queue those who walk
// alone or have found no room, to be packed.
static bool place_groups(staging *stage, const region *zone, keyed *queue, size_t *count) {
    run *play = stage->play;
    size_t left = 0;
    bool first_is_in = false;
    for (size_t i = 0; i < *count; i++) {
        uint32_t index = (uint32_t)queue[i].item;
        member_group group = group_of(play, index);
        random_stream stream = random_start(play->scene->seed, RANDOM_POSITION, index);
        amble_status status = group.count > 1 && (group.first == index || first_is_in)
                                  ? am_member_add_within(play, index, zone, GROUP_TRIES, &stream)
                                  : AMBLE_NO_ROOM;
        first_is_in = group.first == index ? status == AMBLE_OK : first_is_in;
        if (status == AMBLE_NO_ROOM) {
            queue[left++] = queue[i];
            continue;
        }
        amble_location at = play->members[index].start;
        if (!am_run_check(play, status, crowd_of(play, index)->where, stage->trouble) ||
            !(am_occupancy_add(&stage->taken,
                               (disc){at.point, am_member_radius(play, index), at.floor}) ||
              NO_MEMORY(stage->trouble))) {
            return false;
        }
    }
    *count = left;
    return true;
}

// Places the listed crowds, which share an area.
static bool place_in_area(staging *stage, const keyed *crowds, size_t crowd_count) {
    const scenario *scene = stage->play->scene;
    heap *memory = &stage->taken.memory;

    size_t count = 0;
    for (size_t i = 0; i < crowd_count; i++) {
        count += scene->crowds[crowds[i].item].count;
    }
    if (count == 0) {
        return true;
    }
    keyed *queue = HEAP_NEW(memory, keyed, 2 * count);
    if (!queue) {
        return NO_MEMORY(stage->trouble);
    }
    for (size_t i = 0, queued = 0; i < crowd_count; i++) {
        for (uint32_t j = 0; j < scene->crowds[crowds[i].item].count; j++) {
            queue[queued++].item = (int32_t)(stage->play->firsts[crowds[i].item] + j);
        }
    }

    const scenario_area *shared = &scene->areas.items[scene->crowds[crowds[0].item].area];
    region zone;
    bool placed =
        am_region_create(memory, &stage->play->shutting_doors, shared, stage->play->scene->map,
                         stage->floor_box, &zone, stage->trouble) &&
        place_groups(stage, &zone, queue, &count) &&
        (count == 0 || pack_members(stage, &zone, queue, count));
    am_region_destroy(memory, &zone);
    return placed;
}

// Orders areas by the size of their boxes, and is the same only for the same area.
static uint64_t area_key(const scenario *scene, size_t index) {
    extent box = am_shapes_extent(scene->areas.items[index].shapes);
    double size = (box.high.x - box.low.x) * (box.high.y - box.low.y);
    return (uint64_t)least(size, UINT32_MAX) << 32 | index;
}

static bool place_all_in_areas(staging *stage) {
    const scenario *scene = stage->play->scene;
    keyed *order = HEAP_NEW(&stage->taken.memory, keyed, 2 * scene->crowd_count);
    if (!order) {
        return NO_MEMORY(stage->trouble);
    }

    size_t count = 0;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        if (scene->crowds[i].placed == PLACED_IN_AREA) {
            order[count++] = (keyed){area_key(scene, scene->crowds[i].area), (int32_t)i};
        }
    }
    am_sort(order, order + count, count);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key == order[first].key) {
            end++;
        }
        if (!place_in_area(stage, order + first, end - first)) {
            return false;
        }
    }
    return true;
}

// Opens the inflows, and starts the plans of everyone else.
static bool set_off(staging *stage) {
    const scenario *scene = stage->play->scene;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        const crowd *people = &scene->crowds[i];
        if (enters_over_time(people)) {
            if (!am_inflow_open(stage->play, people, stage->play->firsts[i], stage->floor_box,
                                stage->trouble)) {
                return false;
            }
            continue;
        }
        for (uint32_t j = 0; j < people->count; j++) {
            if (!am_plans_begin(stage->play, stage->play->firsts[i] + j, stage->trouble)) {
                return false;
            }
        }
    }
    return true;
}

// No less than the square metres that the crowd's bodies could cover.
static double space_for(const scenario *scene, const crowd *people) {
    if (people->placed != PLACED_IN_AREA) {
        return INFINITY;
    }
    amble_shapes shapes = scene->areas.items[people->area].shapes;
    int lowest = shapes.items[0].floor;
    int highest = lowest;
    for (size_t i = 1; i < shapes.count; i++) {
        lowest = shapes.items[i].floor < lowest ? shapes.items[i].floor : lowest;
        highest = shapes.items[i].floor > highest ? shapes.items[i].floor : highest;
    }

    extent box = am_shapes_extent(shapes);
    double overhang = 2 * people->radius.most;
    return (box.high.x - box.low.x + overhang) * (box.high.y - box.low.y + overhang) *
           (highest - lowest + 1);
}

// Refuses a hopeless count before any memory or time is spent on it.
static bool check_floor_space(const run *play, problem *trouble) {
    double floor_left = amble_map_area(play->scene->map);
    for (size_t i = 0; i < play->scene->crowd_count; i++) {
        const crowd *people = &play->scene->crowds[i];
        if (enters_over_time(people)) {
            continue;
        }
        double needed = (double)people->count * PI * people->radius.least * people->radius.least;
        double space = least(floor_left, space_for(play->scene, people));
        if (needed > space) {
            return REFUSE_AND_ADVISE(
                trouble, people->where, "lower `count`, or let them enter over time with `rate`",
                "these %zu bodies do not fit: they need at least %.1f m², and have at most %.1f m²",
                people->count, needed, space);
        }
        floor_left -= needed;
    }
    return true;
}

static bool enrol_members(staging *stage) {
    run *play = stage->play;
    const scenario *scene = play->scene;
    size_t count = 0;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        count += scene->crowds[i].count;
    }
    play->progress.agents = count;
    play->members = HEAP_NEW(&play->memory, member, count);
    play->firsts = HEAP_NEW(&play->memory, uint32_t, scene->crowd_count);
    if (!play->members || !play->firsts || !HEAP_RESIZE(&play->memory, play->timesheets, count)) {
        return NO_MEMORY(stage->trouble);
    }

    double squares = 0;
    uint32_t index = 0;
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        play->firsts[i] = index;
        for (size_t j = 0; j < scene->crowds[i].count; j++, index++) {
            play->members[index].crowd = i;
            double radius = am_member_radius(play, index);
            squares += radius * radius;
        }
    }
    double usual_radius = sqrt(squares / most(1, (double)count));
    return am_occupancy_create(&stage->taken, count, usual_radius) || NO_MEMORY(stage->trouble);
}

static bool list_shutting_doors(run *play, problem *trouble) {
    for (size_t i = 0; i < play->scene->doors.count; i++) {
        const door *entry = &play->scene->doors.items[i];
        amble_line line = am_lay_line(play->scene, entry->def.line, entry->def.height);
        bool is_ever_a_wall =
            entry->closed.count > 0 || is_gate(entry) || entry->one_way != SIDE_EITHER;
        if (is_ever_a_wall && !ARRAY_PUSH(&play->memory, play->shutting_doors, line)) {
            return NO_MEMORY(trouble);
        }
    }
    return true;
}

bool am_start_crowds(run *play, problem *trouble) {
    staging stage = {
        .play = play,
        .trouble = trouble,
        .floor_box = am_ground_extent(play->scene),
    };
    bool started = check_floor_space(play, trouble) && list_shutting_doors(play, trouble) &&
                   enrol_members(&stage) && am_groups_draw(play, trouble) &&
                   place_all_on_points(&stage, true) && place_all_on_points(&stage, false) &&
                   place_all_in_areas(&stage) && set_off(&stage);
    am_occupancy_destroy(&stage.taken);
    return started;
}
