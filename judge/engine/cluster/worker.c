/* A worker's life: a thread at the queue for each slot, and its card until it is told to stop. */
#include "engine/cluster/cluster.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/json_lines.h"
#include "base/terminal.h"
#include "engine/cluster/subjects.h"
#include "engine/cluster/worker_job.h"
#include "engine/cluster/worker_status.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define TRIM_US (10 * G_TIME_SPAN_MINUTE)

static void send_card(Worker *worker)
{
    g_autoptr(GBytes) card = worker_card(worker);
    bus_tell(worker->bus, SUBJECT_CARDS, card);
}

static char *hear_roll_call(const char *subject, GBytes *body G_GNUC_UNUSED, void *worker)
{
    if (subject) {
        send_card(worker);
    }
    return NULL;
}

static void *take_jobs(void *data)
{
    Worker *worker = data;
    g_autoptr(Tap) tap = NULL;
    while (!worker_is_stopping() && bus_check_open(worker->bus, NULL)) {
        g_autoptr(GBytes) job = streams_take_job(worker->streams, &tap);
        if (job) {
            shift_work(worker, job);
        }
    }
    return NULL;
}

/* Apart from the cards, which a slow disk must not hold up. */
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
                                               "url", json_from_text(worker->bus->url), "slots",
                                               (int)slots));
        json_write_line(stdout, line);
    } else {
        terminal_print(stdout, STYLE_PLAIN, "%s judges for %s, %u at a time. Ctrl-C stops it.\n",
                       worker->name, worker->bus->url, slots);
        fflush(stdout);
    }
}

/* The last card says that it is leaving. */
static bool stay(Worker *worker, int signals, GError **error)
{
    gint64 trimmed_us = g_get_monotonic_time();
    bool was_up = true;
    for (send_card(worker); !worker_is_stopping(); send_card(worker)) {
        poll(&(struct pollfd){signals, POLLIN, 0}, 1, WORKER_STATUS_INTERVAL_MS);
        if (!bus_check_open(worker->bus, error)) {
            return false;
        }
        if (was_up != bus_is_up(worker->bus)) {
            was_up = !was_up;
            terminal_message("note", "the server %s",
                             was_up ? "is back" : "is gone; waiting for it");
        }
        if (g_get_monotonic_time() - trimmed_us > TRIM_US) {
            trimmed_us = g_get_monotonic_time();
            pool_push(worker->engine->pool, trim_cache, NULL);
        }
    }
    send_card(worker);
    return true;
}

/* Its jobs are with other workers by now, and its boxes end with it. */
static void leave_at_once_if_busy(Worker *worker)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&worker->lock);
    if (worker->tickets->len > 0) {
        _exit(EXIT_SUCCESS);
    }
}

static bool serve(Worker *worker, int signals, GError **error)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    g_ptr_array_add(threads, bus_listen(worker->bus, SUBJECT_ROLL_CALL, hear_roll_call, worker));
    print_welcome(worker);
    for (unsigned slot = 0; slot < pool_size(worker->engine->pool); slot++) {
        g_ptr_array_add(threads, g_thread_new("slot", take_jobs, worker));
    }
    bool was_told_to_stop = stay(worker, signals, error);
    bus_close(worker->bus);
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
    g_autoptr(Bus) bus = bus_connect(options->url, error);
    g_autoptr(Streams) streams = bus ? streams_open(bus, error) : NULL;
    g_autoptr(Engine) engine =
        streams ? engine_new(options->languages, options->engine, error) : NULL;
    if (!engine) {
        return false;
    }
    g_autofree char *usual_name = g_strdup_printf("%s:%d", g_get_host_name(), getpid());
    json_auto_t *card = worker_status_make(engine, options->name ?: usual_name);
    g_autoptr(GPtrArray) tickets = g_ptr_array_new();
    Worker worker = {engine,
                     bus,
                     streams,
                     .id = json_string_value(json_object_get(card, "id")),
                     .name = json_string_value(json_object_get(card, "name")),
                     .is_quiet = options->json,
                     .card = card,
                     .tickets = tickets};
    g_mutex_init(&worker.lock);
    g_cond_init(&worker.job_ended);
    replicas_init(&worker.replicas);
    bool was_told_to_stop = serve(&worker, signals, error);
    replicas_clear(&worker.replicas);
    g_cond_clear(&worker.job_ended);
    g_mutex_clear(&worker.lock);
    return was_told_to_stop;
}
