// YAML's tags, such as `!!str`, which say what a value is.

#ifndef AMBLE_DOCUMENT_YAML_TAGS_H
#define AMBLE_DOCUMENT_YAML_TAGS_H

#include "scenario/problem.h"

#include <yaml.h>

// Refuses a node whose tag would give it a meaning that the loader does not, such as `!include`.
// The event is a scalar, or the start of a list or a mapping.
bool am_yaml_check_tag(const yaml_event_t *event, source where, problem *trouble);

// Whether a scalar's tag, or else its quotes, make it a string.
bool am_yaml_is_string(const yaml_event_t *scalar);

#endif
