#include "site/queue.h"

#include "base/terminal.h"
#include "engine/job.h"
#include "site/clock.h"
#include "site/submissions.h"

#define RETRY_US G_TIME_SPAN_SECOND

/* An entry, for which the queue allocates it, or a side run, on its caller's stack. */
typedef struct {
    Team *team;
    Entry *entry;
    SideRun *side_run;
    void *context;
    json_t *result;
    bool is_done;
} QueuedRun;

struct Queue {
    GQueue fresh; /* of QueuedRun */
    GQueue rejudged;
    GQueue side_runs; /* apart only where entries go to a cluster, and may wait there for long */
    GCond finished;
    guint64 turns;
    char *trouble; /* why the store last failed, until it works again */
};

Queue *queue_new(void)
{
    Queue *queue = g_new0(Queue, 1);
    g_cond_init(&queue->finished);
    return queue;
}

void queue_free(Queue *queue)
{
    g_cond_clear(&queue->finished);
    g_free(queue->trouble);
    g_free(queue);
}

static bool goes_before(const Team *team, const Team *other)
{
    return team->running != other->running ? team->running < other->running
                                           : team->last_turn < other->last_turn;
}

static QueuedRun *take_next(Queue *queue)
{
    GList *best = queue->fresh.head;
    for (GList *each = best; each; each = each->next) {
        if (goes_before(((QueuedRun *)each->data)->team, ((QueuedRun *)best->data)->team)) {
            best = each;
        }
    }
    if (!best) {
        return g_queue_pop_head(&queue->rejudged);
    }
    QueuedRun *run = best->data;
    g_queue_delete_link(&queue->fresh, best);
    run->team->last_turn = ++queue->turns;
    return run;
}

static void pause_for(ContestState *hall, gint64 span_us)
{
    gint64 deadline_us = g_get_monotonic_time() + span_us;
    while (contest_state_wait(hall, deadline_us)) {
    }
}

/* `error` is NULL once the store works again. */
static void note_trouble(Queue *queue, const GError *error)
{
    if (error && !queue->trouble) {
        terminal_message("error", "%s; judging waits", error->message);
    }
    g_free(queue->trouble);
    queue->trouble = error ? g_strdup(error->message) : NULL;
}

static Judgement judge(ContestState *hall, WorkerBoxes *boxes, const Entry *entry,
                       const Bundle *files)
{
    const Problem *problem = entry->posed->edition->problem;
    JobOptions options = {languages_find(hall->engine->languages, entry->language, NULL),
                          .files = files};
    gint64 started_ms = clock_now_ms();
    g_mutex_unlock(&hall->lock);
    g_autoptr(Verdict) verdict =
        job_judge(hall->engine, boxes, problem, bundle_file(files, 0)->name, options);
    Judgement judgement = judgement_make(verdict, started_ms);
    g_mutex_lock(&hall->lock);
    return judgement;
}

/*
 * A verdict that is not recorded is dropped, and the entry is queued again: a rejudging may have
 * overtaken it, or a full disk spoiled it. A judge error must happen twice, since it may come from
 * a fault that passes, or from the signal that stops the server reaching a box first. A cluster's
 * workers see to that themselves.
 */
static void judge_entry(ContestState *hall, WorkerBoxes *boxes, Entry *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files = entry_read_files(hall, entry, &error);
    gint64 round = entry->round;
    g_auto(Judgement) judgement = files ? judge(hall, boxes, entry, files) : (Judgement){0};
    if (files && judgement.code == VERDICT_JE && !hall->engine->executor) {
        pause_for(hall, RETRY_US);
        judgement_clear(&judgement);
        judgement = hall->is_stopping ? (Judgement){0} : judge(hall, boxes, entry, files);
    }
    if (hall->is_stopping || entry->round != round) {
        return;
    }
    bool is_recorded = files && entry_record(hall, entry, &judgement, &error);
    note_trouble(hall->queue, error);
    if (!is_recorded) {
        pause_for(hall, RETRY_US);
    }
}

