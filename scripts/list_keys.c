// Prints the table of scenario keys, and the methods' settings, for key_table.py. Each line has,
// between tabs: the mapping, the key, its meaning, its type, its role, its range, and its default
// as a number and in words.

#include "scenario/keys.h"
#include "scenario/scenario.h"

#include <assert.h>
#include <stdio.h>

static const char *const TYPES[] = {
    [KEY_NUMBER] = "number", [KEY_WHOLE] = "integer", [KEY_SEED] = "seed",
    [KEY_TRUTH] = "boolean", [KEY_TEXT] = "name",     [KEY_VARYING] = "varying",
    [KEY_POINT] = "point",   [KEY_LINE] = "line",     [KEY_FLOOR] = "name",
};

static void print_type(const scenario_key *key) {
    if (key->type == KEY_WORD) {
        printf("one of");
        for (size_t i = 0; i < key->word_count; i++) {
            printf(" %s", key->words[i]);
        }
    } else if (key->type == KEY_MAPPING || key->type == KEY_ALSO) {
        printf("%s", am_keys[key->inner].id);
    } else {
        printf("%s", key->type == KEY_FORM ? key->form : TYPES[key->type]);
    }
}

// Finds a key's default, if that is a number or a distribution. `from_core` is a record
// with the core library's defaults, or null. Zero in it means that the core has no default either.
static bool find_default(const scenario_key *key, void *from_core, varying *found) {
    *found = key->standard;
    if (key->has_standard || !from_core) {
        return key->has_standard;
    }
    const void *field = key_field(key, from_core);
    if (key->type == KEY_NUMBER) {
        *found = varying_constant(*(const double *)field);
    } else if (key->type == KEY_WHOLE && key->size == sizeof(int)) {
        *found = varying_constant(*(const int *)field);
    } else if (key->type == KEY_VARYING) {
        *found = *(const varying *)field;
    }
    return found->mean != 0;
}

static void print_default(const scenario_key *key, void *from_core) {
    varying value;
    if (!find_default(key, from_core, &value)) {
        printf("\t%s", key->default_in_words ? key->default_in_words : "");
    } else if (value.kind == VARYING_CONSTANT) {
        printf("%.15g\t", value.mean);
    } else {
        assert(value.kind == VARYING_NORMAL);
        printf("\t`{normal: [%g, %g], min: %g, max: %g}`", value.mean, value.deviation, value.least,
               value.most);
    }
}

static void print_key(const char *mapping, const scenario_key *key, void *from_core) {
    bool is_key = key->type != KEY_ALSO;
    printf("%s\t%s\t%s\t", mapping, is_key ? key->name : "", is_key ? key->meaning : "");
    print_type(key);
    const char *role = key->is_choice ? "choice" : key->if_missing ? "required" : "";
    printf("\t%s\t%.15g\t%.15g\t", role, key->range.least, key->range.most);
    print_default(key, from_core);
    printf("\n");
}

static void print_method(const amble_method_info *method) {
    print_key("method", &(scenario_key){method->name, method->summary, .form = "settings"}, NULL);
    char mapping[64];
    snprintf(mapping, sizeof mapping, "method %s", method->name);
    for (size_t i = 0; i < method->setting_count; i++) {
        const amble_setting_info *setting = &method->settings[i];
        scenario_key key = {
            .name = setting->name,
            .meaning = setting->summary,
            .type = setting->whole ? KEY_WHOLE : KEY_NUMBER,
            .range = {setting->least, setting->most},
            .standard = varying_constant(setting->standard),
            .has_standard = true,
        };
        print_key(mapping, &key, NULL);
    }
}

int main(void) {
    scenario_spots spots = {.def = amble_spots_defaults()};
    scenario_lift lift = {.def = amble_lift_defaults()};
    amble_agent_def agent = amble_agent_defaults();
    crowd people = {.radius = varying_constant(agent.radius),
                    .upstairs = varying_constant(agent.upstairs),
                    .downstairs = varying_constant(agent.downstairs)};
    void *from_core[KEY_SETS] = {
        [KEYS_OF_SPOTS] = &spots, [KEYS_OF_LIFT] = &lift, [KEYS_OF_TRAITS] = &people};

    for (int set = 0; set < KEY_SETS; set++) {
        for (size_t i = 0; i < am_keys[set].count; i++) {
            print_key(am_keys[set].id, &am_keys[set].keys[i], from_core[set]);
        }
    }
    for (size_t i = 0; amble_method_at(i); i++) {
        print_method(amble_method_at(i));
    }
    return 0;
}
