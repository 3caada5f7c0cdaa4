// Lets iconv judge what is UTF-8.

#include "text/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    CHUNK_SIZE = 4096 // bytes
};

static const char REPLACEMENT_CHARACTER[] = "\xef\xbf\xbd";

size_t am_utf8_span(const char *text, size_t length) {
    iconv_t copier = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)copier == -1) {
        return 0;
    }
    char *rest = (char *)text;
    for (bool more = true; more;) {
        char chunk[CHUNK_SIZE];
        char *end = chunk;
        size_t room = sizeof chunk;
        more = iconv(copier, &rest, &length, &end, &room) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(copier);
    return (size_t)(rest - text);
}

void am_utf8_write(FILE *stream, const char *text, size_t length) {
    for (size_t done = 0; done < length;) {
        size_t span = am_utf8_span(text + done, length - done);
        fwrite(text + done, 1, span, stream);
        done += span;
        if (done < length) {
            fputs(REPLACEMENT_CHARACTER, stream);
            done++;
        }
    }
}
