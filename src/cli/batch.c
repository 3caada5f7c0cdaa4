// `amble batch`: runs a scenario over many seeds, mixes and settings, and writes a row for each
// run.

#include "batch/batch_report.h"
#include "batch/journal.h"
#include "batch/ranks.h"
#include "batch/values.h"
#include "cli/batch_summary.h"
#include "cli/command.h"
#include "document/fields.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const double MOST_TIMEOUT = 1e7; // seconds
static const double LOG_INTERVAL = 60;  // seconds between lines of progress, off a terminal

// What the options say.
static struct {
    job_def def;
    const char *out;
    uint64_t threads; // zero for one for each core
    bool resume, has_shard;
} asked = {.def = {.shard = 1, .shards = 1}};

// The first rank's desk, to which every worker delivers.
typedef struct desk {
    const job *work;
    journal *book;
    bool failed, warned;
    problem trouble; // the first

    progress_bar bar;
    double start, next_log;
} desk;

static bool read_shard(const char *value, problem *trouble) {
    job_def *def = &asked.def;
    char text[64];
    snprintf(text, sizeof text, "%s", value);
    char *shards = text;
    const char *shard = strsep(&shards, "/");
    return (shards && am_parse_unsigned(shard, &def->shard) &&
            am_parse_unsigned(shards, &def->shards) && def->shard >= 1 &&
            def->shard <= def->shards && def->shards <= MAX_BATCH_RUNS) ||
           REFUSE(trouble, BATCH_COMMAND, "--shard is I/N with I from 1 to N, as in 2/8, not '%s'",
                  value);
}

// `amble compare` takes several, so somebody will try that here.
static bool read_method(const char *value, problem *trouble) {
    bool is_one = !asked.def.method && !strchr(value, ',');
    asked.def.method = value;
    return is_one ||
           REFUSE(trouble, BATCH_COMMAND,
                  "--method takes one; for several, write --sweep method=pedestrian,orca");
}

static bool read_timeout(const char *value, problem *trouble) {
    return (am_values_number(value, &asked.def.timeout) &&
            within(asked.def.timeout, LEAST_TIMEOUT, MOST_TIMEOUT)) ||
           REFUSE(trouble, BATCH_COMMAND, "--timeout must be from %g to %.0f seconds, not '%s'",
                  LEAST_TIMEOUT, MOST_TIMEOUT, value);
}

static bool read_out(const char *value, problem *trouble) {
    asked.out = value;
    return value[0] || REFUSE(trouble, BATCH_COMMAND, "--out needs the name of a file");
}

// Ranks that share a machine share its cores, unless the launcher has given each fewer.
static int thread_count(const ranks *all) {
    long share = sysconf(_SC_NPROCESSORS_ONLN) / all->on_this_machine;
    return (int)(asked.threads ? (double)asked.threads
                               : clamp((double)share, 1, (double)am_core_count()));
}

static void show_progress(desk *first) {
    double now = am_clock();
    bool log_is_due = !first->bar.wanted && now >= first->next_log;
    if (!log_is_due && !am_progress_is_due(&first->bar)) {
        return;
    }

    const journal *book = first->book;
    int64_t runs = first->work->end - first->work->first;
    double seconds_per_run = (now - first->start) / (double)(book->done - book->resumed);
    int64_t left = round_nearest(seconds_per_run * (double)(runs - book->done));
    char caption[96];
    snprintf(caption, sizeof caption, "%" PRId64 " of %" PRId64 " runs, %" PRId64 ":%02d:%02d left",
             book->done, runs, left / 3600, (int)(left / 60 % 60), (int)(left % 60));
    if (log_is_due) {
        fprintf(stderr, "%s\n", caption);
        first->next_log = now + LOG_INTERVAL;
    } else {
        am_progress_draw(&first->bar, (double)book->done / (double)runs, caption);
    }
}

static bool take_delivery(desk *first, const delivery *done) {
    const job *work = first->work;
    if (done->failed) {
        first->trouble = done->trouble;
        if (done->run != NO_RUN) {
            const configuration *chosen = configuration_of(work, done->run);
            am_problem_append(&first->trouble, " (in the run for the row %s%" PRIu64 ",%zu)",
                              chosen->cells, seed_of(work, done->run), chosen->agents);
        }
        return false;
    }
    if (done->fingerprint != work->mark.job) {
        return REFUSE(&first->trouble, BATCH_COMMAND,
                      "the ranks have read different scenarios; put '%s' where all of them see it",
                      work->def->path);
    }
    if (done->run == NO_RUN) {
        return true;
    }

    // Warnings are about the scenario, so one run's will do.
    if (done->trouble.message[0] && !first->warned) {
        am_warn(&first->bar, done->trouble.message);
        first->warned = true;
    }
    if (!am_journal_record(first->book, done->run, done->result, &first->trouble)) {
        return false;
    }
    show_progress(first);
    return true;
}

static int64_t exchange(void *context, const delivery *done) {
    desk *first = context;
    first->failed = first->failed || !take_delivery(first, done);
    return first->failed ? NO_RUN : am_journal_give(first->book);
}

// Even after a failure it answers the other ranks, to tell them to stop. `mistake` may be null.
static exit_status lead(const ranks *all, const job *work, journal *book, const problem *mistake) {
    desk first = {.work = work, .book = book, .bar = am_progress_start(), .start = am_clock()};
    first.next_log = first.start + LOG_INTERVAL;
    if (mistake) {
        first.trouble = *mistake;
    }
    first.failed = mistake || !am_journal_open(book, work, asked.resume, &first.trouble);

    workers team;
    am_workers_start(&team, work, (dispatcher){exchange, &first}, thread_count(all));
    am_ranks_serve(all, &team);
    am_workers_finish(&team);
    am_progress_clear(&first.bar);

    if (first.failed || !am_journal_finish(book, &first.trouble)) {
        return am_report(&first.trouble);
    }
    am_print_batch_summary(book, am_clock() - first.start);
    return !work->compared || am_batch_report_write(work, &first.trouble)
               ? STATUS_DONE
               : am_report(&first.trouble);
}

