#include "box/box_request.h"

#include "base/file.h"
#include "base/text.h"

enum { TIMEOUT_TIMES_WALL = 5, TIMEOUT_MARGIN_MS = 10 * 1000 };

static void send_clear(BoxProcess *process, BoxArea area)
{
    box_process_send(process, &(WireMessage){.header = {.type = WIRE_CLEAR, .area = area}});
}

static void send_file(BoxProcess *process, BoxArea area, const char *name, int fd)
{
    WireMessage message = {
        .header = {.type = WIRE_PUT, .area = area},
        .text = (char *)name,
        .text_length = strlen(name),
        .fds = {fd},
        .fd_count = 1,
    };
    box_process_send(process, &message);
}

static bool send_bundle(BoxProcess *process, BoxArea area, const Bundle *bundle, GError **error)
{
    for (size_t index = 0; bundle && index < bundle->len; index++) {
        auto_fd fd = file_sealed(bundle_file(bundle, index)->content, error);
        if (fd < 0) {
            return false;
        }
        send_file(process, area, bundle_file(bundle, index)->name, fd);
    }
    return true;
}

static void send_host_file_name(BoxProcess *process, const char *name)
{
    WireMessage message = {
        .header.type = WIRE_LINK, .text = (char *)name, .text_length = strlen(name)};
    box_process_send(process, &message);
}

static bool send_files(BoxProcess *process, const BoxRun *run, GError **error)
{
    if (run->host_file || g_strcmp0(process->program_id, run->program_id) != 0) {
        send_clear(process, AREA_PROGRAM);
        g_free(process->program_id);
        process->program_id = g_strdup(run->program_id);
        if (!send_bundle(process, AREA_PROGRAM, run->program, error)) {
            return false;
        }
    }
    if (run->host_file) {
        send_host_file_name(process, run->host_file->name);
    }
    if (process->work_kept) {
        send_clear(process, AREA_WORK);
    }
    process->work_kept = run->keep_work;
    if (!send_bundle(process, AREA_WORK, run->work_files, error)) {
        return false;
    }
    for (const BoxFile *file = run->more_files; file && file->name; file++) {
        send_file(process, AREA_WORK, file->name, file->fd);
    }
    return true;
}

/* Replaces {program} and {work} in `text`. */
static void expand_areas(GString *text, const char *folder)
{
    g_autofree char *program = g_strconcat(folder, "/" WIRE_PROGRAM_FOLDER, NULL);
    g_autofree char *work = g_strconcat(folder, "/" WIRE_WORK_FOLDER, NULL);
    text_replace_all(text, "{program}", program);
    text_replace_all(text, "{work}", work);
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

static void send_run(BoxProcess *process, const BoxRun *run)
{
    g_autoptr(GString) text = g_string_new(NULL);
    WireRun header = {.limits = run->limits,
                      .keep_work = run->keep_work,
                      .reads_host_file = run->host_file != NULL};
    header.argument_count = append_strings(text, run->command, process->folder);
    header.argument_count += append_strings(text, run->arguments, NULL);
    header.variable_count = append_strings(text, run->environment, process->folder);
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
    box_process_send(process, &message);
}

bool box_request_send(BoxProcess *process, const BoxRun *run, GError **error)
{
    if (!send_files(process, run, error)) {
        return false;
    }
    process->timeout_ms = run->limits.wall_us / 1000 * TIMEOUT_TIMES_WALL + TIMEOUT_MARGIN_MS;
    send_run(process, run);
    return true;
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
    text_replace_all(log, program, "");
    text_replace_all(log, work, "");
    return g_string_free(log, FALSE);
}

bool box_request_receive(BoxProcess *process, BoxResult *result, GError **error)
{
    WireMessage reply;
    box_result_clear(result);
    if (!box_process_receive(process, WIRE_REPORT, process->timeout_ms, &reply, error)) {
        return false;
    }
    *result = (BoxResult){.report = reply.header.report, .log = read_log(process, &reply)};
    return true;
}
