// Reading typed values from nodes, with a message that says what to write when one is wrong.
//
// `what` names the value in messages. A null node is a key that was left out: it is no error, and
// the result keeps its default.

#ifndef AMBLE_DOCUMENT_FIELDS_H
#define AMBLE_DOCUMENT_FIELDS_H

#include "amble/map.h"
#include "document/document.h"
#include "scenario/keys.h"

// The furthest from zero that a coordinate may be, in metres.
#define MAX_COORDINATE 1e9

// Checks that the node is a mapping with none but the known keys.
bool am_read_keys(const node *mapping, const char *what, const char *const *known, size_t count,
                  problem *trouble);

// Finds the one of these keys that the mapping has; having none or several is an error.
bool am_read_choice(const node *mapping, const char *what, const char *const *keys, size_t count,
                    size_t *chosen, problem *trouble);

// Checks that the node is a list of at least one item.
bool am_read_list(const node *list, const char *what, const char *example, problem *trouble);

bool am_read_text(const node *value, const char *what, heap *memory, const char **text,
                  problem *trouble);
bool am_read_truth(const node *value, const char *what, bool *truth, problem *trouble);
bool am_read_number(const node *value, const char *what, bounds range, double *number,
                    problem *trouble);
bool am_read_whole(const node *value, const char *what, bounds range, double *number,
                   problem *trouble);
bool am_read_varying(const node *value, const char *what, bounds range, varying *number,
                     problem *trouble);

// Reads a list of exactly `count` coordinates; `form` shows how it is written, as in "[x, y, r]".
bool am_read_numbers(const node *list, const char *form, double *numbers, size_t count,
                     problem *trouble);
bool am_read_point(const node *list, vec *point, problem *trouble);
bool am_read_points(const node *list, heap *memory, const vec **points, problem *trouble);
bool am_read_circle(const node *list, amble_circle_shape *circle, problem *trouble);

// Whether the text is all digits and fits.
bool am_parse_unsigned(const char *text, uint64_t *number);

#endif
