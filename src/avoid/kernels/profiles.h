// What an agent's profile does to the velocity that a method has found for it.

#ifndef AMBLE_AVOID_KERNELS_PROFILES_H
#define AMBLE_AVOID_KERNELS_PROFILES_H

#include "avoid/kernels/group.h"

WIDE_INLINE void gather_profiles(group *agents, const profile_parameters *profiles,
                                 wide_int slots) {
    wide_gather(&agents->profile, 0, sizeof(profile_parameters), profiles,
                sizeof(profile_parameters), &slots);
}

// Cuts the parts of a velocity that go across the route and back along it.
WIDE_INLINE wide_vec within_gait(const group *agents, wide_vec velocity) {
    const wide_profile *parameters = &agents->profile;
    wide_vec forwards = agents->self.direction;
    wide along = wide_dot(forwards, velocity);
    wide across = wide_cross(forwards, velocity);
    wide_mask exceeds =
        (along < -parameters->backwards) | (wide_abs(across) > parameters->sideways);

    along = wide_most(along, -parameters->backwards);
    across = wide_most(wide_least(across, parameters->sideways), -parameters->sideways);
    wide_vec limited = wide_along(wide_scale(forwards, along), wide_left(forwards), across);
    return wide_vec_pick(exceeds, limited, velocity);
}

// Goes from the preferred velocity towards the method's only as far as the agent complies.
WIDE_INLINE wide_vec as_complied_with(const group *agents, wide_vec velocity) {
    wide compliance = agents->profile.compliance;
    wide_vec preferred = preferred_velocity(agents);
    wide_vec blend = wide_along(preferred, wide_sub(velocity, preferred), compliance);
    return wide_vec_pick(compliance < 1, blend, velocity);
}

#endif
