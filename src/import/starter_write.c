// Writes a starter as a scenario file, with comments for whoever edits it next.

#include "import/starter.h"

#include <cJSON.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum {
    WRAP_COLUMN = 72 // after which no point is begun
};

static const char *const PLACE_NAMES[AREA_ROLE_COUNT] = {
    [ROLE_EXIT] = "exit", [ROLE_START] = "start", [ROLE_WAYPOINT] = "waypoint"};

// To 0.01 mm, which is finer than the map's grid. Gives the number of characters.
static int write_length(FILE *stream, const char *before, double metres) {
    return fprintf(stream, "%s%.15g", before, round(metres * 1e5) / 1e5 + 0.0);
}

// How a list of points is punctuated.
typedef struct notation {
    const char *open, *between, *close;
    bool repeats_first;
} notation;

static void write_ring(FILE *stream, amble_ring ring, notation marks) {
    size_t count = ring.count;
    count -= count > 3 && vec_distance(ring.points[0], ring.points[count - 1]) == 0;
    int column = WRAP_COLUMN / 4;
    for (size_t i = 0; i < count + marks.repeats_first; i++) {
        if (i > 0) {
            fputs(column > WRAP_COLUMN ? ",\n      " : ", ", stream);
            column = column > WRAP_COLUMN ? 6 : column + 2;
        }
        vec point = ring.points[i < count ? i : 0];
        column += write_length(stream, marks.open, point.x);
        column += write_length(stream, marks.between, point.y);
        column += fprintf(stream, "%s", marks.close);
    }
}

// Only well-known text has holes.
static void write_polygon(FILE *stream, const amble_polygon_shape *polygon) {
    if (polygon->hole_count == 0) {
        fputs("{polygon: [", stream);
        write_ring(stream, polygon->outline, (notation){"[", ", ", "]", false});
        fputs("]}\n", stream);
        return;
    }
    for (size_t i = 0; i <= polygon->hole_count; i++) {
        fputs(i == 0 ? "{wkt: \"POLYGON ((" : "),\n      (", stream);
        write_ring(stream, i == 0 ? polygon->outline : polygon->holes[i - 1],
                   (notation){"", " ", "", true});
    }
    fputs("))\"}\n", stream);
}

static void write_shape(FILE *stream, const amble_shape *shape) {
    if (shape->kind == AMBLE_SHAPE_POLYGON) {
        write_polygon(stream, &shape->polygon);
        return;
    }
    bool is_point = shape->circle.radius == 0;
    write_length(stream, is_point ? "{point: [" : "{circle: [", shape->circle.centre.x);
    write_length(stream, ", ", shape->circle.centre.y);
    if (!is_point) {
        write_length(stream, ", ", shape->circle.radius);
    }
    fputs("]}\n", stream);
}

static void write_union(FILE *stream, const char *indent, const shape_list *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        fprintf(stream, "%s- ", indent);
        write_shape(stream, &shapes->items[i]);
    }
}

// A warning may quote the drawing. YAML allows a comment only printable characters, in UTF-8.
static void write_warning(FILE *stream, const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    fputs("#   ", stream);
    while (*text) {
        wchar_t letter = 0;
        int length = (int)mbrtowc(&letter, text, strlen(text), &(mbstate_t){0});
        bool is_printable = length > 0 && iswprint((wint_t)letter);
        fprintf(stream, "%.*s", is_printable ? length : 1, is_printable ? text : "?");
        text += length > 0 ? length : 1;
    }
    putc('\n', stream);
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
}

void am_write_tally(FILE *stream, shape_tally tally) {
    const size_t counts[] = {tally.without_role, tally.ignored, tally.hidden};
    static const char *const SORTS[] = {"without one", "ignored", "hidden"};
    fprintf(stream, "%zu with a role", tally.with_role);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if (counts[i] > 0) {
            fprintf(stream, ", %zu %s", counts[i], SORTS[i]);
        }
    }
    putc('\n', stream);
}

static void write_preface(FILE *stream, const starter *made) {
    const layout *site = made->site;
    extent box = site->size.box;
    fprintf(stream,
            "# A starter from `amble import`. It runs as it stands; now make the crowds your own.\n"
            "#\n"
            "# The plan was read in %s. Everything here is in metres and seconds.\n"
            "# The floor has %.1f m², with x from %.2f to %.2f and y from %.2f to %.2f.\n",
            site->measure.words, made->floor_area, box.low.x, box.high.x, box.low.y, box.high.y);
    fputs("# Shapes in the plan: ", stream);
    am_write_tally(stream, site->tally);
    if (site->is_projected) {
        fprintf(stream, "# x is east and y is north of longitude %.6f, latitude %.6f.\n",
                site->origin.x, site->origin.y);
    }
    fputs(site->warnings.count > 0 ? "#\n# Warnings:\n" : "", stream);
    for (size_t i = 0; i < site->warnings.count; i++) {
        write_warning(stream, site->warnings.items[i]);
    }
}

