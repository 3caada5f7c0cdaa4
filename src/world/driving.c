// Agents that have a velocity from the caller in place of a route.

#include "base/error.h"
#include "world/world.h"

// Methods judge who is getting on by the metres left to go. These agents have no end to reach, so
// theirs count down through this range again and again.
static const float MOST_TO_GO = 100;
static const float LEAST_TO_GO = 10;

// Whether it is against a wall, and pushes nearly straight at it.
static bool only_leans(const navmesh *mesh, const body *self) {
    const double push = 0.005; // metres, which is less than any radius
    vec ahead = vec_along(grid_metres(self->at), vec_widen(self->direction), push);
    double touching = self->radius - 0.7 * push;
    return vec_length(vec_widen(self->velocity)) < 0.2 * self->pace &&
           am_mesh_wall_distance_on(mesh, (location){grid_snap(ahead), self->surface}, touching) <
               touching;
}

// A player goes first, unless it is going nowhere.
static int32_t tier_of(const amble_world *world, const agent *who, const body *self) {
    if (who->errand == ERRAND_GUIDED) {
        return self->pace > 0 ? -who->priority : TIER_STANDING;
    }
    return self->pace == 0 || only_leans(world->solid, self) ? TIER_PLANTED : TIER_DRIVEN;
}

void am_steer_driven(const amble_world *world, const agent *who, body *self) {
    vec wish = vec_widen(who->wish);
    self->direction = vec_narrow(vec_unit(wish));
    self->pace = (float)least(vec_length(wish), self->speed);
    self->tier = tier_of(world, who, self);
    if (!within(self->remaining, LEAST_TO_GO, MOST_TO_GO)) {
        self->remaining = MOST_TO_GO;
        self->fresh = -1;
    }
}

void am_follow_driven(const amble_world *world, agent *who, body *self) {
    double headway = vec_dot(vec_widen(self->velocity), vec_widen(self->direction));
    self->remaining = (float)least(self->remaining - headway * world->seconds, MOST_TO_GO);
    self->fresh = self->pace == 0 ? -1 : 0; // one that is told to stand is not stuck
    who->home = location_of(self);
    am_steer_driven(world, who, self);
}

// Without squaring a number that may be vast.
static vec within_limit(vec velocity) {
    double larger = most(fabs(velocity.x), fabs(velocity.y));
    return larger > AMBLE_MAX_SPEED ? vec_scale(velocity, AMBLE_MAX_SPEED / larger) : velocity;
}

static amble_status give_velocity(amble_world *world, amble_agent_id id, errand kind,
                                  vec velocity) {
    int32_t index;
    amble_status status = am_check_walker(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }
    agent *who = &world->all.agents[index];
    if (!vec_is_finite(velocity)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the velocity is not finite");
    }

    if (!is_driven(who)) {
        am_end_visit(world, index);
        am_stand(world, index);
        am_discs_remove(&world->claimed, id.slot);
        who->given.state = ORDER_NONE;
    }
    who->errand = (uint8_t)kind;
    who->wish = vec_narrow(within_limit(velocity));
    am_steer_driven(world, who, &world->all.bodies[index]);
    return AMBLE_OK;
}

amble_status amble_agent_drive(amble_world *world, amble_agent_id id, amble_point velocity) {
    return give_velocity(world, id, ERRAND_DRIVEN, velocity);
}

amble_status amble_agent_prefer(amble_world *world, amble_agent_id id, amble_point velocity) {
    return give_velocity(world, id, ERRAND_GUIDED, velocity);
}
