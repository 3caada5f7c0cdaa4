// Rewrites pairs of surrogates in place.

#include "document/json_escapes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE_SIZE = 6, // a backslash, a u and four digits
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATES = 0x400, // of each kind
};

// Which surrogate of a kind the text starts with, or -1.
static long surrogate_at(const char *text, long first) {
    char digits[ESCAPE_SIZE] = "";
    if (strncmp(text, "\\u", 2) != 0 || strnlen(text, ESCAPE_SIZE) < ESCAPE_SIZE) {
        return -1;
    }
    long number = strtol(memcpy(digits, text + 2, ESCAPE_SIZE - 2), NULL, 16) - first;
    return number >= 0 && number < SURROGATES ? number : -1;
}

void am_join_surrogates(text_file *file) {
    char *bytes = file->bytes;
    if (bytes[strspn(bytes, " \t\r\n\xef\xbb\xbf")] != '{') {
        return;
    }
    size_t kept = 0;
    bool escaped = false;
    for (size_t i = 0; i < file->size;) {
        long high = escaped ? -1 : surrogate_at(bytes + i, HIGH_SURROGATES);
        long low = high < 0 ? -1 : surrogate_at(bytes + i + ESCAPE_SIZE, LOW_SURROGATES);
        if (low >= 0) {
            i += (size_t)2 * ESCAPE_SIZE;
            kept += (size_t)snprintf(bytes + kept, i - kept, "\\U%08lx",
                                     0x10000 + high * SURROGATES + low);
        } else {
            escaped = !escaped && bytes[i] == '\\';
            bytes[kept++] = bytes[i++];
        }
    }
    bytes[kept] = '\0';
    file->size = kept;
}
