// Overrides one value of a document. The nodes above it are copied, as aliases may share them.
// Nothing shares a copy, so later overrides change it in place.

#include "document/document.h"

#include <stdlib.h>
#include <string.h>

// A container's text is empty. A copy is known by having this very one.
static const char TEXT_OF_A_COPY[] = "";

typedef struct assignment {
    document *tree;
    source where;
    const node *value;
    problem *trouble;
} assignment;

static bool is_digits(const char *text) {
    return text[0] && !text[strspn(text, "0123456789")];
}

// The index of the first item with this `name`, or the one past the last.
static size_t find_named(const node *list, const char *name, size_t length) {
    size_t i = 0;
    for (; i < list->count; i++) {
        const node *own = am_node_find(list->items[i], "name");
        if (own && strlen(own->text) == length && memcmp(own->text, name, length) == 0) {
            break;
        }
    }
    return i;
}

// The index past the last one adds an item.
static bool find_by_index(const assignment *change, const node *list, const char *digits,
                          size_t *slot) {
    *slot = strtoul(digits, NULL, 10);
    return *slot <= list->count ||
           REFUSE(change->trouble, change->where,
                  "there is no item %s in a list of %u; items count from 0", digits, list->count);
}

// A list's items go by their index or their `name`. Where a number may be either, #1 is the index
// and "1" the name.
static bool find_item(const assignment *change, const node *list, const char *key, size_t *slot) {
    if (key[0] == '#' && is_digits(key + 1)) {
        return find_by_index(change, list, key + 1, slot);
    }
    size_t length = strlen(key);
    bool is_quoted = length >= 2 && key[0] == '"' && key[length - 1] == '"';
    size_t named =
        is_quoted ? find_named(list, key + 1, length - 2) : find_named(list, key, length);
    if (is_digits(key)) {
        return named == list->count || named == strtoul(key, NULL, 10)
                   ? find_by_index(change, list, key, slot)
                   : REFUSE(change->trouble, change->where,
                            "%s may be an index or an item's name; write #%s for the index, or "
                            "\"%s\" for the name, with the whole path in single quotes",
                            key, key, key);
    }
    *slot = named;
    return named < list->count ||
           REFUSE(change->trouble, change->where,
                  "no item of the list is named '%s'; give a name, or an index from 0", key);
}

// The slot of a key's value, which is past the end if the key is new.
static size_t find_value(const node *mapping, const char *key) {
    size_t i = 0;
    while (i < mapping->count && strcmp(node_key(mapping, i)->text, key) != 0) {
        i++;
    }
    return 2 * i + 1;
}

// A container with the items of `old` that may be changed, and that has room for one more if asked.
static node *own_copy(document *tree, const node *old, bool grows) {
    if (old->text == TEXT_OF_A_COPY && !grows) {
        return (node *)old;
    }
    node *copy = am_node_container(tree, old->where, old->kind, old->count + grows);
    if (!copy) {
        return NULL;
    }
    copy->text = TEXT_OF_A_COPY;
    size_t slots = old->kind == NODE_LIST ? old->count : 2 * old->count;
    for (size_t i = 0; i < slots; i++) {
        copy->items[i] = old->items[i];
    }
    return copy;
}

// Gives `*result` a copy of `old`, which may be null, in which the path leads to the value.
static bool assign(const assignment *change, const node *old, const char *path, int depth,
                   const node **result) {
    size_t length = strcspn(path, ".=");
    if (length == 0 || depth == MAX_DEPTH) {
        return REFUSE(change->trouble, change->where,
                      "a path is up to %d keys with dots between them, as in crowds.0.count=200",
                      MAX_DEPTH);
    }
    const node *key = am_node_text(change->tree, change->where, path, length);
    const node blank = {.where = change->where, .kind = NODE_MAPPING};
    if (!key) {
        return NO_MEMORY(change->trouble);
    }
    if (!old || old->kind == NODE_NULL) {
        old = &blank;
    }
    if (old->kind == NODE_TEXT) {
        return REFUSE(change->trouble, change->where,
                      "the value '%.80s' has no part '%s'; set the whole of it instead", old->text,
                      key->text);
    }

    bool is_list = old->kind == NODE_LIST;
    size_t slot = is_list ? 0 : find_value(old, key->text);
    if (is_list && !find_item(change, old, key->text, &slot)) {
        return false;
    }
    bool is_new = slot >= (is_list ? old->count : 2 * old->count);

    node *copy = own_copy(change->tree, old, is_new);
    if (!copy) {
        return NO_MEMORY(change->trouble);
    }
    if (is_new && !is_list) {
        copy->items[slot - 1] = key;
    }
    *result = copy;

    if (path[length] != '.') {
        copy->items[slot] = change->value;
        return true;
    }
    return assign(change, copy->items[slot], path + length + 1, depth + 1, &copy->items[slot]);
}

bool am_document_put(document *tree, const char *path, const node *value, problem *trouble) {
    assignment change = {tree, value->where, value, trouble};
    return assign(&change, tree->root, path, 0, &tree->root);
}

bool am_document_set(document *tree, const char *text, source where, problem *trouble) {
    char *equals = strchr(text, '=');
    if (!equals) {
        return REFUSE(trouble, where, "write PATH=VALUE, as in crowds.0.count=200");
    }
    text_file written = {where.name, equals + 1, strlen(equals + 1)};
    const node *value;
    return am_document_parse(tree, &written, false, &value, trouble) &&
           am_document_put(tree, text, value, trouble);
}
