// Decides what has to be reachable, from where and by how large a body, and tries it.
//
// All ground can be walked in both directions, so one location stands for all that are joined to
// it. A crossing may lead only one way, so with any a crowd is followed from target to target.

#include "reach/check.h"

#include "base/key_table.h"
#include "map/nooks.h"
#include "reach/avoiding.h"
#include "scenario/directory.h"
#include "scenario/level.h"

enum {
    MOST_HUBS = 8,       // that are tried for a building, and for the town
    SAMPLED_STARTS = 16, // in each shape of a crowd's area, for targets that depend on the start
};

// Where a building's rooms are checked from.
typedef struct hub {
    bool exists; // there is a room in which the body fits
    amble_location at;
    double radius;
} hub;

typedef struct checker {
    heap *memory;
    const scenario *scene;
    reachability land;
    proving_ground proof;
    amble_location reached; // by the last trial that succeeded
    directory town;
    hub *hubs;        // per building
    bool *spots_used; // per group: whether the crowd in hand has been checked against it
    double visitor;   // the largest radius of those who go to other buildings; zero for nobody
    key_table parts;  // of the floor, on which the crowd in hand starts
    finding_list *found;
    bool out_of_memory;
} checker;

static bool can_walk(const crowd *people) {
    return people->count > 0 && !people->fixed;
}

static bool is_walk(const plan_step *step) {
    return step->action == PLAN_GO || step->action == PLAN_VIA || step->action == PLAN_LEAVE;
}

static bool leads_elsewhere(const plan_target *goal) {
    bool found = goal->kind == TARGET_ROOM && goal->which == IN_OTHER_BUILDING;
    for (size_t i = 0; goal->kind == TARGET_ANY && i < goal->choice_count; i++) {
        found |= leads_elsewhere(&goal->choices[i]);
    }
    return found;
}

static bool pays_visits(const crowd *people) {
    for (size_t i = 0; i < people->plan.count; i++) {
        if (is_walk(&people->plan.steps[i]) && leads_elsewhere(&people->plan.steps[i].goal)) {
            return true;
        }
    }
    return false;
}

// Rooms must admit their residents, all visitors and those who live nowhere. An empty building
// must admit the largest body of the scenario.
static void size_up_buildings(checker *work) {
    const scenario *scene = work->scene;
    double anybody = 0;
    double largest = 0;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        const crowd *people = &scene->crowds[i];
        double radius = can_walk(people) ? am_largest_radius(people) : 0;
        double *needed = people->home > 0 ? &work->hubs[people->home - 1].radius : &anybody;
        *needed = most(*needed, radius);
        largest = most(largest, radius);
        work->visitor = most(work->visitor, pays_visits(people) ? radius : 0);
    }

    largest = largest > 0 ? largest : amble_agent_defaults().radius;
    for (size_t i = 0; i < scene->buildings.count; i++) {
        double needed = most(work->hubs[i].radius, most(anybody, work->visitor));
        work->hubs[i].radius = needed > 0 ? needed : largest;
    }
}

// Makes a trial, and reports it if it fails. True if it succeeds.
static bool expect(checker *work, const trial *asked, finding report) {
    report.why = am_reach_try(&work->land, asked);
    report.from = asked->from;
    report.radius = asked->radius;
    if (report.why.cause == HINDRANCE_NONE) {
        amble_status status = am_proving_try(&work->proof, &work->land, asked, report.why.at);
        work->out_of_memory |= status == AMBLE_OUT_OF_MEMORY;
        work->reached = report.why.at;
        if (status == AMBLE_OK) {
            return true;
        }
        report.why.cause = HINDRANCE_AVOIDED;
    }
    work->out_of_memory |= !ARRAY_PUSH(work->memory, *work->found, report);
    return false;
}

static size_t count_rooms_reached(checker *work, const building *house, trial asked, int floor,
                                  size_t *on_floor) {
    size_t reached = 0;
    *on_floor = 0;
    for (size_t i = 0; i < house->room_count; i++) {
        asked.to = work->scene->rooms.items[house->first_room + i].shapes;
        if (asked.to.items[0].floor == floor) {
            ++*on_floor;
            reached += am_reach_try(&work->land, &asked).cause == HINDRANCE_NONE;
        }
    }
    return reached;
}

