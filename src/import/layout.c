// Reads the drawings, settles their units and sorts their features by role.

#include "import/layout.h"

#include "import/plan_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// No floor is less than this, in metres. If one seems so, its units are not what they were taken
// for.
static const double LEAST_LENGTH = 1.5, LEAST_WIDTH = 0.2;

// Nor is one both so long and so wide on average, unless it is in centimetres or the like.
static const double VAST_LENGTH = 1000, VAST_WIDTH = 10;

enum {
    MAX_AREAS = 1000 // of each role that becomes places, and of journeys and texts
};

bool am_layout_warn(layout *site, problem *trouble, const char *format, ...) {
    char *text = HEAP_NEW(site->memory, char, sizeof trouble->message);
    if (!text || !ARRAY_PUSH(site->memory, site->warnings, text)) {
        return NO_MEMORY(trouble);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof trouble->message, format, arguments);
    va_end(arguments);
    return true;
}

bool am_layout_check_count(const layout *site, role part, size_t count, problem *trouble) {
    return count <= MAX_AREAS ||
           REFUSE(trouble, site->where, "there are more %s than the limit of %d",
                  am_role_word(part), MAX_AREAS);
}

static bool read_features(plan_file *input, problem *trouble) {
    input->is_dxf = am_is_dxf(&input->file);
    return input->is_dxf ? am_dxf_read(&input->file, &input->set, &input->summary, trouble)
                         : am_features_read_file(&input->set, &input->file, trouble);
}

// The first file decides for all.
static void choose_units(layout *site, const feature_list *all, const unit *stated) {
    bool in_degrees = am_looks_like_degrees(am_dimensions_of(all->items, all->count));
    site->measure = *(stated ? stated : in_degrees ? &am_degrees : &am_metres);
    site->is_projected = unit_is_degrees(&site->measure) || site->system.kind == SYSTEM_STRETCHED;
    site->origin = site->system.origin;
    if (unit_is_degrees(&site->measure) && all->count > 0) {
        vec first = all->items[0].rings.outline.points[0];
        site->origin = (vec){round(first.x * 1e6) / 1e6, round(first.y * 1e6) / 1e6};
    }
}

static bool is_grid(const coordinate_system *system) {
    return system->kind == SYSTEM_TRUE || system->kind == SYSTEM_STRETCHED;
}

static bool check_alike(const layout *site, const feature_set *set, const unit *stated,
                        const coordinate_system *system, problem *trouble) {
    bool is_other_grid = is_grid(system) &&
                         (is_grid(&site->system) || system->kind == SYSTEM_STRETCHED) &&
                         strcmp(system->name, site->system.name) != 0;
    return (!is_other_grid && (!stated || am_units_agree(stated, &site->measure))) ||
           REFUSE(trouble, set->where, "this is in %s, and '%s' in %s; save them alike",
                  is_other_grid ? system->name : stated->words, site->where.name,
                  is_grid(&site->system) ? site->system.name : site->measure.words);
}

static bool convert(layout *site, const layout_def *def, plan_file *input, problem *trouble) {
    feature_set *set = &input->set;
    const unit *stated = def->measure;
    coordinate_system system;
    if (!am_coordinate_system_of(set, def->measure, &system, trouble) ||
        (!stated && !am_dxf_units(&input->summary, set->where, &stated, trouble))) {
        return false;
    }
    stated = !stated && system.kind != SYSTEM_NONE ? &system.measure : stated;
    if (input->is_first) {
        site->where = set->where;
        site->system = system;
        choose_units(site, &set->all, stated);
    } else if (!check_alike(site, set, stated, &system, trouble)) {
        return false;
    }

    if (site->system.kind == SYSTEM_STRETCHED) {
        am_features_unstretch(set, &site->system);
        return true;
    }
    return site->is_projected ? am_features_project(set, site->origin, trouble)
                              : am_features_scale(set, &site->measure, trouble);
}

// Obstacles in other units than the floor would otherwise be in nobody's way.
static bool check_overlap(const layout *site, const feature_set *set, problem *trouble) {
    const feature_list *floor = &site->drawn[ROLE_FLOOR];
    extent ours = am_dimensions_of(set->all.items, set->all.count).box;
    extent theirs = am_dimensions_of(floor->items, floor->count).box;
    return set->all.count == 0 ||
           (ours.low.x <= theirs.high.x && theirs.low.x <= ours.high.x &&
            ours.low.y <= theirs.high.y && theirs.low.y <= ours.high.y) ||
           REFUSE(trouble, set->where,
                  "all of this lies off the floor, from (%.3f, %.3f) on; save it in the same units "
                  "and coordinates as '%s'",
                  ours.low.x, ours.low.y, site->where.name);
}

