// Runs the readers in src/drawing/python, which the program carries within it.
//
// They bring in ezdxf, PROJ and IfcOpenShell. As a process of their own these cost nothing until
// they are needed, and nothing that they are linked with becomes part of amble.

#ifndef AMBLE_DRAWING_PYTHON_H
#define AMBLE_DRAWING_PYTHON_H

#include "base/heap.h"
#include "scenario/problem.h"

typedef struct python_job {
    const char *module;
    const char *purpose; // such as "reading DXF", for when Python or a package is missing
    const char *input;
    source where;      // is blamed if the reader refuses the input
    const char *needs; // what to install and how; null for what DXF and coordinate systems need
} python_job;

// Gives all that the reader printed, as a text in `memory`.
bool am_python_run(heap *memory, python_job job, char **output, problem *trouble);

// For a reader that ended well but printed something that ours never would. It is false.
bool am_python_refuse_output(const char *purpose, problem *trouble);

// The Python to start unless the environment's AMBLE_PYTHON names one. At first it is the build's.
extern const char *am_usual_python;

// A zip archive of the readers, which the build makes.
extern const unsigned char am_python_readers[];
extern const size_t am_python_readers_size;

#endif
