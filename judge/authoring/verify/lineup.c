/*
 * The caller's thread finds each problem, loads it and generates its tests, strictly in order,
 * since that may write files which another problem reads. Then the problem gets a thread, which
 * hands out its work to the engine's workers and waits for them.
 */
#include "authoring/verify/lineup.h"

#include "base/file.h"

enum {
    MAX_AT_ONCE = 16,
    /* How far the others may get ahead of a slow one, as each holds its verdicts until its turn. */
    MAX_UNREPORTED = 64,
};

typedef struct {
    Verification *verification;
    bool finished;
} Entry;

typedef struct {
    Engine *engine;
    const VerifyOptions *given;
    VerifyOptions options; /* the same, with progress going through the lineup */
    LineupReport *report;
    void *context;
    GThreadPool *threads;
    unsigned at_once;

    GMutex lock;
    GCond changed;
    GQueue entries; /* those not yet reported, in order */
    unsigned unfinished;
} Lineup;

/* Progress callbacks have no context. Workers, who have no entry, speak for the newest. */
static Lineup *current;
static _Thread_local const Entry *own_entry;

static bool is_next(Lineup *lineup)
{
    return (own_entry ?: g_queue_peek_tail(&lineup->entries)) ==
           g_queue_peek_head(&lineup->entries);
}

static void show_judging(const char *label, double fraction)
{
    g_mutex_lock(&current->lock);
    if (current->given->judging && is_next(current)) {
        current->given->judging(label, fraction);
    }
    g_mutex_unlock(&current->lock);
}

static void show_generating(const Problem *problem, size_t done, size_t total)
{
    g_mutex_lock(&current->lock);
    if (current->given->generating && is_next(current)) {
        current->given->generating(problem, done, total);
    }
    g_mutex_unlock(&current->lock);
}

static void finish(Lineup *lineup, Entry *entry)
{
    g_mutex_lock(&lineup->lock);
    entry->finished = true;
    lineup->unfinished--;
    while (lineup->entries.head && ((Entry *)lineup->entries.head->data)->finished) {
        g_autofree Entry *next = g_queue_pop_head(&lineup->entries);
        lineup->report(next->verification, lineup->context);
        verification_free(next->verification);
    }
    g_cond_signal(&lineup->changed);
    g_mutex_unlock(&lineup->lock);
}

static void check(void *data, void *context)
{
    Entry *entry = data;
    Lineup *lineup = context;
    own_entry = entry;
    verify_check(lineup->engine, entry->verification, &lineup->options);
    own_entry = NULL;
    finish(lineup, entry);
}

static bool lies_in(const char *path, const char *real_folder)
{
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    return real && file_is_within(real, real_folder);
}

static bool reads_from(const Problem *problem, const char *real_folder)
{
    bool reads = lies_in(problem->data_folder, real_folder);
    for (size_t index = 0; index < problem->tests->len && !reads; index++) {
        const Test *test = problem_test(problem, index);
        reads = lies_in(test->input_path, real_folder) || lies_in(test->answer_path, real_folder);
    }
    return reads;
}

static bool is_in_use(const Lineup *lineup, const char *real_folder)
{
    for (const GList *item = lineup->entries.head; item; item = item->next) {
        const Entry *entry = item->data;
        if (!entry->finished && reads_from(entry->verification->problem, real_folder)) {
            return true;
        }
    }
    return false;
}

/* The real path of the folder that the problem may write tests to, or NULL. */
static char *find_written_folder(const Problem *problem)
{
    for (size_t index = 0; problem && index < problem->tests->len; index++) {
        if (problem_test(problem, index)->recipe) {
            return realpath(problem->data_folder, NULL);
        }
    }
    return NULL;
}

/* Generating may replace tests, so it waits until no earlier problem is being judged on them. */
static Entry *join(Lineup *lineup, Verification *verification)
{
    g_autofree char *folder = find_written_folder(verification->problem);
    Entry *entry = g_new0(Entry, 1);
    entry->verification = verification;
    g_mutex_lock(&lineup->lock);
    while (lineup->unfinished >= lineup->at_once || lineup->entries.length >= MAX_UNREPORTED ||
           (folder && is_in_use(lineup, folder))) {
        g_cond_wait(&lineup->changed, &lineup->lock);
    }
    lineup->unfinished++;
    g_queue_push_tail(&lineup->entries, entry);
    g_mutex_unlock(&lineup->lock);
    return entry;
}

static void start(const char *shown, const Place *place, const GError *error, void *context)
{
    Lineup *lineup = context;
    Entry *entry =
        join(lineup, place ? verify_load(lineup->engine, place) : verify_unreadable(shown, error));
    if (verify_generate(lineup->engine, entry->verification, &lineup->options)) {
        g_thread_pool_push(lineup->threads, entry, NULL);
    } else {
        finish(lineup, entry);
    }
}

/* One worker is never idle, and mutants, whose search is by the clock, keep them all busy. */
static unsigned choose_at_once(const Engine *engine, const VerifyOptions *options)
{
    unsigned workers = engine->executor ? MAX_AT_ONCE : pool_size(engine->pool);
    return workers > 1 && !options->mutate ? MIN(2 * workers, MAX_AT_ONCE) : 1;
}

void lineup_verify(Engine *engine, char *const *arguments, const VerifyOptions *options,
                   LineupReport *report, void *context)
{
    Lineup lineup = {
        .engine = engine,
        .given = options,
        .options = *options,
        .report = report,
        .context = context,
        .at_once = choose_at_once(engine, options),
    };
    lineup.options.generating = show_generating;
    lineup.options.judging = show_judging;
    lineup.threads = g_thread_pool_new(check, &lineup, (int)lineup.at_once, TRUE, NULL);
    g_mutex_init(&lineup.lock);
    g_cond_init(&lineup.changed);
    current = &lineup;
    for (char *const *argument = arguments; *argument; argument++) {
        g_autoptr(GError) error = NULL;
        if (!find_all_problems(*argument, start, &lineup, &error)) {
            start(*argument, NULL, error, &lineup);
        }
    }
    g_thread_pool_free(lineup.threads, FALSE, TRUE);
    current = NULL;
    g_mutex_clear(&lineup.lock);
    g_cond_clear(&lineup.changed);
}
