/* A worker's life: a thread at the queue for each slot, and its status until it is told to stop. */
#include "engine/cluster/cluster.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/json.h"
#include "base/terminal.h"
#include "engine/cluster/subjects.h"
#include "engine/cluster/worker_job.h"
#include "engine/cluster/worker_status.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define TRIM_US (10 * G_TIME_SPAN_MINUTE)

static void send_status(Worker *worker)
{
    g_autoptr(GBytes) status = worker_current_status(worker);
    connection_tell(worker->connection, SUBJECT_STATUS, status);
}

static char *hear_status_request(const char *subject, GBytes *body G_GNUC_UNUSED, void *worker)
{
    if (subject) {
        send_status(worker);
    }
    return NULL;
}

static void *take_jobs(void *data)
{
    Worker *worker = data;
    g_autoptr(JobSubscription) subscription = NULL;
    while (!worker_is_stopping() && connection_check_open(worker->connection, NULL)) {
        g_autoptr(GBytes) job = jetstream_take_job(worker->jetstream, &subscription);
        if (job) {
            worker_job_run(worker, job);
        }
    }
    return NULL;
}

/* Apart from the status messages, which a slow disk must not hold up. */
static void trim_cache(WorkerBoxes *boxes G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    cache_trim();
}

static void print_welcome(const Worker *worker)
{
    unsigned slots = pool_size(worker->engine->pool);
    if (worker->is_quiet) {
        json_t *line = json_new_line("working");
        json_object_update_new(line, json_pack("{so so si}", "worker", json_from_text(worker->name),
                                               "url", json_from_text(worker->connection->url),
                                               "slots", (int)slots));
        json_write_line(stdout, line);
    } else {
        terminal_print(stdout, STYLE_PLAIN, "%s judges for %s, %u at a time. Ctrl-C stops it.\n",
                       worker->name, worker->connection->url, slots);
        fflush(stdout);
    }
}

/* The last status says that it is leaving. */
static bool report_until_stopped(Worker *worker, int signals, GError **error)
{
    gint64 trimmed_us = g_get_monotonic_time();
    bool was_up = true;
    for (send_status(worker); !worker_is_stopping(); send_status(worker)) {
        poll(&(struct pollfd){signals, POLLIN, 0}, 1, WORKER_STATUS_INTERVAL_MS);
        if (!connection_check_open(worker->connection, error)) {
            return false;
        }
        if (was_up != connection_is_up(worker->connection)) {
            was_up = !was_up;
            terminal_message("note", "the server %s",
                             was_up ? "is back" : "is gone; waiting for it");
        }
        if (g_get_monotonic_time() - trimmed_us > TRIM_US) {
            trimmed_us = g_get_monotonic_time();
            pool_push(worker->engine->pool, trim_cache, NULL);
        }
    }
    send_status(worker);
    return true;
}

/* Its jobs are with other workers by now, and its boxes end with it. */
static void leave_at_once_if_busy(Worker *worker)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    if (worker->jobs->len > 0) {
        _exit(EXIT_SUCCESS);
    }
}

static bool serve(Worker *worker, int signals, GError **error)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    g_ptr_array_add(threads, connection_listen(worker->connection, SUBJECT_STATUS_REQUEST,
                                               hear_status_request, worker));
    print_welcome(worker);
    for (unsigned slot = 0; slot < pool_size(worker->engine->pool); slot++) {
        g_ptr_array_add(threads, g_thread_new("slot", take_jobs, worker));
    }
    bool was_told_to_stop = report_until_stopped(worker, signals, error);
    connection_close(worker->connection);
    if (was_told_to_stop) {
        leave_at_once_if_busy(worker);
    }
    for (size_t index = 0; index < threads->len; index++) {
        g_thread_join(threads->pdata[index]);
    }
    return was_told_to_stop;
}

/* Returns a descriptor that is readable once one has come. */
static int block_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

bool cluster_work(const WorkerOptions *options, GError **error)
{
    auto_fd signals = block_signals();
    g_autoptr(Connection) connection = connection_connect(options->url, error);
    g_autoptr(JetStream) jetstream = connection ? jetstream_open(connection, error) : NULL;
    g_autoptr(Engine) engine =
        jetstream ? engine_new(options->languages, options->engine, error) : NULL;
    if (!engine) {
        return false;
    }
    g_autofree char *usual_name = g_strdup_printf("%s:%d", g_get_host_name(), getpid());
    json_auto_t *status = worker_status_make(engine, options->name ?: usual_name);
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    Worker worker = {engine,
                     connection,
                     jetstream,
                     .id = json_string_value(json_object_get(status, "id")),
                     .name = json_string_value(json_object_get(status, "name")),
                     .is_quiet = options->json,
                     .status = status,
                     .jobs = jobs};
    g_mutex_init(&worker.lock);
    g_cond_init(&worker.job_ended);
    worker_problems_init(&worker.problems);
    bool was_told_to_stop = serve(&worker, signals, error);
    worker_problems_clear(&worker.problems);
    g_cond_clear(&worker.job_ended);
    g_mutex_clear(&worker.lock);
    return was_told_to_stop;
}
