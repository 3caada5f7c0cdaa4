// Looks for the key `amble` in a file, and reads no more of it than that takes.

#include "output/scenario_probe.h"

#include "document/document.h"
#include "text/file_names.h"

#include <string.h>
#include <yaml.h>

// To YAML a whole trajectory is one text, so a mapping must start within so many bytes.
enum {
    LONGEST_PREAMBLE = 1 << 16
};

typedef struct limited_stream {
    FILE *stream;
    size_t bytes_left;
} limited_stream;

// Gives a byte at a time, so that libyaml does not fail on bad ones that lie after the key.
static int read_byte(void *context, unsigned char *buffer, size_t size, size_t *count) {
    (void)size;
    limited_stream *input = context;
    *count = input->bytes_left > 0 ? fread(buffer, 1, 1, input->stream) : 0;
    input->bytes_left -= *count;
    return 1;
}

static bool find_version_key(yaml_parser_t *yaml, limited_stream *input) {
    int depth = 0;
    bool is_key = true; // the next node of the top level
    bool found = false;
    bool ended = false;
    yaml_event_t event;
    while (!found && !ended && yaml_parser_parse(yaml, &event)) {
        switch (event.type) {
        case YAML_MAPPING_START_EVENT:
        case YAML_SEQUENCE_START_EVENT:
            input->bytes_left = depth == 0 ? (size_t)MAX_FILE_MEGABYTES << 20 : input->bytes_left;
            ended = ++depth > MAX_DEPTH;
            break;
        case YAML_MAPPING_END_EVENT:
        case YAML_SEQUENCE_END_EVENT:
            ended = --depth == 0;
            is_key = is_key || depth == 1;
            break;
        case YAML_SCALAR_EVENT:
        case YAML_ALIAS_EVENT:
            found = depth == 1 && is_key && event.type == YAML_SCALAR_EVENT &&
                    strcmp((const char *)event.data.scalar.value, "amble") == 0;
            is_key = depth == 1 ? !is_key : is_key;
            break;
        default:
            ended = event.type == YAML_STREAM_END_EVENT;
        }
        yaml_event_delete(&event);
    }
    return found;
}

bool am_holds_a_scenario(const char *path) {
    if (am_has_extension(path, ".yaml") || am_has_extension(path, ".yml")) {
        return true;
    }
    limited_stream input = {fopen(path, "rb"), LONGEST_PREAMBLE};
    if (!input.stream) {
        return false;
    }
    yaml_parser_t yaml;
    bool found = false;
    if (yaml_parser_initialize(&yaml)) {
        yaml_parser_set_input(&yaml, read_byte, &input);
        found = find_version_key(&yaml, &input);
        yaml_parser_delete(&yaml);
    }
    fclose(input.stream);
    return found;
}
