#include "box/fork_server.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/words.h"
#include "box/box_request.h"
#include "box/preload/variables.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

FILE_EMBED_BYTES(PRELOAD, "build/preload.so");

#define PRELOAD_FILE FORK_PLAN_FOLDER "/preload.so"

enum { START_SECONDS = 20 };

typedef enum { STREAM_NONE, STREAM_FILE, STREAM_PIPE, STREAM_TERMINAL, STREAM_OTHER } StreamKind;

static StreamKind kind_of(int fd)
{
    struct stat status;
    if (fd < 0) {
        return STREAM_NONE;
    }
    if (fstat(fd, &status) < 0) {
        return STREAM_OTHER;
    }
    /* Python remembers where in a file it is. */
    if (S_ISREG(status.st_mode)) {
        return lseek(fd, 0, SEEK_CUR) == 0 ? STREAM_FILE : STREAM_OTHER;
    }
    if (S_ISFIFO(status.st_mode)) {
        return STREAM_PIPE;
    }
    return isatty(fd) ? STREAM_TERMINAL : STREAM_OTHER;
}

/* Each copy is given its own time limits. */
static Limits server_limits(const BoxRun *run)
{
    Limits limits = run->limits;
    limits.cpu_us = limits.wall_us = START_SECONDS * G_USEC_PER_SEC;
    return limits;
}

static void add_limits(GChecksum *digest, const Limits *limits)
{
    const guint64 numbers[] = {limits->memory_kib, limits->stack_kib, limits->output_bytes,
                               limits->processes,  limits->threads,   limits->open_files};
    for (size_t index = 0; index < G_N_ELEMENTS(numbers); index++) {
        digest_add_number(digest, numbers[index]);
    }
}

char *fork_server_key(WireSetup setup, const BoxRun *run)
{
    const ForkPlan *plan = run->fork_plan;
    StreamKind input = kind_of(run->input_fd);
    StreamKind output = kind_of(run->output_fd);
    if (input == STREAM_OTHER || output == STREAM_OTHER || run->error_fd >= 0) {
        return NULL;
    }
    if (run->host_file || g_environ_getenv((char **)run->environment, "LD_PRELOAD")) {
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, plan->files_id);
    digest_add_text(digest, plan->fork_point);
    digest_add_list(digest, plan->warm_up);
    digest_add_list(digest, plan->command ?: run->command);
    digest_add_list(digest, run->arguments);
    digest_add_list(digest, run->environment);
    add_limits(digest, &run->limits);
    digest_add_number(digest, input);
    digest_add_number(digest, output);
    digest_add_number(digest, setup.redirects);
    return g_strdup(g_checksum_get_string(digest));
}

static bool open_stand_in(StandInStream *stream, int real_fd, bool is_input)
{
    StreamKind kind = kind_of(real_fd);
    int ends[2];
    if (kind == STREAM_FILE) {
        stream->fd = file_in_memory(NULL);
    } else if (kind == STREAM_PIPE && pipe2(ends, O_CLOEXEC) == 0) {
        *stream = (StandInStream){ends[is_input ? 0 : 1], ends[is_input ? 1 : 0]};
    } else if (kind == STREAM_TERMINAL) {
        int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
        stream->other_fd = posix_openpt(flags);
        if (unlockpt(stream->other_fd) == 0) {
            stream->fd = ioctl(stream->other_fd, TIOCGPTPEER, flags);
        }
    }
    return kind == STREAM_NONE || stream->fd >= 0;
}

static void close_stand_ins(ForkServer *server)
{
    file_close(&server->input.fd);
    file_close(&server->input.other_fd);
    file_close(&server->output.fd);
    file_close(&server->output.other_fd);
}

static bool send_start(const ForkServer *server, const BoxRun *run)
{
    const ForkPlan *plan = run->fork_plan;
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(GBytes) preload = FILE_EMBEDDED_BYTES(PRELOAD);
    bundle_put_all(files, plan->files);
    bundle_put(files, PRELOAD_FILE, preload);
    g_autofree char *fork_point = g_strconcat(PRELOAD_FORK_POINT "=", plan->fork_point, NULL);
    char *own[] = {"LD_PRELOAD={program}/" PRELOAD_FILE, fork_point, NULL};
    g_auto(GStrv) added = words_concat(own, plan->warm_up);
    g_auto(GStrv) environment = words_concat(run->environment, added);
    BoxRun start = {
        .program = files,
        .program_id = server->key,
        .command = plan->command ?: run->command,
        .environment = environment,
        .arguments = run->arguments,
        .harmless_calls = run->harmless_calls,
        .input_fd = server->input.fd,
        .output_fd = server->output.fd,
        .error_fd = -1,
        .limits = server_limits(run),
    };
    return box_request_send(server->process, &start, NULL);
}

ForkServer *fork_server_new(const BoxConfig *box_config, WireSetup setup, const BoxRun *run,
                            const char *key)
{
    g_autoptr(ForkServer) server = g_new(ForkServer, 1);
    *server = (ForkServer){.key = g_strdup(key), .input = {-1, -1}, .output = {-1, -1}};
    if (!open_stand_in(&server->input, run->input_fd, true) ||
        !open_stand_in(&server->output, run->output_fd, false)) {
        return NULL;
    }
    setup.forks = true;
    server->process = box_process_open(box_config, setup, NULL, NULL);
    if (!server->process || !send_start(server, run)) {
        return NULL;
    }
    return g_steal_pointer(&server);
}

static bool was_written_to(const StandInStream *output)
{
    if (output->other_fd >= 0) {
        return poll(&(struct pollfd){.fd = output->other_fd, .events = POLLIN}, 1, 0) > 0;
    }
    return output->fd >= 0 && lseek(output->fd, 0, SEEK_CUR) > 0;
}

bool fork_server_await_start(ForkServer *server)
{
    g_auto(BoxResult) result = {0};
    if (!box_request_receive(server->process, &result, NULL)) {
        server->cannot_start = true;
        return false;
    }
    server->start = result.report;
    /* What it prints as it starts would be missing from each copy's streams. */
    bool was_silent = result.log[0] == '\0' && !was_written_to(&server->output);
    StopReason stop = result.report.stop;
    server->has_started = result.report.is_fork_server && stop == STOP_NONE && was_silent;
    server->cannot_start = !server->has_started && stop != STOP_CANCELLED && stop != STOP_STARVED;
    close_stand_ins(server);
    return server->has_started;
}

void fork_server_free(ForkServer *server)
{
    g_clear_pointer(&server->process, box_process_free);
    close_stand_ins(server);
    g_free(server->key);
    g_free(server);
}
