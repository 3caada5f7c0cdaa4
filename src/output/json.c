// Turns cJSON's trees into text.

#include "output/json.h"

#include "text/utf8.h"

#include <cjson/cJSON.h>
#include <string.h>

bool am_json_write(FILE *stream, cJSON *tree, bool is_whole, problem *trouble) {
    char *text = is_whole ? cJSON_Print(tree) : NULL;
    cJSON_Delete(tree);
    if (!text) {
        return NO_MEMORY(trouble);
    }
    am_utf8_write(stream, text, strlen(text));
    putc('\n', stream);
    cJSON_free(text);
    return true;
}

bool am_json_add_as_text(cJSON *list, cJSON *tree, bool is_whole) {
    char *text = is_whole ? cJSON_PrintUnformatted(tree) : NULL;
    bool added = text && cJSON_AddItemToArray(list, cJSON_CreateRaw(text));
    cJSON_free(text);
    cJSON_Delete(tree);
    return added;
}