static bool add_file(layout *site, const layout_def *def, size_t index, problem *trouble) {
    plan_file input = {.is_first = index == 0, .set.memory = site->memory};
    if (!am_text_file_read(site->memory, def->paths[index], (source){.name = "amble"}, &input.file,
                           trouble) ||
        !read_features(&input, trouble) || !am_plan_file_sort(&input, &def->given, site, trouble) ||
        !convert(site, def, &input, trouble)) {
        return false;
    }
    for (size_t i = 0; i < input.set.all.count; i++) {
        feature one = input.set.all.items[i];
        if (!ARRAY_PUSH(site->memory, site->drawn[input.roles[i]], one) ||
            (one.properties && !ARRAY_PUSH(site->memory, site->described[input.roles[i]], one))) {
            return NO_MEMORY(trouble);
        }
    }
    return input.is_first || check_overlap(site, &input.set, trouble);
}

static bool check_size(const layout *site, bool is_absurd, problem *trouble) {
    vec sides = vec_sub(site->size.box.high, site->size.box.low);
    return !is_absurd ||
           REFUSE(trouble, site->where,
                  "read in %s, this plan is %.7g by %.7g m%s; say what it was drawn in, with "
                  "--units mm, cm, m, in, ft or degrees",
                  site->measure.words, sides.x, sides.y,
                  am_looks_like_millimetres(site->size) ? ", which looks like millimetres" : "");
}

// The first warning about the floor is likely to say why.
static bool refuse_open_floor(const layout *site, problem *trouble) {
    const char *word = am_role_word(ROLE_FLOOR);
    const char *hint = "draw one as a polygon";
    for (size_t i = site->warnings.count; i-- > 0;) {
        const char *warning = site->warnings.items[i];
        hint = strncmp(warning, word, strlen(word)) == 0 ? warning : hint;
    }
    return REFUSE(trouble, site->where, "there is no closed outline of the floor; %s", hint);
}

// Drawings often state the units of the template that they began as, so the size is the last word
// unless the user has given one.
static bool lay_floor(layout *site, const layout_def *def, problem *trouble) {
    const feature_list *floor = &site->drawn[ROLE_FLOOR];
    bool doubtful = !def->measure;
    site->size = am_dimensions_of(floor->items, floor->count);
    if (!check_size(site, doubtful && floor->count > 0 && site->size.length < LEAST_LENGTH,
                    trouble) ||
        !am_layout_check_storeys(site, trouble) || !am_layout_enclose(site, ROLE_FLOOR, trouble)) {
        return false;
    }
    if (site->areas[ROLE_FLOOR].count == 0) {
        return refuse_open_floor(site, trouble);
    }
    site->size = am_dimensions_of(floor->items, floor->count);
    bool is_vast = !unit_is_degrees(&site->measure) && !is_grid(&site->system) &&
                   site->size.length > VAST_LENGTH && site->size.width > VAST_WIDTH;
    return check_size(site, doubtful && (is_vast || site->size.width < LEAST_WIDTH), trouble);
}

// A misspelt name would leave out walls without a word.
static bool check_casting(const layout *site, const layout_def *def, problem *trouble) {
    for (size_t i = 0; i < def->given.count; i++) {
        named_role wanted = def->given.items[i];
        bool found = false;
        for (size_t j = 0; j < site->layers.count; j++) {
            found |= strcasecmp(site->layers.items[j], wanted.name) == 0;
        }
        for (size_t j = 1; j < def->path_count; j++) {
            found |= strcasecmp(basename(def->paths[j]), wanted.name) == 0;
        }
        if (!found) {
            return REFUSE(trouble, site->where,
                          "nothing shows on a layer '%s'; is it misspelt, off or frozen?",
                          wanted.name);
        }
    }
    return true;
}

bool am_layout_read(heap *memory, const layout_def *def, layout *site, problem *trouble) {
    *site = (layout){.memory = memory};
    bool read = true;
    for (size_t i = 0; read && i < def->path_count; i++) {
        read = add_file(site, def, i, trouble);
    }
    read = read && check_casting(site, def, trouble);
    for (role part = ROLE_EXIT; read && part <= ROLE_WAYPOINT; part++) {
        read = am_layout_enclose(site, part, trouble);
    }
    return read && lay_floor(site, def, trouble) && am_layout_enclose(site, ROLE_OBSTACLE, trouble);
}
