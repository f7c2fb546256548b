#include "engine/runner/pipe_recorder.h"

#include "base/error.h"
#include "base/file.h"
#include "box/stdio_relay.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct PipeRecorder {
    int from_fd;
    int to_fd;
    int finish_fd;
    size_t most_bytes;
    GByteArray *kept;
    GThread *thread;
};

/* Returns false if the recorder is to finish and `fd` is not ready. */
static bool wait_until_ready(const PipeRecorder *recorder, int fd, short event)
{
    struct pollfd events[] = {{.fd = fd, .events = event},
                              {.fd = recorder->finish_fd, .events = POLLIN}};
    int ready = 0;
    do {
        ready = poll(events, G_N_ELEMENTS(events), -1);
    } while (ready < 0 && errno == EINTR);
    return events[0].revents != 0;
}

static bool pass_on(const PipeRecorder *recorder, const guint8 *data, size_t size)
{
    while (size > 0 && wait_until_ready(recorder, recorder->to_fd, POLLOUT)) {
        ssize_t written = write(recorder->to_fd, data, size);
        if (written < 0 && errno != EAGAIN) {
            return false;
        }
        data += MAX(written, 0);
        size -= MAX(written, 0);
    }
    return size == 0;
}

static void *record(void *data)
{
    PipeRecorder *recorder = data;
    GByteArray *kept = recorder->kept;
    guint8 chunk[16 * 1024];
    while (wait_until_ready(recorder, recorder->from_fd, POLLIN)) {
        ssize_t size = read(recorder->from_fd, chunk, sizeof chunk);
        if (size <= 0) {
            break;
        }
        g_byte_array_append(kept, chunk, MIN((size_t)size, recorder->most_bytes - kept->len));
        if (!pass_on(recorder, chunk, size) && kept->len == recorder->most_bytes) {
            break;
        }
    }
    file_close(&recorder->to_fd);
    return NULL;
}

PipeRecorder *pipe_recorder_start(int *write_fd, size_t most_bytes, GError **error)
{
    auto_fd finish_fd = eventfd(0, EFD_CLOEXEC);
    if (finish_fd < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot record a program's output");
        return NULL;
    }
    int to_fd = *write_fd;
    int from_fd = -1;
    if (!stdio_relay_make_pipe(&from_fd, write_fd, error)) {
        return NULL;
    }
    fcntl(to_fd, F_SETFL, O_NONBLOCK);
    PipeRecorder *recorder = g_new(PipeRecorder, 1);
    *recorder = (PipeRecorder){
        .from_fd = from_fd,
        .to_fd = to_fd,
        .finish_fd = g_steal_fd(&finish_fd),
        .most_bytes = most_bytes,
        .kept = g_byte_array_new(),
    };
    recorder->thread = g_thread_new("pipe recorder", record, recorder);
    return recorder;
}

GBytes *pipe_recorder_finish(PipeRecorder *recorder)
{
    eventfd_write(recorder->finish_fd, 1);
    g_thread_join(recorder->thread);
    file_close(&recorder->from_fd);
    file_close(&recorder->finish_fd);
    GBytes *kept = g_byte_array_free_to_bytes(recorder->kept);
    g_free(recorder);
    return kept;
}
