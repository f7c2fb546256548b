#include "site/judging_queue.h"

#include "base/terminal.h"
#include "site/judge_submission.h"
#include "site/problem_cache.h"

/* A team, a member who has no team yet, all the hosts, or a course. */
typedef struct {
    unsigned running;
    guint64 last_turn;
} RunOwner;

/* An unstored run is on its caller's stack. The queue allocates the others. */
typedef struct {
    RunOwner *owner;
    bool is_running;

    gint64 contest;
    gint64 submission; /* 0 for an unstored run, and for a course's */
    gint64 time_ms;
    RunPriority priority;
    bool is_added_again; /* while it ran, so its verdict may have been for an earlier round */

    CourseRun course_run; /* if it has a function; the name is the queue's */

    UnstoredRun *function;
    void *context;
    json_t *result;
    bool is_done;
} QueuedRun;

struct JudgingQueue {
    GMutex lock; /* never held while the store is used or a program runs */
    GCond finished;
    GQueue waiting; /* of QueuedRun */
    GQueue rejudged;
    GQueue idle;
    GQueue unstored;         /* only with a cluster, so that they do not wait behind submissions */
    GHashTable *submissions; /* id -> QueuedRun, waiting or running */
    GHashTable *course_runs; /* name -> QueuedRun, likewise */
    GHashTable *course_owners; /* a course's key -> RunOwner */
    GHashTable *owners;        /* a team's key, or a member's id negated -> RunOwner */
    GHashTable *busy_owners;   /* the keys of those who have an unstored run */
    guint64 turns;
    unsigned running;
    bool is_stopped;
    char *store_error; /* why the store last failed, until it works again */
};

#define LOCK(queue) \
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&(queue)->lock)

static void free_course_run(void *data)
{
    QueuedRun *run = data;
    run->course_run.free_data(run->course_run.data);
    g_free(run);
}

JudgingQueue *judging_queue_new(void)
{
    JudgingQueue *queue = g_new0(JudgingQueue, 1);
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->finished);
    queue->submissions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    queue->course_runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_course_run);
    queue->course_owners = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    queue->owners = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    queue->busy_owners = g_hash_table_new(NULL, NULL);
    return queue;
}

void judging_queue_free(JudgingQueue *queue)
{
    g_mutex_clear(&queue->lock);
    g_cond_clear(&queue->finished);
    g_hash_table_unref(queue->submissions);
    g_hash_table_unref(queue->course_runs);
    g_hash_table_unref(queue->course_owners);
    g_hash_table_unref(queue->owners);
    g_hash_table_unref(queue->busy_owners);
    g_free(queue->store_error);
    g_free(queue);
}

static RunOwner *find_owner(GHashTable *owners, gint64 key)
{
    RunOwner *owner = g_hash_table_lookup(owners, GSIZE_TO_POINTER(key));
    if (!owner) {
        owner = g_new0(RunOwner, 1);
        g_hash_table_insert(owners, GSIZE_TO_POINTER(key), owner);
    }
    return owner;
}

static bool goes_before(const RunOwner *owner, const RunOwner *other)
{
    if (owner->running != other->running) {
        return owner->running < other->running;
    }
    return owner->last_turn < other->last_turn;
}

static QueuedRun *choose_next(JudgingQueue *queue)
{
    GList *best = queue->waiting.head;
    for (GList *each = best; each; each = each->next) {
        if (goes_before(((QueuedRun *)each->data)->owner, ((QueuedRun *)best->data)->owner)) {
            best = each;
        }
    }
    if (!best) {
        return g_queue_pop_head(&queue->rejudged) ?: g_queue_pop_head(&queue->idle);
    }
    QueuedRun *run = best->data;
    g_queue_delete_link(&queue->waiting, best);
    run->owner->last_turn = ++queue->turns;
    return run;
}

/* NULL if the queue has been stopped since the pool was told of the run. */
static QueuedRun *start_run(JudgingQueue *queue, bool is_unstored)
{
    LOCK(queue);
    QueuedRun *run = is_unstored ? g_queue_pop_head(&queue->unstored) : choose_next(queue);
    if (run) {
        run->is_running = true;
        run->owner->running++;
        queue->running += run->submission != 0;
    }
    return run;
}

