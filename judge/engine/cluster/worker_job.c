#include "engine/cluster/worker_job.h"

#include "base/terminal.h"
#include "engine/cluster/file_transfer.h"
#include "engine/cluster/job_request.h"
#include "engine/cluster/subjects.h"
#include "engine/verdict_codec.h"

#include <signal.h>

/* A result is worth a wait for the client to come back; a restart of the server takes less. */
#define DELIVERY_US (3 * G_TIME_SPAN_SECOND)
#define PAUSE_US (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    Worker *worker;
    const char *id;
    json_t *encoded;
    bool is_cut_off; /* from the client, which is nobody's fault and so no JE */
    bool has_failed;

    JobRequest request;
    Submission submission;
    const Problem *problem;
    Verdict *verdict;
} WorkerJob;

/*
 * The signals stay blocked and pending. So one that has also killed a submission is seen here for
 * certain, and that submission's verdict is never sent.
 */
bool worker_is_stopping(void)
{
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM);
}

GBytes *worker_current_status(Worker *worker)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    json_t *jobs = json_object_get(worker->status, "tickets");
    json_array_clear(jobs);
    for (size_t index = 0; index < worker->jobs->len; index++) {
        json_array_append_new(jobs, json_string(worker->jobs->pdata[index]));
    }
    json_object_set_new(worker->status, "leaving", json_boolean(worker_is_stopping()));
    return json_to_bytes(json_incref(worker->status));
}

/* Takes `ending`, which is the end of a subject. */
static char *ask(const WorkerJob *held, char *ending, GBytes *body)
{
    g_autofree char *subject = g_strconcat(SUBJECT_JOB_REQUESTS, held->id, ".", ending, NULL);
    g_free(ending);
    return connection_ask(held->worker->connection, subject, body);
}

static GBytes *fetch(const char *name, guint64 chunk, bool afresh, void *context, GError **error)
{
    WorkerJob *held = context;
    JetStream *jetstream = held->worker->jetstream;
    g_autofree char *key = file_transfer_chunk_key(name, chunk);
    GBytes *content = afresh ? NULL : jetstream_get_chunk(jetstream, key);
    if (content) {
        return content;
    }
    g_autofree char *reply = ask(held, g_strconcat("supply.", key, NULL), NULL);
    bool is_supplied = g_strcmp0(reply, REPLY_YES) == 0;
    if (is_supplied) {
        content = jetstream_get_chunk(jetstream, key);
    }
    if (!content) {
        held->is_cut_off = !reply || is_supplied || strcmp(reply, REPLY_NO) == 0;
        error_system(error, "%s", reply ?: "");
    }
    return content;
}

static bool judge_on(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                     GError **error G_GNUC_UNUSED)
{
    WorkerJob *held = context;
    const JobRequest *request = &held->request;
    held->verdict = job_judge_here(held->worker->engine, boxes, held->problem, &held->submission,
                                   request->name, request->options);
    held->verdict->worker = g_strdup(held->worker->name);
    return true;
}

static void log_verdict(const Verdict *verdict)
{
    VerdictCode code = verdict->refusal ? VERDICT_JE : verdict->code;
    flockfile(stdout);
    terminal_cell(stdout, verdict_code_style(code), 5, "%s", verdict_code_name(code));
    terminal_cell(stdout, STYLE_PLAIN, 0, "%s  %s", verdict->problem->name, verdict->submission);
    putchar('\n');
    fflush(stdout);
    funlockfile(stdout);
}

/* JE gets a second try with the problem loaded again, as the cache may have been damaged. */
static GBytes *judge(WorkerJob *held, const BlobSource *source, bool is_last_try, GError **error)
{
    Worker *worker = held->worker;
    g_autoptr(WorkerProblem) ready = worker_problems_get(&worker->problems, worker->engine,
                                                         &held->request.problem, source, error);
    if (!ready) {
        return NULL;
    }
    held->problem = ready->problem;
    pool_for_each(worker->engine->pool, 1, judge_on, held, NULL);
    g_autoptr(Verdict) verdict = g_steal_pointer(&held->verdict);
    if (verdict->code == VERDICT_JE && !is_last_try) {
        worker_problems_forget(&worker->problems, ready);
        return judge(held, source, true, error);
    }
    held->has_failed = verdict->code == VERDICT_JE;
    if (verdict->refusal) {
        g_autofree char *refusal = verdict->refusal;
        verdict->refusal = g_strdup_printf("worker %s: %s", worker->name, refusal);
    }
    if (!worker->is_quiet) {
        log_verdict(verdict);
    }
    return json_to_bytes(verdict_encode(verdict));
}

