// Stands in for am_text_file_read, through the linker's --wrap.

#include "fuzz.h"
#include "text/text_file.h"

#include <string.h>

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

static bytes first, other;

void serve_files(const uint8_t *data, size_t size) {
    const uint8_t *feed = size > 0 ? memchr(data, '\f', size) : NULL;
    first = (bytes){data, feed ? (size_t)(feed - data) : size};
    other = feed ? (bytes){feed + 1, size - first.size - 1} : (bytes){data, 0};
}

bool __wrap_am_text_file_read(heap *memory, const char *path, source wanted_by, text_file *file,
                              problem *trouble);

bool __wrap_am_text_file_read(heap *memory, const char *path, source wanted_by, text_file *file,
                              problem *trouble) {
    (void)wanted_by;
    bytes served = strcmp(path, FIRST_FILE) == 0 ? first : other;
    *file = (text_file){path, HEAP_NEW(memory, char, served.size + 1), served.size};
    if (!file->bytes) {
        return NO_MEMORY(trouble);
    }
    memcpy(file->bytes, served.data, served.size);
    return true;
}
