// Triangles in space, as a level's file has them and as a bake gives them.

#ifndef AMBLE_LEVEL_MESH3D_H
#define AMBLE_LEVEL_MESH3D_H

#include "base/heap.h"
#include "base/maths.h"

// In a scenario's own axes, with z up.
typedef struct point3d {
    float x, y, z;
} point3d;

// Baked ground is kept to a tenth of a millimetre in plan and to one in height, so that it can be
// written as text and read back the same.
static inline point3d baked_point(vec at, double height) {
    return (point3d){(float)((double)round_nearest(at.x * 1e4) / 1e4),
                     (float)((double)round_nearest(at.y * 1e4) / 1e4),
                     (float)((double)round_nearest(height * 1e3) / 1e3)};
}

typedef struct triangle3d {
    point3d corners[3];
} triangle3d;

typedef ARRAY(triangle3d) mesh3d;

typedef struct box3d {
    point3d low, high;
} box3d;

// Twice the area that something shows along each axis. That along z is positive if it runs
// anticlockwise, as seen from above.
typedef struct normal3d {
    double x, y, z;
} normal3d;

static inline normal3d normal_of(point3d a, point3d b, point3d c) {
    normal3d u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    normal3d v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    return (normal3d){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static inline normal3d triangle_normal(const triangle3d *one) {
    return normal_of(one->corners[0], one->corners[1], one->corners[2]);
}

static inline double normal_length(normal3d n) {
    return sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
}

// Of at least one triangle.
static inline box3d box_round(const triangle3d *triangles, size_t count) {
    box3d box = {triangles->corners[0], triangles->corners[0]};
    for (size_t i = 0; i < 3 * count; i++) {
        point3d at = triangles[i / 3].corners[i % 3];
        box.low = (point3d){fminf(box.low.x, at.x), fminf(box.low.y, at.y), fminf(box.low.z, at.z)};
        box.high =
            (point3d){fmaxf(box.high.x, at.x), fmaxf(box.high.y, at.y), fmaxf(box.high.z, at.z)};
    }
    return box;
}

#endif
