// A growing list of texts, which it does not own.

#ifndef AMBLE_TEXT_TEXT_LIST_H
#define AMBLE_TEXT_TEXT_LIST_H

#include "base/heap.h"

typedef ARRAY(const char *) text_list;

#endif
