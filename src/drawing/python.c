// Starts Python with its streams and its program in files that exist only in memory.

#include "drawing/python.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The child's file descriptors.
enum {
    INPUT,
    OUTPUT,
    ERRORS,
    PROGRAM,
    FILE_COUNT
};

enum {
    STATUS_REFUSED = 2 // as in python/__main__.py
};

static const source AMBLE = {.name = "amble"};

const char *am_usual_python = AMBLE_PYTHON;

static const char *interpreter(void) {
    const char *chosen = getenv("AMBLE_PYTHON");
    return chosen && *chosen ? chosen : am_usual_python;
}

static bool fill(int file, const void *bytes, size_t size) {
    return pwrite(file, bytes, size, 0) == (ssize_t)size;
}

// Null on failure.
static char *contents_of(heap *memory, int file) {
    off_t size = lseek(file, 0, SEEK_END);
    char *text = size >= 0 ? HEAP_NEW(memory, char, (size_t)size + 1) : NULL;
    return text && pread(file, text, (size_t)size, 0) == size ? text : NULL;
}

static const char *last_line(char *text) {
    size_t length = strlen(text);
    if (length > 0 && text[length - 1] == '\n') {
        text[length - 1] = '\0';
    }
    const char *before = strrchr(text, '\n');
    return before ? before + 1 : text;
}

// Python finds what is installed, with `pip install --user` too, and nothing else: -E hides
// PYTHONPATH, and a program that is an archive does not have the working folder on its path.
// As -E hides PYTHONNOUSERSITE as well, that is passed on as -s.
static char *isolation(void) {
    const char *no_user_site = getenv("PYTHONNOUSERSITE");
    return no_user_site && *no_user_site ? "-Es" : "-E";
}

// Gives an errno, or zero.
static int run_to_end(const char *module, const int files[FILE_COUNT], int *status) {
    char *arguments[] = {(char *)interpreter(), isolation(),    "-X", "utf8",
                         "/dev/fd/3",           (char *)module, NULL};
    posix_spawn_file_actions_t plumbing;
    posix_spawn_file_actions_init(&plumbing);
    for (int i = 0; i < FILE_COUNT; i++) {
        posix_spawn_file_actions_adddup2(&plumbing, files[i], i);
    }
    pid_t child = 0;
    int fault = posix_spawnp(&child, arguments[0], &plumbing, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&plumbing);
    return fault == 0 && TEMP_FAILURE_RETRY(waitpid(child, status, 0)) != child ? errno : fault;
}

static bool break_down(python_job job, const char *cause, problem *trouble) {
    static const char FOR_PLANS[] =
        "the Python packages ezdxf, pyproj and shapely; on Debian, install python3-ezdxf, "
        "python3-pyproj and python3-shapely, or name another Python in AMBLE_PYTHON";
    return BREAK_DOWN(trouble, AMBLE, "%s failed in %s (%s). It needs %s", job.purpose,
                      interpreter(), cause, job.needs ? job.needs : FOR_PLANS);
}

bool am_python_refuse_output(const char *purpose, problem *trouble) {
    return BREAK_DOWN(trouble, AMBLE,
                      "%s in %s gave an answer that amble cannot read; check that AMBLE_PYTHON "
                      "is a Python that prints nothing of its own",
                      purpose, interpreter());
}

static bool run_with(heap *memory, python_job job, const int files[FILE_COUNT], char **output,
                     problem *trouble) {
    int status = 0;
    int fault = run_to_end(job.module, files, &status);
    if (fault != 0) {
        return break_down(job, strerror(fault), trouble);
    }
    if (!WIFEXITED(status)) {
        return BREAK_DOWN(trouble, AMBLE,
                          "%s failed in %s (%s); the file may be damaged, or too large",
                          job.purpose, interpreter(), strsignal(WTERMSIG(status)));
    }
    *output = contents_of(memory, files[status == 0 ? OUTPUT : ERRORS]);
    if (!*output) {
        return NO_MEMORY(trouble);
    }
    if (WEXITSTATUS(status) == STATUS_REFUSED) {
        return REFUSE(trouble, job.where, "%s", last_line(*output));
    }
    return status == 0 || break_down(job, last_line(*output), trouble);
}

bool am_python_run(heap *memory, python_job job, char **output, problem *trouble) {
    int files[FILE_COUNT];
    int count = 0;
    while (count < FILE_COUNT && (files[count] = memfd_create("amble", MFD_CLOEXEC)) >= 0) {
        count++;
    }
    bool is_ready = count == FILE_COUNT && fill(files[INPUT], job.input, strlen(job.input)) &&
                    fill(files[PROGRAM], am_python_readers, am_python_readers_size);
    bool done = is_ready ? run_with(memory, job, files, output, trouble)
                         : BREAK_DOWN(trouble, AMBLE, "cannot start Python: %s", strerror(errno));
    while (count > 0) {
        close(files[--count]);
    }
    return done;
}
