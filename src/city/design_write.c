// Writes a design in the words of a scenario file.

#include "city/design.h"

#include <stdlib.h>
#include <string.h>

const char *am_level_name(int level) {
    static const char *const NAMES[LEVEL_COUNT] = {"ground",    "landing-1", "first",
                                                   "landing-2", "second",    "landing-3",
                                                   "third",     "landing-4", "fourth"};
    return NAMES[level];
}

// Without %f, which follows the host's locale.
void am_write_decimetres(FILE *stream, const char *before, int length) {
    fprintf(stream, "%s%s%d", before, length < 0 ? "-" : "", abs(length) / 10);
    if (length % 10 != 0) {
        fprintf(stream, ".%d", abs(length) % 10);
    }
}

void am_write_box(FILE *stream, figure box) {
    am_write_decimetres(stream, "box: [", box.x0);
    am_write_decimetres(stream, ", ", box.y0);
    am_write_decimetres(stream, ", ", box.x1);
    am_write_decimetres(stream, ", ", box.y1);
    fputs("]", stream);
}

static void write_floor_key(FILE *stream, int level) {
    if (level > 0) {
        fprintf(stream, ", floor: %s", am_level_name(level));
    }
}

static void write_line(FILE *stream, const char *key, figure line) {
    fputs(key, stream);
    am_write_decimetres(stream, ": [[", line.x0);
    am_write_decimetres(stream, ", ", line.y0);
    am_write_decimetres(stream, "], [", line.x1);
    am_write_decimetres(stream, ", ", line.y1);
    fputs("]]", stream);
    write_floor_key(stream, line.level);
}

static bool has_level(const figure *boxes, size_t count, int level) {
    for (size_t i = 0; i < count; i++) {
        if (boxes[i].level == level) {
            return true;
        }
    }
    return false;
}

static void write_boxes(FILE *stream, const char *key, const figure *boxes, size_t count,
                        int level) {
    if (!has_level(boxes, count, level)) {
        return;
    }
    fprintf(stream, "        %s: [", key);
    const char *before = "{";
    for (size_t i = 0; i < count; i++) {
        if (boxes[i].level == level) {
            fputs(before, stream);
            am_write_box(stream, boxes[i]);
            before = "}, {";
        }
    }
    fputs("}]\n", stream);
}

static void write_floors(FILE *stream, const design *drawn) {
    fputs("    floors:\n", stream);
    for (int level = 0; level <= drawn->top_level; level++) {
        if (has_level(drawn->walkable.items, drawn->walkable.count, level)) {
            fprintf(stream, "      %s:\n", am_level_name(level));
            write_boxes(stream, "walkable", drawn->walkable.items, drawn->walkable.count, level);
            write_boxes(stream, "obstacles", drawn->furniture.items, drawn->furniture.count, level);
        }
    }
}

static void write_stairs(FILE *stream, const design *drawn) {
    fputs(drawn->flights.count > 0 ? "    stairs:\n" : "", stream);
    for (size_t i = 0; i < drawn->flights.count; i++) {
        design_flight flight = drawn->flights.items[i];
        fprintf(stream, "      %s-%zu: {bottom: {", flight.kind, i + 1);
        write_line(stream, "edge", flight.bottom);
        write_line(stream, "}, top: {edge", flight.top);
        fputs("}}\n", stream);
    }
}

static void write_doors(FILE *stream, const design *drawn) {
    fputs("    doors:\n", stream);
    for (size_t i = 0; i < drawn->doors.count; i++) {
        design_door door = drawn->doors.items[i];
        fprintf(stream, "      door-%zu: {", i + 1);
        write_line(stream, "line", door.line);
        if (door.leaf) {
            fprintf(stream, ", leaf: %s", door.leaf);
        }
        fputs("}\n", stream);
    }
}

// Rooms with the same use are numbered from the second on.
static void write_room_name(FILE *stream, const design *drawn, size_t index) {
    const char *use = drawn->rooms.items[index].use;
    int number = 1;
    for (size_t i = 0; i < index; i++) {
        number += strcmp(drawn->rooms.items[i].use, use) == 0;
    }
    fputs(use, stream);
    if (number > 1) {
        fprintf(stream, "-%d", number);
    }
}

static void write_rooms(FILE *stream, const design *drawn) {
    fputs("    rooms:\n", stream);
    for (size_t i = 0; i < drawn->rooms.count; i++) {
        figure box = drawn->rooms.items[i].box;
        fputs("      ", stream);
        write_room_name(stream, drawn, i);
        fputs(": {", stream);
        am_write_box(stream, box);
        write_floor_key(stream, box.level);
        fputs("}\n", stream);
    }
}

void am_design_write(FILE *stream, const design *drawn) {
    write_floors(stream, drawn);
    write_stairs(stream, drawn);
    write_doors(stream, drawn);
    write_rooms(stream, drawn);
}

void am_design_write_homes(FILE *stream, const design *drawn) {
    const char *before = "[";
    for (size_t i = 0; i < drawn->rooms.count; i++) {
        if (drawn->rooms.items[i].is_lived_in) {
            fputs(before, stream);
            write_room_name(stream, drawn, i);
            before = ", ";
        }
    }
    fputs("]", stream);
}
