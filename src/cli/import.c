// `amble import`: makes a scenario from a floor plan in DXF, WKT or GeoJSON, from a building in
// IFC, or from a level in OBJ.

#include "cli/command.h"
#include "cli/import_ifc.h"
#include "cli/import_level.h"
#include "cli/scenario_output.h"
#include "import/starter.h"
#include "output/file_guard.h"
#include "text/file_names.h"

static const source COMMAND_LINE = {.name = "amble import"};

// What the options say.
static struct {
    layout_def def;
    bool has_plan_option, has_level_option;
    level_options level;
    const char *out;
} asked;

// `amble import --out *.dxf` would otherwise replace the first of them.
static bool read_out(const char *value, problem *trouble) {
    asked.out = value;
    return !(am_drawing_noun(value) || am_has_extension(value, ".json")) ||
           REFUSE(trouble, COMMAND_LINE, "--out names the YAML file to write, not '%s'", value);
}

static bool read_units(const char *value, problem *trouble) {
    return am_unit_read(value, COMMAND_LINE, &asked.def.measure, trouble);
}

static bool read_layer(const char *value, problem *trouble) {
    return am_casting_add(&am_command_memory, &asked.def.given, value, COMMAND_LINE, trouble);
}

static bool write_starter(FILE *stream, const void *made, problem *trouble) {
    return am_starter_write(stream, made, trouble);
}

static void print_warnings(const layout *site) {
    for (size_t i = 0; i < site->warnings.count; i++) {
        am_print_plain(stderr, site->where.name);
        fputs(": warning: ", stderr);
        am_print_plain(stderr, site->warnings.items[i]);
        putc('\n', stderr);
    }
}

static void print_summary(const char *path, const starter *made) {
    const layout *site = made->site;
    vec sides = vec_sub(site->size.box.high, site->size.box.low);
    double agents = 0;
    for (size_t i = 0; i < made->parties.count; i++) {
        agents += made->parties.items[i].count;
    }
    printf("Read in %s: %.1f by %.1f m, with %.1f m² of floor.\n"
           "  obstacles    %zu\n"
           "  start areas  %zu%s\n"
           "  exits        %zu%s\n"
           "  agents       %.0f\n"
           "  shapes       ",
           site->measure.words, sides.x, sides.y, made->floor_area,
           site->areas[ROLE_OBSTACLE].count, site->areas[ROLE_START].count,
           made->made_start ? ", made up" : "", site->areas[ROLE_EXIT].count,
           made->made_exit ? ", made up" : "", agents);
    am_write_tally(stdout, site->tally);
    fputs("Next: amble run ", stdout);
    am_print_plain(stdout, path);
    puts(" --report report.html");
}

static bool import_plan(const file_guard *guard, problem *trouble) {
    layout site;
    starter made;
    if (!am_layout_read(&am_command_memory, &asked.def, &site, trouble) ||
        !am_starter_make(&site, &made, trouble)) {
        return false;
    }
    print_warnings(&site);
    if (!am_output_scenario(guard, asked.out, write_starter, &made, trouble)) {
        return false;
    }
    if (asked.out && am_goes_to_a_file(asked.out)) {
        print_summary(asked.out, &made);
    }
    return true;
}

static bool check_options(bool is_level, bool is_building, problem *trouble) {
    if (is_building) {
        return (asked.def.path_count == 1 && !asked.has_plan_option && !asked.has_level_option) ||
               REFUSE(trouble, COMMAND_LINE,
                      "a building in IFC is one file, which states its units; give no other, and "
                      "no option but --out");
    }
    if (!is_level) {
        return !asked.has_level_option ||
               REFUSE(trouble, COMMAND_LINE,
                      "--up, --slope, --climb, --headroom, --cell and --baked are for a level, "
                      "whose name ends in .obj");
    }
    return (asked.def.path_count == 1 && !asked.has_plan_option) ||
           REFUSE(trouble, COMMAND_LINE,
                  "a level is one file, in metres; give no other, and no --units or --layer");
}

