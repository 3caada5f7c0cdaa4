// Reads the drawings, settles their units and sorts their features by role.

#include "import/layout.h"

#include "import/dxf.h"
#include "import/dxf_census.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// No floor is less than this, in metres. If one seems so, its units are not what they were taken
// for.
static const double LEAST_LENGTH = 1.5, LEAST_WIDTH = 0.2;

// Nor is one both so long and so wide on average, unless it is in centimetres or the like.
static const double VAST_LENGTH = 1000, VAST_WIDTH = 10;

enum {
    MOST_LAYERS_LISTED = 30
};

// One file.
typedef struct plan_file {
    text_file file;
    feature_set set; // only what has a role, once that is sorted out
    role *roles;     // per feature
    unit stated;     // UNIT_COUNT if it does not say
} plan_file;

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

// Once for each role.
static bool warn_of_omissions(layout *site, const layout_def *def, const omission_list *omitted,
                              problem *trouble) {
    bool warned[NO_ROLE + 1] = {[NO_ROLE] = true};
    bool good = true;
    for (size_t i = 0; good && i < omitted->count; i++) {
        omission one = omitted->items[i];
        role part = am_role_of_layer(&def->given, one.layer);
        if (!warned[part] && one.block) {
            good = am_layout_warn(site, trouble,
                                  "%s: left out the block '%.80s', which is not in this file; bind "
                                  "external references",
                                  am_role_word(part), one.block);
        } else if (!warned[part]) {
            good =
                am_layout_warn(site, trouble,
                               "%s: left out what GDAL cannot draw, such as a %.40s on the layer "
                               "'%.80s'; explode it into lines",
                               am_role_word(part), one.type, one.layer);
        }
        warned[part] = true;
    }
    return good;
}

static bool read_features(layout *site, const layout_def *def, plan_file *input, problem *trouble) {
    input->set.memory = site->memory;
    input->stated = UNIT_COUNT;
    if (!am_is_dxf(&input->file)) {
        bool read = am_features_read_file(&input->set, &input->file, trouble);
        input->stated = input->set.in_degrees ? UNIT_DEGREE : UNIT_COUNT;
        return read;
    }
    amble_error complaint;
    omission_list omitted = {0};
    return (def->measure != UNIT_COUNT || am_dxf_units(&input->file, &input->stated, trouble)) &&
           am_dxf_census(site->memory, &input->file, &omitted, trouble) &&
           warn_of_omissions(site, def, &omitted, trouble) &&
           am_dxf_read(&input->file, &input->set, &complaint, trouble) &&
           (!complaint.message[0] ||
            am_layout_warn(site, trouble, "GDAL may have left something out (%s)",
                           complaint.message));
}

static bool refuse_layers(const feature_set *set, bool needs_floor, problem *trouble) {
    am_problem_describe(
        trouble, PROBLEM_INPUT, set->where, "%s",
        needs_floor ? "no layer has `walkablearea` in its name; say which holds the outline, "
                      "with --layer walkablearea=NAME"
                    : "nothing says what this file holds; put `exits`, `obstacles` or `start` "
                      "in its name, or give --layer ROLE=NAME");
    const char *listed[MOST_LAYERS_LISTED];
    size_t count = 0;
    for (size_t i = 0; i < set->all.count && count < MOST_LAYERS_LISTED; i++) {
        const char *name = set->all.items[i].layer;
        size_t seen = 0;
        while (name && seen < count && strcmp(listed[seen], name) != 0) {
            seen++;
        }
        if (name && seen == count) {
            am_problem_append(trouble, "%s '%.50s'", count ? "," : ". The layers that show are",
                              name);
            listed[count++] = name;
        }
    }
    return false;
}

// A feature has the role of its layer. It has the file's if it has no layer, or if the file is no
// drawing and none of its layers has a role.
static bool find_roles(const layout_def *def, bool is_first, plan_file *input, problem *trouble) {
    feature_list *all = &input->set.all;
    input->roles = HEAP_NEW(input->set.memory, role, all->count);
    if (!input->roles) {
        return NO_MEMORY(trouble);
    }
    bool goes_by_layers = am_is_dxf(&input->file);
    for (size_t i = 0; i < all->count; i++) {
        const char *layer = all->items[i].layer;
        input->roles[i] = layer ? am_role_of_layer(&def->given, layer) : NO_ROLE;
        goes_by_layers |= input->roles[i] != NO_ROLE;
    }

    role standard = is_first ? ROLE_FLOOR : am_role_of_file(&def->given, input->file.path);
    bool is_of_use = false;
    for (size_t i = 0; i < all->count; i++) {
        input->roles[i] = goes_by_layers && all->items[i].layer ? input->roles[i] : standard;
        is_of_use |= is_first ? input->roles[i] == ROLE_FLOOR : input->roles[i] != NO_ROLE;
    }
    return is_of_use || refuse_layers(&input->set, is_first, trouble);
}

static void drop_the_roleless(plan_file *input) {
    feature_list *all = &input->set.all;
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (input->roles[i] != NO_ROLE) {
            all->items[kept] = all->items[i];
            input->roles[kept++] = input->roles[i];
        }
    }
    all->count = kept;
}

