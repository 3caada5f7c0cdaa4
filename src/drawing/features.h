// Features: the points, lines and polygons of a plan file, in the file's own coordinates.

#ifndef AMBLE_DRAWING_FEATURES_H
#define AMBLE_DRAWING_FEATURES_H

#include "amble/shape.h"
#include "base/maths.h"
#include "text/text_file.h"

// The furthest that a coordinate may be from zero, in millimetres.
#define MAX_FILE_COORDINATE 1e12

// Those of cJSON and GEOS, for callers that have them.
struct cJSON;
struct GEOSContextHandle_HS;
struct GEOSGeom_t;

typedef enum feature_kind {
    FEATURE_POINT,
    FEATURE_LINE,
    FEATURE_POLYGON,
} feature_kind;

// A line that is drawn with a width comes with the polygons that the width covers.
typedef enum stroke_kind {
    NO_STROKE,
    STROKE_OF_OPEN_LINE,
    STROKE_OF_CLOSED_LINE,
} stroke_kind;

// A property of GeoJSON, other than those that give a feature its layer, text or storey.
typedef struct property {
    const char *key, *value;
    bool is_used; // for whoever reads it to set
} property;

typedef ARRAY(property) property_list;

typedef struct feature {
    feature_kind kind;
    stroke_kind stroke;
    amble_polygon_shape rings; // the outline is also a line's points, or the one point
    bool has_height;           // only those of DXF have
    double height;             // of its lowest point
    const char *layer, *text;  // either may be null
    property_list *properties; // null if it has none; the parts of one geometry share them
} feature;

typedef ARRAY(feature) feature_list;

typedef struct feature_set {
    heap *memory;
    source where;
    feature_list all;
    const char *system;      // the name of their coordinate system, or null
    const char *level;       // that of their storey, or null
    bool has_jupedsim_roles; // more than a floor, in the collections of JuPedSim's converter
} feature_set;

// Adds those of a text of WKT or GeoJSON, which may hold several geometries.
bool am_features_read(feature_set *set, const char *text, problem *trouble);

// The same from a whole file, which is from then on blamed for any fault.
bool am_features_read_file(feature_set *set, const text_file *file, problem *trouble);

bool am_is_dxf(const text_file *file);

const char *am_skip_byte_order_mark(const char *text);

// A copy in the set's memory. Null stays null.
bool am_features_keep_text(feature_set *set, const char *text, const char **kept, problem *trouble);

// Takes note of a coordinate system that the file names, such as "EPSG:4326". Refuses a second.
bool am_features_note_system(feature_set *set, const char *name, problem *trouble);

// For the readers of each format. Refuses a coordinate that is too large, or no number.
bool am_features_add(feature_set *set, feature added, problem *trouble);

// features_wkt.c and features_geojson.c: each reads one geometry. The first alters the text.
bool am_features_from_wkt(feature_set *set, char *wkt, problem *trouble);
bool am_features_from_geojson(feature_set *set, const char *text, problem *trouble);

// The same for what has been parsed already.
bool am_features_from_geos(feature_set *set, struct GEOSContextHandle_HS *geos,
                           const struct GEOSGeom_t *geometry, problem *trouble);
bool am_features_from_json(feature_set *set, const struct cJSON *object, problem *trouble);

// The outline is ring 0, and the holes follow.
static inline amble_ring feature_ring(const feature *one, size_t index) {
    return index == 0 ? one->rings.outline : one->rings.holes[index - 1];
}

// Of a point or a polygon.
amble_shape am_feature_shape(const feature *one);

#endif