static void run_next(WorkerBoxes *boxes, void *data);

static void push_stored_run(Site *site, QueuedRun *run)
{
    GQueue *const lists[] = {&site->queue->waiting, &site->queue->rejudged, &site->queue->idle};
    g_queue_push_tail(lists[run->priority], run);
    pool_push(site->engine->pool, run_next, site);
}

/* Frees it, unless it is unstored. */
static void forget(JudgingQueue *queue, const QueuedRun *run)
{
    if (run->course_run.function) {
        g_hash_table_remove(queue->course_runs, run->course_run.name);
    } else {
        g_hash_table_remove(queue->submissions, GSIZE_TO_POINTER(run->submission));
    }
}

/* `store_error` is NULL if its result was recorded; otherwise the run is queued again. */
static void finish_stored_run(Site *site, QueuedRun *run, const GError *store_error)
{
    JudgingQueue *queue = site->queue;
    LOCK(queue);
    if (store_error && !queue->store_error) {
        terminal_message("error", "%s; judging waits", store_error->message);
    }
    g_free(queue->store_error);
    queue->store_error = store_error ? g_strdup(store_error->message) : NULL;
    run->owner->running--;
    queue->running -= run->submission != 0;
    if (queue->is_stopped || !(store_error || run->is_added_again)) {
        forget(queue, run);
        return;
    }
    run->is_running = run->is_added_again = false;
    push_stored_run(site, run);
}

static void execute(Site *site, WorkerBoxes *boxes, QueuedRun *run)
{
    if (!run) {
        return;
    }
    if (run->submission) {
        g_autoptr(GError) error = NULL;
        judge_submission(site, boxes, run->contest, run->submission, &error);
        finish_stored_run(site, run, error);
        return;
    }
    if (run->course_run.function) {
        g_autoptr(GError) error = NULL;
        if (!run->course_run.function(site, boxes, run->course_run.data, &error)) {
            judge_submission_pause(site);
        }
        finish_stored_run(site, run, error);
        return;
    }
    json_t *result = run->function(boxes, run->context);
    LOCK(site->queue);
    run->owner->running--;
    run->result = result;
    run->is_done = true;
    g_cond_broadcast(&site->queue->finished);
}

/* The pool gets one of these for each run, and the choice is made when a worker is free. */
static void run_next(WorkerBoxes *boxes, void *data)
{
    Site *site = data;
    execute(site, boxes, start_run(site->queue, false));
}

static void run_next_unstored(WorkerBoxes *boxes, void *data)
{
    Site *site = data;
    execute(site, boxes, start_run(site->queue, true));
}

void judging_queue_add(Site *site, const Contest *contest, const ContestSubmission *submission)
{
    if (submission->code != VERDICT_NOT_RUN) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(ProblemVersion) version =
        problem_cache_get(site, contest, submission->problem, &error);
    if (!version) {
        terminal_message("error", "%s", error->message);
    }
    JudgingQueue *queue = site->queue;
    LOCK(queue);
    QueuedRun *queued = g_hash_table_lookup(queue->submissions, GSIZE_TO_POINTER(submission->id));
    if (queued) {
        queued->is_added_again = queued->is_running;
    }
    if (queued || queue->is_stopped) {
        return;
    }
    QueuedRun run = {
        .owner = find_owner(queue->owners, submission->team_key),
        .contest = contest->key,
        .submission = submission->id,
        .time_ms = submission->time_ms,
        .priority = submission->round > 1 ? RUN_AS_REJUDGING : RUN_IN_TURN,
    };
    queued = g_memdup2(&run, sizeof run);
    g_hash_table_insert(queue->submissions, GSIZE_TO_POINTER(run.submission), queued);
    push_stored_run(site, queued);
}

void judging_queue_add_course_run(Site *site, CourseRun run)
{
    JudgingQueue *queue = site->queue;
    LOCK(queue);
    if (queue->is_stopped || g_hash_table_contains(queue->course_runs, run.name)) {
        run.free_data(run.data);
        return;
    }
    char *name = g_strdup(run.name);
    QueuedRun *queued = g_new(QueuedRun, 1);
    *queued = (QueuedRun){
        .owner = find_owner(queue->course_owners, run.course),
        .priority = run.priority,
        .course_run = run,
    };
    queued->course_run.name = name;
    g_hash_table_insert(queue->course_runs, name, queued);
    push_stored_run(site, queued);
}

