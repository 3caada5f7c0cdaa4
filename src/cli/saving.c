// Sees an output file through from draft to name, with interrupts held back meanwhile.

#include "cli/saving.h"

#include "cli/terminal.h"
#include "output/output_file.h"

bool am_save_file(const char *path, file_writer *write, const void *contents, problem *trouble) {
    output_file file;
    am_defer_interrupts();
    bool saved = am_output_open(&file, path, trouble);
    if (saved && (!write(file.stream, contents, trouble) || !am_output_flush(&file, trouble) ||
                  am_interrupted())) {
        am_output_discard(&file);
        saved = false;
    }
    saved = saved && am_output_keep(&file, trouble);
    am_obey_interrupt();
    return saved;
}
