// Writes the line with a file's checksum, and checks a file against it.

#include "output/checksum_line.h"

#include "base/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_SIZE = 128, // bytes
    HEXADECIMAL = 16,
};

static const char OPENING[] = "# Checksum ";

static uint64_t add_byte(uint64_t checksum, unsigned char byte) {
    return byte == '\r' ? checksum : hash_mix(checksum, byte);
}

uint64_t am_checksum_of_text(const char *text) {
    uint64_t checksum = 0;
    for (; *text; text++) {
        checksum = add_byte(checksum, (unsigned char)*text);
    }
    return checksum;
}

static void compose_line(uint64_t checksum, char line[LINE_SIZE]) {
    snprintf(line, LINE_SIZE,
             "%s%016" PRIx64 ": amble replaces this file only while it is unedited.", OPENING,
             checksum);
}

void am_checksum_line_write(FILE *stream, uint64_t checksum) {
    char line[LINE_SIZE];
    compose_line(checksum, line);
    fprintf(stream, "%s\n", line);
}

// False if the first line is any other, even one with a remark added.
static bool read_line(FILE *stream, uint64_t *stated) {
    char line[LINE_SIZE];
    if (!fgets(line, sizeof line, stream) || strncmp(line, OPENING, strlen(OPENING)) != 0) {
        return false;
    }
    line[strcspn(line, "\r\n")] = '\0';
    *stated = strtoull(line + strlen(OPENING), NULL, HEXADECIMAL);
    char as_written[LINE_SIZE];
    compose_line(*stated, as_written);
    return strcmp(line, as_written) == 0;
}

bool am_is_unedited(const char *path, uint64_t expected) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return false;
    }
    uint64_t stated = 0;
    bool has_line = read_line(stream, &stated);
    bool is_at_text = has_line || fseek(stream, 0, SEEK_SET) == 0;
    uint64_t found = 0;
    for (int byte; is_at_text && (byte = getc(stream)) != EOF;) {
        found = add_byte(found, (unsigned char)byte);
    }
    bool is_read = is_at_text && !ferror(stream);
    fclose(stream);
    return is_read && (found == expected || (has_line && found == stated));
}
