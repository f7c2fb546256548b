#include "box/box.h"

#include "box/box_request.h"
#include "box/fork_servers.h"
#include "box/forked_run.h"

#include <sys/statvfs.h>
#include <unistd.h>

enum { FULL_DISK_BYTES = 16 * 1024 * 1024 };

struct Box {
    const BoxConfig *box_config;
    WireSetup setup;
    BoxProcess *fresh_process; /* for the runs that are not copies; may be NULL */
    guint64 host_file_inode;
    ForkServers *fork_servers;
    ForkedRun forked_run; /* the last run, if it is a copy */

    GMutex lock;         /* of the rest, which a cancelling thread reads */
    BoxProcess *process; /* of the last run: the fresh one, a fork server's, or NULL */
    bool cancelled;
};

Box *box_new(const BoxConfig *box_config, bool children, guint64 scratch_bytes)
{
    Box *box = g_new(Box, 1);
    *box = (Box){.box_config = box_config,
                 .setup = {.children = children, .scratch_bytes = scratch_bytes},
                 .fork_servers = fork_servers_new()};
    g_mutex_init(&box->lock);
    return box;
}

void box_interrupt(Box *box)
{
    box_process_send(box->process, &(WireMessage){.header.type = WIRE_CANCEL});
}

/* With the lock held. */
static void send_cancel_if_set(Box *box)
{
    if (box->cancelled && box->process) {
        box_interrupt(box);
    }
}

void box_set_cancelled(Box *box, bool cancelled)
{
    g_mutex_lock(&box->lock);
    box->cancelled = cancelled;
    send_cancel_if_set(box);
    g_mutex_unlock(&box->lock);
}

/* Call it once a run has been sent, and with NULL before any process is freed. */
static void set_process(Box *box, BoxProcess *process)
{
    g_mutex_lock(&box->lock);
    box->process = process;
    send_cancel_if_set(box);
    g_mutex_unlock(&box->lock);
}

bool box_is_up(const Box *box)
{
    return box->process != NULL;
}

void box_begin_exit(Box *box)
{
    if (box->fresh_process) {
        box_process_begin_exit(box->fresh_process);
    }
    fork_servers_begin_exit(box->fork_servers);
}

void box_restart(Box *box)
{
    set_process(box, NULL);
    g_clear_pointer(&box->fresh_process, box_process_free);
}

void box_free(Box *box)
{
    box_restart(box);
    forked_run_clear(&box->forked_run);
    fork_servers_free(box->fork_servers);
    g_mutex_clear(&box->lock);
    g_free(box);
}

static bool start_fresh(Box *box, const BoxRun *run, bool redirects, GError **error)
{
    /* A box can open a file of the host only before it isolates itself. */
    bool needs_other_file = run->host_file && run->host_file->inode != box->host_file_inode;
    if (redirects != box->setup.redirects || needs_other_file) {
        box->setup.redirects = redirects;
        box_restart(box);
    }
    if (!box->fresh_process) {
        const char *path = run->host_file ? run->host_file->path : NULL;
        box->fresh_process = box_process_open(box->box_config, box->setup, path, error);
        box->host_file_inode = run->host_file ? run->host_file->inode : 0;
    }
    if (!box->fresh_process || !box_request_send(box->fresh_process, run, error)) {
        box_restart(box);
        return false;
    }
    set_process(box, box->fresh_process);
    return true;
}

/* Returns false if the run is to be a fresh one. */
static bool start_copy(Box *box, const BoxRun *run, bool redirects)
{
    WireSetup setup = box->setup;
    setup.redirects = redirects;
    ForkServer *server = fork_servers_choose(box->fork_servers, box->box_config, setup, run);
    if (server && !server->has_started) {
        set_process(box, server->process);
        bool has_started = fork_server_await_start(server);
        set_process(box, NULL);
        if (!has_started) {
            fork_servers_remove(box->fork_servers, server);
            return false;
        }
    }
    if (!server || !forked_run_start(&box->forked_run, server, run)) {
        return false;
    }
    set_process(box, server->process);
    return true;
}