static bool import(problem *trouble) {
    bool is_level = false;
    bool is_building = false;
    for (size_t i = 0; i < asked.def.path_count; i++) {
        is_level |= am_names_a_level(asked.def.paths[i]);
        is_building |= am_names_a_building(asked.def.paths[i]);
    }
    file_guard guard = {.command = COMMAND_LINE, .writes_scenarios = true};
    return check_options(is_level, is_building, trouble) &&
           am_file_guard_output(&guard, "--out", asked.out, trouble) &&
           am_file_guard_output(&guard, "--baked", asked.level.baked, trouble) &&
           am_file_guard_inputs(&guard, asked.def.paths, asked.def.path_count, trouble) &&
           (is_building ? am_import_ifc(&guard, asked.def.paths[0], asked.out, trouble)
            : is_level
                ? am_import_level(&guard, asked.def.paths[0], &asked.level, asked.out, trouble)
                : import_plan(&guard, trouble));
}

static exit_status perform(operands files) {
    asked.def.paths = files.items;
    asked.def.path_count = files.count;
    problem trouble;
    return import(&trouble) ? STATUS_DONE : am_report(&trouble);
}

static const command_option OPTIONS[] = {
    {"out", "FILE", "where to write the scenario (default: standard output)", .read = read_out},
    {"units", "NAME",
     "the plan's unit: m, cm, mm, in, ft or degrees\n(default: as the plan says, or else m)",
     .read = read_units, .given = &asked.has_plan_option},
    {"layer", "ROLE=NAME", "give that layer or file a role, or `ignore`", .read = read_layer,
     .repeats = true, .given = &asked.has_plan_option},
    {"up", "AXIS", "for a level: its up axis, y or z (default: y)", .text = &asked.level.up,
     .given = &asked.has_level_option},
    {"slope", "DEGREES", "for a level: the steepest walkable ground (default: 45)",
     .text = &asked.level.slope, .given = &asked.has_level_option},
    {"climb", "METRES", "for a level: the highest step (default: 0.4)", .text = &asked.level.climb,
     .given = &asked.has_level_option},
    {"headroom", "METRES", "for a level: the lowest ceiling (default: 1.8)",
     .text = &asked.level.headroom, .given = &asked.has_level_option},
    {"cell", "METRES", "for a level: the resolution of its walkable surface (default: 0.1)",
     .text = &asked.level.cell, .given = &asked.has_level_option},
    {"baked", "FILE", "for a level: save its walkable surface, for the scenario to use",
     .text = &asked.level.baked, .given = &asked.has_level_option, .extension = ".obj"},
    {0},
};

const command IMPORT = {
    .name = "import",
    .summary = "make a scenario from DXF, WKT, GeoJSON, a building in IFC or a level in OBJ",
    .arguments = "PLAN [MORE...] [OPTIONS]",
    .about =
        "Makes a scenario that runs, with comments, from a floor plan in DXF, WKT or GeoJSON,\n"
        "from a building in IFC, or from a level in Wavefront OBJ, on which it finds the ground\n"
        "that can be walked on.\n"
        "\n"
        "A building keeps its storeys, rooms, doors, stairs and ramps, and gets exits at its "
        "outer\n"
        "doors and people in its rooms. What cannot be used is listed by name and GlobalId.\n"
        "\n"
        "A layer's role is the word in its name: walkablearea, obstacles, exits, distributions "
        "(where\n"
        "people start), waypoints, journeys or parameters. A first file without layers is the "
        "floor.\n"
        "Further files have their role, or `start`, in their names. A layer without one is "
        "listed.\n"
        "\n"
        "DXF, and a plan that names a coordinate system, need Python with ezdxf, pyproj and\n"
        "Shapely. IFC needs Python with IfcOpenShell. `AMBLE_PYTHON` in the environment chooses\n"
        "the interpreter.\n",
    .options = OPTIONS,
    .notes =
        "Examples:\n"
        "  amble import hall.dxf --out hall.yaml\n"
        "  amble import hall.dxf --layer walkablearea=A-FLOR --layer obstacles=A-FURN --units mm\n"
        "  amble import site.wkt exits.wkt start.wkt --out site.yaml\n"
        "  amble import school.ifc --out school.yaml\n"
        "  amble import dungeon.obj --climb 0.5 --out dungeon.yaml\n"
        "\n"
        "Exit status: 0 done, 1 the machine failed, 2 bad input.\n",
    .takes_many = true,
    .advice = "give a floor plan, as in `amble import hall.dxf --out hall.yaml`",
    .perform = perform,
};
