// Stores a map and a busy world on it, for later versions to load.
//
//     store MAP WORLD

#include "support/meddler.h"
#include "support/stored.h"

#include <stdio.h>
#include <stdlib.h>

// It never replaces a file.
static bool write_file(const char *path, stored bytes) {
    FILE *file = fopen(path, "wbx");
    bool written = file && fwrite(bytes.items, 1, bytes.size, file) == bytes.size;
    written = file && fclose(file) == 0 && written;
    if (!written) {
        perror(path);
    }
    free(bytes.items);
    return written;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: store MAP WORLD\n", stderr);
        return 2;
    }
    stage scene = meddler_stage();
    stage_open(&scene);
    make_busy(&scene);
    bool written =
        write_file(argv[1], store_map(scene.map)) && write_file(argv[2], store_world(scene.world));
    stage_close(&scene);
    return written ? 0 : 1;
}
