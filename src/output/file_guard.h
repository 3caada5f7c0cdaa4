// The file guard, which keeps a command from destroying a file by mistake. It goes by a file's
// identity, so links and other spellings of a path do not get past it.
//
// Before it opens any file, a command tells the guard of every output, and then of every input:
//
//     file_guard files = {.command = COMMAND_LINE, .scenario = path};
//     amble_scenario_def def = {.path = path, .files = am_file_guard_check(&files)};
//     bool safe = am_file_guard_output(&files, "--out", out, trouble) &&
//                 am_file_guard_input(&files, baseline, trouble) &&
//                 amble_scenario_load(&def, &scene, trouble) == AMBLE_OK;
//
// The loader itself tells it of the scenario and of the plan files. An input is compared only with
// the outputs so far, so an output that may replace it, as --save may --restore, is told after it.
// Standard output always counts as an output. Devices and pipes may be named any number of times.

#ifndef AMBLE_OUTPUT_FILE_GUARD_H
#define AMBLE_OUTPUT_FILE_GUARD_H

#include "scenario/problem.h"

#include <limits.h>
#include <sys/types.h>

enum {
    MOST_OUTPUTS = 8 // of one command
};

// A file that does not exist yet is known by its folder, and by its name in that folder.
typedef struct file_identity {
    dev_t device;
    ino_t inode;
    char new_name[NAME_MAX + 1]; // empty if the file exists
} file_identity;

typedef struct guarded_output {
    const char *option;
    file_identity identity;
} guarded_output;

typedef struct file_guard {
    source command;        // which is blamed in messages
    const char *scenario;  // the path of the one that the command reads, if it reads just one
    bool writes_scenarios; // so it may replace one that am_file_guard_edits allows
    bool writes_results;   // so it may replace those of a batch
    guarded_output outputs[MOST_OUTPUTS];
    size_t output_count;
} file_guard;

// Refuses an output that is also another one. Also refuses to replace a scenario, a floor plan or a
// file of a batch: that is what `--out *.yaml` asks for when the output's name was forgotten.
// `option` names the output in messages, and outlives the guard. A null path is an output that is
// not wanted.
bool am_file_guard_output(file_guard *guard, const char *option, const char *path,
                          problem *trouble);

// For a command that writes scenarios, once it knows the checksum of the new one. Refuses to
// replace a scenario unless that is as amble wrote it, or is the same as the new one.
bool am_file_guard_edits(const file_guard *guard, const char *option, const char *path,
                         uint64_t checksum, problem *trouble);

// Refuses an input that is also an output. With a null guard or path there is nothing to refuse.
bool am_file_guard_input(const file_guard *guard, const char *path, problem *trouble);
bool am_file_guard_inputs(const file_guard *guard, const char *const *paths, size_t count,
                          problem *trouble);

// Has the loader tell the guard, which may be null, of each file that it reads.
amble_file_check am_file_guard_check(const file_guard *guard);

#endif
