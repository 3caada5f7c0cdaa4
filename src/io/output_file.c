// Opens, renames and removes the drafts of output files.

#include "io/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool report(const output_file *file, problem_kind kind, problem *trouble) {
    am_problem_describe(trouble, kind, (source){.name = "amble"}, "cannot write '%s': %s",
                        file->name, strerror(errno));
    return false;
}

static FILE *open_draft(output_file *file) {
    struct stat old;
    bool exists = realpath(file->name, file->path) && stat(file->path, &old) == 0;
    if (!exists) {
        // With a folder in front, no library can take the name for a URI.
        const char *folder = file->name[0] == '/' ? "" : "./";
        snprintf(file->path, sizeof file->path, "%s%s", folder, file->name);
    }
    if (exists && access(file->path, W_OK) != 0) {
        return NULL;
    }

    file->direct = exists && !S_ISREG(old.st_mode);
    int length = file->direct ? snprintf(file->draft, sizeof file->draft, "%s", file->path)
                              : snprintf(file->draft, sizeof file->draft, "%s.%d.part", file->path,
                                         getpid());
    if (length >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return NULL;
    }

    FILE *stream = fopen(file->draft, file->direct ? "wb" : "wbx");
    if (stream && exists && !file->direct) {
        fchmod(fileno(stream), old.st_mode);
    }
    return stream;
}

bool am_output_open(output_file *file, const char *name, problem *trouble) {
    file->name = name;
    file->stream = open_draft(file);
    if (file->stream) {
        return true;
    }
    bool exhausted = errno == ENOSPC || errno == EDQUOT || errno == ENOMEM || errno == EIO;
    return report(file, exhausted ? PROBLEM_MACHINE : PROBLEM_INPUT, trouble);
}

bool am_output_check(const output_file *file, problem *trouble) {
    return !ferror(file->stream) || report(file, PROBLEM_MACHINE, trouble);
}

bool am_output_flush(const output_file *file, problem *trouble) {
    return (fflush(file->stream) == 0 && !ferror(file->stream) &&
            (file->direct || fsync(fileno(file->stream)) == 0)) ||
           report(file, PROBLEM_MACHINE, trouble);
}

bool am_output_keep(output_file *file, problem *trouble) {
    bool kept =
        am_output_flush(file, trouble) && (file->direct || rename(file->draft, file->path) == 0 ||
                                           report(file, PROBLEM_MACHINE, trouble));
    if (!kept) {
        am_output_discard(file);
        return false;
    }
    return fclose(file->stream) == 0 || report(file, PROBLEM_MACHINE, trouble);
}

void am_output_discard(output_file *file) {
    fclose(file->stream);
    if (!file->direct) {
        remove(file->draft);
    }
}
