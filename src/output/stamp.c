// Writes, finds and reads stamps.

#include "output/stamp.h"

#include "base/random.h"
#include "output/output_file.h"
#include "text/utf8.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    HASH_DIGITS = 16,
    HEXADECIMAL = 16,
};

static const char OPENING[] = "# amble batch ";

static bool describe(cJSON *object, const stamp *mark) {
    if (!cJSON_AddNumberToObject(object, "format", STAMP_FORMAT) ||
        !cJSON_AddStringToObject(object, "scenario", mark->scenario) ||
        !cJSON_AddStringToObject(object, "name", mark->name)) {
        return false;
    }
    cJSON *options = cJSON_AddArrayToObject(object, "options");
    bool added = options != NULL;
    for (size_t i = 0; added && i < mark->options.count; i++) {
        added = cJSON_AddItemToArray(options, cJSON_CreateString(mark->options.items[i]));
    }
    char digest[HASH_DIGITS + 1];
    snprintf(digest, sizeof digest, "%016" PRIx64, mark->rows);
    return added && (!mark->rows || cJSON_AddStringToObject(object, "rows", digest));
}

bool am_stamp_write(FILE *stream, const stamp *mark, problem *trouble) {
    cJSON *object = cJSON_CreateObject();
    char *text = describe(object, mark) ? cJSON_PrintUnformatted(object) : NULL;
    cJSON_Delete(object);
    if (!text) {
        return NO_MEMORY(trouble);
    }
    fprintf(stream, "%s%016" PRIx64 " ", OPENING, mark->job);
    am_utf8_write(stream, text, strlen(text));
    putc('\n', stream);
    cJSON_free(text);
    return true;
}

// Empty for an item that is missing or is no text; null when memory runs out.
static const char *copy_text(heap *memory, const cJSON *item) {
    const char *text = cJSON_IsString(item) ? item->valuestring : "";
    char *copy = HEAP_NEW(memory, char, strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static bool read_details(heap *memory, const cJSON *object, stamp *mark) {
    const char *digest = cJSON_GetStringValue(cJSON_GetObjectItem(object, "rows"));
    mark->format = STAMP_FORMAT;
    mark->rows = digest ? strtoull(digest, NULL, HEXADECIMAL) : 0;
    mark->scenario = copy_text(memory, cJSON_GetObjectItem(object, "scenario"));
    mark->name = copy_text(memory, cJSON_GetObjectItem(object, "name"));

    const cJSON *options = cJSON_GetObjectItem(object, "options");
    for (const cJSON *item = options ? options->child : NULL; item; item = item->next) {
        const char *option = copy_text(memory, item);
        if (!option || !ARRAY_PUSH(memory, mark->options, option)) {
            return false;
        }
    }
    return mark->scenario && mark->name;
}

static bool is_stamp(const char *text) {
    return strncmp(text, OPENING, strlen(OPENING)) == 0 &&
           strspn(text + strlen(OPENING), "0123456789abcdef") == HASH_DIGITS;
}

bool am_stamp_parse(heap *memory, const char *text, stamp *mark, problem *trouble) {
    *mark = (stamp){0};
    if (!is_stamp(text)) {
        return true;
    }
    const char *digits = text + strlen(OPENING);
    mark->job = strtoull(digits, NULL, HEXADECIMAL);

    const char *rest = digits + HASH_DIGITS;
    if (*rest != ' ') {
        mark->format = STAMP_OF_0_1;
        return true;
    }
    cJSON *object = cJSON_ParseWithLength(rest, strcspn(rest, "\r\n"));
    bool read = !object || read_details(memory, object, mark);
    cJSON_Delete(object);
    return read || NO_MEMORY(trouble);
}

bool am_stamp_read(heap *memory, const char *results, stamp *mark, problem *trouble) {
    *mark = (stamp){0};
    char name[PATH_MAX];
    FILE *stream = am_name_beside(results, STAMP_SUFFIX, name) ? fopen(name, "r") : NULL;
    if (!stream) {
        return true;
    }
    char *line = NULL;
    size_t capacity = 0;
    bool read =
        getline(&line, &capacity, stream) < 0 || am_stamp_parse(memory, line, mark, trouble);
    free(line);
    fclose(stream);
    return read;
}

static bool begins_with_stamp(const char *path) {
    FILE *stream = fopen(path, "r");
    if (!stream) {
        return false;
    }
    char start[sizeof OPENING + HASH_DIGITS];
    bool found = fgets(start, sizeof start, stream) && is_stamp(start);
    fclose(stream);
    return found;
}

bool am_belongs_to_a_batch(const char *path) {
    char name[PATH_MAX];
    return begins_with_stamp(path) ||
           (am_name_beside(path, STAMP_SUFFIX, name) && begins_with_stamp(name));
}

uint64_t am_digest_lines(const char *text) {
    uint64_t sum = 0;
    while (*(text += strspn(text, "\r\n"))) {
        uint64_t hash = 0;
        for (; *text && *text != '\r' && *text != '\n'; text++) {
            hash = hash_mix(hash, (unsigned char)*text);
        }
        sum += hash;
    }
    return sum;
}

static bool join(char name[PATH_MAX], const char *path, const char *suffix) {
    errno = ENAMETOOLONG;
    return snprintf(name, PATH_MAX, "%s%s", path, suffix) < PATH_MAX;
}

// amble 0.1 left such files beside the link itself, where they still count if there is no other.
bool am_name_beside(const char *results, const char *suffix, char name[PATH_MAX]) {
    struct stat status;
    if (lstat(results, &status) != 0 || !S_ISLNK(status.st_mode)) {
        return join(name, results, suffix);
    }
    output_target target;
    if (!am_output_locate(results, &target) || !join(name, target.path, suffix)) {
        return false;
    }
    char by_link[PATH_MAX];
    if (!target.direct && access(name, F_OK) != 0 && join(by_link, results, suffix) &&
        access(by_link, F_OK) == 0) {
        memcpy(name, by_link, PATH_MAX);
    }
    return true;
}
