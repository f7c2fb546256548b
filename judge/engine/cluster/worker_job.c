#include "engine/cluster/worker_job.h"

#include "base/terminal.h"
#include "engine/cluster/job_request.h"
#include "engine/cluster/result.h"
#include "engine/cluster/subjects.h"

#include <signal.h>

/* A result is worth a wait for the client to come back; a restart of the server takes less. */
#define DELIVERY_US (3 * G_TIME_SPAN_SECOND)
#define PAUSE_US (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    Worker *worker;
    const char *ticket;
    const char *manifest;
    json_t *packed;
    bool is_cut_off; /* from the client, which is nobody's fault and so no JE */
    bool has_failed;

    JobRequest commission;
    const Problem *problem;
    Verdict *verdict;
} Shift;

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

GBytes *worker_card(Worker *worker)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    json_t *tickets = json_object_get(worker->card, "tickets");
    json_array_clear(tickets);
    for (size_t index = 0; index < worker->tickets->len; index++) {
        json_array_append_new(tickets, json_string(worker->tickets->pdata[index]));
    }
    json_object_set_new(worker->card, "leaving", json_boolean(worker_is_stopping()));
    return fields_to_bytes(json_incref(worker->card));
}

/* Takes `request`, which is the end of a subject. */
static char *ask(const Shift *shift, char *request, GBytes *body)
{
    g_autofree char *subject = g_strconcat(SUBJECT_TICKETS, shift->ticket, ".", request, NULL);
    g_free(request);
    return bus_ask(shift->worker->bus, subject, body);
}

static GBytes *fetch(const char *lot, guint64 chunk, bool afresh, void *context, GError **error)
{
    Shift *shift = context;
    Streams *streams = shift->worker->streams;
    g_autofree char *key = lot_chunk_key(lot, chunk);
    GBytes *content = afresh ? NULL : streams_get_chunk(streams, key);
    g_autofree char *reply = content ? NULL : ask(shift, g_strconcat("supply.", key, NULL), NULL);
    bool is_supplied = g_strcmp0(reply, REPLY_YES) == 0;
    content = is_supplied ? streams_get_chunk(streams, key) : content;
    if (!content) {
        shift->is_cut_off = !reply || is_supplied || strcmp(reply, REPLY_NO) == 0;
        error_system(error, "%s", reply ?: "");
    }
    return content;
}

static bool judge_on(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                     GError **error G_GNUC_UNUSED)
{
    Shift *shift = context;
    const JobRequest *commission = &shift->commission;
    shift->verdict = job_judge_here(shift->worker->engine, boxes, shift->problem,
                                    &commission->submission, commission->name, commission->options);
    shift->verdict->worker = g_strdup(shift->worker->name);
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

/* JE gets a second try with the problem's files checked again, as the cache may have been cleared.
 */
static GBytes *judge(Shift *shift, const Supplier *supplier, bool is_last_try, GError **error)
{
    Worker *worker = shift->worker;
    g_autoptr(Replica) replica =
        replicas_get(&worker->replicas, worker->engine, shift->manifest, supplier, error);
    if (!replica) {
        return NULL;
    }
    shift->problem = replica->problem;
    pool_for_each(worker->engine->pool, 1, judge_on, shift, NULL);
    g_autoptr(Verdict) verdict = g_steal_pointer(&shift->verdict);
    if (verdict->code == VERDICT_JE && !is_last_try) {
        replicas_forget(&worker->replicas, replica);
        return judge(shift, supplier, true, error);
    }
    shift->has_failed = verdict->code == VERDICT_JE;
    if (verdict->refusal) {
        g_autofree char *refusal = verdict->refusal;
        verdict->refusal = g_strdup_printf("worker %s: %s", worker->name, refusal);
    }
    if (!worker->is_quiet) {
        log_verdict(verdict);
    }
    return result_pack(verdict);
}

/* NULL if there is nothing to tell the client. */
static GBytes *work(Shift *shift)
{
    Worker *worker = shift->worker;
    Supplier supplier = {fetch, shift};
    g_autoptr(GError) error = NULL;
    GBytes *result = job_request_unpack(shift->packed, &supplier, worker->engine->languages,
                                        &shift->commission, &error)
                         ? judge(shift, &supplier, false, &error)
                         : NULL;
    job_request_clear(&shift->commission);
    if (result || shift->is_cut_off) {
        return result;
    }
    terminal_message("error", "%s", error->message);
    shift->has_failed = true;
    return result_pack_failure(worker->name, error);
}

static void deliver(const Shift *shift, GBytes *result)
{
    Bus *bus = shift->worker->bus;
    const char *kind = shift->has_failed ? "failure" : "result";
    size_t total = g_bytes_get_size(result);
    gint64 deadline_us = g_get_monotonic_time() + DELIVERY_US;
    for (size_t offset = 0; offset < total && !worker_is_stopping() && bus_check_open(bus, NULL);) {
        g_autoptr(GBytes) part =
            g_bytes_new_from_bytes(result, offset, MIN(total - offset, LOT_CHUNK_BYTES));
        g_autofree char *reply = ask(
            shift, g_strdup_printf("%s.%s.%zu.%zu", kind, shift->worker->id, offset, total), part);
        if (g_strcmp0(reply, REPLY_YES) == 0) {
            offset += g_bytes_get_size(part);
            continue;
        }
        if (!bus_is_up(bus)) {
            deadline_us = g_get_monotonic_time() + DELIVERY_US;
        }
        if (reply || g_get_monotonic_time() > deadline_us) {
            return;
        }
        g_usleep(PAUSE_US);
    }
}

/* The job is on the worker's card from here on, even while it waits for its turn. */
static void begin(Worker *worker, const char *ticket, bool alone)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    g_ptr_array_add(worker->tickets, (char *)ticket);
    worker->loners += alone;
    while (alone ? worker->running > 0 : worker->loners > 0) {
        g_cond_wait(&worker->job_ended, &worker->lock);
    }
    worker->running++;
}

static void end(Worker *worker, const char *ticket, bool alone)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    g_ptr_array_remove_fast(worker->tickets, (char *)ticket);
    worker->loners -= alone;
    worker->running--;
    g_cond_broadcast(&worker->job_ended);
}

static bool confirm_alone(const Shift *shift)
{
    g_autofree char *reply = ask(shift, g_strconcat("alone.", shift->worker->id, NULL), NULL);
    return g_strcmp0(reply, REPLY_YES) == 0;
}

void shift_work(Worker *worker, GBytes *job)
{
    json_auto_t *parsed = fields_from_bytes(job);
    Shift shift = {.worker = worker};
    if (json_unpack(parsed, "{ss ss so}", "ticket", &shift.ticket, "problem", &shift.manifest,
                    "commission", &shift.packed) != 0 ||
        shift.ticket[strspn(shift.ticket, "0123456789abcdef-.")] != '\0') {
        return;
    }
    g_autoptr(GBytes) card = worker_card(worker);
    g_autofree char *reply = ask(&shift, g_strdup("claim"), card);
    bool alone = g_strcmp0(reply, REPLY_ALONE) == 0;
    if (!alone && g_strcmp0(reply, REPLY_YES) != 0) {
        return;
    }
    begin(worker, shift.ticket, alone);
    g_autoptr(GBytes) result = !alone || confirm_alone(&shift) ? work(&shift) : NULL;
    if (result) {
        deliver(&shift, result);
    }
    end(worker, shift.ticket, alone);
}
