// Stands in for am_text_file_read and am_python_run, through the linker's --wrap.

#include "drawing/python.h"
#include "fuzz.h"
#include "text/text_file.h"

#include <string.h>

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

static bytes first, other, printed;

// Takes what comes before the next form feed, or all if there is none.
static bytes take_part(bytes *rest) {
    const uint8_t *feed = rest->size > 0 ? memchr(rest->data, '\f', rest->size) : NULL;
    bytes part = {rest->data, feed ? (size_t)(feed - rest->data) : rest->size};
    *rest = feed ? (bytes){feed + 1, rest->size - part.size - 1} : (bytes){rest->data, 0};
    return part;
}

void serve_files(const uint8_t *data, size_t size) {
    printed = (bytes){data, size};
    first = take_part(&printed);
    other = take_part(&printed);
}

// Null when memory runs out.
static char *copy_text(heap *memory, bytes served) {
    char *text = HEAP_NEW(memory, char, served.size + 1);
    return text ? memcpy(text, served.data, served.size) : NULL;
}

bool __wrap_am_text_file_read(heap *memory, const char *path, source wanted_by, text_file *file,
                              problem *trouble);
bool __wrap_am_python_run(heap *memory, python_job job, char **output, problem *trouble);

bool __wrap_am_text_file_read(heap *memory, const char *path, source wanted_by, text_file *file,
                              problem *trouble) {
    (void)wanted_by;
    bytes served = strcmp(path, FIRST_FILE) == 0 ? first : other;
    *file = (text_file){path, copy_text(memory, served), served.size};
    return file->bytes || NO_MEMORY(trouble);
}

bool __wrap_am_python_run(heap *memory, python_job job, char **output, problem *trouble) {
    if (printed.size == 0) {
        return REFUSE(trouble, job.where, "the reader refuses this");
    }
    *output = copy_text(memory, printed);
    return *output || NO_MEMORY(trouble);
}
