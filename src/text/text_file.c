// Reads files up to a limit, without asking for their size, so that pipes work too.

#include "text/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    CHUNK = 1 << 14,
    MAX_BYTES = MAX_FILE_MEGABYTES << 20
};

static bool read_stream(heap *memory, FILE *stream, source wanted_by, text_file *file,
                        problem *trouble) {
    ARRAY(char) bytes = {0};
    do {
        if (!ARRAY_RESERVE(memory, bytes, bytes.count + CHUNK + 1)) {
            return NO_MEMORY(trouble);
        }
        bytes.count += fread(bytes.items + bytes.count, 1, CHUNK, stream);
        if (ferror(stream)) {
            return REFUSE(trouble, wanted_by, "cannot read '%s': %s", file->path, strerror(errno));
        }
        if (bytes.count > MAX_BYTES) {
            return REFUSE(trouble, wanted_by, "'%s' is larger than the limit of %d MB", file->path,
                          MAX_FILE_MEGABYTES);
        }
    } while (!feof(stream));

    bytes.items[bytes.count] = '\0';
    file->bytes = bytes.items;
    file->size = bytes.count;
    return true;
}

bool am_text_file_read(heap *memory, const char *path, source wanted_by, text_file *file,
                       problem *trouble) {
    *file = (text_file){.path = path};
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return REFUSE(trouble, wanted_by, "cannot read '%s': %s", path, strerror(errno));
    }
    bool read = read_stream(memory, stream, wanted_by, file, trouble);
    fclose(stream);
    return read;
}

source am_text_file_locate(const text_file *file, size_t offset) {
    source where = {file->path, 1, 1};
    for (size_t i = 0; i < offset && i < file->size; i++) {
        if (file->bytes[i] == '\n') {
            where.line++;
            where.column = 1;
        } else {
            bool continues_character = ((unsigned char)file->bytes[i] & 0xc0) == 0x80;
            where.column += !continues_character;
        }
    }
    return where;
}