static bool start(Box *box, const BoxRun *run, bool redirects, GError **error)
{
    set_process(box, NULL);
    forked_run_clear(&box->forked_run);
    /* Only Landlock has two kinds of box: see sandbox/path_calls.h. */
    redirects = redirects && box->box_config->isolation == ISOLATION_LANDLOCK;
    if (run->fork_plan && start_copy(box, run, redirects)) {
        return true;
    }
    return start_fresh(box, run, redirects, error);
}

bool box_start(Box *box, const BoxRun *run, GError **error)
{
    return start(box, run, true, error);
}

int box_event_fd(const Box *box)
{
    return box->process->socket;
}

int box_timeout_ms(const Box *box)
{
    return (int)MIN(box->process->timeout_ms, G_MAXINT);
}

int box_work_fd(const Box *box)
{
    return box->process->work_fd;
}

/* Without namespaces the work area is on the host's disk; a full one is not the author's fault. */
static bool failed_on_full_disk(const BoxProcess *process, const RunReport *report)
{
    bool failed = report->stop == STOP_NONE && report->exit_code != 0;
    if (!process->folder_on_host || !failed) {
        return false;
    }
    struct statvfs disk;
    return fstatvfs(process->work_fd, &disk) == 0 &&
           disk.f_bavail * disk.f_frsize < FULL_DISK_BYTES;
}

static bool wait_for_copy(Box *box, BoxResult *result, GError **error)
{
    ForkedRun *run = &box->forked_run;
    bool has_result = forked_run_wait(run, result, error);
    if (run->is_near_limit || !has_result || result->needs_fresh_run) {
        fork_servers_avoid(box->fork_servers, run->program_id);
    }
    if (!has_result) {
        set_process(box, NULL);
        fork_servers_remove(box->fork_servers, run->server);
    }
    return has_result;
}

bool box_wait(Box *box, BoxResult *result, GError **error)
{
    if (box->forked_run.server) {
        if (!wait_for_copy(box, result, error)) {
            return false;
        }
    } else if (!box_request_receive(box->process, result, error)) {
        box_restart(box);
        return false;
    }
    if (failed_on_full_disk(box->process, &result->report)) {
        return error_system(error, "the disk that holds %s is full",
                            box->box_config->temporary_folder);
    }
    return true;
}

static bool rewind_input(int fd)
{
    return fd < 0 || lseek(fd, 0, SEEK_SET) == 0;
}

static bool empty_output(int fd)
{
    return fd < 0 || (ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0);
}

static bool reset_streams(const BoxRun *run, GError **error)
{
    if (!rewind_input(run->input_fd) || !empty_output(run->output_fd)) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot rewind a test");
    }
    return true;
}

/* A run that was stopped for using /tmp is thrown away, with its output and its whole box. */
static bool run_once(Box *box, const BoxRun *run, BoxResult *result, GError **error)
{
    if (!start(box, run, run->redirects_at_once, error) || !box_wait(box, result, error)) {
        return false;
    }
    if (!result->report.needs_redirection) {
        return true;
    }
    if (!reset_streams(run, error)) {
        return false;
    }
    return start(box, run, true, error) && box_wait(box, result, error);
}

bool box_run(Box *box, const BoxRun *run, BoxResult *result, GError **error)
{
    BoxRun next = *run;
    for (int attempt = 1;; attempt++) {
        g_autoptr(GError) failure = NULL;
        bool ran = run_once(box, &next, result, &failure);
        if (ran && !box_result_needs_rerun(result)) {
            return true;
        }
        next.fork_plan = NULL;
        if (attempt == BOX_ATTEMPTS) {
            if (!ran) {
                g_propagate_error(error, g_steal_pointer(&failure));
            }
            return ran;
        }
        if (!reset_streams(run, error)) {
            return false;
        }
    }
}
