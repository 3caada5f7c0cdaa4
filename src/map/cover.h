// Cover: how much floor lies under an area or along a line, surface by surface.
//
// Whatever is asked about is laid over all floors and stairs at once. Points are the user's.

#ifndef AMBLE_MAP_COVER_H
#define AMBLE_MAP_COVER_H

#include "map/mesh.h"

// Is told of each piece of floor that is covered: its surface, and its square metres or metres.
typedef struct cover_tally {
    void (*add)(void *context, int surface_number, double amount);
    void *context;
} cover_tally;

// A tally of one surface alone.
typedef struct surface_cover {
    int surface_number;
    double amount;
} surface_cover;

cover_tally am_cover_of(surface_cover *one);

// A triangle or a convex quadrilateral, with its corners anticlockwise.
void am_cover_convex(const amble_map *map, const vec *corners, int count, cover_tally tally);

// The square metres of one triangle that lie in a box of the local grid.
double am_triangle_size_in(const navmesh *mesh, int32_t triangle, grid_box box);

// The union of those shapes that lie on `floor`, whose own size is added to `whole`. With no map,
// that is all that is done.
amble_status am_cover_shapes(heap *memory, const amble_map *map, amble_shapes shapes, int floor,
                             cover_tally tally, double *whole, amble_error *error);

// A line on the floor's very edge covers it too.
void am_cover_line(const amble_map *map, amble_line line, cover_tally tally);

#endif
