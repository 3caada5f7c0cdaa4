// Brings map coordinates onto the plane that touches the Earth at an origin.
//
// Within a map's reach of that, lengths from longitude and latitude are true to about one part in a
// million. Those from a stretched projection are exact at the origin, and change with its scale.

#include "import/layout.h"

// The ellipsoid of WGS 84.
static const double EQUATORIAL_RADIUS = 6378137; // metres
static const double ECCENTRICITY_SQUARED = 6.69437999014e-3;

static const double DEGREE = M_PI / 180;

// How far a latitude lies from the Earth's axis, and above the equator.
static vec on_meridian(double latitude) {
    double sine = sin(latitude * DEGREE);
    double normal = EQUATORIAL_RADIUS / sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
    return (vec){normal * cos(latitude * DEGREE), normal * (1 - ECCENTRICITY_SQUARED) * sine};
}

static vec project(vec point, const void *context) {
    vec origin = *(const vec *)context;
    vec here = on_meridian(point.y);
    double turn = (point.x - origin.x) * DEGREE;
    vec offset = vec_sub((vec){here.x * cos(turn), here.y}, on_meridian(origin.y));
    vec north = {-sin(origin.y * DEGREE), cos(origin.y * DEGREE)};
    return (vec){here.x * sin(turn), vec_dot(offset, north)};
}

static vec unstretch(vec point, const void *context) {
    const coordinate_system *system = context;
    vec offset = vec_sub(point, system->site);
    return vec_along(vec_scale(system->along_x, offset.x), system->along_y, offset.y);
}

void am_features_unstretch(feature_set *set, const coordinate_system *system) {
    am_features_move(set->all.items, set->all.count, unstretch, system);
}

bool am_features_project(feature_set *set, vec origin, problem *trouble) {
    extent box = am_dimensions_of(set->all.items, set->all.count).box;
    if (box.low.x < -180 || box.high.x > 180 || box.low.y < -90 || box.high.y > 90) {
        return REFUSE(
            trouble, set->where,
            "x runs from %.10g to %.10g and y from %.10g to %.10g, which is not longitude "
            "and then latitude; swap them, or give the true --units",
            box.low.x, box.high.x, box.low.y, box.high.y);
    }
    am_features_move(set->all.items, set->all.count, project, &origin);
    return true;
}
