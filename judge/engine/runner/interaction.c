/*
 * The judge keeps the read ends of both pipes, so neither side can die of SIGPIPE. It also keeps
 * the end that the submission writes to: the interactor sees the end of its input only once the
 * judge has noted how the submission ended, so a rejection is never mistaken for its own cause.
 */
#include "engine/runner/interaction.h"

#include "base/file.h"
#include "box/stdio_relay.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1024 * 1024,
    GRACE_STEP_MS = 10,
    GRACE_MS = 100,      /* for the interactor to rule on what it has read, */
    MAX_GRACE_MS = 2000, /* and to read it */
};

enum { SUBMISSION, INTERACTOR, SIDES };

typedef struct {
    Box *box;
    bool running;
    BoxResult result;
    int read_fd; /* the two ends of the pipe into this side */
    int write_fd;
} Side;

typedef struct {
    const Interaction *interaction;
    Side sides[SIDES];
    bool interactor_first;
    GError *loss; /* of a box */
} Exchange;

static void exchange_clear(Exchange *exchange)
{
    for (Side *side = exchange->sides; side < exchange->sides + SIDES; side++) {
        box_result_clear(&side->result);
        file_close(&side->read_fd);
        file_close(&side->write_fd);
    }
    g_clear_error(&exchange->loss);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exchange, exchange_clear)

static void start(Exchange *exchange, BoxRun run)
{
    Side *submission = &exchange->sides[SUBMISSION];
    Side *interactor = &exchange->sides[INTERACTOR];
    for (Side *side = exchange->sides; side < exchange->sides + SIDES; side++) {
        if (!stdio_relay_make_pipe(&side->read_fd, &side->write_fd, &exchange->loss)) {
            return;
        }
    }
    /* Room for the replies to many questions. More room for questions would only be a backlog. */
    fcntl(submission->read_fd, F_SETPIPE_SZ, PIPE_BYTES);
    run.input_fd = submission->read_fd;
    run.output_fd = interactor->write_fd;
    interactor->running = validator_start(
        interactor->box, &exchange->interaction->call, interactor->read_fd, submission->write_fd,
        run.limits.wall_us * WIRE_MAX_WALL_STRETCH, &exchange->loss);
    file_close(&submission->write_fd);
    submission->running =
        interactor->running &&
        program_start(exchange->interaction->program, submission->box, run, &exchange->loss);
}

static bool has_ended(const Side *side, int timeout_ms)
{
    struct pollfd report = {.fd = box_event_fd(side->box), .events = POLLIN};
    return poll(&report, 1, timeout_ms) > 0;
}

static void collect(Exchange *exchange, Side *side)
{
    box_wait(side->box, &side->result, exchange->loss ? NULL : &exchange->loss);
    side->running = false;
}

/* A submission may crash on being told that it is wrong, before the interactor has exited. */
static void allow_grace(const Side *interactor, const Side *submission)
{
    int unread = 1;
    for (int waited_ms = 0; unread > 0 && waited_ms < MAX_GRACE_MS; waited_ms += GRACE_STEP_MS) {
        if (ioctl(interactor->read_fd, FIONREAD, &unread) < 0 ||
            has_ended(interactor, GRACE_STEP_MS)) {
            return;
        }
    }
    /* One that has closed its output is most likely on its way out. */
    struct pollfd closed = {.fd = submission->read_fd};
    has_ended(interactor, poll(&closed, 1, 0) > 0 ? MAX_GRACE_MS : GRACE_MS);
}

static void end_interactor(Exchange *exchange)
{
    Side *submission = &exchange->sides[SUBMISSION];
    Side *interactor = &exchange->sides[INTERACTOR];
    collect(exchange, interactor);
    exchange->interactor_first = interactor->write_fd >= 0;
    if (submission->running &&
        !validator_accepted(&exchange->interaction->call, &interactor->result)) {
        box_interrupt(submission->box);
    }
}

static void end_submission(Exchange *exchange)
{
    Side *submission = &exchange->sides[SUBMISSION];
    Side *interactor = &exchange->sides[INTERACTOR];
    collect(exchange, submission);
    if (interactor->running && !box_result_exited(&submission->result, 0)) {
        allow_grace(interactor, submission);
        if (has_ended(interactor, 0)) {
            end_interactor(exchange);
        }
    }
    file_close(&interactor->write_fd);
}