// Whatever goes wrong is for the first rank to report.
static void follow(const ranks *all, const job *work, const problem *mistake) {
    workers team;
    am_workers_start(&team, work, am_ranks_dispatcher(), mistake ? 0 : thread_count(all));
    if (mistake) {
        am_workers_deliver(&team, &(delivery){.run = NO_RUN, .failed = true, .trouble = *mistake});
    }
    am_workers_finish(&team);
}

static bool check_report(const ranks *all, file_guard *guard, problem *trouble) {
    if (asked.def.report && (asked.resume || asked.def.shards > 1 || all->count > 1)) {
        return REFUSE(trouble, BATCH_COMMAND,
                      "a report needs every run to be made by one process; leave out --report, or "
                      "else --resume, --shard and mpirun");
    }
    return am_file_guard_output(guard, "--report", asked.def.report, trouble);
}

static exit_status perform(operands files) {
    asked.def.path = files.items[0];
    ranks all;
    problem trouble;
    if (!am_ranks_join(files.program, asked.has_shard ? asked.def.shard : NO_SHARD, &all,
                       &trouble)) {
        return am_report(&trouble);
    }

    // Only the first rank writes, so only it need see the output's folder.
    file_guard guard = {
        .command = BATCH_COMMAND, .scenario = asked.def.path, .writes_results = true};
    asked.def.files = &guard;
    journal book;
    job work = {0};
    variant_set compared = {0};
    bool planned = am_journal_create(&book, all.own == 0 ? asked.out : NULL, &guard, &trouble) &&
                   check_report(&all, &guard, &trouble) &&
                   am_job_create(&asked.def, &work, &trouble) &&
                   (!asked.def.report || am_batch_report_prepare(&work, &compared, &trouble));

    exit_status status = STATUS_DONE;
    if (all.own == 0) {
        status = lead(&all, &work, &book, planned ? NULL : &trouble);
    } else {
        follow(&all, &work, planned ? NULL : &trouble);
    }
    if (am_journal_close(&book)) {
        am_print_plain(stderr, book.part_name);
        fputs(" holds the rows so far; --resume carries on from there.\n", stderr);
    }
    am_variant_set_destroy(&compared);
    am_job_destroy(&work);
    am_ranks_leave(&all);
    return status;
}

static const command_option OPTIONS[] = {
    {"seeds", "N",
     "runs of each configuration, with seeds counting up from the file's\n(default: 100)",
     .whole = &asked.def.seeds, .least = 1, .most = MAX_BATCH_RUNS},
    {"timeout", "SECONDS", "stop a run this long after the signal (default: at its duration)",
     .read = read_timeout},
    {"agents", "N,...", "scale the crowds to so many agents in all", .list = &asked.def.agents},
    {"mix", "A/N/P,...", "sweep these mixes (aggressive/neutral/passive)",
     .list = &asked.def.mixes},
    {"simplex", "PERCENT", "sweep all mixes, in steps of so many percent",
     .whole = &asked.def.simplex, .least = 1, .most = 100},
    {"sweep", "PATH=V,...", "sweep a key of the file; FROM:TO:STEP is a range",
     .list = &asked.def.sweeps},
    {"set", "PATH=VALUE", "override or add a key of the file", .list = &asked.def.assignments},
    {"method", "NAME", "use this method instead of the file's", .read = read_method},
    {"measure", "NAME,...",
     "add columns: overlap, detour, turning, travel_time, waiting_time;\n`details` for all "
     "details, or some, as in doors.NAME",
     .list = &asked.def.measures},
    {"out", "FILE",
     "write the rows here; FILE.part has them until the batch ends\n(default: standard output)",
     .read = read_out},
    {"report", "FILE.html", "write a page with the configurations side by side",
     .text = &asked.def.report, .extension = ".html"},
    {"resume", NULL, "keep the rows that --out already has, and run only the rest",
     .given = &asked.resume},
    {"shard", "I/N", "run only part I of N, counting from 1", .given = &asked.has_shard,
     .read = read_shard},
    {"threads", "N", "runs to make at once (default: one for each core)", .whole = &asked.threads,
     .least = 1, .most = AMBLE_MAX_THREADS},
    {0},
};

const command BATCH = {
    .name = "batch",
    .summary = "run a scenario over many seeds, mixes and settings",
    .arguments = "SCENARIO [OPTIONS]",
    .about =
        "Runs every combination of what is swept with many seeds, and writes a row of CSV for "
        "each\n"
        "run. It uses every core; under mpirun, the ranks share the runs.\n"
        "The scenario's `batch` key may change the defaults. If it has `variants`, all are run.\n",
    .options = OPTIONS,
    .notes =
        "Examples:\n"
        "  amble batch examples/crosswalk-study.yaml --seeds 10 --timeout 75 --out study.csv\n"
        "  amble batch examples/crosswalk.yaml --simplex 10 --timeout 75 --out all.csv --resume\n"
        "  amble batch examples/crossing.yaml --method orca --sweep method.horizon=1:4:0.5\n"
        "  amble batch examples/station.yaml --seeds 10 --out station.csv --report station.html\n"
        "\n"
        "Exit status: 0 done, however the runs ended; 1 the machine failed; 2 bad input.\n",
    .advice = "give one scenario file, as in `amble batch examples/crosswalk.yaml`",
    .perform = perform,
};
