// Knows the tags that change nothing in how a scenario is read, and refuses the others.

#include "document/yaml_tags.h"

#include "base/heap.h"

#include <string.h>

#define STANDARD_PREFIX "tag:yaml.org,2002:" // which is written `!!`

// It says only that the value is not to be guessed at, so a scalar that has it is a string.
static const char NON_SPECIFIC_TAG[] = "!";

static const struct {
    const char *tag;
    yaml_event_type_t fits;
} KNOWN_TAGS[] = {
    {YAML_STR_TAG, YAML_SCALAR_EVENT},
    {YAML_INT_TAG, YAML_SCALAR_EVENT},
    {YAML_FLOAT_TAG, YAML_SCALAR_EVENT},
    {YAML_BOOL_TAG, YAML_SCALAR_EVENT},
    {YAML_NULL_TAG, YAML_SCALAR_EVENT},
    {STANDARD_PREFIX "merge", YAML_SCALAR_EVENT},
    {YAML_SEQ_TAG, YAML_SEQUENCE_START_EVENT},
    {STANDARD_PREFIX "python/tuple", YAML_SEQUENCE_START_EVENT}, // as PyYAML writes a point (x, y)
    {YAML_MAP_TAG, YAML_MAPPING_START_EVENT},
};

static const char *tag_of(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.tag;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.tag;
    default:
        return (const char *)event->data.mapping_start.tag;
    }
}

bool am_yaml_check_tag(const yaml_event_t *event, source where, problem *trouble) {
    const char *tag = tag_of(event);
    if (!tag || strcmp(tag, NON_SPECIFIC_TAG) == 0) {
        return true;
    }
    bool is_standard = strncmp(tag, STANDARD_PREFIX, strlen(STANDARD_PREFIX)) == 0;
    const char *handle = is_standard ? "!!" : "";
    const char *name = is_standard ? tag + strlen(STANDARD_PREFIX) : tag;
    for (size_t i = 0; i < COUNT_OF(KNOWN_TAGS); i++) {
        if (strcmp(tag, KNOWN_TAGS[i].tag) == 0) {
            return event->type == KNOWN_TAGS[i].fits ||
                   REFUSE(trouble, where, "the tag '%s%s' does not fit this value; remove it",
                          handle, name);
        }
    }
    return REFUSE(trouble, where,
                  "unknown tag '%s%.80s'; write the value itself, in quotes if it starts with !",
                  handle, name);
}

bool am_yaml_is_string(const yaml_event_t *scalar) {
    const char *tag = tag_of(scalar);
    return tag ? strcmp(tag, YAML_STR_TAG) == 0 || strcmp(tag, NON_SPECIFIC_TAG) == 0
               : scalar->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
}