// A point on the first room's floor from which most of that floor's rooms can be reached. So if it
// is the first room that is walled in, it takes the blame.
static void find_hub(checker *work, const building *house, hub *middle) {
    const room *rooms = work->scene->rooms.items + house->first_room;
    int floor = rooms[0].shapes.items[0].floor;
    middle->at.floor = floor;
    size_t most_reached = 0;
    size_t on_floor = 0;
    for (size_t i = 0, tried = 0;
         i < house->room_count && tried < MOST_HUBS && 2 * most_reached <= on_floor; i++) {
        trial asked = {.radius = middle->radius, .house = house};
        if (rooms[i].shapes.items[0].floor != floor ||
            am_reach_footholds(&work->land, rooms[i].shapes.items, middle->radius, 0, &asked.from,
                               1) == 0) {
            continue;
        }
        tried++;
        size_t reached = count_rooms_reached(work, house, asked, floor, &on_floor);
        if (reached > most_reached) {
            most_reached = reached;
            *middle = (hub){true, asked.from, middle->radius};
        }
    }
}

static void check_rooms(checker *work, const building *house, hub *middle) {
    const room *rooms = work->scene->rooms.items + house->first_room;
    find_hub(work, house, middle);
    if (!middle->exists) {
        am_reach_footholds(&work->land, rooms[0].shapes.items, 0, 0, &middle->at, 1);
    }
    for (size_t i = 0; i < house->room_count; i++) {
        trial asked = {middle->at, rooms[i].shapes, middle->radius, .house = house};
        expect(work, &asked,
               (finding){FINDING_ROOM, rooms[i].where, .name = rooms[i].name,
                         .building = house->name});
    }
}

static bool expect_building(checker *work, amble_location from, size_t index, double radius,
                            const crowd *people) {
    const building *house = &work->scene->buildings.items[index];
    amble_shape inside = point_shape(work->hubs[index].at);
    trial asked = {
        from, {&inside, 1}, radius, .rates = people ? people->filter : (amble_filter_id){0}};
    finding report = {FINDING_BUILDING, house->where, .building = house->name,
                      .crowd = people ? people->name : NULL};
    return !work->hubs[index].exists || expect(work, &asked, report);
}

// The town is what is joined to the best of a few buildings, spread through the list.
static void check_streets(checker *work) {
    size_t count = work->scene->buildings.count;
    const hub *centre = NULL;
    size_t most_joined = 0;
    for (size_t tried = 0; tried < MOST_HUBS && 2 * most_joined <= count; tried++) {
        const hub *candidate = &work->hubs[tried * count / MOST_HUBS];
        size_t joined = 0;
        for (size_t i = 0; candidate->exists && i < count; i++) {
            joined += am_reach_joins(&work->land, candidate->at, work->hubs[i].at, work->visitor);
        }
        centre = joined > most_joined ? candidate : centre;
        most_joined = joined > most_joined ? joined : most_joined;
    }
    for (size_t i = 0; centre && i < count; i++) {
        expect_building(work, centre->at, i, work->visitor, NULL);
    }
}

// A crowd, and the places where its members may start.
typedef struct party {
    const crowd *people;
    double radius;
    location_list starts;
    location_list apart; // one of each set of starts that are joined
    bool is_housed;      // it lives in its building, or its way there has been checked
} party;

// A nook is no start in a shape that has open floor too. Those from `first` on are in this shape.
static void sift_starts(checker *work, party *walkers, const amble_shape *shape, size_t first) {
    const amble_map *map = work->land.map;
    extent box = am_shapes_extent((amble_shapes){shape, 1});
    bool spares_nooks = am_reach_has_open_floor(map, shape, box, walkers->radius);
    size_t kept = first;
    for (size_t i = first; i < walkers->starts.count; i++) {
        amble_location start = walkers->starts.items[i];
        if (spares_nooks && am_is_nook(map, start, walkers->radius)) {
            continue;
        }
        uint64_t part = (uint64_t)am_reach_part(&work->land, start, walkers->radius);
        bool is_new = am_table_find(&work->parts, part) < 0;
        work->out_of_memory |= is_new && (am_table_add(&work->parts, work->memory, part) < 0 ||
                                          !ARRAY_PUSH(work->memory, walkers->apart, start));
        if (is_new || i < first + SAMPLED_STARTS) {
            walkers->starts.items[kept++] = start;
        }
    }
    walkers->starts.count = kept;
}

