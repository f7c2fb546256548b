#include "box/box.h"

#include "base/file.h"
#include "base/text.h"
#include "box/box_process.h"

#include <signal.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    TIMEOUT_TIMES_WALL = 5,
    TIMEOUT_MARGIN_MS = 10 * 1000,
    FULL_DISK_BYTES = 16 * 1024 * 1024,
};

struct Box {
    const BoxConfig *box_config;
    WireSetup setup;
    char *program_id;
    guint64 host_file_inode;
    bool work_kept;
    gint64 timeout_ms;

    GMutex lock; /* of the rest, which a cancelling thread reads */
    BoxProcess *process;
    bool cancelled;
};

void box_result_clear(BoxResult *result)
{
    g_clear_pointer(&result->log, g_free);
}

bool box_result_exited(const BoxResult *result, int code)
{
    return result->report.stop == STOP_NONE && result->report.exit_code == code;
}

bool box_result_killed(const BoxResult *result)
{
    return result->report.stop == STOP_NONE && result->report.signal == SIGKILL;
}

Box *box_new(const BoxConfig *box_config, bool children, guint64 scratch_bytes)
{
    Box *box = g_new(Box, 1);
    *box = (Box){.box_config = box_config,
                 .setup = {.children = children, .scratch_bytes = scratch_bytes}};
    g_mutex_init(&box->lock);
    return box;
}

static void replace_process(Box *box, BoxProcess *process)
{
    g_mutex_lock(&box->lock);
    BoxProcess *old = box->process;
    box->process = process;
    g_mutex_unlock(&box->lock);
    g_clear_pointer(&old, box_process_free);
    g_clear_pointer(&box->program_id, g_free);
    box->work_kept = false;
}

bool box_is_up(const Box *box)
{
    return box->process != NULL;
}

void box_begin_exit(Box *box)
{
    if (box->process) {
        box_process_begin_exit(box->process);
    }
}

void box_restart(Box *box)
{
    replace_process(box, NULL);
}

void box_free(Box *box)
{
    replace_process(box, NULL);
    g_mutex_clear(&box->lock);
    g_free(box);
}

static void send_clear(Box *box, BoxArea area)
{
    box_process_send(box->process, &(WireMessage){.header = {.type = WIRE_CLEAR, .area = area}});
}

static void send_file(Box *box, BoxArea area, const char *name, int fd)
{
    WireMessage message = {
        .header = {.type = WIRE_PUT, .area = area},
        .text = (char *)name,
        .text_length = strlen(name),
        .fds = {fd},
        .fd_count = 1,
    };
    box_process_send(box->process, &message);
}

static bool send_bundle(Box *box, BoxArea area, const Bundle *bundle, GError **error)
{
    for (size_t index = 0; bundle && index < bundle->len; index++) {
        auto_fd fd = file_sealed(bundle_file(bundle, index)->content, error);
        if (fd < 0) {
            return false;
        }
        send_file(box, area, bundle_file(bundle, index)->name, fd);
    }
    return true;
}

static void send_host_file_name(Box *box, const char *name)
{
    WireMessage message = {
        .header.type = WIRE_LINK, .text = (char *)name, .text_length = strlen(name)};
    box_process_send(box->process, &message);
}

static bool send_files(Box *box, const BoxRun *run, GError **error)
{
    if (run->host_file || g_strcmp0(box->program_id, run->program_id) != 0) {
        send_clear(box, AREA_PROGRAM);
        g_free(box->program_id);
        box->program_id = g_strdup(run->program_id);
        if (!send_bundle(box, AREA_PROGRAM, run->program, error)) {
            return false;
        }
    }
    if (run->host_file) {
        send_host_file_name(box, run->host_file->name);
    }
    if (box->work_kept) {
        send_clear(box, AREA_WORK);
    }
    box->work_kept = run->keep_work;
    if (!send_bundle(box, AREA_WORK, run->work_files, error)) {
        return false;
    }
    for (const BoxFile *file = run->more_files; file && file->name; file++) {
        send_file(box, AREA_WORK, file->name, file->fd);
    }
    return true;
}

/* Replaces {program} and {work} in `text`. */
static void expand_areas(GString *text, const char *folder)
{
    g_autofree char *program = g_strconcat(folder, "/" WIRE_PROGRAM_FOLDER, NULL);
    g_autofree char *work = g_strconcat(folder, "/" WIRE_WORK_FOLDER, NULL);
    g_string_replace(text, "{program}", program, 0);
    g_string_replace(text, "{work}", work, 0);
}

