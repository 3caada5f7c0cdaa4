// Draws a building at random: a hall from front to back, rooms on both sides, and stairs at the
// back on the right. Walls are simply where nothing is walkable.

#include "city/design.h"

// In decimetres.
enum {
    WALL = 1,
    OUTER_WALL = 2,
    FULL_RUN = 44, // of a flight that climbs a whole storey, at 34 degrees
    HALF_RUN = FULL_RUN / 2,
    FLARE = 6,      // how much wider a tapered flight is at its foot
    DOOR_ZONE = 19, // along the hall's wall, a room is kept free for a leaf and a body to pass it
    AISLE = 9,      // between pieces of furniture
};

typedef enum stair_kind {
    STAIR_STRAIGHT,
    STAIR_SWITCHBACK,
    STAIR_QUARTER_TURN,
    STAIR_TAPERED,
    STAIR_KINDS
} stair_kind;

static const char *const STAIR_NAMES[STAIR_KINDS] = {"straight", "switchback", "quarter-turn",
                                                     "tapered"};

static const char *const DOWNSTAIRS[] = {"lounge", "kitchen", "dining", "study"};
static const char *const UPSTAIRS[] = {"bedroom", "bathroom", "bedroom", "nursery"};
static const char *const AT_WORK[] = {"office", "office", "meeting", "store"};

typedef struct drafter {
    heap *memory;
    random_stream *stream;
    design *drawn;
    bool out_of_memory;

    int hall;        // half its width
    int front, back; // the ends of the hall
    int door, stair; // widths
    int shortest_room;
} drafter;

// Where a room goes. Within it, u runs away from the hall's wall and v towards the back.
typedef struct slot {
    int side; // 1 for the right, -1 for the left
    int level;
    int start, length, width;
} slot;

#define ADD(work, list, ...)                                                                       \
    ((work)->out_of_memory |= !ARRAY_PUSH((work)->memory, (work)->drawn->list, __VA_ARGS__))

