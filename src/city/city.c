// Lays out a city: draws a stock of designs, lines a grid of streets with them, and fills them.

#include "city/city.h"

#include "city/design.h"

#include <inttypes.h>

// In decimetres.
enum {
    STREET_WIDTH = 60,
    BLOCK_LENGTH = 1200,
    BLOCK_PITCH = BLOCK_LENGTH + STREET_WIDTH,
    USUAL_FRONTAGE = 135,
    GARDEN = 10, // behind the deepest building
};

enum {
    KIND_COUNT = DESIGN_CABIN + 1,
    MOST_PER_ROOM = 4, // agents, on average
};

static const char *const KIND_NAMES[KIND_COUNT] = {"house", "office", "cabin"};
static const size_t MOST_DESIGNS[KIND_COUNT] = {240, 60, 6};

static const double CABIN_SHARE = 0.02;
static const double OFFICE_SHARE_DOWNTOWN = 0.3; // it falls evenly to the outskirts' share
static const double OFFICE_SHARE_OUTSKIRTS = 0.02;

typedef struct lot {
    design_kind kind;
    size_t design;
    int x, y;
    bool faces_north, is_mirrored;
    double weight; // its share of the agents
    uint64_t stayers, visitors;
} lot;

typedef struct city {
    heap memory;
    const city_def *def;
    random_stream stream;
    ARRAY(design) designs[KIND_COUNT];
    size_t built[KIND_COUNT]; // lots of each kind
    ARRAY(lot) lots;
    int columns, rows; // of blocks, and of streets
    int row_pitch;
} city;

static bool draw_designs(city *town) {
    int deepest = 0;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (size_t i = 0; i < MOST_DESIGNS[kind]; i++) {
            design drawn;
            if (!am_design_draw(&town->memory, (design_kind)kind, i, &town->stream, &drawn) ||
                !ARRAY_PUSH(&town->memory, town->designs[kind], drawn)) {
                return false;
            }
            deepest = drawn.depth > deepest ? drawn.depth : deepest;
        }
    }
    town->row_pitch = STREET_WIDTH + 2 * (deepest + GARDEN);
    return true;
}

// The first building is a house, so that there is always somewhere to live.
static design_kind choose_kind(city *town, int x, int y) {
    double half = town->columns * BLOCK_PITCH / 2.0;
    double remoteness = least(vec_length((vec){x - half, y - half}) / half, 1);
    double offices =
        OFFICE_SHARE_DOWNTOWN + (OFFICE_SHARE_OUTSKIRTS - OFFICE_SHARE_DOWNTOWN) * remoteness;
    double draw = town->lots.count > 0 ? random_unit(&town->stream) : 1;
    return draw < offices                 ? DESIGN_OFFICE
           : draw < offices + CABIN_SHARE ? DESIGN_CABIN
                                          : DESIGN_HOUSE;
}

// Lines one side of a block's street. Every design is used once before any is used again.
static bool line_street(city *town, int start, int y, bool faces_north) {
    for (int x = start; town->lots.count < town->def->buildings;) {
        lot next = {.kind = choose_kind(town, x, y), .y = y, .faces_north = faces_north};
        size_t built = town->built[next.kind];
        size_t stock = MOST_DESIGNS[next.kind];
        next.design = built < stock ? built : random_below(&town->stream, stock);
        next.is_mirrored = random_chance(&town->stream, 0.5);

        const design *drawn = &town->designs[next.kind].items[next.design];
        int half = drawn->reach + random_between(&town->stream, 8, 20);
        next.weight = drawn->lived_in * (0.5 + random_unit(&town->stream));
        next.x = x + half;
        x += 2 * half;
        if (x > start + BLOCK_LENGTH) {
            break;
        }
        town->built[next.kind]++;
        if (!ARRAY_PUSH(&town->memory, town->lots, next)) {
            return false;
        }
    }
    return true;
}

// With as many columns as make the city about square.
static bool lay_out(city *town) {
    double blocks = (double)town->def->buildings * USUAL_FRONTAGE / (2 * BLOCK_LENGTH);
    town->columns =
        (int)most(1, (double)round_nearest(sqrt(blocks * town->row_pitch / BLOCK_PITCH)));
    for (; town->lots.count < town->def->buildings; town->rows++) {
        int y = town->rows * town->row_pitch;
        for (int column = 0; column < town->columns; column++) {
            int start = column * BLOCK_PITCH + STREET_WIDTH;
            if (!line_street(town, start, y + STREET_WIDTH, false) ||
                !line_street(town, start, y, true)) {
                return false;
            }
        }
    }
    return true;
}

// Running totals are rounded, so that the counts add up exactly.
static bool settle(city *town, problem *trouble) {
    const city_def *def = town->def;
    double total = 0;
    uint64_t rooms = 0;
    for (size_t i = 0; i < town->lots.count; i++) {
        const lot *home = &town->lots.items[i];
        total += home->weight;
        rooms += (uint64_t)town->designs[home->kind].items[home->design].lived_in;
    }
    if (def->agents > MOST_PER_ROOM * rooms) {
        return REFUSE(trouble, def->where,
                      "these buildings hold at most %" PRIu64
                      " agents; lower --agents, or raise --buildings",
                      MOST_PER_ROOM * rooms);
    }

    double weight = 0;
    uint64_t settled = 0;
    for (size_t i = 0; i < town->lots.count; i++) {
        lot *home = &town->lots.items[i];
        weight += home->weight;
        uint64_t running = (uint64_t)round_nearest((double)def->agents * (weight / total));
        home->visitors = running * def->visitors / 100 - settled * def->visitors / 100;
        home->stayers = running - settled - home->visitors;
        settled = running;
    }
    return true;
}

