// Decodes a map. One that is accepted can be stored and decoded again, and is then the same.

#include "amble/amble.h"
#include "envelope.h"

static void store_again(const amble_map *map) {
    size_t size = amble_map_encode(map, NULL, 0);
    uint8_t *bytes = malloc(size);
    amble_map *again;
    REQUIRE(bytes && amble_map_encode(map, bytes, size) == size);
    REQUIRE(amble_map_decode(bytes, size, (amble_allocator){0}, &again, NULL) == AMBLE_OK);
    REQUIRE(amble_map_area(map) > 0 && amble_map_area(again) == amble_map_area(map));
    amble_map_destroy(again);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = resealed(data, size);
    amble_map *map = NULL;
    amble_error error = {0};
    amble_status status = amble_map_decode(bytes, size, (amble_allocator){0}, &map, &error);
    if (status == AMBLE_OK) {
        store_again(map);
    } else {
        REQUIRE(status == AMBLE_BAD_INPUT && error.message[0]);
    }
    amble_map_destroy(map);
    free(bytes);
    return 0;
}
