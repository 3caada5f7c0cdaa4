// Finds where an output's name leads, and opens, renames and removes its draft.

#include "output/output_file.h"

#include "document/fields.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40 // in a chain, as in Linux
};

static bool report(const output_file *file, amble_status status, problem *trouble) {
    am_problem_describe(trouble, status, (source){.name = "amble"}, "cannot write '%s': %s",
                        file->name, strerror(errno));
    return false;
}

static bool join_path(char path[PATH_MAX], const char *folder, const char *name) {
    const char *slash = strcmp(folder, "/") == 0 ? "" : "/";
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) < PATH_MAX;
}

// Each entry of such a folder is a descriptor that this process has open.
static bool lists_descriptors(const char *folder) {
    static const char *const LISTS[] = {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"};
    char list[PATH_MAX];
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        if (realpath(LISTS[i], list) && strcmp(list, folder) == 0) {
            return true;
        }
    }
    return false;
}

// Follows the links in all of the path but its last part, and gives the folder which that is in.
static bool follow_folders(char path[PATH_MAX], char folder[PATH_MAX]) {
    char parts[PATH_MAX];
    memcpy(parts, path, sizeof parts);
    char *slash = strrchr(parts, '/');
    if (slash) {
        *slash = '\0';
    }
    const char *written = !slash ? "." : slash == parts ? "/" : parts;
    return realpath(written, folder) && join_path(path, folder, slash ? slash + 1 : parts);
}

// realpath will not do: it fails on a file that does not exist yet, and sees through a descriptor.
bool am_output_locate(const char *name, output_target *target) {
    *target = (output_target){.descriptor = -1};
    if (!name[0] || snprintf(target->path, PATH_MAX, "%s", name) >= PATH_MAX) {
        errno = name[0] ? ENAMETOOLONG : ENOENT;
        return false;
    }
    for (int links = 0; links < MOST_LINKS; links++) {
        char folder[PATH_MAX];
        if (!follow_folders(target->path, folder)) {
            return false;
        }
        uint64_t number;
        if (lists_descriptors(folder) &&
            am_parse_unsigned(strrchr(target->path, '/') + 1, &number) && number <= INT_MAX) {
            target->descriptor = (int)number;
            target->direct = true;
            return true;
        }

        char link[PATH_MAX] = "";
        if (readlink(target->path, link, sizeof link - 1) < 0) {
            struct stat status;
            target->direct = stat(target->path, &status) == 0 && !S_ISREG(status.st_mode);
            return true;
        }
        if (!(link[0] == '/' ? join_path(target->path, "/", link + 1)
                             : join_path(target->path, folder, link))) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

// Opening its name anew would empty the file behind it, even after the shell's `>>`.
static FILE *open_descriptor(int descriptor) {
    int copy = dup(descriptor);
    FILE *stream = copy >= 0 ? fdopen(copy, "wb") : NULL;
    if (copy >= 0 && !stream) {
        close(copy);
    }
    return stream;
}

static FILE *open_draft(output_file *file) {
    const char *path = file->target.path;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && access(path, W_OK) != 0) {
        return NULL;
    }
    if (snprintf(file->draft, sizeof file->draft, "%s.%d.part", path, getpid()) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return NULL;
    }

    FILE *stream = fopen(file->draft, "wbx");
    if (stream && exists) {
        fchmod(fileno(stream), old.st_mode);
    }
    return stream;
}

static FILE *open_stream(output_file *file) {
    const output_target *target = &file->target;
    if (target->descriptor >= 0) {
        return open_descriptor(target->descriptor);
    }
    return target->direct ? fopen(target->path, "wb") : open_draft(file);
}

bool am_output_open(output_file *file, const char *name, problem *trouble) {
    *file = (output_file){.name = name};
    file->stream = am_output_locate(name, &file->target) ? open_stream(file) : NULL;
    if (file->stream) {
        return true;
    }
    bool exhausted = errno == ENOSPC || errno == EDQUOT || errno == ENOMEM || errno == EIO;
    return report(file, exhausted ? AMBLE_SYSTEM_FAILED : AMBLE_BAD_INPUT, trouble);
}

bool am_output_check(const output_file *file, problem *trouble) {
    return !ferror(file->stream) || report(file, AMBLE_SYSTEM_FAILED, trouble);
}

bool am_output_flush(const output_file *file, problem *trouble) {
    return (fflush(file->stream) == 0 && !ferror(file->stream) &&
            (file->target.direct || fsync(fileno(file->stream)) == 0)) ||
           report(file, AMBLE_SYSTEM_FAILED, trouble);
}

bool am_output_keep(output_file *file, problem *trouble) {
    bool kept = am_output_flush(file, trouble) &&
                (file->target.direct || rename(file->draft, file->target.path) == 0 ||
                 report(file, AMBLE_SYSTEM_FAILED, trouble));
    if (!kept) {
        am_output_discard(file);
        return false;
    }
    return fclose(file->stream) == 0 || report(file, AMBLE_SYSTEM_FAILED, trouble);
}

void am_output_discard(output_file *file) {
    fclose(file->stream);
    if (!file->target.direct) {
        remove(file->draft);
    }
}
