// What can be laid on the floor: how much room people have, and who waits for whom.

#ifndef AMBLE_ENGINE_OVERLAY_H
#define AMBLE_ENGINE_OVERLAY_H

#include "tile.h"
#include "usage/service.h"

typedef ARRAY(float) float_list;

// All zeros is an empty one.
typedef struct overlay {
    heap memory;
    density_gauge gauge;
    ARRAY(amble_agent_state) people;
    ARRAY(service_rating) ratings;
    float_list numbers;
} overlay;

// These answer with the `ratings` and the `arrows` of src/overlays.ts.
bool put_ratings(overlay *sheet, tile_set *tiles, problem *trouble);
bool put_all_arrows(overlay *sheet, tile_set *tiles, problem *trouble);

// Follows one agent's wait to the head of its queue, and answers with a `Why` of src/reasons.ts.
void put_queue(tile *part, uint32_t agent);

#endif
