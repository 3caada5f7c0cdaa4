// The keys of a scenario file, as a table from which the loader, the wire and the JSON schema work.
//
// A *plain* key is one value for one field of a struct, its *record*. Its row is all that those
// three need. Any other key has a *form*, such as "shape", which a reader in src/load/ takes apart
// and scripts/make_schema.py describes.

#ifndef AMBLE_SCENARIO_KEYS_H
#define AMBLE_SCENARIO_KEYS_H

#include "scenario/scenario.h"

#define MAX_SECONDS 1e7
#define MAX_WEIGHT 1e9 // of a choice

// The kinds of mapping, and the record of each that has one.
typedef enum key_set {
    KEYS_OF_SCENARIO, // scenario
    KEYS_OF_BATCH,    // batch_defaults
    KEYS_OF_PROFILE,  // amble_profile
    KEYS_OF_SHAPE,
    KEYS_OF_PLACE, // scenario_area
    KEYS_OF_GROUND,
    KEYS_OF_LEVEL,       // level_settings
    KEYS_OF_FLOOR,       // storey
    KEYS_OF_STAIR,       // stair
    KEYS_OF_STAIR_END,   // amble_line
    KEYS_OF_DOOR,        // door
    KEYS_OF_OPENINGS,    // door_openings
    KEYS_OF_RECURRENCE,  // recurrence
    KEYS_OF_LINK,        // scenario_link
    KEYS_OF_LIFT,        // scenario_lift
    KEYS_OF_STOP,        // amble_lift_stop
    KEYS_OF_SPOTS,       // scenario_spots
    KEYS_OF_SPOT,        // amble_spot
    KEYS_OF_SPOT_TRAITS, // amble_spot
    KEYS_OF_WALKWAYS,
    KEYS_OF_WAYPOINT,    // scenario_waypoint
    KEYS_OF_MEASURE,     // named_measure
    KEYS_OF_PART,        // part
    KEYS_OF_BUILDING,    // siting
    KEYS_OF_CROWD,       // crowd
    KEYS_OF_RESIDENTS,   // crowd
    KEYS_OF_TRAITS,      // crowd
    KEYS_OF_GAIT,        // amble_gait
    KEYS_OF_STEP,        // plan_step
    KEYS_OF_BRANCH,      // plan_branch
    KEYS_OF_TARGET,      // plan_target
    KEYS_OF_ROOM_TARGET, // plan_target
    KEYS_OF_KNOWN_TARGET,
    KEY_SETS
} key_set;

typedef struct plan_branch {
    double weight;
} plan_branch;

typedef struct door_openings {
    recurrence recurs;
    double seconds; // for which it stays open each time
} door_openings;

typedef enum key_type {
    KEY_FORM,
    KEY_NUMBER,
    KEY_WHOLE, // an integer of any size
    KEY_SEED,  // all 64 bits of one
    KEY_TRUTH,
    KEY_WORD, // one of `words`, kept as its index
    KEY_TEXT,
    KEY_VARYING,
    KEY_POINT,
    KEY_LINE,    // its two ends, without its floor
    KEY_FLOOR,   // a name, kept as its number
    KEY_MAPPING, // of the `inner` keys
    KEY_ALSO,    // no key itself: the `inner` keys belong to this mapping too
} key_type;

typedef struct bounds {
    double least, most;
} bounds;

typedef struct scenario_key {
    const char *name, *meaning;
    key_type type;
    key_set inner;
    const char *form;
    const char *called;  // in messages about a varying number, if not by its name
    size_t offset, size; // of the field

    bounds range;
    const char *const *words;
    size_t word_count;

    varying standard;
    bool has_standard;      // if not, the field keeps what it has, such as the core's default
    bool is_choice;         // a mapping has exactly one of the keys that are
    bool is_in_union;       // so only its record's own code can tell whether to carry it
    const char *if_missing; // the complaint; null if it may be left out

    // For the manual only: a default that the key's reader applies, and `standard` cannot hold.
    const char *default_in_words;
} scenario_key;

typedef struct mapping_keys {
    const char *id;
    const char *noun; // for messages
    const scenario_key *keys;
    size_t count;
} mapping_keys;

extern const mapping_keys am_keys[KEY_SETS];

static inline void *key_field(const scenario_key *key, void *record) {
    return (char *)record + key->offset;
}

// Gives a number to a key's field, whichever type of number that holds.
void am_key_set_number(const scenario_key *key, void *record, double number);

void am_keys_set_defaults(key_set set, void *record);

#endif
