// Whom a pedestrian heeds: those close by, and further off only those who come the other way.

#include "avoid/kernels/pedestrian.h"

static const float CONTACT_GAP = 1.2F; // metres: bodies further apart do not affect each other
static const float ONCOMING_RANGE = 4; // metres

// Another is oncoming if it walks towards a walker, and is not this far to its passing side.
static const float OPPOSED = -0.5F;          // the cosine of the angle between their directions
static const float CLEAR_TO_THE_SIDE = 0.5F; // metres

// Writes those close by to `listed`, and sets the square of the distance to each lane's furthest.
static int32_t list_close(group *agents, wide_mask heeds, wide *furthest) {
    const neighbour_grid *grid = agents->job->grid;
    const wide *rows = agents->squared;
    wide near_enough = agents->self.radius + CONTACT_GAP * agents->scale;

    // Most of the shared list is there only in case it is oncoming.
    wide bound = near_enough + grid->largest_radius;
    bound = wide_only(heeds, bound * bound);
    int32_t *near = (int32_t *)agents->planes;
    int32_t *indices = near + agents->body_count;
    int32_t count = 0;
    for (int32_t row = 0, end = agents->body_count; row < end; row++) {
        near[count] = row;
        count += wide_any(rows[row] < bound);
    }

    marking close = {.words = agents->marks};
    wide greatest = {0};
    for (int32_t i = count - 1; i >= 0; i--) {
        indices[i] = agents->body_indices[near[i]];
        wide reach = near_enough + grid->bodies[indices[i]].radius;
        wide_mask is_close = heeds & (rows[near[i]] < reach * reach);
        mark(&close, i, is_close);
        greatest = wide_most(greatest, wide_only(is_close, rows[near[i]]));
    }
    *furthest = greatest;
    return am_list_marked(agents, indices, count);
}

// False if no lane sees its body.
WIDE_INLINE bool meet(const group *agents, const wide_int *index, contact *near) {
    wide_body other;
    wide_method_state theirs;
    gather_bodies(agents, index, offsetof(body, pace), &other);
    gather_method_states(agents, index, 0, offsetof(pedestrian_state, claim), &theirs);

    wide_vec offset = offset_to(agents, other.at);
    wide_mask seen = (*index != agents->index) & ~is_behind_a_wall(agents, offset);
    wide distance = wide_pick(seen, wide_length(offset), wide_all(FAR));
    wide touching = agents->self.radius + other.radius;
    wide_mask is_pliant = {0};
    if (agents->job->grid->has_precedence) {
        is_pliant = (other.speed > 0) & (other.tier != TIER_PLANTED) &
                    ~resists(agents, other.slot, agents->self.slot);
    }

    // Every field is named, or gcc first clears the whole, which takes as long as the rest.
    *near = (contact){
        .index = *index,
        .offset = offset,
        .normal = wide_scale(offset, wide_inverse(distance)),
        .distance = distance,
        .touching = touching,
        .gap = wide_pick(seen, distance - touching, wide_all(FAR)),
        .velocity = other.velocity,
        .direction = other.direction,
        .rank = rank_of(&other, &theirs),
        .slot = other.slot,
        .tier = other.tier,
        .is_pliant = is_pliant,
        .presses = is_pressing(&theirs),
    };
    return wide_any(seen);
}

static void find_contacts(group *agents, int32_t listed) {
    int32_t count = 0;
    for (int32_t i = 0; i < listed; i++) {
        count += meet(agents, &agents->listed[i], &agents->contacts[count]);
    }
    agents->contact_count = count;

    for (int32_t i = 0; agents->job->explained && i < count; i++) {
        am_explain_neighbour(agents, agents->contacts[i].index[0]);
    }
}

// For bodies beyond the walls that the group has found.
static wide_mask are_walled_off(const group *agents, const wide_point *at, wide_mask lanes,
                                const wall *last[LANES]) {
    const move_job *job = agents->job;
    wide_mask hidden = {0};
    for (unsigned bits = wide_bits(lanes); bits; bits &= bits - 1) {
        int lane = __builtin_ctz(bits);
        const body *self = &job->grid->bodies[agents->index[lane]];
        grid_point point = {at->x[lane], at->y[lane]};
        hidden[lane] = am_is_walled_off(&job->barriers, self, point, &last[lane]) ? -1 : 0;
    }
    return hidden;
}

static bool is_contact(const group *agents, int32_t index) {
    bool found = false;
    for (int32_t i = 0; i < agents->contact_count; i++) {
        found |= agents->contacts[i].index[0] == index;
    }
    return found;
}