static void finish(ContestState *hall, QueuedRun *run)
{
    Entry *entry = run->entry;
    run->is_done = true;
    g_cond_broadcast(&hall->queue->finished);
    if (entry) {
        g_free(run);
        entry->is_queued = entry->is_running = false;
        queue_entry(hall, entry);
    }
}

static void carry_out(ContestState *hall, WorkerBoxes *boxes, QueuedRun *run)
{
    if (!run) {
        return;
    }
    run->team->running++;
    if (run->entry) {
        run->entry->is_running = true;
        judge_entry(hall, boxes, run->entry);
    } else {
        g_mutex_unlock(&hall->lock);
        run->result = run->side_run(boxes, run->context);
        g_mutex_lock(&hall->lock);
    }
    run->team->running--;
    finish(hall, run);
}

/* The pool gets one of these for each run, and the choice is made when a worker is free. */
static void work(WorkerBoxes *boxes, void *data)
{
    ContestState *hall = data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&hall->lock);
    carry_out(hall, boxes, take_next(hall->queue));
}

static void work_aside(WorkerBoxes *boxes, void *data)
{
    ContestState *hall = data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&hall->lock);
    carry_out(hall, boxes, g_queue_pop_head(&hall->queue->side_runs));
}

void queue_entry(ContestState *hall, Entry *entry)
{
    if (entry->code == VERDICT_NOT_RUN && entry->posed && !entry->is_queued && !hall->is_stopping) {
        QueuedRun run = {entry->account->team, .entry = entry};
        entry->is_queued = true;
        g_queue_push_tail(entry->round > 1 ? &hall->queue->rejudged : &hall->queue->fresh,
                          g_memdup2(&run, sizeof run));
        pool_push(hall->engine->pool, work, hall);
    }
}

json_t *queue_side_run(ContestState *hall, Team *team, SideRun *side_run, void *context,
                       GError **error)
{
    QueuedRun run = {team, .side_run = side_run, .context = context, .is_done = hall->is_stopping};
    if (team->is_trying) {
        refuse(error, REFUSED_RATE, "your team's last run has not finished yet");
        return NULL;
    }
    if (!run.is_done && hall->engine->executor) {
        g_queue_push_tail(&hall->queue->side_runs, &run);
        pool_push_ahead(hall->engine->pool, work_aside, hall);
    } else if (!run.is_done) {
        g_queue_push_tail(&hall->queue->fresh, &run);
        pool_push(hall->engine->pool, work, hall);
    }
    team->is_trying = true;
    while (!run.is_done) {
        g_cond_wait(&hall->queue->finished, &hall->lock);
    }
    team->is_trying = false;
    if (!run.result) {
        refuse(error, REFUSED_UNAVAILABLE, "the server is stopping");
    }
    return run.result;
}

void queue_drop_all(ContestState *hall)
{
    for (QueuedRun *run = NULL; (run = take_next(hall->queue));) {
        finish(hall, run);
    }
    for (QueuedRun *run = NULL; (run = g_queue_pop_head(&hall->queue->side_runs));) {
        finish(hall, run);
    }
}

json_t *queue_describe(const ContestState *hall)
{
    int waiting = 0;
    int running = 0;
    int judged = 0;
    int errors = 0;
    gint64 oldest_ms = 0;
    for (size_t index = 0; index < hall->entries->len; index++) {
        const Entry *entry = hall->entries->pdata[index];
        bool waits = entry->is_queued && !entry->is_running;
        waiting += waits;
        running += entry->is_running;
        judged += entry->code != VERDICT_NOT_RUN;
        errors += entry->code == VERDICT_JE;
        if (waits && entry->round == 1) {
            oldest_ms = MAX(oldest_ms, clock_now_ms() - entry->time_ms);
        }
    }
    g_autofree char *trouble = NULL;
    unsigned workers = engine_describe(hall->engine, &trouble);
    return json_pack("{si si si si si sI ss?}", "workers", (int)workers, "waiting", waiting,
                     "running", running, "judged", judged, "errors", errors, "oldest_ms",
                     (json_int_t)oldest_ms, "trouble", hall->queue->trouble ?: trouble);
}
