// A YAML document as a tree in which every node knows where it was written.

#ifndef AMBLE_DOCUMENT_DOCUMENT_H
#define AMBLE_DOCUMENT_DOCUMENT_H

#include "text/text_file.h"

enum {
    MAX_DEPTH = 32,
    MAX_ANCHORS = 1000,
    MAX_VALUES = 4000000, // with aliases expanded
    BYTES_PER_VALUE = 16, // a long text counts as many values
};

typedef enum node_kind {
    NODE_NULL,
    NODE_TEXT, // numbers and truth values too
    NODE_LIST,
    NODE_MAPPING,
} node_kind;

// Aliases share nodes, so a node never changes once it is built.
typedef struct node {
    source where;
    node_kind kind;
    uint32_t count;            // of a list's items, or of a mapping's keys
    bool is_quoted;            // it is text to YAML, whatever it looks like: "1", or !!str 1
    const char *text;          // empty for a list or a mapping
    const struct node **items; // a mapping's are key, value, key, value...
} node;

typedef struct document {
    heap memory;
    char *spare; // what is left of the block that nodes are cut from
    size_t spare_size;
    const node *root;
} document;

static inline const node *node_key(const node *mapping, size_t i) {
    return mapping->items[2 * i];
}

static inline const node *node_value(const node *mapping, size_t i) {
    return mapping->items[2 * i + 1];
}

static inline bool is_empty_list(const node *value) {
    return value->kind == NODE_LIST && value->count == 0;
}

// Null if the key is missing or has no value.
const node *am_node_find(const node *mapping, const char *key);

// These give null when memory runs out. The caller fills in a container's items.
node *am_node_text(document *tree, source where, const char *text, size_t length);
node *am_node_container(document *tree, source where, node_kind kind, size_t count);

// Parses YAML into nodes of the document. An empty text is a null node. A text that came
// from the command line has no lines to point to.
bool am_document_parse(document *tree, const text_file *file, bool has_lines, const node **root,
                       problem *trouble);

// Makes a path such as "crowds.0.count" lead to the value, adding the keys that it lacks.
bool am_document_put(document *tree, const char *path, const node *value, problem *trouble);

// Carries out an assignment such as "crowds.0.count=200", in which the value is YAML.
bool am_document_set(document *tree, const char *text, source where, problem *trouble);

#endif
