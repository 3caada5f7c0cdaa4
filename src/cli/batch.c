// `amble batch`: runs a scenario over many seeds, mixes and settings, and writes a row for each
// run.

#include "batch/journal.h"
#include "batch/ranks.h"
#include "batch/values.h"
#include "cli/batch_summary.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "document/fields.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: amble batch SCENARIO [OPTIONS]\n"
    "\n"
    "Runs every combination of what is swept with many seeds, and writes a row of CSV for each\n"
    "run. It uses every core; under mpirun, the ranks share the runs.\n"
    "\n"
    "Options (the scenario's `batch` key may change the defaults):\n"
    "  --seeds N            seeds for each configuration, from the file's up (default: 100)\n"
    "  --timeout SECONDS    give a run up so long after the signal (default: at its duration)\n"
    "  --agents N,...       scale the crowds to so many agents in all; may be repeated\n"
    "  --mix A/N/P,...      sweep these mixes (aggressive/neutral/passive); may be repeated\n"
    "  --simplex PERCENT    sweep all mixes, in steps of so many percent\n"
    "  --sweep PATH=V,...   sweep a key of the file; FROM:TO:STEP is a range; may be repeated\n"
    "  --set PATH=VALUE     override or add a key of the file; may be repeated\n"
    "  --method NAME        use this method instead of the file's\n"
    "  --measure NAME,...   add columns: overlap, detour, turning, travel_time, waiting_time;\n"
    "                       may be repeated\n"
    "  --out FILE           write the rows here (default: standard output)\n"
    "  --resume             keep the rows that FILE has, and make the rest\n"
    "  --shard I/N          make only part I of N, counting from 1\n"
    "  --threads N          runs to make at once (default: one for each core)\n"
    "  -h, --help           show this help\n"
    "\n"
    "Examples:\n"
    "  amble batch examples/crosswalk-study.yaml --seeds 10 --timeout 75 --out study.csv\n"
    "  amble batch examples/crosswalk.yaml --simplex 10 --timeout 75 --out all.csv --resume\n"
    "  amble batch examples/crossing.yaml --method orca --sweep method.horizon=1:4:0.5\n"
    "\n"
    "Exit status: 0 done, however the runs ended; 1 the machine failed; 2 bad input.\n";

static const double MOST_TIMEOUT = 1e7; // seconds
static const double LOG_INTERVAL = 60;  // seconds between lines of progress, off a terminal

typedef enum option_code {
    SEEDS = FIRST_OPTION_CODE,
    TIMEOUT,
    AGENTS,
    MIX,
    SIMPLEX,
    SWEEP,
    SET,
    METHOD,
    MEASURE,
    OUT,
    RESUME,
    SHARD,
    THREADS
} option_code;

static const struct option OPTIONS[] = {
    {"seeds", required_argument, NULL, SEEDS},
    {"timeout", required_argument, NULL, TIMEOUT},
    {"agents", required_argument, NULL, AGENTS},
    {"mix", required_argument, NULL, MIX},
    {"simplex", required_argument, NULL, SIMPLEX},
    {"sweep", required_argument, NULL, SWEEP},
    {"set", required_argument, NULL, SET},
    {"method", required_argument, NULL, METHOD},
    {"measure", required_argument, NULL, MEASURE},
    {"out", required_argument, NULL, OUT},
    {"resume", no_argument, NULL, RESUME},
    {"shard", required_argument, NULL, SHARD},
    {"threads", required_argument, NULL, THREADS},
    {"help", no_argument, NULL, 'h'},
    {0},
};

typedef struct request {
    heap memory;
    char **program_arguments;
    job_def def;
    const char *out;
    uint64_t threads; // zero for one for each core
    bool resume, has_shard;
} request;

// The first rank's desk, to which every worker delivers.
typedef struct desk {
    const job *work;
    journal *book;
    bool failed, warned;
    problem trouble; // the first

    progress_bar bar;
    double start, next_log;
} desk;

static bool read_shard(job_def *def, problem *trouble) {
    char text[64];
    snprintf(text, sizeof text, "%s", optarg);
    char *shards = text;
    const char *shard = strsep(&shards, "/");
    return (shards && am_parse_unsigned(shard, &def->shard) &&
            am_parse_unsigned(shards, &def->shards) && def->shard >= 1 &&
            def->shard <= def->shards && def->shards <= MAX_BATCH_RUNS) ||
           REFUSE(trouble, BATCH_COMMAND, "--shard is I/N with I from 1 to N, as in 2/8, not '%s'",
                  optarg);
}

// `amble compare` takes several, so somebody will try that here.
static bool read_method(job_def *def, problem *trouble) {
    bool is_one = !def->method && !strchr(optarg, ',');
    def->method = optarg;
    return is_one ||
           REFUSE(trouble, BATCH_COMMAND,
                  "--method takes one; for several, write --sweep method=pedestrian,orca");
}

static bool add_value(request *asked, text_list *list, problem *trouble) {
    return ARRAY_PUSH(&asked->memory, *list, optarg) || NO_MEMORY(trouble);
}

