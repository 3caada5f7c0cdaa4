// `amble import`: makes a scenario from a floor plan in DXF, WKT or GeoJSON.

#include "cli/command.h"
#include "cli/scenario_output.h"
#include "import/starter.h"
#include "output/file_guard.h"
#include "output/output_file.h"
#include "text/file_names.h"

static const source COMMAND_LINE = {.name = "amble import"};

// What the options say.
static struct {
    layout_def def;
    const char *out;
} asked;

// `amble import --out *.dxf` would otherwise replace the first of them.
static bool read_out(const char *value, problem *trouble) {
    asked.out = value;
    return !(am_names_a_drawing(value) || am_has_extension(value, ".json")) ||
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

static bool import(problem *trouble) {
    layout site;
    starter made;
    file_guard guard = {.command = COMMAND_LINE, .writes_scenarios = true};
    if (!am_file_guard_output(&guard, "--out", asked.out, trouble) ||
        !am_file_guard_inputs(&guard, asked.def.paths, asked.def.path_count, trouble) ||
        !am_layout_read(&am_command_memory, &asked.def, &site, trouble) ||
        !am_starter_make(&site, &made, trouble)) {
        return false;
    }
    print_warnings(&site);
    if (!am_output_scenario(&guard, asked.out, write_starter, &made, trouble)) {
        return false;
    }
    output_target written;
    if (asked.out && am_output_locate(asked.out, &written) &&
        written.descriptor != fileno(stdout)) {
        print_summary(asked.out, &made);
    }
    return true;
}

static exit_status perform(operands files) {
    asked.def.paths = files.items;
    asked.def.path_count = files.count;
    problem trouble;
    return import(&trouble) ? STATUS_DONE : am_report(&trouble);
}

static const command_option OPTIONS[] = {
    {"out", "FILE", "where to write the scenario (default: standard output)", .read = read_out},
    {"units", "NAME", "m, cm, mm, in, ft or degrees (default: as the plan says, or else m)",
     .read = read_units},
    {"layer", "ROLE=NAME", "give that layer or file a role, or `ignore`", .read = read_layer,
     .repeats = true},
    {0},
};

const command IMPORT = {
    .name = "import",
    .summary = "make a scenario from a plan in DXF, WKT or GeoJSON",
    .arguments = "PLAN [MORE...] [OPTIONS]",
    .about =
        "Makes a scenario that runs, with comments, from a floor plan in DXF, WKT or GeoJSON.\n"
        "\n"
        "A layer's role is the word in its name: walkablearea, obstacles, exits, distributions "
        "(where\n"
        "people start), waypoints, journeys or parameters. A first file without layers is the "
        "floor.\n"
        "Further files have their role, or `start`, in their names. A layer without one is "
        "listed.\n"
        "\n"
        "DXF, and a plan that names a coordinate system, need Python with ezdxf, pyproj and\n"
        "Shapely. `AMBLE_PYTHON` in the environment chooses the interpreter.\n",
    .options = OPTIONS,
    .notes =
        "Examples:\n"
        "  amble import hall.dxf --out hall.yaml\n"
        "  amble import hall.dxf --layer walkablearea=A-FLOR --layer obstacles=A-FURN --units mm\n"
        "  amble import site.wkt exits.wkt start.wkt --out site.yaml\n"
        "\n"
        "Exit status: 0 done, 1 the machine failed, 2 bad input.\n",
    .takes_many = true,
    .advice = "give a floor plan, as in `amble import hall.dxf --out hall.yaml`",
    .perform = perform,
};
