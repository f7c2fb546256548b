#include "site/judging_queue.h"

#include "base/terminal.h"
#include "engine/job.h"
#include "site/clock.h"
#include "site/contest_submission.h"

#define RETRY_US G_TIME_SPAN_SECOND

/* The queue allocates a submission's run. An unstored run is on its caller's stack. */
typedef struct {
    Team *team;
    ContestSubmission *submission;
    UnstoredRun *function;
    void *context;
    json_t *result;
    bool is_done;
} QueuedRun;

struct JudgingQueue {
    GQueue waiting; /* of QueuedRun */
    GQueue rejudged;
    GQueue unstored; /* only with a cluster, so that they do not wait behind its submissions */
    GCond finished;
    guint64 turns;
    char *store_error; /* why the store last failed, until it works again */
};

JudgingQueue *judging_queue_new(void)
{
    JudgingQueue *queue = g_new0(JudgingQueue, 1);
    g_cond_init(&queue->finished);
    return queue;
}

void judging_queue_free(JudgingQueue *queue)
{
    g_cond_clear(&queue->finished);
    g_free(queue->store_error);
    g_free(queue);
}

static bool goes_before(const Team *team, const Team *other)
{
    if (team->running != other->running) {
        return team->running < other->running;
    }
    return team->last_turn < other->last_turn;
}

static QueuedRun *take_next(JudgingQueue *queue)
{
    GList *best = queue->waiting.head;
    for (GList *each = best; each; each = each->next) {
        if (goes_before(((QueuedRun *)each->data)->team, ((QueuedRun *)best->data)->team)) {
            best = each;
        }
    }
    if (!best) {
        return g_queue_pop_head(&queue->rejudged);
    }
    QueuedRun *run = best->data;
    g_queue_delete_link(&queue->waiting, best);
    run->team->last_turn = ++queue->turns;
    return run;
}

static void pause_for(ContestState *state, gint64 span_us)
{
    gint64 deadline_us = g_get_monotonic_time() + span_us;
    while (contest_state_wait(state, deadline_us)) {
    }
}

/* `error` is NULL once the store works again. */
static void set_store_error(JudgingQueue *queue, const GError *error)
{
    if (error && !queue->store_error) {
        terminal_message("error", "%s; judging waits", error->message);
    }
    g_free(queue->store_error);
    queue->store_error = error ? g_strdup(error->message) : NULL;
}

static Judgement judge(ContestState *state, WorkerBoxes *boxes, const ContestSubmission *submission,
                       const Bundle *files)
{
    const Problem *problem = submission->contest_problem->version->problem;
    JobOptions options = {languages_find(state->engine->languages, submission->language, NULL),
                          .files = files};
    gint64 started_ms = clock_now_ms();
    g_mutex_unlock(&state->lock);
    g_autoptr(Verdict) verdict =
        job_judge(state->engine, boxes, problem, bundle_file(files, 0)->name, options);
    Judgement judgement = judgement_make(verdict, started_ms);
    g_mutex_lock(&state->lock);
    return judgement;
}

/*
 * A judge error must happen twice, since it may come from a passing fault, or from the signal that
 * stops the server reaching a box first. A cluster's workers do their own retrying.
 */
static Judgement judge_with_retry(ContestState *state, WorkerBoxes *boxes,
                                  const ContestSubmission *submission, const Bundle *files)
{
    Judgement first = judge(state, boxes, submission, files);
    if (first.code != VERDICT_JE || state->engine->executor) {
        return first;
    }
    pause_for(state, RETRY_US);
    if (state->is_stopping) {
        return first;
    }
    judgement_clear(&first);
    return judge(state, boxes, submission, files);
}

/*
 * The verdict is dropped if a rejudging has overtaken it or the store fails, as on a full disk. The
 * submission is then still unjudged, so `finish` queues it again.
 */
static void judge_and_record(ContestState *state, WorkerBoxes *boxes, ContestSubmission *submission)
{
    g_autoptr(GError) error = NULL;
    gint64 round = submission->round;
    g_autoptr(Bundle) files = contest_submission_read_files(state, submission, &error);
    if (files) {
        g_auto(Judgement) judgement = judge_with_retry(state, boxes, submission, files);
        if (state->is_stopping || submission->round != round) {
            return;
        }
        contest_submission_record(state, submission, &judgement, &error);
    }
    set_store_error(state->queue, error);
    if (error) {
        pause_for(state, RETRY_US);
    }
}

