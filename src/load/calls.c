// The public calls that load a scenario.

#include "load/load.h"

#include <string.h>

amble_scenario_def amble_scenario_defaults(void) {
    return (amble_scenario_def){0};
}

// This library knows the insides of the core's maps and snapshots.
static bool check_core(problem *trouble) {
    return strcmp(amble_version(), AMBLE_VERSION) == 0 ||
           BREAK_DOWN(trouble, (source){.name = "amble"},
                      "libamble_scenario %s needs the same version of libamble, not %s",
                      AMBLE_VERSION, amble_version());
}

static bool check_def(const amble_scenario_def *def, problem *trouble) {
    bool has_overrides = true;
    for (size_t i = 0; has_overrides && i < def->override_count; i++) {
        has_overrides = def->overrides && def->overrides[i];
    }
    return EXPECT(trouble, RESERVED_IS_CLEAR(def), "the scenario's def " RESERVED_FAULT) &&
           EXPECT(trouble, def->path || def->text, "a scenario needs a path or a text") &&
           EXPECT(trouble, has_overrides, "an override is null");
}

static bool load(amble_scenario_def def, scenario **loaded, problem *trouble) {
    def.path = def.path ? def.path : "scenario";
    scenario *scene = NULL;
    if (!am_scenario_read(&def, &scene, trouble) || !am_scenario_build_map(scene, trouble)) {
        amble_scenario_destroy(scene);
        return false;
    }
    *loaded = scene;
    return true;
}

amble_status amble_scenario_load(const amble_scenario_def *def, scenario **loaded,
                                 problem *trouble) {
    // A check of files need not say why it refuses one.
    problem found = {AMBLE_BAD_INPUT, "amble: the scenario needs a file that it may not read"};
    if (check_core(&found) &&
        EXPECT(&found, def && loaded, "loading needs a def, and somewhere to put the scenario") &&
        check_def(def, &found) && load(*def, loaded, &found)) {
        return AMBLE_OK;
    }
    found.status = found.status == AMBLE_OK ? AMBLE_BAD_INPUT : found.status;
    if (trouble) {
        *trouble = found;
    }
    return found.status;
}