/* What is sent to a side that has ended is thrown away, so that the other never blocks. */
static void discard_input(Side *ended)
{
    char discarded[64 * 1024];
    if (read(ended->read_fd, discarded, sizeof discarded) == 0) {
        file_close(&ended->read_fd);
    }
}

static void converse(Exchange *exchange)
{
    Side *sides = exchange->sides;
    while (sides[SUBMISSION].running || sides[INTERACTOR].running) {
        struct pollfd events[SIDES];
        for (int index = 0; index < SIDES; index++) {
            Side *side = &sides[index];
            if (exchange->loss && side->running) {
                box_interrupt(side->box);
            }
            int fd = side->running ? box_event_fd(side->box) : side->read_fd;
            events[index] = (struct pollfd){.fd = fd, .events = POLLIN};
        }
        poll(events, SIDES, -1);
        if (sides[INTERACTOR].running && events[INTERACTOR].revents) {
            end_interactor(exchange);
        } else if (sides[SUBMISSION].running && events[SUBMISSION].revents) {
            end_submission(exchange);
        } else if (events[INTERACTOR].revents) {
            discard_input(&sides[INTERACTOR]);
        } else if (events[SUBMISSION].revents) {
            discard_input(&sides[SUBMISSION]);
        }
    }
}

/* Whether the submission ran out of wall-clock time mostly because the interactor was computing. */
static bool waited_for_interactor(const Exchange *exchange, const Limits *limits)
{
    const RunReport *submission = &exchange->sides[SUBMISSION].result.report;
    const RunReport *interactor = &exchange->sides[INTERACTOR].result.report;
    return submission->stop == STOP_WALL && submission->cpu_us < limits->cpu_us &&
           interactor->stop == STOP_NONE && interactor->cpu_us > limits->wall_us / 2;
}

static void hold_exchange(Exchange *exchange, WorkerBoxes *boxes, BoxRun run)
{
    exchange_clear(exchange);
    exchange->interactor_first = false;
    exchange->sides[SUBMISSION].box = worker_boxes_submission_box(boxes, &run.limits);
    exchange->sides[INTERACTOR].box = boxes->by_role[ROLE_TOOL];
    start(exchange, run);
    converse(exchange);
}

static bool was_disturbed(const Exchange *exchange)
{
    return exchange->loss || box_result_killed(&exchange->sides[SUBMISSION].result) ||
           box_result_killed(&exchange->sides[INTERACTOR].result);
}

static void hold_until_complete(Exchange *exchange, WorkerBoxes *boxes, BoxRun run)
{
    for (int attempt = 0; attempt == 0 || (was_disturbed(exchange) && attempt < BOX_ATTEMPTS);
         attempt++) {
        hold_exchange(exchange, boxes, run);
    }
}

bool interaction_run(const Interaction *interaction, WorkerBoxes *boxes, BoxResult *result,
                     CheckResult *ruling, bool *rejected_first, GError **error)
{
    const Side unconnected = {.read_fd = -1, .write_fd = -1};
    g_auto(Exchange) exchange = {.interaction = interaction, .sides = {unconnected, unconnected}};
    BoxRun run = interaction->run;
    hold_until_complete(&exchange, boxes, run);
    if (!exchange.loss && waited_for_interactor(&exchange, &run.limits)) {
        /* Half of the interactor's time, so that an endless exchange is TLE and not JE. */
        run.limits.wall_us +=
            interaction->call.problem->limits.validator_seconds * G_USEC_PER_SEC / 2;
        hold_until_complete(&exchange, boxes, run);
    }
    if (exchange.loss) {
        g_propagate_error(error, g_steal_pointer(&exchange.loss));
        return false;
    }
    const Side *interactor = &exchange.sides[INTERACTOR];
    *result = exchange.sides[SUBMISSION].result;
    exchange.sides[SUBMISSION].result.log = NULL;
    bool ruled =
        validator_conclude(interactor->box, &interaction->call, &interactor->result, ruling, error);
    *rejected_first = exchange.interactor_first && !ruling->accepted;
    return ruled;
}
