// Reads GeoJSON, through cJSON. GEOS would drop the properties, and refuse heights.

#include "io/features.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

typedef struct json_reader {
    feature_set *set;
    const char *layer, *text; // of the feature in hand
    size_t number;            // likewise, from 1; zero before the first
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

static bool keep_text(json_reader *in, const char *text, const char **kept) {
    char *copy = text ? HEAP_NEW(in->set->memory, char, strlen(text) + 1) : NULL;
    *kept = copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
    return copy || !text || NO_MEMORY(in->trouble);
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
    feature one = {.kind = kind, .layer = in->layer, .text = in->text};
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

static bool read_feature(json_reader *in, const cJSON *object) {
    const cJSON *properties = cJSON_GetObjectItem(object, "properties");
    const cJSON *geometry = cJSON_GetObjectItem(object, "geometry");
    in->number++;
    return cJSON_IsNull(geometry) ||
           (keep_text(in, text_at(properties, "layer"), &in->layer) &&
            keep_text(in, text_at(properties, "text"), &in->text) && read_object(in, geometry));
}

static bool read_object(json_reader *in, const cJSON *object) {
    const char *type = text_at(object, "type");
    const cJSON *system = cJSON_GetObjectItem(cJSON_GetObjectItem(object, "crs"), "properties");
    if (!type) {
        return refuse(in, "an object has no type");
    }
    if (text_at(system, "name") &&
        !am_features_note_system(in->set, text_at(system, "name"), in->trouble)) {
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
