// Lists of values, as the options of a batch write them.

#ifndef AMBLE_BATCH_VALUES_H
#define AMBLE_BATCH_VALUES_H

#include "batch/job.h"

// Each of these adds texts to the list, in memory of that heap.

bool am_values_add(heap *memory, text_list *list, problem *trouble, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Splits at the commas that are outside brackets and quotes. FROM:TO:STEP stands for its numbers.
bool am_values_split(heap *memory, text_list *list, const char *option, const char *text,
                     problem *trouble);

// Every mix of the built-in profiles whose percentages are multiples of the step.
bool am_values_simplex(heap *memory, text_list *list, uint64_t step, problem *trouble);

// Refuses a number that the list has in two spellings, such as 1 and 1.0, which `amble stats` and
// spreadsheets take for one.
bool am_values_check_distinct(heap *memory, const text_list *list, const char *path,
                              problem *trouble);

// Whether the text is a decimal number and nothing else.
bool am_values_number(const char *text, double *number);

#endif
