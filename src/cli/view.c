// `amble view`: writes one HTML file that runs a scenario and shows it in 3D.

#include "cli/command.h"
#include "cli/saving.h"
#include "cli/viewer_page.h"
#include "output/file_guard.h"
#include "scenario/wire.h"
#include "text/spelling.h"

#include <errno.h>
#include <limits.h>
#include <resolv.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

// A page has 4 GB of memory at most.
enum {
    MOST_AGENTS = 1000000
};

static const char *const VIEWS[] = {"scene", "lesson", "tournament", "race"};

static const source COMMAND_LINE = {.name = "amble view"};

// What the options say.
static struct {
    const char *out, *method;
    size_t view;
    bool has_seed;
    uint64_t seed;
    text_list assignments;
} asked;

static bool read_view(const char *value, problem *trouble) {
    for (asked.view = 0; asked.view < COUNT_OF(VIEWS); asked.view++) {
        if (strcmp(value, VIEWS[asked.view]) == 0) {
            return true;
        }
    }
    return REFUSE_UNKNOWN(trouble, COMMAND_LINE, "view", value, VIEWS, COUNT_OF(VIEWS));
}

// Starts a run, so that what is wrong with a scenario is told here rather than in the page.
static bool try_out(const scenario *scene, problem *trouble) {
    size_t agents = amble_scenario_describe(scene).agents;
    if (agents > MOST_AGENTS) {
        return REFUSE(trouble, COMMAND_LINE, "a page holds at most %d agents, not %zu", MOST_AGENTS,
                      agents);
    }
    progress_bar bar = {0};
    amble_run_def def = amble_run_defaults(scene);
    def.warn = am_warn;
    def.context = &bar;
    amble_run *play = NULL;
    bool started = amble_run_create(&def, &play, trouble) == AMBLE_OK;
    amble_run_destroy(play);
    return started;
}

// The scenario's bytes, deflated and in base64, so that none of its text is ever markup. Null when
// memory runs out.
static const char *encode(heap *memory, const scenario *scene) {
    byte_list plain = {0};
    if (!am_wire_write(memory, scene, &plain)) {
        return NULL;
    }
    uLongf size = compressBound(plain.count);
    size_t text_size = 4 * (size / 3 + 2);
    uint8_t *deflated = HEAP_NEW(memory, uint8_t, size);
    char *text = HEAP_NEW(memory, char, text_size);
    bool encoded = deflated && text &&
                   compress(deflated, &size, plain.items, plain.count) == Z_OK &&
                   b64_ntop(deflated, size, text, text_size) >= 0;
    return encoded ? text : NULL;
}

typedef struct page {
    const char *view, *cargo;
} page;

static bool print_page(FILE *stream, const void *contents, problem *trouble) {
    (void)trouble;
    const page *made = contents;
    fprintf(stream,
            "%s<script id=\"scenario\" type=\"application/octet-stream\" data-show=\"%s\">%s"
            "</script>\n</body>\n</html>\n",
            (const char *)am_viewer_page, made->view, made->cargo);
    return true;
}

static bool write_page(const scenario *scene, const char *path, problem *trouble) {
    page made = {VIEWS[asked.view], encode(&am_command_memory, scene)};
    return (made.cargo || NO_MEMORY(trouble)) && am_save_file(path, print_page, &made, trouble);
}

// The page stays, as the browser reads it after the program has ended.
static bool open_page(const scenario *scene, problem *trouble) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/amble-XXXXXX.html", folder && *folder ? folder : P_tmpdir);
    int file = mkstemps(path, (int)strlen(".html"));
    if (file < 0) {
        return BREAK_DOWN(trouble, COMMAND_LINE, "cannot make %s: %s", path, strerror(errno));
    }
    close(file);
    if (!write_page(scene, path, trouble)) {
        remove(path);
        return false;
    }
    puts(path);
    fflush(stdout);

    pid_t opener;
    int status;
    char *words[] = {OPENER, path, NULL};
    return (posix_spawnp(&opener, OPENER, NULL, NULL, words, environ) == 0 &&
            waitpid(opener, &status, 0) == opener && status == 0) ||
           BREAK_DOWN(trouble, COMMAND_LINE, OPENER " did not open the page; open %s in a browser",
                      path);
}

static exit_status perform(operands given) {
    scenario *scene = NULL;
    problem trouble;
    file_guard files = {.command = COMMAND_LINE, .scenario = given.items[0]};
    amble_scenario_def wanted = {.path = given.items[0],
                                 .method = asked.method,
                                 .overrides = asked.assignments.items,
                                 .override_count = asked.assignments.count,
                                 .files = am_file_guard_check(&files)};
    bool done = am_file_guard_output(&files, "--out", asked.out, &trouble) &&
                amble_scenario_load(&wanted, &scene, &trouble) == AMBLE_OK &&
                (am_viewer_page[0] != '\0' ||
                 BREAK_DOWN(&trouble, COMMAND_LINE,
                            "this program was built without the viewer; build it with `make "
                            "VIEWER=ON`, or with the CMake option AMBLE_VIEWER. pip builds it if "
                            "clang, lld, wasi-libc, libclang-rt-dev-wasm32 and npm are installed"));
    if (done) {
        // The file's name will do for a title: a page gets passed on, and its path means nothing.
        const char *slash = strrchr(scene->name, '/');
        scene->name = slash && strcmp(scene->name, given.items[0]) == 0 ? slash + 1 : scene->name;
        scene->seed = asked.has_seed ? asked.seed : scene->seed;
        done = try_out(scene, &trouble) &&
               (asked.out ? write_page(scene, asked.out, &trouble) : open_page(scene, &trouble));
    }
    amble_scenario_destroy(scene);
    return done ? STATUS_DONE : am_report(&trouble);
}

static const command_option OPTIONS[] = {
    {"out", "PAGE.html", "write the page there, rather than open it in the browser",
     .text = &asked.out},
    {"show", "VIEW", "what the page opens with (default: scene)", .read = read_view},
    {"seed", "N", "use this seed instead of the file's", .given = &asked.has_seed,
     .whole = &asked.seed, .most = UINT64_MAX},
    {"method", "NAME", "use this method; if it is not the file's, its settings are the defaults",
     .text = &asked.method},
    {"set", "PATH=VALUE", "override or add a key of the file", .list = &asked.assignments},
    {0},
};

const command VIEW = {
    .name = "view",
    .summary = "watch a scenario run in 3D, in the browser",
    .arguments = "SCENARIO [OPTIONS]",
    .about =
        "Makes one HTML file that runs the scenario and shows it in 3D. It needs no network.\n",
    .options = OPTIONS,
    .notes = "Views:\n"
             "  scene        one run\n"
             "  lesson       one run, slowed down, with an agent's velocity space\n"
             "  tournament   15 mixes of profiles side by side\n"
             "  race         every method side by side\n"
             "\n"
             "Examples:\n"
             "  amble view examples/lab.yaml\n"
             "  amble view examples/crosswalk.yaml --show tournament --out tournament.html\n"
             "  amble view examples/circle.yaml --show lesson --method orca\n"
             "\n"
             "Exit status: 0 done, 1 the machine failed, 2 bad input.\n",
    .advice = "give one scenario file, as in `amble view examples/lab.yaml`",
    .perform = perform,
};
