// What the fuzz targets share. Each fuzz_NAME.c beside this file is one, and defines only
// LLVMFuzzerTestOneInput.

#ifndef AMBLE_TESTS_FUZZ_H
#define AMBLE_TESTS_FUZZ_H

#include "amble/scenario.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A broken promise is a finding, just as a crash is.
#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

// Makes these bytes all that am_text_file_read and am_python_run can find, so that no input leads
// to a real file or a process. Form feeds divide them into FIRST_FILE, every other file, and what
// any reader in Python prints.
void serve_files(const uint8_t *data, size_t size);

#define FIRST_FILE "input"

// What Python prints is part of the input here.
static inline bool blames_the_input(const amble_problem *trouble) {
    return trouble->message[0] && trouble->status != AMBLE_OK &&
           trouble->status != AMBLE_OUT_OF_MEMORY &&
           (trouble->status != AMBLE_SYSTEM_FAILED || strstr(trouble->message, "AMBLE_PYTHON"));
}

#endif