/* Returns how many there were. With a `folder`, the areas' names are expanded. */
static unsigned append_strings(GString *text, char *const *strings, const char *folder)
{
    unsigned count = 0;
    for (; strings && strings[count]; count++) {
        g_autoptr(GString) string = g_string_new(strings[count]);
        if (folder && strchr(string->str, '{')) {
            expand_areas(string, folder);
        }
        g_string_append_len(text, string->str, string->len + 1);
    }
    return count;
}

static void send_run(Box *box, const BoxRun *run)
{
    g_autoptr(GString) text = g_string_new(NULL);
    WireRun header = {.limits = run->limits,
                      .keep_work = run->keep_work,
                      .reads_host_file = run->host_file != NULL};
    header.argument_count = append_strings(text, run->command, box->process->folder);
    header.argument_count += append_strings(text, run->arguments, NULL);
    header.variable_count = append_strings(text, run->environment, box->process->folder);
    append_strings(text, run->harmless_calls, NULL);
    WireMessage message = {.text = text->str, .text_length = text->len};
    const int streams[] = {run->input_fd, run->output_fd, run->error_fd};
    for (int stream = 0; stream < 3; stream++) {
        if (streams[stream] >= 0) {
            header.streams |= 1 << stream;
            message.fds[message.fd_count++] = streams[stream];
        }
    }
    if (run->waiting_fd) {
        message.fds[message.fd_count++] = *run->waiting_fd;
    }
    message.header = (WireHeader){.type = WIRE_RUN, .run = header};
    box_process_send(box->process, &message);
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

static bool start(Box *box, const BoxRun *run, bool redirects, GError **error)
{
    /* Only Landlock has two kinds of box: see sandbox/path_calls.h. */
    redirects = redirects && box->box_config->isolation == ISOLATION_LANDLOCK;
    if (redirects != box->setup.redirects) {
        box->setup.redirects = redirects;
        box_restart(box);
    }
    /* A box can open a file of the host only before it isolates itself. */
    bool needs_other_file = run->host_file && run->host_file->inode != box->host_file_inode;
    if (!box->process || needs_other_file) {
        const char *path = run->host_file ? run->host_file->path : NULL;
        replace_process(box, box_process_open(box->box_config, box->setup, path, error));
        box->host_file_inode = run->host_file ? run->host_file->inode : 0;
    }
    if (!box->process || !send_files(box, run, error)) {
        replace_process(box, NULL);
        return false;
    }
    box->timeout_ms = run->limits.wall_us / 1000 * TIMEOUT_TIMES_WALL + TIMEOUT_MARGIN_MS;
    send_run(box, run);
    g_mutex_lock(&box->lock);
    send_cancel_if_set(box);
    g_mutex_unlock(&box->lock);
    return true;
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
    return (int)MIN(box->timeout_ms, G_MAXINT);
}

int box_work_fd(const Box *box)
{
    return box->process->work_fd;
}

static char *read_log(const BoxProcess *process, const WireMessage *reply)
{
    if (reply->text_length == 0) {
        return g_strdup("");
    }
    g_autofree char *inert = text_inert(reply->text, reply->text_length);
    g_autofree char *program = g_strconcat(process->folder, "/" WIRE_PROGRAM_FOLDER "/", NULL);
    g_autofree char *work = g_strconcat(process->folder, "/" WIRE_WORK_FOLDER "/", NULL);
    GString *log = g_string_new(inert);
    g_string_replace(log, program, "", 0);
    g_string_replace(log, work, "", 0);
    return g_string_free(log, FALSE);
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

bool box_wait(Box *box, BoxResult *result, GError **error)
{
    WireMessage reply;
    box_result_clear(result);
    if (!box_process_receive(box->process, WIRE_REPORT, box->timeout_ms, &reply, error)) {
        replace_process(box, NULL);
        return false;
    }
    result->report = reply.header.report;
    result->log = read_log(box->process, &reply);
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
    for (int attempt = 1;; attempt++) {
        g_autoptr(GError) failure = NULL;
        bool ran = run_once(box, run, result, &failure);
        if (ran && !box_result_killed(result)) {
            return true;
        }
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
