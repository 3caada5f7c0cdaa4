// A host's own function, with a name that amble uses inside.

#include <amble/amble.h>

const char *am_describe(void);

const char *am_describe(void) {
    return amble_version();
}