static void write_street(FILE *stream, figure box) {
    fputs("      - {", stream);
    am_write_box(stream, box);
    fputs("}\n", stream);
}

static void write_floors(FILE *stream, const city *town) {
    int east = town->columns * BLOCK_PITCH + STREET_WIDTH;
    int north = (town->rows - 1) * town->row_pitch + STREET_WIDTH;
    fprintf(stream, "floors:\n  %s:\n    walkable: # the streets\n", am_level_name(0));
    for (int y = 0; y < north; y += town->row_pitch) {
        write_street(stream, (figure){0, y, east, y + STREET_WIDTH, 0});
    }
    for (int y = town->row_pitch; y < north; y += town->row_pitch) {
        for (int x = 0; x < east; x += BLOCK_PITCH) {
            write_street(stream,
                         (figure){x, y - town->row_pitch + STREET_WIDTH, x + STREET_WIDTH, y, 0});
        }
    }

    for (int level = 1; level < LEVEL_COUNT; level++) {
        fprintf(stream, "  %s", am_level_name(level));
        am_write_decimetres(stream, ": {elevation: ", level * LEVEL_HEIGHT);
        fputs("}\n", stream);
    }
}

// The first part spells out what residents are like, and the rest refer to it.
static void write_residents(FILE *stream, const city *town, const design *drawn, bool is_first) {
    fputs("    residents:\n      - name: residents\n        in: ", stream);
    am_design_write_homes(stream, drawn);
    fputs(is_first ? "\n        radius: &sizes {normal: [0.21, 0.03], min: 0.15, max: 0.28}\n"
                     "        delay: &pause {uniform: [2, 12]}\n"
                     "        plan: &wander\n"
                     "          - repeat: &stroll [{go: {room: any}}, {wait: *pause}]\n"
                   : "\n        radius: *sizes\n        delay: *pause\n        plan: *wander\n",
          stream);
    if (town->def->visitors == 0) {
        return;
    }

    fputs("      - name: visitors\n        in: ", stream);
    am_design_write_homes(stream, drawn);
    fputs("\n        radius: *sizes\n        delay: {uniform: [0, 60]}\n", stream);
    fputs(is_first ? "        plan: &visit\n"
                     "          - repeat:\n"
                     "              - go: {room: any, building: other}\n"
                     "              - {repeat: *stroll, times: 2}\n"
                     "              - go: {room: any, building: home}\n"
                     "              - {repeat: *stroll, times: 4}\n"
                   : "        plan: *visit\n",
          stream);
}

static void write_parts(FILE *stream, const city *town) {
    fputs("\nparts:\n", stream);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (size_t i = 0; i < town->built[kind] && i < MOST_DESIGNS[kind]; i++) {
            const design *drawn = &town->designs[kind].items[i];
            fprintf(stream, "  %s%zu:\n", KIND_NAMES[kind], i + 1);
            am_design_write(stream, drawn);
            if (drawn->lived_in > 0) {
                write_residents(stream, town, drawn, kind == DESIGN_HOUSE && i == 0);
            }
        }
    }
}

static void write_lot(FILE *stream, const city *town, const lot *home) {
    fprintf(stream, "  - {part: %s%zu", KIND_NAMES[home->kind], home->design + 1);
    am_write_decimetres(stream, ", at: [", home->x);
    am_write_decimetres(stream, ", ", home->y);
    fprintf(stream, "]%s%s", home->faces_north ? ", turn: 180" : "",
            home->is_mirrored ? ", mirror: true" : "");
    if (home->kind != DESIGN_CABIN && town->def->visitors > 0) {
        fprintf(stream, ", residents: [%" PRIu64 ", %" PRIu64 "]", home->stayers, home->visitors);
    } else if (home->kind != DESIGN_CABIN) {
        fprintf(stream, ", residents: %" PRIu64, home->stayers);
    }
    fputs("}\n", stream);
}

static void write_city(FILE *stream, const city *town) {
    const city_def *def = town->def;
    fprintf(stream,
            "# amble generate city --buildings %" PRIu64 " --agents %" PRIu64 " --visitors %" PRIu64
            " --seed %" PRIu64 "\n"
            "amble: 1\nname: City\nseed: %" PRIu64 "\nduration: 600\n\n",
            def->buildings, def->agents, def->visitors, def->seed, def->seed);
    write_floors(stream, town);
    write_parts(stream, town);
    fputs("\nbuildings:\n", stream);
    for (size_t i = 0; i < town->lots.count; i++) {
        write_lot(stream, town, &town->lots.items[i]);
    }
}

bool am_city_write(FILE *stream, const city_def *def, problem *trouble) {
    city town = {.memory = am_heap_create((amble_allocator){0}),
                 .def = def,
                 .stream = random_start(def->seed, RANDOM_CITY, 0)};
    bool planned =
        ((draw_designs(&town) && lay_out(&town)) || NO_MEMORY(trouble)) && settle(&town, trouble);
    if (planned) {
        write_city(stream, &town);
    }
    am_heap_destroy(&town.memory);
    return planned;
}