// The first file decides for all.
static void choose_units(layout *site, const layout_def *def, const plan_file *input) {
    const feature_list *all = &input->set.all;
    dimensions size = am_dimensions_of(all->items, all->count);
    unit guess = am_looks_like_degrees(size) ? UNIT_DEGREE : UNIT_METRE;
    site->measure = def->measure != UNIT_COUNT    ? def->measure
                    : input->stated != UNIT_COUNT ? input->stated
                                                  : guess;
    site->where = input->set.where;
    if (site->measure == UNIT_DEGREE) {
        vec first = all->items[0].rings.outline.points[0];
        site->origin = (vec){round(first.x * 1e6) / 1e6, round(first.y * 1e6) / 1e6};
    }
}

static bool convert(const layout *site, const layout_def *def, plan_file *input, problem *trouble) {
    if (def->measure == UNIT_COUNT && input->stated != UNIT_COUNT &&
        input->stated != site->measure) {
        return REFUSE(trouble, input->set.where, "this is in %s, and '%s' in %s; save them alike",
                      am_unit_words(input->stated), site->where.name, am_unit_words(site->measure));
    }
    return site->measure == UNIT_DEGREE ? am_features_project(&input->set, site->origin, trouble)
                                        : am_features_scale(&input->set, site->measure, trouble);
}

// What a system counts in is only known to a database of them.
static bool warn_of_system(layout *site, const layout_def *def, const feature_set *set,
                           problem *trouble) {
    return !set->system[0] || def->measure != UNIT_COUNT || site->measure != UNIT_METRE ||
           am_layout_warn(site, trouble,
                          "took the coordinate system %s to be in metres; if it is in feet, give "
                          "--units ft",
                          set->system);
}

// Obstacles in other units than the floor would otherwise be in nobody's way.
static bool check_overlap(const layout *site, const feature_set *set, problem *trouble) {
    const feature_list *floor = &site->drawn[ROLE_FLOOR];
    extent ours = am_dimensions_of(set->all.items, set->all.count).box;
    extent theirs = am_dimensions_of(floor->items, floor->count).box;
    return (ours.low.x <= theirs.high.x && theirs.low.x <= ours.high.x &&
            ours.low.y <= theirs.high.y && theirs.low.y <= ours.high.y) ||
           REFUSE(trouble, set->where,
                  "all of this lies off the floor, from (%.3f, %.3f) on; save it in the same units "
                  "and coordinates as '%s'",
                  ours.low.x, ours.low.y, site->where.name);
}

static bool add_file(layout *site, const layout_def *def, size_t index, problem *trouble) {
    plan_file input = {0};
    if (!am_text_file_read(site->memory, def->paths[index], (source){.name = "amble"}, &input.file,
                           trouble) ||
        !read_features(site, def, &input, trouble) ||
        !find_roles(def, index == 0, &input, trouble)) {
        return false;
    }
    drop_the_roleless(&input);
    if (index == 0) {
        choose_units(site, def, &input);
    }
    if (!convert(site, def, &input, trouble)) {
        return false;
    }
    for (size_t i = 0; i < input.set.all.count; i++) {
        if (!ARRAY_PUSH(site->memory, site->drawn[input.roles[i]], input.set.all.items[i])) {
            return NO_MEMORY(trouble);
        }
    }
    return index == 0 ? warn_of_system(site, def, &input.set, trouble)
                      : check_overlap(site, &input.set, trouble);
}

static bool check_size(const layout *site, bool is_absurd, problem *trouble) {
    vec sides = vec_sub(site->size.box.high, site->size.box.low);
    return !is_absurd ||
           REFUSE(trouble, site->where,
                  "read in %s, this plan is %.7g by %.7g m%s; say what it was drawn in, with "
                  "--units mm, cm, m, in, ft or degrees",
                  am_unit_words(site->measure), sides.x, sides.y,
                  am_looks_like_millimetres(site->size) ? ", which looks like millimetres" : "");
}

// Drawings often state the units of the template that they began as, so the size is the last word
// unless the user has given one.
static bool lay_floor(layout *site, const layout_def *def, problem *trouble) {
    const feature_list *floor = &site->drawn[ROLE_FLOOR];
    bool doubtful = def->measure == UNIT_COUNT;
    site->size = am_dimensions_of(floor->items, floor->count);
    if (!check_size(site, doubtful && site->size.length < LEAST_LENGTH, trouble) ||
        !am_layout_enclose(site, ROLE_FLOOR, trouble)) {
        return false;
    }
    if (site->areas[ROLE_FLOOR].count == 0) {
        const char *hint =
            site->warnings.count ? site->warnings.items[site->warnings.count - 1] : NULL;
        return REFUSE(trouble, site->where, "there is no closed outline of the floor; %s",
                      hint ? hint : "draw one as a polygon");
    }
    site->size = am_dimensions_of(floor->items, floor->count);
    bool is_vast = site->measure != UNIT_DEGREE && site->size.length > VAST_LENGTH &&
                   site->size.width > VAST_WIDTH;
    return check_size(site, doubtful && (is_vast || site->size.width < LEAST_WIDTH), trouble);
}

// A misspelt name would leave out walls without a word.
static bool check_casting(const layout *site, const layout_def *def, problem *trouble) {
    for (size_t i = 0; i < def->given.count; i++) {
        named_role wanted = def->given.items[i];
        const feature_list *drawn = &site->drawn[wanted.part];
        bool found = false;
        for (size_t j = 0; j < drawn->count; j++) {
            found |= drawn->items[j].layer && strcasecmp(drawn->items[j].layer, wanted.name) == 0;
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
    read = read && check_casting(site, def, trouble) && lay_floor(site, def, trouble);
    for (role part = ROLE_OBSTACLE; read && part <= ROLE_WAYPOINT; part++) {
        read = am_layout_enclose(site, part, trouble);
    }
    return read;
}