// Lists the rows of those who are in range of some lane and go against it. Most are opposed to
// nobody, and in a stream all are.
static int32_t list_opposed(const group *agents, wide range_squared, int32_t *opposed) {
    const body *bodies = agents->job->grid->bodies;
    const wide *rows = agents->squared;
    wide_vec direction = agents->self.direction;
    int32_t count = 0;
    for (int32_t row = 0, end = agents->body_count; row < end; row++) {
        const body *other = &bodies[agents->body_indices[row]];
        wide agreement = wide_dot(direction, wide_vec_all(other->direction));
        opposed[count] = row;
        count += wide_any((rows[row] < range_squared) & (agreement < OPPOSED));
    }
    return count;
}

// Each counts for more the nearer it is. Once they make one in all, the rest do not matter.
static wide count_oncoming(group *agents, wide wall_reach) {
    wide range = ONCOMING_RANGE * agents->scale;
    wide range_squared = wide_only(agents->self.tier < TIER_STANDING, range * range);
    int32_t *opposed = (int32_t *)agents->planes;
    int32_t count = list_opposed(agents, range_squared, opposed);

    bool explains = agents->job->explained != NULL;
    bool is_in_the_open = count == 0 || am_is_in_the_open(agents, wide_greatest(range));
    wide_vec direction = agents->self.direction;
    wide_vec passing = wide_scale(direction, agents->profile.side);
    const wall *hiding[LANES] = {0};
    wide sum = {0};
    for (int32_t i = 0; i < count; i++) {
        int32_t index = agents->body_indices[opposed[i]];
        const body *other = &agents->job->grid->bodies[index];
        wide_point at = wide_point_all(other->at);
        wide_vec offset = offset_to(agents, at);
        wide squared = agents->squared[opposed[i]];
        wide distance = wide_sqrt(squared);
        wide_mask seen = (squared < range_squared) &
                         (wide_dot(direction, wide_vec_all(other->direction)) < OPPOSED) &
                         (wide_dot(direction, offset) > 0) &
                         (wide_cross(passing, offset) < CLEAR_TO_THE_SIDE * agents->scale);
        if (!is_in_the_open && wide_any(seen &= sum < (explains ? FAR : 1))) {
            seen &= ~is_behind_a_wall(agents, offset);
            seen &= ~are_walled_off(agents, &at, seen & (distance > wall_reach), hiding);
        }
        sum += wide_only(seen, 1 - distance * agents->per_scale * (1 / ONCOMING_RANGE));
        if (explains && seen[0] && !is_contact(agents, index)) {
            am_explain_neighbour(agents, index);
        }
    }
    return wide_at_most(sum, 1);
}

// One who stands, and whom nobody is near enough to press, does the same whatever is about it.
static wide_mask is_left_in_peace(const pedestrians *people) {
    const group *agents = people->agents;
    const wide_body *self = &agents->self;
    const wide_method_state *ours = &people->state;
    float gap = agents->job->grid->has_precedence ? CONTACT_GAP : PERSONAL_GAP;
    wide reach =
        (self->radius + (agents->job->grid->largest_radius + gap * agents->scale)) * SEARCH_SLACK;
    wide stirring = wide_dot(self->direction, self->direction) + wide_dot(ours->yield, ours->yield);
    wide_mask is_left = (stirring == 0) & (self->pace == 0) & (agents->closest > reach * reach);
    return agents->job->explained ? wide_all_int(0) : is_left;
}

// Far walls matter only for hiding a contact, and for judging a density.
void am_find_company(pedestrians *people) {
    group *agents = people->agents;
    const wide_body *self = &agents->self;
    wide reach = self->radius + (agents->job->grid->largest_radius + CONTACT_GAP * agents->scale);
    am_find_bodies(
        agents, wide_greatest(wide_pick(self->tier < TIER_STANDING,
                                        wide_most(reach, ONCOMING_RANGE * agents->scale), reach)));
    wide_mask heeds = ~is_left_in_peace(people);
    wide furthest;
    int32_t close_count = list_close(agents, heeds, &furthest);
    furthest = wide_sqrt(furthest);

    wide wall_reach =
        wide_most(self->radius + WALL_GAP * agents->scale,
                  wide_only(furthest > 0, wide_most(furthest, DENSITY_RANGE * agents->scale)));
    am_find_walls(agents, wide_only(heeds, wall_reach));
    find_contacts(agents, close_count);
    people->oncoming = count_oncoming(agents, wall_reach);
}