static void add_starts(checker *work, party *walkers, const amble_shape *shape, double leeway) {
    size_t first = walkers->starts.count;
    amble_location found[SAMPLED_STARTS];
    size_t count =
        am_reach_footholds(&work->land, shape, walkers->radius, leeway, found, SAMPLED_STARTS);
    for (size_t i = 0; i < count; i++) {
        work->out_of_memory |= !ARRAY_PUSH(work->memory, walkers->starts, found[i]);
    }
    work->out_of_memory |= !am_reach_footholds_apart(work->memory, &work->land, shape,
                                                     walkers->radius, &walkers->starts);
    sift_starts(work, walkers, shape, first);
}

static void find_starts(checker *work, party *walkers) {
    const crowd *people = walkers->people;
    am_table_clear(&work->parts);
    if (people->placed == PLACED_IN_AREA || people->placed == PLACED_OVER_TIME) {
        amble_shapes shapes = work->scene->areas.items[people->area].shapes;
        for (size_t i = 0; i < shapes.count; i++) {
            add_starts(work, walkers, &shapes.items[i], 0);
        }
        return;
    }
    for (size_t i = 0; i < point_count(people); i++) {
        amble_shape shape = point_shape(am_given_start(work->scene, people, i));
        add_starts(work, walkers, &shape, amble_agent_defaults().leeway);
    }
}

static void release_starts(checker *work, party *walkers) {
    am_heap_release(work->memory, walkers->starts.items);
    am_heap_release(work->memory, walkers->apart.items);
}

static bool expect_trip(checker *work, const party *walkers, amble_location from,
                        amble_shapes shapes, finding report) {
    trial asked = {from, shapes, walkers->radius, true, .rates = walkers->people->filter};
    report.crowd = walkers->people->name;
    return expect(work, &asked, report);
}

// If `moves_on`, they go on from there.
static void expect_from_starts(checker *work, party *walkers, amble_shapes shapes, bool moves_on,
                               finding report) {
    bool reached = true;
    for (size_t i = 0; reached && i < walkers->apart.count; i++) {
        reached = expect_trip(work, walkers, walkers->apart.items[i], shapes, report);
        walkers->apart.items[i] = reached && moves_on ? work->reached : walkers->apart.items[i];
    }
}

static void check_relative_target(checker *work, const party *walkers, const plan_target *goal,
                                  finding report) {
    bool reached = true;
    for (size_t i = 0; reached && i < walkers->starts.count; i++) {
        amble_location start = walkers->starts.items[i];
        amble_shape end = point_shape(am_relative_target(work->scene, goal, start));
        reached = expect_trip(work, walkers, start, (amble_shapes){&end, 1}, report);
    }
}

// Those who do not live in a building have to get into it. That is reported once for the crowd.
static void check_way_in(checker *work, party *walkers) {
    bool reached = true;
    for (size_t i = 0; reached && !walkers->is_housed && i < walkers->apart.count; i++) {
        size_t home =
            am_directory_home(&work->town, walkers->people, walkers->apart.items[i].point);
        reached =
            expect_building(work, walkers->apart.items[i], home, walkers->radius, walkers->people);
    }
    walkers->is_housed = true;
}

static void check_target(checker *work, party *walkers, const plan_target *goal,
                         const plan_step *step) {
    finding report = {.kind = FINDING_TARGET, .where = step->where};
    if (goal->kind == TARGET_ANY) {
        for (size_t i = 0; i < goal->choice_count; i++) {
            check_target(work, walkers, &goal->choices[i], step);
        }
    } else if (goal->kind == TARGET_ROOM) {
        check_way_in(work, walkers);
    } else if (goal->kind == TARGET_AREA) {
        bool is_sure = goal == &step->goal && step->chosen_by == 0;
        expect_from_starts(work, walkers, work->scene->areas.items[goal->area].shapes,
                           is_sure && work->land.crossings.count > 0, report);
    } else {
        check_relative_target(work, walkers, goal, report);
    }
}

static void check_spots(checker *work, party *walkers, size_t index) {
    const scenario_spots *spots = &work->scene->spots.items[index];
    work->spots_used[index] = true;
    for (size_t i = 0; i < spots->def.count; i++) {
        spot_owner owner = spots->owners[i];
        if (!owner.is_set || &work->scene->crowds[owner.crowd] == walkers->people) {
            amble_shape point = point_shape(spots->def.spots[i].at);
            expect_from_starts(work, walkers, (amble_shapes){&point, 1}, false,
                               (finding){FINDING_SPOT, spots->where, .name = spots->name});
        }
    }
}

static bool keeps_to_rooms(const crowd *people) {
    for (size_t i = 0; i < people->plan.count; i++) {
        const plan_step *step = &people->plan.steps[i];
        if (step->action == PLAN_USE || (is_walk(step) && step->goal.kind != TARGET_ROOM)) {
            return false;
        }
    }
    return true;
}

