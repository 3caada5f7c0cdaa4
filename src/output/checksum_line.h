// The first line of a scenario that amble wrote, by which it can tell whether it has been edited:
//
//     # Checksum 5c1e0f0d8a3b7e21: amble replaces this file only while it is unedited.
//
// The checksum is of all that follows the line. The kind of line ends does not count.

#ifndef AMBLE_OUTPUT_CHECKSUM_LINE_H
#define AMBLE_OUTPUT_CHECKSUM_LINE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

uint64_t am_checksum_of_text(const char *text);

void am_checksum_line_write(FILE *stream, uint64_t checksum);

// Whether the file is as its first line says, or else has the text whose checksum is `expected`.
// False if it cannot be read.
bool am_is_unedited(const char *path, uint64_t expected);

#endif
