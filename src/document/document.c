// Makes and searches a document's nodes.

#include "document/document.h"

#include <string.h>

// Nodes are many and small, so they are cut from blocks of this size.
enum {
    BLOCK_SIZE = 1 << 16
};

static node *allocate_node(document *tree, size_t extra) {
    size_t size = sizeof(node) + (extra / sizeof(void *) + 1) * sizeof(void *);
    if (size > BLOCK_SIZE / 4) {
        return am_heap_allocate(&tree->memory, 1, size);
    }
    if (size > tree->spare_size) {
        char *block = HEAP_NEW(&tree->memory, char, BLOCK_SIZE);
        if (!block) {
            return NULL;
        }
        tree->spare = block;
        tree->spare_size = BLOCK_SIZE;
    }
    tree->spare_size -= size;
    return (void *)(tree->spare + tree->spare_size);
}

node *am_node_text(document *tree, source where, const char *text, size_t length) {
    node *made = allocate_node(tree, length + 1);
    if (made) {
        *made = (node){.where = where, .kind = NODE_TEXT, .text = memcpy(made + 1, text, length)};
    }
    return made;
}

node *am_node_container(document *tree, source where, node_kind kind, size_t count) {
    node *made = allocate_node(tree, (kind == NODE_MAPPING ? 2 : 1) * count * sizeof(void *));
    if (made) {
        *made = (node){where, kind, (uint32_t)count, .text = "", .items = (void *)(made + 1)};
    }
    return made;
}

const node *am_node_find(const node *mapping, const char *key) {
    for (size_t i = 0; mapping->kind == NODE_MAPPING && i < mapping->count; i++) {
        if (strcmp(node_key(mapping, i)->text, key) == 0) {
            return node_value(mapping, i)->kind == NODE_NULL ? NULL : node_value(mapping, i);
        }
    }
    return NULL;
}