static bool read_option(void *context, int code, problem *trouble) {
    request *asked = context;
    job_def *def = &asked->def;
    switch ((option_code)code) {
    case SEEDS:
        return am_option_whole(BATCH_COMMAND, "--seeds", 1, MAX_BATCH_RUNS, &def->seeds, trouble);
    case TIMEOUT:
        return (am_values_number(optarg, &def->timeout) &&
                within(def->timeout, LEAST_TIMEOUT, MOST_TIMEOUT)) ||
               REFUSE(trouble, BATCH_COMMAND, "--timeout must be from %g to %.0f seconds, not '%s'",
                      LEAST_TIMEOUT, MOST_TIMEOUT, optarg);
    case AGENTS:
        return add_value(asked, &def->agents, trouble);
    case MIX:
        return add_value(asked, &def->mixes, trouble);
    case SIMPLEX:
        return am_option_whole(BATCH_COMMAND, "--simplex", 1, 100, &def->simplex, trouble);
    case SWEEP:
        return add_value(asked, &def->sweeps, trouble);
    case SET:
        return add_value(asked, &def->assignments, trouble);
    case METHOD:
        return read_method(def, trouble);
    case MEASURE:
        return add_value(asked, &def->measures, trouble);
    case OUT:
        asked->out = optarg;
        return optarg[0] || REFUSE(trouble, BATCH_COMMAND, "--out needs the name of a file");
    case RESUME:
        asked->resume = true;
        return true;
    case SHARD:
        asked->has_shard = true;
        return read_shard(def, trouble);
    case THREADS:
        return am_option_whole(BATCH_COMMAND, "--threads", 1, AMBLE_MAX_THREADS, &asked->threads,
                               trouble);
    }
    return true;
}

// Ranks that share a machine share its cores, unless the launcher has given each fewer.
static int thread_count(const request *asked, const ranks *all) {
    long share = sysconf(_SC_NPROCESSORS_ONLN) / all->on_this_machine;
    return (int)(asked->threads ? (double)asked->threads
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
static exit_status lead(const request *asked, const ranks *all, const job *work, journal *book,
                        const problem *mistake) {
    desk first = {.work = work, .book = book, .bar = am_progress_start(), .start = am_clock()};
    first.next_log = first.start + LOG_INTERVAL;
    if (mistake) {
        first.trouble = *mistake;
    }
    first.failed = mistake || !am_journal_open(book, work, asked->resume, &first.trouble);
    if (!first.failed) {
        am_print_migration(book);
    }

    workers team;
    am_workers_start(&team, work, (dispatcher){exchange, &first}, thread_count(asked, all));
    am_ranks_serve(all, &team);
    am_workers_finish(&team);
    am_progress_clear(&first.bar);

    if (first.failed || !am_journal_finish(book, &first.trouble)) {
        return am_report(&first.trouble);
    }
    am_print_batch_summary(book, am_clock() - first.start);
    return STATUS_DONE;
}

// Whatever goes wrong is for the first rank to report.
static void follow(const request *asked, const ranks *all, const job *work,
                   const problem *mistake) {
    workers team;
    am_workers_start(&team, work, am_ranks_dispatcher(), mistake ? 0 : thread_count(asked, all));
    if (mistake) {
        am_workers_deliver(&team, &(delivery){.run = NO_RUN, .failed = true, .trouble = *mistake});
    }
    am_workers_finish(&team);
}

static exit_status perform(void *context, operands files) {
    request *asked = context;
    asked->def.path = files.items[0];
    ranks all;
    problem trouble;
    if (!am_ranks_join(asked->program_arguments, asked->has_shard ? asked->def.shard : NO_SHARD,
                       &all, &trouble)) {
        return am_report(&trouble);
    }

    // Only the first rank writes, so only it need see the output's folder.
    file_guard guard = {
        .command = BATCH_COMMAND, .scenario = asked->def.path, .writes_results = true};
    asked->def.files = &guard;
    journal book;
    job work = {0};
    bool planned = am_journal_create(&book, all.own == 0 ? asked->out : NULL, &guard, &trouble) &&
                   am_job_create(&asked->def, &work, &trouble);

    exit_status status = STATUS_DONE;
    if (all.own == 0) {
        status = lead(asked, &all, &work, &book, planned ? NULL : &trouble);
    } else {
        follow(asked, &all, &work, planned ? NULL : &trouble);
    }
    if (am_journal_close(&book)) {
        am_print_plain(stderr, book.part_name);
        fputs(" holds the rows so far; --resume carries on from there.\n", stderr);
    }
    am_job_destroy(&work);
    am_ranks_leave(&all);
    return status;
}

static const usage USAGE = {
    .command = &BATCH_COMMAND,
    .help = HELP,
    .options = OPTIONS,
    .read_option = read_option,
    .repeatable = (const int[]){AGENTS, MIX, SWEEP, SET, MEASURE, 0},
    .advice = "give one scenario file, as in `amble batch examples/crosswalk.yaml`",
    .perform = perform,
};

exit_status am_command_batch(int count, char **arguments) {
    request asked = {
        .memory = am_heap_create((amble_allocator){0}),
        .program_arguments = arguments - 1,
        .def = {.shard = 1, .shards = 1},
    };
    exit_status status = am_follow_usage(&USAGE, count, arguments, &asked);
    am_heap_destroy(&asked.memory);
    return status;
}
