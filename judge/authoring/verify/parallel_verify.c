/*
 * The caller's thread finds each problem, loads it and generates its tests, strictly in order,
 * since that may write files which another problem reads. Then the problem gets a thread, which
 * hands out its work to the engine's workers and waits for them.
 */
#include "authoring/verify/parallel_verify.h"

#include "base/file.h"

enum {
    MAX_AT_ONCE = 16,
    /* A finished problem keeps its verdicts in memory until those before it are reported. */
    MAX_UNREPORTED = 64,
};

typedef struct {
    Verification *verification;
    bool finished;
} QueuedProblem;

typedef struct {
    Engine *engine;
    const VerifyOptions *given;
    VerifyOptions options; /* the same, with the progress callbacks below */
    VerificationReporter *report;
    void *context;
    GThreadPool *threads;
    unsigned at_once;

    GMutex lock;
    GCond changed;
    GQueue queue; /* of QueuedProblem: those not yet reported, in order */
    unsigned unfinished;
} ParallelVerify;

/* Progress callbacks take no context, so they find it here. */
static ParallelVerify *current;
static _Thread_local const QueuedProblem *own_problem;

/* A thread with no problem of its own is generating the tests of the newest. */
static bool is_next_to_report(ParallelVerify *run)
{
    const QueuedProblem *queued = own_problem ?: g_queue_peek_tail(&run->queue);
    return queued == g_queue_peek_head(&run->queue);
}

static void show_judging(const char *label, double fraction)
{
    g_mutex_lock(&current->lock);
    if (current->given->judging && is_next_to_report(current)) {
        current->given->judging(label, fraction);
    }
    g_mutex_unlock(&current->lock);
}

static void show_generating(const Problem *problem, size_t done, size_t total)
{
    g_mutex_lock(&current->lock);
    if (current->given->generating && is_next_to_report(current)) {
        current->given->generating(problem, done, total);
    }
    g_mutex_unlock(&current->lock);
}

static void finish(ParallelVerify *run, QueuedProblem *queued)
{
    g_mutex_lock(&run->lock);
    queued->finished = true;
    run->unfinished--;
    while (run->queue.head && ((QueuedProblem *)run->queue.head->data)->finished) {
        g_autofree QueuedProblem *next = g_queue_pop_head(&run->queue);
        run->report(next->verification, run->context);
        verification_free(next->verification);
    }
    g_cond_signal(&run->changed);
    g_mutex_unlock(&run->lock);
}

static void check_problem(void *data, void *context)
{
    QueuedProblem *queued = data;
    ParallelVerify *run = context;
    own_problem = queued;
    verify_check(run->engine, queued->verification, &run->options);
    own_problem = NULL;
    finish(run, queued);
}

static bool lies_in(const char *path, const char *real_folder)
{
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    return real && file_is_within(real, real_folder);
}

static bool reads_from(const Problem *problem, const char *real_folder)
{
    if (lies_in(problem->data_folder, real_folder)) {
        return true;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (lies_in(test->input_path, real_folder) || lies_in(test->answer_path, real_folder)) {
            return true;
        }
    }
    return false;
}

static bool is_in_use(const ParallelVerify *run, const char *real_folder)
{
    for (const GList *item = run->queue.head; item; item = item->next) {
        const QueuedProblem *queued = item->data;
        if (!queued->finished && reads_from(queued->verification->problem, real_folder)) {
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
static QueuedProblem *wait_and_enqueue(ParallelVerify *run, Verification *verification)
{
    g_autofree char *folder = find_written_folder(verification->problem);
    QueuedProblem *queued = g_new0(QueuedProblem, 1);
    queued->verification = verification;
    g_mutex_lock(&run->lock);
    while (run->unfinished >= run->at_once || run->queue.length >= MAX_UNREPORTED ||
           (folder && is_in_use(run, folder))) {
        g_cond_wait(&run->changed, &run->lock);
    }
    run->unfinished++;
    g_queue_push_tail(&run->queue, queued);
    g_mutex_unlock(&run->lock);
    return queued;
}

static void start_problem(const char *shown, const ProblemLocation *location, const GError *error,
                          void *context)
{
    ParallelVerify *run = context;
    Verification *verification =
        location ? verify_load(run->engine, location) : verify_unreadable(shown, error);
    QueuedProblem *queued = wait_and_enqueue(run, verification);
    if (verify_generate(run->engine, verification, &run->options)) {
        g_thread_pool_push(run->threads, queued, NULL);
    } else {
        finish(run, queued);
    }
}

static unsigned choose_at_once(const Engine *engine, const VerifyOptions *options)
{
    unsigned workers = engine->executor ? MAX_AT_ONCE : pool_size(engine->pool);
    /*
     * One problem keeps a lone worker busy. Mutants keep all busy, and are searched by the
     * clock.
     */
    if (workers <= 1 || options->mutate) {
        return 1;
    }
    return MIN(2 * workers, MAX_AT_ONCE);
}

void parallel_verify_run(Engine *engine, char *const *arguments, const VerifyOptions *options,
                         VerificationReporter *report, void *context)
{
    ParallelVerify run = {
        .engine = engine,
        .given = options,
        .options = *options,
        .report = report,
        .context = context,
        .at_once = choose_at_once(engine, options),
    };
    run.options.generating = show_generating;
    run.options.judging = show_judging;
    run.threads = g_thread_pool_new(check_problem, &run, (int)run.at_once, TRUE, NULL);
    g_mutex_init(&run.lock);
    g_cond_init(&run.changed);
    current = &run;
    for (char *const *argument = arguments; *argument; argument++) {
        g_autoptr(GError) error = NULL;
        if (!find_all_problems(*argument, start_problem, &run, &error)) {
            start_problem(*argument, NULL, error, &run);
        }
    }
    g_thread_pool_free(run.threads, FALSE, TRUE);
    current = NULL;
    g_mutex_clear(&run.lock);
    g_cond_clear(&run.changed);
}
