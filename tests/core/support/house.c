// A house is a grid of rooms, joined by a random tree of doors and a few more.

#include "support/house.h"

#include "support/ruler.h"

#include <math.h>

enum {
    MOST_ACROSS = 3,
    MOST_SHAPES = 64
};

typedef struct drawing {
    amble_point turn; // the cosine and sine of the house's angle
    amble_shape shapes[MOST_SHAPES];
    amble_point corners[MOST_SHAPES][4];
    size_t count;
} drawing;

typedef struct layout {
    int columns, rows;
    double xs[MOST_ACROSS + 1], ys[MOST_ACROSS + 1]; // the middles of the walls
    double wall;                                     // half its thickness
} layout;

static int roll_whole(dice *luck, int low, int high) {
    return (int)dice_roll(luck, low, high + 1);
}

// By a rational formula, so that every libm gives the same house.
static amble_point random_turn(dice *luck) {
    double slope = dice_roll(luck, -1, 1);
    return (amble_point){(1 - slope * slope) / (1 + slope * slope),
                         2 * slope / (1 + slope * slope)};
}

static amble_point turned(amble_point point, amble_point turn) {
    return (amble_point){point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
}

static void draw_box(drawing *plan, amble_point centre, double width, double depth,
                     amble_point turn) {
    amble_point *corners = plan->corners[plan->count];
    for (int i = 0; i < 4; i++) {
        amble_point corner = {i < 2 ? width / 2 : -width / 2, i % 3 == 0 ? -depth / 2 : depth / 2};
        corner = turned(corner, turn);
        corners[i] = turned((amble_point){centre.x + corner.x, centre.y + corner.y}, plan->turn);
    }
    plan->shapes[plan->count++] = amble_polygon(corners, 4);
}

static amble_box_shape room_box(const layout *rooms, int room) {
    int column = room % rooms->columns;
    int row = room / rooms->columns;
    return (amble_box_shape){
        {rooms->xs[column] + rooms->wall, rooms->ys[row] + rooms->wall},
        {rooms->xs[column + 1] - rooms->wall, rooms->ys[row + 1] - rooms->wall}};
}

// In the room's west or south wall.
static void draw_door(drawing *plan, const layout *rooms, int room, bool west, dice *luck) {
    amble_box_shape box = room_box(rooms, room);
    double width = dice_roll(luck, 0, 1) < 0.4 ? 0.7 : dice_roll(luck, 0.7, 1.2);
    double depth = 2 * rooms->wall + 0.02;
    if (west) {
        double y = dice_roll(luck, box.corner.y + width / 2, box.opposite.y - width / 2);
        draw_box(plan, (amble_point){box.corner.x - rooms->wall, y}, depth, width,
                 (amble_point){1, 0});
    } else {
        double x = dice_roll(luck, box.corner.x + width / 2, box.opposite.x - width / 2);
        draw_box(plan, (amble_point){x, box.corner.y - rooms->wall}, width, depth,
                 (amble_point){1, 0});
    }
}

static void draw_room(drawing *plan, const layout *rooms, int room, dice *luck) {
    amble_box_shape box = room_box(rooms, room);
    amble_point centre = {(box.corner.x + box.opposite.x) / 2, (box.corner.y + box.opposite.y) / 2};
    draw_box(plan, centre, box.opposite.x - box.corner.x, box.opposite.y - box.corner.y,
             (amble_point){1, 0});

    bool has_west = room % rooms->columns > 0;
    bool has_south = room >= rooms->columns;
    double choice = dice_roll(luck, 0, 1);
    if (has_west && (!has_south || choice < 0.65)) {
        draw_door(plan, rooms, room, true, luck);
    }
    if (has_south && (!has_west || choice > 0.35)) {
        draw_door(plan, rooms, room, false, luck);
    }
}

static void furnish(drawing *furniture, amble_box_shape room, dice *luck) {
    for (int pieces = roll_whole(luck, 0, 3); pieces > 0; pieces--) {
        amble_point centre = dice_point(luck, room);
        double kind = dice_roll(luck, 0, 1);
        double width = dice_roll(luck, 0.4, 1.8);
        double depth = dice_roll(luck, 0.4, 1);
        if (kind < 0.25) {
            centre = turned(centre, furniture->turn);
            furniture->shapes[furniture->count++] = amble_circle(centre.x, centre.y, depth / 2);
        } else {
            draw_box(furniture, centre, width, depth,
                     kind < 0.7 ? (amble_point){1, 0} : random_turn(luck));
        }
    }
}

static layout random_layout(dice *luck) {
    layout rooms = {0};
    rooms.columns = roll_whole(luck, 2, MOST_ACROSS);
    rooms.rows = roll_whole(luck, 1, MOST_ACROSS);
    rooms.wall = dice_roll(luck, 0.03, 0.2);
    for (int i = 0; i < MOST_ACROSS; i++) {
        rooms.xs[i + 1] = rooms.xs[i] + dice_roll(luck, 2.5, 6);
        rooms.ys[i + 1] = rooms.ys[i] + dice_roll(luck, 2.5, 6);
    }
    return rooms;
}

// Picks errands that the body has routes for. False if it is shut in a nook, where it would be as
// good as a wall.
static bool pick_errands(const house *home, resident *person, amble_box_shape bounds,
                         amble_point turn, dice *luck) {
    amble_pose pose = stage_read(&home->scene, person->id).pose;
    bool gets_about = false;
    person->errand_count = 0;
    for (int tries = 0; tries < 20 && person->errand_count < MOST_ERRANDS; tries++) {
        amble_point to = turned(dice_point(luck, bounds), turn);
        amble_path path;
        if (amble_map_clearance(home->scene.map, (amble_location){to, 0}, INFINITY) >
                pose.radius + 0.01 &&
            amble_query_path(home->scene.query, (amble_location){pose.position, 0},
                             (amble_location){to, 0}, pose.radius, &path) == AMBLE_OK &&
            point_distance(path.points[0], pose.position) < 0.02) {
            person->errands[person->errand_count++] = to;
            gets_about |= path.length > 2;
        }
    }
    return gets_about;
}

static void add_resident(house *home, amble_box_shape bounds, amble_point turn, dice *luck) {
    amble_world *world = home->scene.world;
    resident *person = &home->residents[home->resident_count];
    amble_agent_def def = amble_agent_defaults();
    def.position = turned(dice_point(luck, bounds), turn);
    def.radius = dice_roll(luck, 0.15, 0.3);
    def.speed = dice_roll(luck, 0.8, 1.8);
    def.tag = (uint64_t)home->resident_count;
    amble_status status = amble_agent_add(world, &def, &person->id);
    if (status == AMBLE_NO_ROOM) {
        return; // the point is in a gap that furniture seals off
    }
    assert_ok(status);
    if (!pick_errands(home, person, bounds, turn, luck)) {
        assert_ok(amble_agent_remove(world, person->id));
        return;
    }

    home->resident_count++;
    person->arrived_at = stage_read(&home->scene, person->id).pose.position;
    if (dice_roll(luck, 0, 1) < 0.1) {
        person->errand_count = 0;
    } else {
        assert_ok(amble_agent_go(world, person->id, person->errands[0]));
    }
}

house house_from_seed(uint64_t seed) {
    dice luck = {seed * 0x9e3779b97f4a7c15U};
    layout rooms = random_layout(&luck);
    drawing shell = {.turn = random_turn(&luck)};
    drawing furniture = {.turn = shell.turn};
    for (int room = 0; room < rooms.columns * rooms.rows; room++) {
        draw_room(&shell, &rooms, room, &luck);
        furnish(&furniture, room_box(&rooms, room), &luck);
    }

    house home = {0};
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){shell.shapes, shell.count};
    plan.obstacles = (amble_shapes){furniture.shapes, furniture.count};
    assert_ok(amble_map_create(&plan, &home.scene.map, NULL));
    home.scene.def = amble_world_defaults(home.scene.map);
    home.scene.def.seed = seed;
    stage_open(&home.scene);

    amble_box_shape bounds = {{0, 0}, {rooms.xs[rooms.columns], rooms.ys[rooms.rows]}};
    double count = 2 + amble_map_area(home.scene.map) * dice_roll(&luck, 0.05, 0.45);
    for (int i = 0; i < fmin(floor(count), MOST_RESIDENTS); i++) {
        add_resident(&home, bounds, furniture.turn, &luck);
    }
    return home;
}