/* NULL if there is nothing to tell the client. */
static GBytes *work(WorkerJob *held)
{
    Worker *worker = held->worker;
    ChunkSource chunks = {fetch, held};
    BlobSource source = {file_transfer_get, &chunks};
    g_autoptr(GError) error = NULL;
    GBytes *result = NULL;
    if (job_request_decode(held->encoded, &source, worker->engine->languages, &held->request,
                           &held->submission, &error)) {
        result = judge(held, &source, false, &error);
    }
    job_request_clear(&held->request);
    if (result || held->is_cut_off) {
        return result;
    }
    terminal_message("error", "%s", error->message);
    held->has_failed = true;
    g_autofree char *message = g_strdup_printf("worker %s: %s", worker->name, error->message);
    return json_to_bytes(json_pack("{so}", "failure", struct_encode_text(message)));
}

static void deliver(const WorkerJob *held, GBytes *result)
{
    Connection *connection = held->worker->connection;
    const char *kind = held->has_failed ? "failure" : "result";
    size_t total = g_bytes_get_size(result);
    gint64 deadline_us = g_get_monotonic_time() + DELIVERY_US;
    for (size_t offset = 0;
         offset < total && !worker_is_stopping() && connection_check_open(connection, NULL);) {
        g_autoptr(GBytes) part =
            g_bytes_new_from_bytes(result, offset, MIN(total - offset, CHUNK_BYTES));
        g_autofree char *reply = ask(
            held, g_strdup_printf("%s.%s.%zu.%zu", kind, held->worker->id, offset, total), part);
        if (g_strcmp0(reply, REPLY_YES) == 0) {
            offset += g_bytes_get_size(part);
            continue;
        }
        if (!connection_is_up(connection)) {
            deadline_us = g_get_monotonic_time() + DELIVERY_US;
        }
        if (reply || g_get_monotonic_time() > deadline_us) {
            return;
        }
        g_usleep(PAUSE_US);
    }
}

/* The job is in the worker's status from here on, even while it waits for its turn. */
static void begin(Worker *worker, const char *id, bool alone)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    g_ptr_array_add(worker->jobs, (char *)id);
    worker->exclusive_jobs += alone;
    while (alone ? worker->running > 0 : worker->exclusive_jobs > 0) {
        g_cond_wait(&worker->job_ended, &worker->lock);
    }
    worker->running++;
}

static void end(Worker *worker, const char *id, bool alone)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    g_ptr_array_remove_fast(worker->jobs, (char *)id);
    worker->exclusive_jobs -= alone;
    worker->running--;
    g_cond_broadcast(&worker->job_ended);
}

static bool confirm_alone(const WorkerJob *held)
{
    g_autofree char *reply = ask(held, g_strconcat("alone.", held->worker->id, NULL), NULL);
    return g_strcmp0(reply, REPLY_YES) == 0;
}

void worker_job_run(Worker *worker, GBytes *job)
{
    json_auto_t *parsed = json_from_bytes(job);
    WorkerJob held = {.worker = worker, .encoded = parsed};
    if (json_unpack(parsed, "{ss}", "ticket", &held.id) != 0 ||
        held.id[strspn(held.id, "0123456789abcdef-.")] != '\0') {
        return;
    }
    g_autoptr(GBytes) status = worker_current_status(worker);
    g_autofree char *reply = ask(&held, g_strdup("claim"), status);
    bool alone = g_strcmp0(reply, REPLY_ALONE) == 0;
    if (!alone && g_strcmp0(reply, REPLY_YES) != 0) {
        return;
    }
    begin(worker, held.id, alone);
    g_autoptr(GBytes) result = NULL;
    if (!alone || confirm_alone(&held)) {
        result = work(&held);
    }
    if (result) {
        deliver(&held, result);
    }
    end(worker, held.id, alone);
}
