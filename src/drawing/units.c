// Names and converts units, and measures plans.

#include "drawing/units.h"

#include "document/fields.h"

#include <string.h>

const unit am_metres = {"metres", 1};
const unit am_centimetres = {"centimetres", 0.01};
const unit am_millimetres = {"millimetres", 0.001};
const unit am_inches = {"inches", 0.0254};
const unit am_feet = {"feet", 0.3048};
const unit am_degrees = {"longitude and latitude", 0};

// Units agree if they differ by less than this share. The various feet do by a few in a million.
static const double UNIT_TOLERANCE = 1e-4;

// A room of 1 m, and a wall or a column 0.1 m thick, in millimetres. Streets and squares that are
// as long in metres are far narrower.
static const double LEAST_LENGTH_IN_MILLIMETRES = 1000;
static const double LEAST_WIDTH_IN_MILLIMETRES = 75;

// The reach of a map, and about 50 km² of floor, in degrees. In metres that is a post 7 cm square.
static const double MOST_LENGTH_IN_DEGREES = 0.5;
static const double MOST_AREA_IN_DEGREES = 0.005;

bool am_unit_read(const char *name, source where, const unit **read, problem *trouble) {
    static const struct {
        const char *name;
        const unit *measure;
    } NAMED[] = {{"m", &am_metres},  {"cm", &am_centimetres}, {"mm", &am_millimetres},
                 {"in", &am_inches}, {"ft", &am_feet},        {"degrees", &am_degrees}};
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (strcmp(name, NAMED[i].name) == 0) {
            *read = NAMED[i].measure;
            return true;
        }
    }
    // All the names are too short for the nearest to be a good guess.
    return REFUSE(trouble, where, "unknown units '%.80s'; choose from m, cm, mm, in, ft or degrees",
                  name);
}

bool am_units_agree(const unit *a, const unit *b) {
    return fabs(a->metres - b->metres) <= UNIT_TOLERANCE * a->metres;
}

static void measure_ring(amble_ring ring, extent *box, double *area, double *perimeter) {
    *area = *perimeter = 0;
    for (size_t i = 0; i < ring.count; i++) {
        vec point = ring.points[i];
        vec next = ring.points[(i + 1) % ring.count];
        box->low = (vec){least(box->low.x, point.x), least(box->low.y, point.y)};
        box->high = (vec){most(box->high.x, point.x), most(box->high.y, point.y)};
        *area += vec_cross(vec_sub(point, ring.points[0]), vec_sub(next, ring.points[0])) / 2;
        *perimeter += vec_distance(point, next);
    }
}

dimensions am_dimensions_of(const feature *features, size_t count) {
    dimensions size = {.box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    double edges = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t ring = 0; ring <= features[i].rings.hole_count; ring++) {
            double area;
            double perimeter;
            measure_ring(feature_ring(&features[i], ring), &size.box, &area, &perimeter);
            if (features[i].kind == FEATURE_POLYGON) {
                size.area += ring == 0 ? fabs(area) : -fabs(area);
                edges += perimeter;
            }
        }
    }
    size.length = most(size.box.high.x - size.box.low.x, size.box.high.y - size.box.low.y);
    size.width = edges > 0 ? 2 * size.area / edges : 0;
    return size;
}

bool am_looks_like_millimetres(dimensions size) {
    return size.length > LEAST_LENGTH_IN_MILLIMETRES && size.width > LEAST_WIDTH_IN_MILLIMETRES;
}

bool am_looks_like_degrees(dimensions size) {
    extent box = size.box;
    return least(box.low.x, box.low.y) >= -180 && most(box.high.x, box.high.y) <= 180 &&
           size.length < MOST_LENGTH_IN_DEGREES && size.area > 0 &&
           size.area < MOST_AREA_IN_DEGREES;
}

void am_features_move(feature *features, size_t count, vec (*move)(vec point, const void *context),
                      const void *context) {
    for (size_t i = 0; i < count; i++) {
        for (size_t index = 0; index <= features[i].rings.hole_count; index++) {
            amble_ring ring = feature_ring(&features[i], index);
            for (size_t point = 0; point < ring.count; point++) {
                ((vec *)ring.points)[point] = move(ring.points[point], context);
            }
        }
    }
}

static vec scale(vec point, const void *factor) {
    return vec_scale(point, *(const double *)factor);
}

bool am_features_scale(feature_set *set, const unit *measure, problem *trouble) {
    am_features_move(set->all.items, set->all.count, scale, &measure->metres);
    for (size_t i = 0; i < set->all.count; i++) {
        set->all.items[i].height *= measure->metres;
    }
    extent box = am_dimensions_of(set->all.items, set->all.count).box;
    double furthest = most(-least(box.low.x, box.low.y), most(box.high.x, box.high.y));
    return furthest <= MAX_COORDINATE ||
           REFUSE(trouble, set->where, "a coordinate of %g m is beyond the limit of %g m", furthest,
                  MAX_COORDINATE);
}
