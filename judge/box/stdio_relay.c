#include "box/stdio_relay.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

typedef struct {
    int pipe; /* the judge's end; -1 once it is closed */
    size_t length;
    guint64 total_bytes;
    int write_errno; /* other than that its reader has gone */
    char last_byte;
    char chunk[PIPE_BUF];
} RelayStream;

bool stdio_relay_make_pipe(int *read_fd, int *write_fd, GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make a pipe");
    }
    fchmod(ends[0], 0666);
    *read_fd = ends[0];
    *write_fd = ends[1];
    return true;
}

/* A file stays a file, which the program can seek in and map. */
static bool connect_input(RelayStream *input, int *theirs, GError **error)
{
    struct stat status;
    bool is_file = fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode);
    if (is_file && status.st_size > 0 && lseek(STDIN_FILENO, 0, SEEK_CUR) == 0) {
        *theirs = file_sealed_copy(STDIN_FILENO, error);
        return *theirs >= 0;
    }
    return stdio_relay_make_pipe(theirs, &input->pipe, error);
}

static bool start(Box *box, BoxRun run, RelayStream streams[3], GError **error)
{
    auto_fd input = -1;
    auto_fd output = -1;
    auto_fd errors = -1;
    if (!connect_input(&streams[STDIN_FILENO], &input, error) ||
        !stdio_relay_make_pipe(&streams[STDOUT_FILENO].pipe, &output, error) ||
        !stdio_relay_make_pipe(&streams[STDERR_FILENO].pipe, &errors, error)) {
        return false;
    }
    for (int stream = 0; stream < 3; stream++) {
        fcntl(streams[stream].pipe, F_SETFL, O_NONBLOCK);
    }
    run.input_fd = input;
    run.output_fd = output;
    run.error_fd = errors;
    return box_start(box, &run, error);
}

/* Reads a chunk, or writes the one that it holds. A write of PIPE_BUF bytes is whole or nothing. */
static void pass_input(RelayStream *input)
{
    ssize_t size = 0;
    if (input->length == 0) {
        size = read(STDIN_FILENO, input->chunk, sizeof input->chunk);
        input->length = MAX(size, 0);
    } else {
        size = write(input->pipe, input->chunk, input->length);
        if (size > 0) {
            input->length = 0;
        }
    }
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        file_close(&input->pipe);
    }
}

/* Returns false when there is nothing more for now. Bytes past `max_bytes` are dropped. */
static bool pass_output(RelayStream *output, int target, guint64 max_bytes)
{
    ssize_t size = read(output->pipe, output->chunk, sizeof output->chunk);
    if (size < 0 && errno == EAGAIN) {
        return false;
    }
    if (size <= 0) {
        file_close(&output->pipe);
        return false;
    }
    guint64 room = max_bytes - MIN(output->total_bytes, max_bytes);
    if (!file_write_all(target, output->chunk, MIN((guint64)size, room))) {
        output->write_errno = errno == EPIPE ? 0 : errno;
        file_close(&output->pipe);
        return false;
    }
    output->total_bytes += size;
    output->last_byte = output->chunk[size - 1];
    return true;
}

static void pass_until_report(Box *box, RelayStream streams[3], guint64 max_bytes)
{
    RelayStream *input = &streams[STDIN_FILENO];
    bool reported = false;
    while (!reported) {
        bool reading = input->pipe >= 0 && input->length == 0;
        struct pollfd events[] = {
            {.fd = reading ? STDIN_FILENO : input->pipe, .events = reading ? POLLIN : POLLOUT},
            {.fd = streams[STDOUT_FILENO].pipe, .events = POLLIN},
            {.fd = streams[STDERR_FILENO].pipe, .events = POLLIN},
            {.fd = box_event_fd(box), .events = POLLIN},
        };
        poll(events, G_N_ELEMENTS(events), -1);
        reported = events[3].revents != 0;
        if (events[STDIN_FILENO].revents) {
            pass_input(input);
        }
        for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
            /* A chunk in each round, and all that is left once the program has ended. */
            bool more = events[stream].revents != 0;
            while (more) {
                more = pass_output(&streams[stream], stream, max_bytes) && reported;
            }
        }
        if (streams[STDOUT_FILENO].total_bytes > max_bytes) {
            box_set_cancelled(box, true);
        }
    }
}

bool stdio_relay_run(Box *box, BoxRun run, BoxResult *result, GError **error)
{
    RelayStream streams[3] = {{.pipe = -1}, {.pipe = -1}, {.pipe = -1, .last_byte = '\n'}};
    guint64 max_bytes = run.limits.output_bytes;
    bool ran = start(box, run, streams, error);
    if (ran) {
        pass_until_report(box, streams, max_bytes);
        box_set_cancelled(box, false);
        ran = box_wait(box, result, error);
    }
    if (ran && streams[STDOUT_FILENO].write_errno != 0) {
        ran = error_system(error, "cannot write the output: %s",
                           g_strerror(streams[STDOUT_FILENO].write_errno));
    }
    if (ran && streams[STDOUT_FILENO].total_bytes > max_bytes) {
        result->report.stop = STOP_OUTPUT;
    }
    const RelayStream *errors = &streams[STDERR_FILENO];
    if (errors->last_byte != '\n' || errors->total_bytes > max_bytes) {
        file_write_all(STDERR_FILENO, "\n", 1);
    }
    for (int stream = 0; stream < 3; stream++) {
        file_close(&streams[stream].pipe);
    }
    return ran;
}