// With crossings, a second lap may start where the first did not.
static void check_steps(checker *work, party *walkers, size_t first, size_t end, bool is_again) {
    size_t found_before = work->found->count;
    for (size_t i = first; i < end; i++) {
        const plan_step *step = &walkers->people->plan.steps[i];
        if (is_walk(step)) {
            check_target(work, walkers, &step->goal, step);
        } else if (step->action == PLAN_USE && !work->spots_used[step->use.spots]) {
            check_spots(work, walkers, step->use.spots);
        } else if (step->action == PLAN_REPEAT && step->repeat.times != 1 && !is_again &&
                   work->land.crossings.count > 0 && work->found->count == found_before) {
            check_steps(work, walkers, step->repeat.first, i, true);
        }
    }
}

static void check_crowd(checker *work, const crowd *people) {
    party walkers = {
        .people = people, .radius = am_largest_radius(people), .is_housed = people->home > 0};
    if (!can_walk(people) || (walkers.is_housed && keeps_to_rooms(people))) {
        return;
    }
    find_starts(work, &walkers);
    for (size_t i = 0; i < work->scene->spots.count; i++) {
        work->spots_used[i] = false;
    }
    check_steps(work, &walkers, 0, people->plan.count, false);
    release_starts(work, &walkers);
}

// Whether a crowd can get to a stop from where it starts. If not, `report` says why for the first.
static bool reaches_stop(checker *work, const crowd *people, amble_location stop, finding *report) {
    party walkers = {.people = people, .radius = am_largest_radius(people)};
    find_starts(work, &walkers);
    amble_shape point = point_shape(stop);
    bool reaches = false;
    for (size_t i = 0; !reaches && i < walkers.apart.count; i++) {
        trial asked = {walkers.apart.items[i], {&point, 1}, walkers.radius, .near_will_do = true};
        verdict why = am_reach_try(&work->land, &asked);
        reaches = why.cause == HINDRANCE_NONE;
        if (!reaches && report->radius == 0) {
            report->why = why;
            report->from = asked.from;
            report->radius = asked.radius;
        }
    }
    release_starts(work, &walkers);
    return reaches;
}

// Each stop must be on floor that somebody can get to, by the lift itself if need be.
static void check_lift(checker *work, const scenario_lift *lift) {
    for (size_t stop = 0; stop < lift->def.stop_count; stop++) {
        finding report = {FINDING_LIFT, lift->where, .name = lift->name};
        bool is_reached = false;
        for (size_t i = 0; !is_reached && i < work->scene->crowd_count; i++) {
            const crowd *people = &work->scene->crowds[i];
            is_reached =
                can_walk(people) && reaches_stop(work, people, lift->def.stops[stop].at, &report);
        }
        if (!is_reached && report.radius > 0) {
            work->out_of_memory |= !ARRAY_PUSH(work->memory, *work->found, report);
        }
    }
}

static void check_all(checker *work) {
    const scenario *scene = work->scene;
    size_up_buildings(work);
    for (size_t i = 0; i < scene->buildings.count; i++) {
        check_rooms(work, &scene->buildings.items[i], &work->hubs[i]);
    }
    if (work->visitor > 0) {
        check_streets(work);
    }
    for (size_t i = 0; i < scene->crowd_count; i++) {
        check_crowd(work, &scene->crowds[i]);
    }
    for (size_t i = 0; i < scene->lifts.count; i++) {
        check_lift(work, &scene->lifts.items[i]);
    }
}

bool am_check_scenario(heap *memory, const scenario *scene, const amble_map *map,
                       finding_list *found, problem *trouble) {
    *found = (finding_list){0};
    checker work = {.memory = memory,
                    .scene = scene,
                    .found = found,
                    .hubs = HEAP_NEW(memory, hub, scene->buildings.count),
                    .spots_used = HEAP_NEW(memory, bool, scene->spots.count)};
    if (!work.hubs || !work.spots_used || !am_directory_create(memory, scene, &work.town) ||
        !am_reach_open(memory, scene, map, (period){0, scene->duration}, &work.land)) {
        return NO_MEMORY(trouble);
    }

    bool is_open = am_proving_open(&work.land, &work.proof, trouble);
    if (is_open) {
        check_all(&work);
    }
    am_proving_close(&work.proof);
    return is_open && (!work.out_of_memory || NO_MEMORY(trouble));
}
