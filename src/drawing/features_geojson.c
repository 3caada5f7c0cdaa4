// Reads GeoJSON, through cJSON. GEOS would drop the properties, and refuse heights.

#include "drawing/features.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_NUMBER = 32
};

static const char *const LEVEL_KEYS[] = {"level", "level_id", "storey", "floor"};

typedef struct json_reader {
    feature_set *set;
    const char *layer, *text;  // of the feature in hand
    property_list *properties; // likewise
    size_t number;             // likewise, from 1; zero before the first
    problem *trouble;
} json_reader;

static bool refuse(const json_reader *in, const char *fault) {
    char which[48] = "";
    if (in->number > 0) {
        snprintf(which, sizeof which, ", in feature %zu", in->number);
    }
    return REFUSE(in->trouble, in->set->where,
                  "this is not valid GeoJSON (%s%s); a polygon reads {\"type\": \"Polygon\", "
                  "\"coordinates\": [[[0, 0], [4, 0], [0, 3], [0, 0]]]}",
                  fault, which);
}

// Null unless the object has such a text. The key may be in any case.
static const char *text_at(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

// A name may be a number, which is then written into `digits`. Null if it is neither, or empty.
static const char *name_of(const cJSON *value, char digits[LONGEST_NUMBER]) {
    if (cJSON_IsNumber(value)) {
        snprintf(digits, LONGEST_NUMBER, "%.15g", value->valuedouble);
        return digits;
    }
    const char *text = cJSON_GetStringValue(value);
    return text && *text ? text : NULL;
}

static const char *name_at(const cJSON *object, const char *key, char digits[LONGEST_NUMBER]) {
    return name_of(cJSON_GetObjectItem(object, key), digits);
}

// Reads `count` positions, from this one on.
static bool read_positions(json_reader *in, const cJSON *position, size_t count, amble_ring *ring) {
    vec *points = HEAP_NEW(in->set->memory, vec, count);
    if (!points) {
        return NO_MEMORY(in->trouble);
    }
    for (size_t i = 0; i < count; i++, position = position->next) {
        const cJSON *x = cJSON_IsArray(position) ? position->child : NULL;
        if (!x || !cJSON_IsNumber(x) || !cJSON_IsNumber(x->next)) {
            return refuse(in, "a position is not a list of numbers");
        }
        points[i] = (vec){x->valuedouble, x->next->valuedouble};
    }
    *ring = (amble_ring){points, count};
    return true;
}

static bool read_line(json_reader *in, const cJSON *list, int fewest, amble_ring *ring) {
    int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    return count >= fewest ? read_positions(in, list->child, (size_t)count, ring)
                           : refuse(in, "a line or ring has too few positions");
}

static bool read_polygon(json_reader *in, const cJSON *list, amble_polygon_shape *rings) {
    amble_ring *holes = HEAP_NEW(in->set->memory, amble_ring, cJSON_GetArraySize(list));
    if (!holes) {
        return NO_MEMORY(in->trouble);
    }
    rings->holes = holes;
    bool read = read_line(in, list->child, 3, &rings->outline);
    for (const cJSON *hole = list->child->next; read && hole; hole = hole->next) {
        read = read_line(in, hole, 3, &holes[rings->hole_count++]);
    }
    return read;
}

static bool read_simple(json_reader *in, feature_kind kind, const cJSON *coordinates) {
    if (!cJSON_IsArray(coordinates)) {
        return refuse(in, "the coordinates are not a list");
    }
    if (!coordinates->child) {
        return true;
    }
    feature one = {
        .kind = kind, .layer = in->layer, .text = in->text, .properties = in->properties};
    bool read = kind == FEATURE_POINT  ? read_positions(in, coordinates, 1, &one.rings.outline)
                : kind == FEATURE_LINE ? read_line(in, coordinates, 2, &one.rings.outline)
                                       : read_polygon(in, coordinates, &one.rings);
    return read && am_features_add(in->set, one, in->trouble);
}

static bool read_geometry(json_reader *in, const char *type, const cJSON *coordinates) {
    static const char *const TYPES[] = {
        [FEATURE_POINT] = "Point", [FEATURE_LINE] = "LineString", [FEATURE_POLYGON] = "Polygon"};
    static const char MANY[] = "Multi";
    bool has_many = strncmp(type, MANY, strlen(MANY)) == 0;

    size_t kind = 0;
    while (strcmp(type + (has_many ? strlen(MANY) : 0), TYPES[kind]) != 0) {
        if (++kind == COUNT_OF(TYPES)) {
            char fault[64];
            snprintf(fault, sizeof fault, "the type '%.30s' is unknown", type);
            return refuse(in, fault);
        }
    }
    if (!has_many || !cJSON_IsArray(coordinates)) {
        return read_simple(in, (feature_kind)kind, coordinates);
    }
    bool read = true;
    for (const cJSON *part = coordinates->child; read && part; part = part->next) {
        read = read_simple(in, (feature_kind)kind, part);
    }
    return read;
}

static bool read_object(json_reader *in, const cJSON *object);

static bool read_list(json_reader *in, const cJSON *list) {
    if (!cJSON_IsArray(list)) {
        return refuse(in, "a collection lacks its list");
    }
    bool read = true;
    for (const cJSON *item = list->child; read && item; item = item->next) {
        read = read_object(in, item);
    }
    return read;
}

// Storeys would be laid over each other. A stair between them lists several, as in "0;1".
static bool check_level(json_reader *in, const cJSON *properties) {
    for (size_t i = 0; i < COUNT_OF(LEVEL_KEYS); i++) {
        char digits[LONGEST_NUMBER];
        const char *level = name_at(properties, LEVEL_KEYS[i], digits);
        bool is_flooring =
            level && strcmp(LEVEL_KEYS[i], "floor") == 0 && !strpbrk(level, "0123456789");
        if (!level || is_flooring || strchr(level, ';')) {
            continue;
        }
        if (!in->set->level) {
            return am_features_keep_text(in->set, level, &in->set->level, in->trouble);
        }
        return strcmp(level, in->set->level) == 0 ||
               REFUSE(in->trouble, in->set->where,
                      "this holds several storeys, as `%s` is '%.40s' in feature %zu and '%.40s' "
                      "before it; save each level as a file of its own",
                      LEVEL_KEYS[i], level, in->number, in->set->level);
    }
    return true;
}

// OpenStreetMap's indoor plans have no layers, but say which things are not rooms.
static const char *layer_of(const cJSON *properties, char digits[LONGEST_NUMBER]) {
    const char *indoor = text_at(properties, "indoor");
    bool is_solid = indoor && (strcmp(indoor, "wall") == 0 || strcmp(indoor, "column") == 0);
    const char *layer = name_at(properties, "layer", digits);
    return !layer && is_solid ? indoor : layer;
}

// Only a point can be a text.
static bool is_read_already(const char *key, const cJSON *geometry) {
    const char *type = text_at(geometry, "type");
    bool found = strcasecmp(key, "layer") == 0 ||
                 (strcasecmp(key, "text") == 0 && type && strstr(type, "Point"));
    for (size_t i = 0; i < COUNT_OF(LEVEL_KEYS); i++) {
        found |= strcasecmp(key, LEVEL_KEYS[i]) == 0;
    }
    return found;
}

// Null for a blank, which a GIS writes wherever a feature has no value in a column.
static const char *value_of(const cJSON *item, char digits[LONGEST_NUMBER]) {
    if (cJSON_IsBool(item)) {
        return cJSON_IsTrue(item) ? "true" : "false";
    }
    return item->child ? "..." : name_of(item, digits);
}

static bool keep_property(json_reader *in, const char *key, const char *value) {
    property kept = {0};
    in->properties = in->properties ? in->properties : HEAP_NEW(in->set->memory, property_list, 1);
    return am_features_keep_text(in->set, key, &kept.key, in->trouble) &&
           am_features_keep_text(in->set, value, &kept.value, in->trouble) &&
           ((in->properties && ARRAY_PUSH(in->set->memory, *in->properties, kept)) ||
            NO_MEMORY(in->trouble));
}

static bool read_properties(json_reader *in, const cJSON *properties, const cJSON *geometry) {
    in->properties = NULL;
    const cJSON *item = properties && cJSON_IsObject(properties) ? properties->child : NULL;
    bool read = true;
    for (; read && item; item = item->next) {
        char digits[LONGEST_NUMBER];
        const char *value = value_of(item, digits);
        read = !value || is_read_already(item->string, geometry) ||
               keep_property(in, item->string, value);
    }
    return read;
}

static bool read_feature(json_reader *in, const cJSON *object) {
    const cJSON *properties = cJSON_GetObjectItem(object, "properties");
    const cJSON *geometry = cJSON_GetObjectItem(object, "geometry");
    char digits[LONGEST_NUMBER];
    in->number++;
    return cJSON_IsNull(geometry) ||
           (check_level(in, properties) &&
            am_features_keep_text(in->set, layer_of(properties, digits), &in->layer, in->trouble) &&
            am_features_keep_text(in->set, text_at(properties, "text"), &in->text, in->trouble) &&
            read_properties(in, properties, geometry) && read_object(in, geometry));
}

// GeoJSON of 2008 has a name or a link, its drafts a code or a URN, and JSON-FG a `coordRefSys`.
static bool read_system(json_reader *in, const cJSON *object) {
    static const char *const KEYS[] = {"name", "href", "code", "urn"};
    const cJSON *system = cJSON_GetObjectItem(object, "crs");
    const cJSON *properties = cJSON_GetObjectItem(system, "properties");
    char digits[LONGEST_NUMBER];
    const char *name = name_at(object, system ? "crs" : "coordRefSys", digits);
    for (size_t i = 0; !name && i < COUNT_OF(KEYS); i++) {
        name = name_at(properties ? properties : system, KEYS[i], digits);
    }
    return !name || am_features_note_system(in->set, name, in->trouble);
}

static bool read_object(json_reader *in, const cJSON *object) {
    const char *type = text_at(object, "type");
    if (!type) {
        return refuse(in, "an object has no type");
    }
    if (!read_system(in, object)) {
        return false;
    }

    if (strcmp(type, "FeatureCollection") == 0) {
        return read_list(in, cJSON_GetObjectItem(object, "features"));
    }
    if (strcmp(type, "GeometryCollection") == 0) {
        return read_list(in, cJSON_GetObjectItem(object, "geometries"));
    }
    return strcmp(type, "Feature") == 0
               ? read_feature(in, object)
               : read_geometry(in, type, cJSON_GetObjectItem(object, "coordinates"));
}

bool am_features_from_json(feature_set *set, const cJSON *object, problem *trouble) {
    return read_object(&(json_reader){.set = set, .trouble = trouble}, object);
}

bool am_features_from_geojson(feature_set *set, const char *text, problem *trouble) {
    const char *end = text;
    cJSON *object = cJSON_ParseWithOpts(text, &end, false);
    bool read = object ? am_features_from_json(set, object, trouble)
                       : REFUSE(trouble, set->where,
                                "this is not valid GeoJSON; look at the commas, quotes and "
                                "brackets before '%.30s'",
                                *end ? end : "the end");
    cJSON_Delete(object);
    return read;
}
