// Runs the reader of IFC, which composes the scenario, and passes on what it made.

#include "cli/import_ifc.h"

#include "cli/command.h"
#include "cli/scenario_output.h"
#include "drawing/python.h"

#include <cJSON.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The reader opens the file itself, from another working folder.
static bool locate(const char *path, source where, char whole[PATH_MAX], problem *trouble) {
    struct stat facts;
    if (!realpath(path, whole) || access(whole, R_OK) != 0 || stat(whole, &facts) != 0) {
        return REFUSE(trouble, where, "cannot read '%s': %s", path, strerror(errno));
    }
    return S_ISREG(facts.st_mode) ||
           REFUSE(trouble, where, "cannot read '%s': it is not a plain file", path);
}

static bool write_text(FILE *stream, const void *text, problem *trouble) {
    (void)trouble;
    fputs(text, stream);
    return true;
}

static bool pass_on(const cJSON *made, const file_guard *guard, const char *path, const char *out,
                    problem *trouble) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(made, "scenario"));
    const char *summary = cJSON_GetStringValue(cJSON_GetObjectItem(made, "summary"));
    if (!text || !summary) {
        return BREAK_DOWN(
            trouble, guard->command,
            "the reader of IFC gave no scenario; check that AMBLE_PYTHON is a Python");
    }
    const cJSON *warning;
    cJSON_ArrayForEach(warning, cJSON_GetObjectItem(made, "warnings")) {
        if (!cJSON_IsString(warning)) {
            return am_python_refuse_output("reading IFC", trouble);
        }
        am_print_plain(stderr, path);
        fputs(": warning: ", stderr);
        am_print_plain(stderr, warning->valuestring);
        putc('\n', stderr);
    }
    if (!am_output_scenario(guard, out, write_text, text, trouble)) {
        return false;
    }
    if (out && am_goes_to_a_file(out)) {
        printf("%sNext: amble run ", summary);
        am_print_plain(stdout, out);
        puts(" --report report.html");
    }
    return true;
}

bool am_import_ifc(const file_guard *guard, const char *path, const char *out, problem *trouble) {
    char whole[PATH_MAX];
    python_job job = {
        .module = "ifc",
        .purpose = "reading IFC",
        .input = whole,
        .where = {.name = path},
        .needs = "IfcOpenShell: run `pip install \"amble[ifc]\"`, or install ifcopenshell into the "
                 "Python that AMBLE_PYTHON names",
    };
    char *output = NULL;
    if (!locate(path, guard->command, whole, trouble) ||
        !am_python_run(&am_command_memory, job, &output, trouble)) {
        return false;
    }
    cJSON *made = cJSON_Parse(output);
    bool done = pass_on(made, guard, path, out, trouble);
    cJSON_Delete(made);
    return done;
}
