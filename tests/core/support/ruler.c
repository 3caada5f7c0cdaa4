// Distances and crossings, by the shortest formulas.

#include "support/ruler.h"

#include <math.h>

double point_distance(amble_point a, amble_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

double wall_distance(amble_point point, amble_line wall) {
    double dx = wall.to.x - wall.from.x;
    double dy = wall.to.y - wall.from.y;
    double along = (point.x - wall.from.x) * dx + (point.y - wall.from.y) * dy;
    double share = fmin(fmax(along / (dx * dx + dy * dy), 0), 1);
    return point_distance(point, (amble_point){wall.from.x + share * dx, wall.from.y + share * dy});
}

static double turn(amble_point a, amble_point b, amble_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool crosses_wall(amble_point a, amble_point b, amble_line wall) {
    return turn(a, b, wall.from) * turn(a, b, wall.to) < 0 &&
           turn(wall.from, wall.to, a) * turn(wall.from, wall.to, b) < 0;
}

double body_gap(const amble_pose *a, const amble_pose *b) {
    return point_distance(a->position, b->position) - a->radius - b->radius;
}

amble_spacing spacing_of(amble_poses poses) {
    amble_spacing spacing = {.closest_distance = INFINITY, .deepest_overlap = 0};
    for (size_t i = 0; i < poses.count; i++) {
        for (size_t j = 0; j < i; j++) {
            double distance = point_distance(poses.items[i].position, poses.items[j].position);
            double overlap = poses.items[i].radius + poses.items[j].radius - distance;
            if (distance < spacing.closest_distance) {
                spacing.closest_distance = distance;
            }
            if (overlap > spacing.deepest_overlap) {
                spacing.deepest_overlap = overlap;
            }
        }
    }
    return spacing;
}
