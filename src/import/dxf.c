// Has ogr2ogr turn a drawing into GeoJSON, one entity to a line, and reads that.

#include "import/dxf.h"

#include <cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_EXPLODED_MEGABYTES = 64, // curves can multiply a small file
    FIRST_VERSION_IN_UTF8 = 1021
};

// GDAL keeps the header to itself. A variable there is its name, a group code and the value, each
// on a line. This is null if there is none of that name.
static const char *header_value(const text_file *file, const char *name) {
    const char *at = strstr(file->bytes, name);
    for (int line = 0; at && line < 2; line++) {
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    return at;
}

bool am_dxf_units(const text_file *file, unit *stated, problem *trouble) {
    static const unit BY_CODE[] = {UNIT_COUNT,      UNIT_INCH,       UNIT_FOOT, UNIT_COUNT,
                                   UNIT_MILLIMETRE, UNIT_CENTIMETRE, UNIT_METRE};
    const char *value = header_value(file, "$INSUNITS");
    unsigned long code = value ? strtoul(value, NULL, 10) : 0;
    *stated = code < COUNT_OF(BY_CODE) ? BY_CODE[code] : UNIT_COUNT;
    return code == 0 || *stated != UNIT_COUNT ||
           REFUSE(trouble, am_text_file_locate(file, (size_t)(value - file->bytes)),
                  "amble does not know the units with the code %lu in $INSUNITS; give --units",
                  code);
}

static bool is_in_utf8(const text_file *file) {
    const char *version = header_value(file, "$ACADVER");
    return version && strncmp(version, "AC", 2) == 0 &&
           strtol(version + 2, NULL, 10) >= FIRST_VERSION_IN_UTF8;
}

// Gives an errno, or zero.
static int start_converter(const text_file *file, int output, int errors, pid_t *child) {
    // A whole path cannot be taken for an option, or for the address of something else.
    char *path = realpath(file->path, NULL);
    if (!path) {
        return errno;
    }
    // clang-format off
    char *arguments[] = {
        "ogr2ogr", "-f", "GeoJSONSeq", "/vsistdout/", path, "-dim", "XY",
        "-sql", "SELECT Layer, PaperSpace, Text, OGR_STYLE AS Style FROM entities",
        "--config", "GDAL_SKIP", "OGR_VRT", // a format that would open other files
        "--config", "DXF_MERGE_BLOCK_GEOMETRIES", "FALSE",
        "--config", "DXF_FEATURE_LIMIT_PER_BLOCK", "-1", // or the rest of a block is dropped
        is_in_utf8(file) ? "--config" : NULL, "DXF_ENCODING", "UTF-8",
        NULL,
    };
    // clang-format on
    posix_spawn_file_actions_t plumbing;
    posix_spawn_file_actions_init(&plumbing);
    posix_spawn_file_actions_adddup2(&plumbing, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&plumbing, errors, STDERR_FILENO);
    int fault = posix_spawnp(child, arguments[0], &plumbing, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&plumbing);
    free(path);
    return fault;
}

// What lies on a layer that is off or frozen gets a colour such as #ff000000, which is transparent.
static bool is_shown(const cJSON *entity) {
    const cJSON *properties = cJSON_GetObjectItem(entity, "properties");
    const char *style = cJSON_GetStringValue(cJSON_GetObjectItem(properties, "Style"));
    const char *colour = style ? strrchr(style, '#') : NULL;
    bool is_clear = colour && strspn(colour + 1, "0123456789abcdef") == strlen("rrggbbaa") &&
                    strncmp(colour + strlen("#rrggbb"), "00", 2) == 0;
    return !is_clear && !cJSON_IsTrue(cJSON_GetObjectItem(properties, "PaperSpace"));
}

// A line of one point is no valid GeoJSON, but is common enough as debris.
static bool is_dot(const cJSON *entity) {
    const cJSON *geometry = cJSON_GetObjectItem(entity, "geometry");
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(geometry, "type"));
    return type && strcmp(type, "LineString") == 0 &&
           cJSON_GetArraySize(cJSON_GetObjectItem(geometry, "coordinates")) < 2;
}

