// What `amble check` found, as JSON. docs/guides/buildings.md lists the keys.

#ifndef AMBLE_OUTPUT_FINDINGS_JSON_H
#define AMBLE_OUTPUT_FINDINGS_JSON_H

#include "reach/check.h"

#include <stdio.h>

bool am_findings_write_json(FILE *stream, const scenario *scene, const finding_list *found,
                            problem *trouble);

#endif
