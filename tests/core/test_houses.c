// Everyone arrives, and nobody overlaps, in random furnished houses.
//
// Given a number, as in `test_houses 2000`, it tries that many; and given a second, from that seed.

#include "support/house.h"
#include "support/ruler.h"

#include <inttypes.h>
#include <stdlib.h>

static const double TIME_LIMIT = 900; // seconds

// An errand ends this near its point, in metres. Or else somebody else is on the point, give or
// take a step, and it ends against somebody who stands nearer.
static const double THERE = 0.16;
static const double TAKEN = 0.25;
static const double AGAINST = 0.16;

// So many seconds after the last arrival, everybody is slower than this, and this near to where
// they arrived, unless somebody has come to stand there.
static const double SETTLING_TIME = 60;
static const double AT_REST = 0.01;
static const double OWN_PLACE = 0.5;

static uint64_t first_house = 0;
static uint64_t house_count = 60;

static bool stopped_well(const house *home, const resident *person) {
    amble_pose self = stage_read(&home->scene, person->id).pose;
    amble_point goal = person->errands[person->errands_done];
    double distance = point_distance(self.position, goal);
    bool is_against = false;
    bool is_taken = false;
    for (int i = 0; i < home->resident_count; i++) {
        amble_pose other = stage_read(&home->scene, home->residents[i].id).pose;
        double theirs = point_distance(other.position, goal);
        is_against |= theirs < distance + 2 * POSITION_GRID && body_gap(&self, &other) < AGAINST;
        is_taken |= !same_agent(self.id, other.id) && theirs < self.radius + other.radius + TAKEN;
    }
    return distance <= THERE || (is_against && is_taken);
}

// Returns what is wrong, or null.
static const char *hand_out_errands(house *home) {
    amble_events events = amble_world_events(home->scene.world);
    for (size_t i = 0; i < events.count; i++) {
        resident *person = &home->residents[events.items[i].tag];
        if (events.items[i].kind == AMBLE_EVENT_STALLED) {
            continue;
        }
        if (events.items[i].kind != AMBLE_EVENT_ARRIVED) {
            return "an agent lost its route";
        }
        if (!stopped_well(home, person)) {
            return "an agent stopped short";
        }
        person->arrived_at = events.items[i].position;
        if (++person->errands_done < person->errand_count) {
            assert_ok(amble_agent_go(home->scene.world, person->id,
                                     person->errands[person->errands_done]));
        }
    }
    return NULL;
}

static const char *body_fault(const house *home) {
    amble_poses poses = amble_world_poses(home->scene.world);
    for (size_t i = 0; i < poses.count; i++) {
        if (amble_map_clearance(home->scene.map, (amble_location){poses.items[i].position, 0},
                                AMBLE_MAX_RADIUS) < poses.items[i].radius) {
            return "a body is in a wall";
        }
    }
    return spacing_of(poses).deepest_overlap > 0 ? "two bodies overlap" : NULL;
}

static bool all_done(const house *home) {
    for (int i = 0; i < home->resident_count; i++) {
        if (home->residents[i].errands_done < home->residents[i].errand_count) {
            return false;
        }
    }
    return true;
}

static bool is_taken_by_another(const house *home, amble_point place, const amble_pose *self) {
    amble_poses all = amble_world_poses(home->scene.world);
    bool is_taken = false;
    for (size_t i = 0; i < all.count; i++) {
        const amble_pose *other = &all.items[i];
        is_taken |= !same_agent(self->id, other->id) &&
                    point_distance(other->position, place) < self->radius + other->radius;
    }
    return is_taken;
}

static const char *settle(house *home) {
    stage_run(&home->scene, SETTLING_TIME);
    for (int i = 0; i < home->resident_count; i++) {
        amble_pose pose = stage_read(&home->scene, home->residents[i].id).pose;
        if (point_distance(pose.velocity, (amble_point){0, 0}) > AT_REST) {
            return "somebody is still moving";
        }
        if (point_distance(pose.position, home->residents[i].arrived_at) > OWN_PLACE &&
            !is_taken_by_another(home, home->residents[i].arrived_at, &pose)) {
            return "somebody is not where they arrived";
        }
    }
    return body_fault(home);
}

static const char *live_in(house *home) {
    for (int step = 0; step * STAGE_STEP < TIME_LIMIT; step++) {
        assert_ok(amble_world_step(home->scene.world, STAGE_STEP));
        const char *fault = hand_out_errands(home);
        fault = fault ? fault : body_fault(home);
        if (fault || all_done(home)) {
            return fault ? fault : settle(home);
        }
    }
    return "not everyone arrived";
}

static bool house_is_fine(uint64_t seed) {
    house home = house_from_seed(seed);
    const char *fault = live_in(&home);
    if (fault) {
        print_message("house %" PRIu64 ": %s\n", seed, fault);
    }
    stage_close(&home.scene);
    return !fault;
}

static void everyone_arrives_in_random_houses(void **state) {
    (void)state;
    int faults = 0;
    for (uint64_t seed = first_house; seed < first_house + house_count; seed++) {
        faults += !house_is_fine(seed);
    }
    assert_int_equal(faults, 0);
}

// In these, somebody is pushed through a gap that no route would take; two are wedged in a door
// side by side; or two have places that overlap.
static void everyone_arrives_in_awkward_houses(void **state) {
    (void)state;
    const uint64_t seeds[] = {378, 10671, 497, 1886, 1057, 1342};
    for (size_t i = 0; i < LENGTH(seeds); i++) {
        assert_true(house_is_fine(seeds[i]));
    }
}

int main(int count, char **arguments) {
    if (count > 1) {
        house_count = strtoull(arguments[1], NULL, 10);
    }
    if (count > 2) {
        first_house = strtoull(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_arrives_in_random_houses),
        cmocka_unit_test(everyone_arrives_in_awkward_houses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
