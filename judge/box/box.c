#include "box/box.h"

#include "base/file.h"
#include "base/text.h"
#include "box/box_process.h"

#include <signal.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    PATIENCE_TIMES_WALL = 5,
    PATIENCE_MS = 10 * 1000,
    FULL_DISK_BYTES = 16 * 1024 * 1024,
};

struct Box {
    const BoxConfig *box_config;
    WireSetup setup;
    char *program_id;
    guint64 loan_inode;
    bool work_kept;
    gint64 patience_ms;

    GMutex lock; /* of the rest, which a cancelling thread reads */
    BoxProcess *link;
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

static void replace_link(Box *box, BoxProcess *link)
{
    g_mutex_lock(&box->lock);
    BoxProcess *old = box->link;
    box->link = link;
    g_mutex_unlock(&box->lock);
    g_clear_pointer(&old, box_process_free);
    g_clear_pointer(&box->program_id, g_free);
    box->work_kept = false;
}

bool box_is_up(const Box *box)
{
    return box->link != NULL;
}

void box_hang_up(Box *box)
{
    if (box->link) {
        box_process_hang_up(box->link);
    }
}

void box_restart(Box *box)
{
    replace_link(box, NULL);
}

void box_free(Box *box)
{
    replace_link(box, NULL);
    g_mutex_clear(&box->lock);
    g_free(box);
}

static void send_clear(Box *box, BoxArea area)
{
    box_process_send(box->link, &(WireMessage){.header = {.type = WIRE_CLEAR, .area = area}});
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
    box_process_send(box->link, &message);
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

static void send_loan(Box *box, const char *name)
{
    WireMessage message = {
        .header.type = WIRE_LINK, .text = (char *)name, .text_length = strlen(name)};
    box_process_send(box->link, &message);
}

static bool send_files(Box *box, const BoxRun *run, GError **error)
{
    if (run->loan || g_strcmp0(box->program_id, run->program_id) != 0) {
        send_clear(box, AREA_PROGRAM);
        g_free(box->program_id);
        box->program_id = g_strdup(run->program_id);
        if (!send_bundle(box, AREA_PROGRAM, run->program, error)) {
            return false;
        }
    }
    if (run->loan) {
        send_loan(box, run->loan->name);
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
    WireRun header = {
        .limits = run->limits, .keep_work = run->keep_work, .reads_host_file = run->loan != NULL};
    header.argument_count = append_strings(text, run->command, box->link->folder);
    header.argument_count += append_strings(text, run->arguments, NULL);
    header.variable_count = append_strings(text, run->environment, box->link->folder);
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
    box_process_send(box->link, &message);
}

void box_interrupt(Box *box)
{
    box_process_send(box->link, &(WireMessage){.header.type = WIRE_CANCEL});
}

/* With the lock held. */
static void send_cancel_if_set(Box *box)
{
    if (box->cancelled && box->link) {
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
    /* Only Landlock has two kinds of box. */
    redirects = redirects && box->box_config->isolation == ISOLATION_LANDLOCK;
    if (redirects != box->setup.redirects) {
        box->setup.redirects = redirects;
        box_restart(box);
    }
    /* Once its walls stand, a box can take no other file from the host. */
    if (!box->link || (run->loan && run->loan->inode != box->loan_inode)) {
        const char *loan = run->loan ? run->loan->path : NULL;
        replace_link(box, box_process_open(box->box_config, box->setup, loan, error));
        box->loan_inode = run->loan ? run->loan->inode : 0;
    }
    if (!box->link || !send_files(box, run, error)) {
        replace_link(box, NULL);
        return false;
    }
    box->patience_ms = run->limits.wall_us / 1000 * PATIENCE_TIMES_WALL + PATIENCE_MS;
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
    return box->link->socket;
}

int box_patience_ms(const Box *box)
{
    return (int)MIN(box->patience_ms, G_MAXINT);
}

int box_work_fd(const Box *box)
{
    return box->link->work_fd;
}

static char *read_log(const BoxProcess *link, const WireMessage *reply)
{
    if (reply->text_length == 0) {
        return g_strdup("");
    }
    g_autofree char *inert = text_inert(reply->text, reply->text_length);
    g_autofree char *program = g_strconcat(link->folder, "/" WIRE_PROGRAM_FOLDER "/", NULL);
    g_autofree char *work = g_strconcat(link->folder, "/" WIRE_WORK_FOLDER "/", NULL);
    GString *log = g_string_new(inert);
    g_string_replace(log, program, "", 0);
    g_string_replace(log, work, "", 0);
    return g_string_free(log, FALSE);
}

/* Without namespaces the work area is on the host's disk; a full one is not the author's fault. */
static bool failed_on_full_disk(const BoxProcess *link, const Report *report)
{
    struct statvfs disk;
    return link->folder_on_host && report->stop == STOP_NONE && report->exit_code != 0 &&
           fstatvfs(link->work_fd, &disk) == 0 && disk.f_bavail * disk.f_frsize < FULL_DISK_BYTES;
}

bool box_wait(Box *box, BoxResult *result, GError **error)
{
    WireMessage reply;
    box_result_clear(result);
    if (!box_process_receive(box->link, WIRE_REPORT, box->patience_ms, &reply, error)) {
        replace_link(box, NULL);
        return false;
    }
    result->report = reply.header.report;
    result->log = read_log(box->link, &reply);
    if (failed_on_full_disk(box->link, &result->report)) {
        return error_system(error, "the disk that holds %s is full",
                            box->box_config->temporary_folder);
    }
    return true;
}

static bool reset_streams(const BoxRun *run, GError **error)
{
    bool input = run->input_fd < 0 || lseek(run->input_fd, 0, SEEK_SET) == 0;
    bool output = run->output_fd < 0 ||
                  (ftruncate(run->output_fd, 0) == 0 && lseek(run->output_fd, 0, SEEK_SET) == 0);
    return (input && output) || error_errno(error, JUDGE_ERROR_SYSTEM, "cannot rewind a test");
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
    return reset_streams(run, error) && box_start(box, run, error) && box_wait(box, result, error);
}

bool box_run(Box *box, const BoxRun *run, BoxResult *result, GError **error)
{
    for (int attempt = 1;; attempt++) {
        g_autoptr(GError) failure = NULL;
        bool ran = run_once(box, run, result, &failure);
        if (ran && (!box_result_killed(result) || attempt == BOX_ATTEMPTS)) {
            return true;
        }
        if (attempt == BOX_ATTEMPTS) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        if (!reset_streams(run, error)) {
            return false;
        }
    }
}