static int between(drafter *work, int low, int high) {
    return random_between(work->stream, low, high);
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void pave(drafter *work, figure box) {
    design *drawn = work->drawn;
    drawn->reach = larger(drawn->reach, larger(larger(box.x0, -box.x0), larger(box.x1, -box.x1)));
    drawn->depth = larger(drawn->depth, box.y1);
    ADD(work, walkable, box);
}

static void add_room(drafter *work, const char *use, figure box, bool is_lived_in) {
    pave(work, box);
    ADD(work, rooms, (design_room){use, box, is_lived_in});
    work->drawn->lived_in += is_lived_in;
}

static figure in_slot(const drafter *work, slot place, int u0, int v0, int u1, int v1) {
    int wall = work->hall + WALL;
    return (figure){place.side * (wall + u0), place.start + v0, place.side * (wall + u1),
                    place.start + v1, place.level};
}

// A table in the middle of a large room; otherwise a piece in one far corner, or in both.
static void furnish(drafter *work, slot place) {
    int width = place.width;
    int length = place.length;
    if (width >= DOOR_ZONE + 10 + AISLE && length >= 14 + 2 * AISLE &&
        random_chance(work->stream, 0.4)) {
        int margin = between(work, AISLE, (length - 14) / 2);
        ADD(work, furniture,
            in_slot(work, place, DOOR_ZONE, margin, width - AISLE, length - margin));
        return;
    }

    int bulk = between(work, 10, length / 2);
    ADD(work, furniture,
        in_slot(work, place, larger(DOOR_ZONE, width - between(work, 9, 20)), length - bulk, width,
                length));
    int left = length - bulk - AISLE;
    if (left >= 6 && random_chance(work->stream, 0.5)) {
        ADD(work, furniture,
            in_slot(work, place, width - between(work, 4, 7), 0, width, between(work, 6, left)));
    }
}

// A door in the corner opens as far as the side wall, and one further along folds right back.
static void add_doorway(drafter *work, slot place, bool has_leaf) {
    int hinge = random_chance(work->stream, 0.5)
                    ? 1
                    : between(work, work->door + 1, place.length - work->door - 3);
    pave(work, in_slot(work, place, -WALL, hinge, 0, hinge + work->door));
    const char *leaf = place.side > 0 ? "right" : "left";
    ADD(work, doors,
        (design_door){in_slot(work, place, 0, hinge, 0, hinge + work->door),
                      has_leaf ? leaf : NULL});
}

static void add_garage(drafter *work, slot place) {
    add_room(work, "garage", in_slot(work, place, 0, 0, place.width, place.length), false);
    add_doorway(work, place, false);
    pave(work, in_slot(work, place, 3, -place.start, 26, 0));
    ADD(work, doors, (design_door){in_slot(work, place, 3, 0, 26, 0), NULL});
    ADD(work, furniture,
        in_slot(work, place, DOOR_ZONE, place.length - 6, place.width, place.length));
}

static void add_shed(drafter *work) {
    int half = between(work, 12, 16);
    int start = work->back + between(work, 20, 40);
    pave(work, (figure){-5, work->back, 5, start, 0});
    ADD(work, doors, (design_door){{-5, work->back, 5, work->back, 0}, NULL});
    add_room(work, "shed", (figure){-half, start, half, start + 24, 0}, false);
    ADD(work, doors, (design_door){{-5, start, 5, start, 0}, "left"});
}

static const char *use_of_next_room(const drafter *work, int level) {
    const char *const *uses = work->drawn->kind == DESIGN_OFFICE ? AT_WORK
                              : level == 0                       ? DOWNSTAIRS
                                                                 : UPSTAIRS;
    return uses[work->drawn->rooms.count % COUNT_OF(AT_WORK)];
}

// Divides a strip beside the hall into rooms.
static void add_wing(drafter *work, slot strip, bool has_garage) {
    int end = strip.start + strip.length;
    int shortest = work->shortest_room;
    for (slot place = strip; end - place.start >= shortest; place.start += place.length + WALL) {
        int left = end - place.start;
        place.length = between(work, shortest, shortest * 8 / 5);
        if (left - place.length - WALL < shortest) {
            place.length = left;
        }

        if (has_garage && place.start == strip.start) {
            add_garage(work, place);
            continue;
        }
        add_room(work, use_of_next_room(work, place.level),
                 in_slot(work, place, 0, 0, place.width, place.length), true);
        add_doorway(work, place, random_chance(work->stream, 0.7));
        furnish(work, place);
    }
}

// How much of the hall's length the stairs take.
static int stairwell_length(stair_kind kind, int width) {
    int between_ends = kind == STAIR_SWITCHBACK     ? WALL
                       : kind == STAIR_QUARTER_TURN ? HALF_RUN
                                                    : FULL_RUN;
    return 2 * width + between_ends;
}

// One flight beside the hall, with a lobby at each end.
static void add_single_flight(drafter *work, stair_kind kind, int level, int start) {
    int near = work->hall + WALL;
    int far = near + work->stair;
    int foot = start + work->stair;
    int head = foot + FULL_RUN;
    int flare = kind == STAIR_TAPERED ? FLARE : 0;
    pave(work, (figure){work->hall, start, far + flare, foot, level});
    ADD(work, flights,
        (design_flight){STAIR_NAMES[kind],
                        {near, foot, far + flare, foot, level},
                        {near, head, far, head, level + 2}});
    pave(work, (figure){work->hall, head, far, work->back, level + 2});
}

// A flight away from the hall to a landing, and a second that turns back or along.
static void add_two_flights(drafter *work, stair_kind kind, int level, int start) {
    const char *name = STAIR_NAMES[kind];
    int hall = work->hall;
    int near = hall + HALF_RUN;
    int far = near + work->stair;
    int first_end = start + work->stair;
    int last_start = work->back - work->stair;
    ADD(work, flights,
        (design_flight){name,
                        {hall, start, hall, first_end, level},
                        {near, start, near, first_end, level + 1}});

    if (kind == STAIR_SWITCHBACK) {
        pave(work, (figure){near, start, far, work->back, level + 1});
        ADD(work, flights,
            (design_flight){name,
                            {near, last_start, near, work->back, level + 1},
                            {hall, last_start, hall, work->back, level + 2}});
    } else {
        pave(work, (figure){near, start, far, first_end, level + 1});
        ADD(work, flights,
            (design_flight){name,
                            {near, first_end, far, first_end, level + 1},
                            {near, last_start, far, last_start, level + 2}});
        pave(work, (figure){hall, last_start, far, work->back, level + 2});
    }
}

static void add_entrance(drafter *work, int half) {
    int step = work->front - OUTER_WALL;
    pave(work, (figure){-half, 0, half, work->front, 0});
    ADD(work, doors, (design_door){{-half, step, half, step, 0}, NULL});
}

static void draw_cabin(drafter *work) {
    int half = between(work, 16, 24);
    add_room(work, "cabin",
             (figure){-half, work->front, half, work->front + between(work, 30, 45), 0}, false);
    add_entrance(work, 5);
}

static void draw_storeys(drafter *work, stair_kind kind, int rooms_before_stairs) {
    design *drawn = work->drawn;
    bool is_office = drawn->kind == DESIGN_OFFICE;
    int well = drawn->top_level > 0 ? stairwell_length(kind, work->stair) : 0;
    int wing = rooms_before_stairs * (work->shortest_room + between(work, 2, 12));
    int well_start = work->front + wing + WALL;
    work->back = well_start + well;

    int left = is_office ? between(work, 42, 60) : between(work, 30, 46);
    int right = is_office ? between(work, 42, 60) : between(work, 30, 46);
    for (int level = 0; level <= drawn->top_level; level += 2) {
        add_room(work, "hall", (figure){-work->hall, work->front, work->hall, work->back, level},
                 true);
        bool has_garage = !is_office && level == 0 && random_chance(work->stream, 0.3);
        add_wing(work, (slot){-1, level, work->front, work->back - work->front, left}, has_garage);
        add_wing(work, (slot){1, level, work->front, wing + (well > 0 ? 0 : WALL), right}, false);

        if (level < drawn->top_level) {
            bool is_single = kind == STAIR_STRAIGHT || kind == STAIR_TAPERED;
            (is_single ? add_single_flight : add_two_flights)(work, kind, level, well_start);
        }
    }
    add_entrance(work, is_office ? 8 : 5);
    if (!is_office && random_chance(work->stream, 0.2)) {
        add_shed(work);
    }
}

static void draw_house(drafter *work, stair_kind kind) {
    work->hall = between(work, 7, 9);
    work->door = 9;
    work->stair = between(work, 11, 13);
    work->shortest_room = 30;
    bool is_bungalow = random_chance(work->stream, 0.55);
    work->drawn->top_level = is_bungalow ? 0 : 2;
    draw_storeys(work, kind,
                 is_bungalow                ? between(work, 1, 2)
                 : kind == STAIR_SWITCHBACK ? 1
                                            : between(work, 0, 1));
}

static void draw_office(drafter *work, stair_kind kind) {
    work->hall = between(work, 10, 12);
    work->door = between(work, 10, 11);
    work->stair = between(work, 14, 18);
    work->shortest_room = 42;
    int storeys =
        random_chance(work->stream, 0.7) ? between(work, 2, 3) : between(work, 4, MOST_STOREYS);
    work->drawn->top_level = 2 * (storeys - 1);
    draw_storeys(work, kind, between(work, 1, 2));
}

bool am_design_draw(heap *memory, design_kind kind, size_t serial, random_stream *stream,
                    design *drawn) {
    *drawn = (design){.kind = kind};
    drafter work = {.memory = memory, .stream = stream, .drawn = drawn};
    work.front = between(&work, 20, 50);

    stair_kind stairs = (stair_kind)(serial % STAIR_KINDS);
    if (kind == DESIGN_HOUSE) {
        draw_house(&work, stairs);
    } else if (kind == DESIGN_OFFICE) {
        draw_office(&work, stairs);
    } else {
        draw_cabin(&work);
    }
    return !work.out_of_memory;
}