// A text of JSON is one of YAML too.
static bool write_settings(FILE *stream, const char *path, problem *trouble) {
    cJSON *name = cJSON_CreateString(basename(path));
    char *quoted = cJSON_PrintUnformatted(name);
    cJSON_Delete(name);
    if (!quoted) {
        return NO_MEMORY(trouble);
    }
    fprintf(stream,
            "\namble: 1\n"
            "name: %s\n"
            "seed: 1         # decides everything random; `amble batch` tries many\n"
            "duration: 3600  # the run stops here at the latest\n",
            quoted);
    cJSON_free(quoted);
    return true;
}

static void write_traits(FILE *stream, const party *group, bool with_hints) {
    if (group->radius > 0) {
        fprintf(stream, "    radius: %g\n", group->radius);
    } else if (with_hints) {
        fputs("    # radius: 0.2\n", stream);
    }
    if (group->speed > 0) {
        fprintf(stream, "    speed: %g\n", group->speed);
    } else if (with_hints) {
        fputs("    # speed: {normal: [1.34, 0.26], min: 0.7, max: 2.0}\n", stream);
    }
    fputs(with_hints ? "    # delay: {uniform: [0, 30]}  # until each sets off\n" : "", stream);
}

static void write_party(FILE *stream, const party *group, size_t index) {
    fprintf(stream, "  - name: crowd-%zu\n    count: %.0f%s\n    in: start-%zu%s\n", index + 1,
            group->count, group->count_is_drawn ? "" : "  # a guess", group->start + 1,
            index == 0 ? "  # or `floor`, to spread them everywhere" : "");
    write_traits(stream, group, index == 0);
    fputs("    plan:\n", stream);
    for (size_t i = 0; i < group->waypoints.count; i++) {
        fprintf(stream, "      - via: waypoint-%zu\n", group->waypoints.items[i] + 1);
    }
    if (group->exit == ANY_EXIT) {
        fputs("      - leave: exits  # whichever is quickest to reach\n", stream);
    } else {
        fprintf(stream, "      - leave: exit-%zu\n", group->exit + 1);
    }
}

static void write_places(FILE *stream, const layout *site, role part, bool is_made_up) {
    if (is_made_up) {
        fprintf(
            stream,
            "  # Made up, as the plan has no %s. Replace it, as with {box: [x0, y0, x1, y1]}.\n",
            PLACE_NAMES[part]);
    }
    for (size_t i = 0; i < site->areas[part].count; i++) {
        fprintf(stream, "  %s-%zu: ", PLACE_NAMES[part], i + 1);
        write_shape(stream, &site->areas[part].items[i]);
    }
}

bool am_starter_write(FILE *stream, const starter *made, problem *trouble) {
    const layout *site = made->site;
    write_preface(stream, made);
    if (!write_settings(stream, site->where.name, trouble)) {
        return false;
    }
    fputs("\ncrowds:\n", stream);
    for (size_t i = 0; i < made->parties.count; i++) {
        write_party(stream, &made->parties.items[i], i);
    }

    fputs("\n# To count those who cross a line, or to watch the density in an area:\n"
          "# measures:\n"
          "#   door: {line: [[x0, y0], [x1, y1]]}\n"
          "#   start: {area: start-1}\n"
          "\nplaces:\n",
          stream);
    write_places(stream, site, ROLE_START, made->made_start);
    write_places(stream, site, ROLE_WAYPOINT, false);
    write_places(stream, site, ROLE_EXIT, made->made_exit);
    for (size_t i = 0; i < site->areas[ROLE_EXIT].count; i++) {
        fprintf(stream, "%sexit-%zu", i == 0 ? "  exits: [" : ", ", i + 1);
    }
    fputs("]\n  floor:\n", stream);
    write_union(stream, "    ", &site->areas[ROLE_FLOOR]);

    fputs("\n# People walk on `walkable`, less `obstacles`.\nwalkable: floor\n", stream);
    fputs(site->areas[ROLE_OBSTACLE].count > 0 ? "obstacles:\n" : "", stream);
    write_union(stream, "  ", &site->areas[ROLE_OBSTACLE]);
    return true;
}
