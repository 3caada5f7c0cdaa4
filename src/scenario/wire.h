// A scenario as bytes, to carry it to another build of the same version, such as the viewer's.
// It is not a stored format: nothing but that version can read it.
//
// Sources are left behind with the files, so problems name no line, and advise no change to one.

#ifndef AMBLE_SCENARIO_WIRE_H
#define AMBLE_SCENARIO_WIRE_H

#include "scenario/scenario.h"

typedef ARRAY(uint8_t) byte_list;

// Makes a list in `memory`. False when that runs out.
bool am_wire_write(heap *memory, const scenario *scene, byte_list *bytes);

// The caller destroys the scenario. Null if the bytes are damaged or memory runs out.
scenario *am_wire_read(const uint8_t *bytes, size_t size);

#endif