static void finish(ContestState *state, QueuedRun *run)
{
    ContestSubmission *submission = run->submission;
    run->is_done = true;
    g_cond_broadcast(&state->queue->finished);
    if (submission) {
        g_free(run);
        submission->is_queued = submission->is_running = false;
        judging_queue_add(state, submission);
    }
}

static void execute_run(ContestState *state, WorkerBoxes *boxes, QueuedRun *run)
{
    if (!run) {
        return;
    }
    run->team->running++;
    if (run->submission) {
        run->submission->is_running = true;
        judge_and_record(state, boxes, run->submission);
    } else {
        g_mutex_unlock(&state->lock);
        run->result = run->function(boxes, run->context);
        g_mutex_lock(&state->lock);
    }
    run->team->running--;
    finish(state, run);
}

/* The pool gets one of these for each run, and the choice is made when a worker is free. */
static void run_next(WorkerBoxes *boxes, void *data)
{
    ContestState *state = data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&state->lock);
    execute_run(state, boxes, take_next(state->queue));
}

static void run_next_unstored(WorkerBoxes *boxes, void *data)
{
    ContestState *state = data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&state->lock);
    execute_run(state, boxes, g_queue_pop_head(&state->queue->unstored));
}

void judging_queue_add(ContestState *state, ContestSubmission *submission)
{
    bool needs_judging = submission->code == VERDICT_NOT_RUN && submission->contest_problem;
    if (!needs_judging || submission->is_queued || state->is_stopping) {
        return;
    }
    QueuedRun run = {submission->account->team, .submission = submission};
    GQueue *runs = submission->round > 1 ? &state->queue->rejudged : &state->queue->waiting;
    submission->is_queued = true;
    g_queue_push_tail(runs, g_memdup2(&run, sizeof run));
    pool_push(state->engine->pool, run_next, state);
}

void judging_queue_add_unjudged(ContestState *state)
{
    for (size_t index = 0; index < state->submissions->len; index++) {
        judging_queue_add(state, state->submissions->pdata[index]);
    }
}

json_t *judging_queue_run_unstored(ContestState *state, Team *team, UnstoredRun *function,
                                   void *context, GError **error)
{
    QueuedRun run = {team, .function = function, .context = context};
    if (team->has_unstored_run) {
        refusal_set(error, REFUSED_TOO_MANY_REQUESTS, "your team's last run has not finished yet");
        return NULL;
    }
    if (state->is_stopping) {
        run.is_done = true;
    } else if (state->engine->executor) {
        g_queue_push_tail(&state->queue->unstored, &run);
        pool_push_ahead(state->engine->pool, run_next_unstored, state);
    } else {
        g_queue_push_tail(&state->queue->waiting, &run);
        pool_push(state->engine->pool, run_next, state);
    }
    team->has_unstored_run = true;
    while (!run.is_done) {
        g_cond_wait(&state->queue->finished, &state->lock);
    }
    team->has_unstored_run = false;
    if (!run.result) {
        refusal_set(error, REFUSED_UNAVAILABLE, "the server is stopping");
    }
    return run.result;
}

void judging_queue_drop_all(ContestState *state)
{
    for (QueuedRun *run = NULL; (run = take_next(state->queue));) {
        finish(state, run);
    }
    for (QueuedRun *run = NULL; (run = g_queue_pop_head(&state->queue->unstored));) {
        finish(state, run);
    }
}

json_t *judging_queue_describe(const ContestState *state)
{
    int waiting = 0;
    int running = 0;
    int judged = 0;
    int errors = 0;
    gint64 oldest_ms = 0;
    for (size_t index = 0; index < state->submissions->len; index++) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        bool waits = submission->is_queued && !submission->is_running;
        waiting += waits;
        running += submission->is_running;
        judged += submission->code != VERDICT_NOT_RUN;
        errors += submission->code == VERDICT_JE;
        if (waits && submission->round == 1) {
            oldest_ms = MAX(oldest_ms, clock_now_ms() - submission->time_ms);
        }
    }
    g_autofree char *engine_error = NULL;
    unsigned workers = engine_capacity(state->engine, &engine_error);
    return json_pack("{si si si si si sI ss?}", "workers", (int)workers, "waiting", waiting,
                     "running", running, "judged", judged, "errors", errors, "oldest_ms",
                     (json_int_t)oldest_ms, "trouble", state->queue->store_error ?: engine_error);
}