static bool read_entity(const char *line, feature_set *set, problem *trouble) {
    cJSON *entity = cJSON_Parse(line);
    bool read =
        entity ? !is_shown(entity) || is_dot(entity) || am_features_from_json(set, entity, trouble)
               : REFUSE(trouble, set->where, "GDAL made nonsense of an entity: %.200s", line);
    cJSON_Delete(entity);
    return read;
}

static bool read_entities(FILE *stream, feature_set *set, problem *trouble) {
    char *line = NULL;
    size_t capacity = 0;
    size_t total = 0;
    bool read = true;
    for (ssize_t length; read && (length = getline(&line, &capacity, stream)) > 0;) {
        total += (size_t)length;
        read = total <= MAX_EXPLODED_MEGABYTES << 20
                   ? read_entity(line, set, trouble)
                   : REFUSE(trouble, set->where,
                            "with its blocks and curves exploded, this drawing is larger than the "
                            "limit of %d MB; save only the layers that matter",
                            MAX_EXPLODED_MEGABYTES);
    }
    free(line);
    return read && (feof(stream) || NO_MEMORY(trouble));
}

// The first error, or nothing. A fault in the file's syntax ends the reading, but not in failure.
static void find_complaint(FILE *errors, amble_error *complaint, bool *is_fatal) {
    char line[sizeof complaint->message];
    rewind(errors);
    while (fgets(line, sizeof line, errors)) {
        line[strcspn(line, "\n")] = '\0';
        const char *syntax = strstr(line, "error at line");
        if (syntax || (strncmp(line, "ERROR", strlen("ERROR")) == 0 && !complaint->message[0])) {
            am_describe(complaint, "%s", syntax ? syntax : line);
        }
        *is_fatal |= syntax != NULL;
    }
}

static bool follow_converter(pid_t child, FILE *output, FILE *errors, feature_set *set,
                             amble_error *complaint, problem *trouble) {
    bool read = read_entities(output, set, trouble);
    if (!read) {
        kill(child, SIGKILL);
    }
    int status = 0;
    bool failed = waitpid(child, &status, 0) != child || status != 0;
    find_complaint(errors, complaint, &failed);
    return read && (!failed || REFUSE(trouble, set->where,
                                      "GDAL cannot read this drawing (%s); save it again as DXF",
                                      complaint->message[0] ? complaint->message : "it gave up"));
}

static bool convert(const text_file *file, FILE *errors, feature_set *set, amble_error *complaint,
                    problem *trouble) {
    const source here = {.name = "amble import"};
    int ends[2];
    if (!errors || pipe2(ends, O_CLOEXEC) != 0) {
        return BREAK_DOWN(trouble, here, "cannot start ogr2ogr: %s", strerror(errno));
    }
    FILE *output = fdopen(ends[0], "r");
    pid_t child = 0;
    int fault = output ? start_converter(file, ends[1], fileno(errors), &child) : ENOMEM;
    close(ends[1]);

    bool read = fault == 0 ? follow_converter(child, output, errors, set, complaint, trouble)
                           : BREAK_DOWN(trouble, here,
                                        "reading DXF needs GDAL's ogr2ogr, which cannot be started "
                                        "(%s); on Debian, install gdal-bin",
                                        strerror(fault));
    output ? fclose(output) : close(ends[0]);
    return read;
}

bool am_dxf_read(const text_file *file, feature_set *set, amble_error *complaint,
                 problem *trouble) {
    set->where = (source){file->path, 1, 1};
    complaint->message[0] = '\0';
    size_t tail = file->size < 64 ? file->size : 64;
    if (!memmem(file->bytes + file->size - tail, tail, "EOF", 3)) {
        return REFUSE(trouble, am_text_file_locate(file, file->size),
                      "this drawing is cut short, as it does not end in EOF; save it again");
    }

    FILE *errors = tmpfile();
    bool read = convert(file, errors, set, complaint, trouble);
    if (errors) {
        fclose(errors);
    }
    return read;
}