bool judging_queue_add_unjudged(Site *site, GError **error)
{
    json_auto_t *rows = store_select_json(
        site->store, error,
        "SELECT contest, id FROM submissions INDEXED BY submissions_waiting WHERE verdict IS NULL",
        "");
    g_autoptr(Contest) contest = NULL;
    for (size_t index = 0; index < json_array_size(rows) && !*error; index++) {
        const json_t *row = json_array_get(rows, index);
        gint64 key = json_integer_value(json_object_get(row, "contest"));
        if (!contest || contest->key != key) {
            g_clear_pointer(&contest, contest_free);
            contest = contest_read(site, key, error);
        }
        gint64 id = json_integer_value(json_object_get(row, "id"));
        g_autoptr(ContestSubmission) submission =
            contest ? contest_submission_read(site, contest, id, error) : NULL;
        if (submission) {
            judging_queue_add(site, contest, submission);
        }
    }
    return !*error;
}

json_t *judging_queue_run_unstored(const Access *access, UnstoredRun *function, void *context,
                                   GError **error)
{
    Site *site = access->site;
    JudgingQueue *queue = site->queue;
    gint64 owner_key = access_team_key(access) ?: -access->viewer->id;
    LOCK(queue);
    if (!g_hash_table_add(queue->busy_owners, GSIZE_TO_POINTER(owner_key))) {
        refusal_set(error, REFUSED_TOO_MANY_REQUESTS, "your team's last run has not finished yet");
        return NULL;
    }
    QueuedRun run = {find_owner(queue->owners, owner_key), .function = function,
                     .context = context};
    if (queue->is_stopped) {
        run.is_done = true;
    } else if (site->engine->executor) {
        g_queue_push_tail(&queue->unstored, &run);
        pool_push_ahead(site->engine->pool, run_next_unstored, site);
    } else {
        g_queue_push_tail(&queue->waiting, &run);
        pool_push(site->engine->pool, run_next, site);
    }
    while (!run.is_done) {
        g_cond_wait(&queue->finished, &queue->lock);
    }
    g_hash_table_remove(queue->busy_owners, GSIZE_TO_POINTER(owner_key));
    if (!run.result) {
        refusal_set(error, REFUSED_UNAVAILABLE, "the server is stopping");
    }
    return run.result;
}

void judging_queue_stop(JudgingQueue *queue)
{
    LOCK(queue);
    queue->is_stopped = true;
    GQueue *const lists[] = {&queue->waiting, &queue->rejudged, &queue->idle, &queue->unstored};
    for (size_t index = 0; index < G_N_ELEMENTS(lists); index++) {
        for (QueuedRun *run = NULL; (run = g_queue_pop_head(lists[index]));) {
            run->is_done = true;
            forget(queue, run);
        }
    }
    g_cond_broadcast(&queue->finished);
}

bool judging_queue_is_running(JudgingQueue *queue, gint64 id)
{
    LOCK(queue);
    if (id == 0) {
        return queue->running > 0;
    }
    const QueuedRun *run = g_hash_table_lookup(queue->submissions, GSIZE_TO_POINTER(id));
    return run && run->is_running;
}

json_t *judging_queue_describe(Site *site)
{
    g_autofree char *engine_error = NULL;
    unsigned workers = engine_capacity(site->engine, &engine_error);
    JudgingQueue *queue = site->queue;
    LOCK(queue);
    gint64 oldest_ms = 0;
    for (const GList *each = queue->waiting.head; each; each = each->next) {
        const QueuedRun *run = each->data;
        if (run->submission) {
            oldest_ms = MAX(oldest_ms, site_now_ms() - run->time_ms);
        }
    }
    unsigned waiting = g_hash_table_size(queue->submissions) - queue->running;
    return json_pack("{si si si sI ss?}", "workers", (int)workers, "waiting", (int)waiting,
                     "running", (int)queue->running, "oldest_ms", (json_int_t)oldest_ms, "trouble",
                     queue->store_error ?: engine_error);
}
