// The one thing in JSON that libyaml does not read: a character beyond U+FFFF as a pair of escapes.

#ifndef AMBLE_DOCUMENT_JSON_ESCAPES_H
#define AMBLE_DOCUMENT_JSON_ESCAPES_H

#include "text/text_file.h"

// If the file is a JSON object, turns each such pair into YAML's one escape, which is shorter.
void am_join_surrogates(text_file *file);

#endif
