// Plans a batch from its options, and resumes it from what an earlier one left on the disk.
//
// The input has an option on each line, such as "--set crowds.0.count=2", and then a form feed and
// a stamp with its rows. They are a finished file if the stamp has a digest, and else a journal.

#include "batch/columns.h"
#include "batch/journal.h"
#include "fuzz.h"
#include "output/checksum_line.h"
#include "output/scenario_probe.h"
#include "scenes.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// So many seeds have a job of more configurations refused, and so many shards leave it few rows.
enum {
    MOST_CONFIGURATIONS = 8,
    SEEDS = MAX_BATCH_RUNS / MOST_CONFIGURATIONS,
    SHARDS = SEEDS / 4,
    HASH_DIGITS = 16,
};

static char folder[] = "/tmp/amble-fuzz-XXXXXX";
static char results[sizeof folder + sizeof "/out.csv"];

static void remove_folder(void) {
    rmdir(folder);
}

static void set_up(void) {
    static uint8_t scenario_text[4096];
    serve_files(scenario_text,
                read_file("tests/fuzz/seeds/batch.yaml", scenario_text, sizeof scenario_text));
    REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
    snprintf(results, sizeof results, "%s/out.csv", folder);
}

static void read_options(heap *memory, char *text, job_def *def) {
    const struct {
        const char *name;
        text_list *values;
    } options[] = {{"--set", &def->assignments},
                   {"--sweep", &def->sweeps},
                   {"--mix", &def->mixes},
                   {"--agents", &def->agents},
                   {"--measure", &def->measures}};
    for (char *value; (value = strsep(&text, "\n"));) {
        const char *name = strsep(&value, " ");
        def->method = strcmp(name, "--method") == 0 ? value : def->method;
        for (size_t i = 0; value && i < COUNT_OF(options); i++) {
            REQUIRE(strcmp(name, options[i].name) != 0 ||
                    ARRAY_PUSH(memory, *options[i].values, value));
        }
    }
}

// Writes a hash over the digits after a label, so that what it vouches for gets tried.
static bool forge(char *line, const char *label, uint64_t hash) {
    char digits[HASH_DIGITS + 1];
    char *found = strstr(line, label);
    if (!found || strcspn(found, "\n") < strlen(label) + HASH_DIGITS) {
        return false;
    }
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    memcpy(found + strlen(label), digits, HASH_DIGITS);
    return true;
}

static void write_file(const char *path, const char *start, const char *end) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(start, 1, (size_t)(end - start), file) == (size_t)(end - start));
    REQUIRE(fclose(file) == 0);
}

// Returns the path of the file with the rows.
static const char *leave_files(const journal *book, const job *work, char *text, const char *end) {
    const char *rows = text + strcspn(text, "\n");
    rows += rows < end;
    forge(text, "# amble batch ", work->mark.job);
    if (!forge(text, "\"rows\":\"", am_digest_lines(rows))) {
        write_file(book->part_name, text, end);
        return book->part_name;
    }
    write_file(book->stamp_name, text, rows);
    write_file(results, rows, end);
    return results;
}

// As the summary of a batch does.
static void read_kept_rows(const journal *book) {
    int64_t count = 0;
    for (int64_t i = 0; i < book->work->end - book->work->first; i++) {
        if (book->rows[i]) {
            char text[HOLDUPS_SIZE];
            am_columns_who_is_stuck(book->work, book->rows[i], text);
            am_columns_ending(book->work, book->rows[i]);
            count++;
        }
    }
    REQUIRE(count == book->resumed);
}

static void resume(const job *work, char *text, const char *end) {
    file_guard guard = {.command = BATCH_COMMAND, .writes_results = true};
    journal book;
    problem trouble = {0};
    REQUIRE(am_journal_create(&book, results, &guard, &trouble));
    const char *path = leave_files(&book, work, text, end);

    // These are what any command reads of a file before it replaces it.
    am_holds_a_scenario(path);
    am_belongs_to_a_batch(path);
    am_is_unedited(path, 0);

    if (am_journal_open(&book, work, true, &trouble)) {
        read_kept_rows(&book);
    } else {
        REQUIRE(blames_the_input(&trouble));
    }
    am_journal_close(&book);
    remove(book.part_name);
    remove(book.stamp_name);
    remove(results);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!results[0]) {
        set_up();
    }
    heap memory = am_heap_create((amble_allocator){0});
    char *text = HEAP_NEW(&memory, char, size + 1);
    REQUIRE(text);
    char *feed = memchr(memcpy(text, data, size), '\f', size);
    if (feed) {
        *feed = '\0';
    }
    job_def def = {.path = FIRST_FILE, .seeds = SEEDS, .shard = 1, .shards = SHARDS};
    read_options(&memory, text, &def);

    job work;
    problem trouble = {0};
    if (!am_job_create(&def, &work, &trouble)) {
        REQUIRE(blames_the_input(&trouble));
    } else if (feed) {
        resume(&work, feed + 1, text + size);
    }
    am_job_destroy(&work);
    am_heap_destroy(&memory);
    return 0;
}
