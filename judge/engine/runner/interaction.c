/*
 * The judge keeps the read ends of both pipes, so neither side can die of SIGPIPE. It also keeps
 * the end that the submission writes to: the interactor sees the end of its input only once the
 * judge has recorded how the submission ended. So a rejection that a crash caused is never taken
 * for the cause of that crash.
 */
#include "engine/runner/interaction.h"

#include "base/file.h"
#include "box/stdio_relay.h"
#include "engine/runner/pipe_recorder.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1024 * 1024,
    GRACE_STEP_MS = 10,
    GRACE_MS = 100,      /* for the interactor to judge what it has read, */
    MAX_GRACE_MS = 2000, /* and to read it */
};

enum { SUBMISSION, INTERACTOR, SIDES };

typedef struct {
    Box *box;
    bool running;
    BoxResult result;
    int read_fd; /* the two ends of the pipe into this side */
    int write_fd;
} InteractionSide;

typedef struct {
    const Interaction *interaction;
    InteractionSide sides[SIDES];
    bool interactor_first;
    PipeRecorder *recorder; /* of the submission's output, during a run that keeps it */
    GError *error;          /* the first failure of the judge's own, such as a lost box */
} InteractionState;

static void interaction_state_clear(InteractionState *state)
{
    for (InteractionSide *side = state->sides; side < state->sides + SIDES; side++) {
        box_result_clear(&side->result);
        file_close(&side->read_fd);
        file_close(&side->write_fd);
    }
    g_clear_error(&state->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InteractionState, interaction_state_clear)

static void start(InteractionState *state, BoxRun run)
{
    InteractionSide *submission = &state->sides[SUBMISSION];
    InteractionSide *interactor = &state->sides[INTERACTOR];
    for (InteractionSide *side = state->sides; side < state->sides + SIDES; side++) {
        if (!stdio_relay_make_pipe(&side->read_fd, &side->write_fd, &state->error)) {
            return;
        }
    }
    if (state->interaction->kept_bytes > 0) {
        state->recorder = pipe_recorder_start(&interactor->write_fd, state->interaction->kept_bytes,
                                              &state->error);
        if (!state->recorder) {
            return;
        }
    }
    /* Room for the replies to many questions. More room for questions would only be a backlog. */
    fcntl(submission->read_fd, F_SETPIPE_SZ, PIPE_BYTES);
    run.input_fd = submission->read_fd;
    run.output_fd = interactor->write_fd;
    interactor->running = output_validator_start(
        interactor->box, &state->interaction->call, interactor->read_fd, submission->write_fd,
        run.limits.wall_us * WIRE_MAX_WALL_STRETCH, &state->error);
    file_close(&submission->write_fd);
    if (interactor->running) {
        submission->running =
            program_start(state->interaction->program, submission->box, run, &state->error);
    }
}

static bool has_ended(const InteractionSide *side, int timeout_ms)
{
    struct pollfd report = {.fd = box_event_fd(side->box), .events = POLLIN};
    return poll(&report, 1, timeout_ms) > 0;
}

static void collect(InteractionState *state, InteractionSide *side)
{
    box_wait(side->box, &side->result, state->error ? NULL : &state->error);
    side->running = false;
}

/* A submission may crash on being told that it is wrong, before the interactor has exited. */
static void wait_for_rejection(const InteractionSide *interactor, const InteractionSide *submission)
{
    int unread = 1;
    for (int waited_ms = 0; unread > 0 && waited_ms < MAX_GRACE_MS; waited_ms += GRACE_STEP_MS) {
        if (ioctl(interactor->read_fd, FIONREAD, &unread) < 0 ||
            has_ended(interactor, GRACE_STEP_MS)) {
            return;
        }
    }
    /* An interactor that has closed its output is most likely about to exit. */
    struct pollfd closed = {.fd = submission->read_fd};
    bool has_closed_output = poll(&closed, 1, 0) > 0;
    has_ended(interactor, has_closed_output ? MAX_GRACE_MS : GRACE_MS);
}

static void end_interactor(InteractionState *state)
{
    InteractionSide *submission = &state->sides[SUBMISSION];
    InteractionSide *interactor = &state->sides[INTERACTOR];
    collect(state, interactor);
    state->interactor_first = interactor->write_fd >= 0;
    if (submission->running &&
        !output_validator_accepted(&state->interaction->call, &interactor->result)) {
        box_interrupt(submission->box);
    }
}

static void end_submission(InteractionState *state)
{
    InteractionSide *submission = &state->sides[SUBMISSION];
    InteractionSide *interactor = &state->sides[INTERACTOR];
    collect(state, submission);
    if (interactor->running && !box_result_exited(&submission->result, 0)) {
        wait_for_rejection(interactor, submission);
        if (has_ended(interactor, 0)) {
            end_interactor(state);
        }
    }
    file_close(&interactor->write_fd);
}

/* What is sent to a side that has ended is thrown away, so that the other never blocks. */
static void discard_input(InteractionSide *ended)
{
    char discarded[64 * 1024];
    if (read(ended->read_fd, discarded, sizeof discarded) == 0) {
        file_close(&ended->read_fd);
    }
}

static void wait_for_both(InteractionState *state)
{
    InteractionSide *sides = state->sides;
    while (sides[SUBMISSION].running || sides[INTERACTOR].running) {
        struct pollfd events[SIDES];
        for (int index = 0; index < SIDES; index++) {
            InteractionSide *side = &sides[index];
            if (state->error && side->running) {
                box_interrupt(side->box);
            }
            int fd = side->running ? box_event_fd(side->box) : side->read_fd;
            events[index] = (struct pollfd){.fd = fd, .events = POLLIN};
        }
        poll(events, SIDES, -1);
        if (sides[INTERACTOR].running && events[INTERACTOR].revents) {
            end_interactor(state);
        } else if (sides[SUBMISSION].running && events[SUBMISSION].revents) {
            end_submission(state);
        } else if (events[INTERACTOR].revents) {
            discard_input(&sides[INTERACTOR]);
        } else if (events[SUBMISSION].revents) {
            discard_input(&sides[SUBMISSION]);
        }
    }
}

/* Whether the submission ran out of wall-clock time mostly because the interactor was computing. */
static bool waited_for_interactor(const InteractionState *state, const Limits *limits)
{
    const RunReport *submission = &state->sides[SUBMISSION].result.report;
    const RunReport *interactor = &state->sides[INTERACTOR].result.report;
    bool submission_was_idle = submission->stop == STOP_WALL && submission->cpu_us < limits->cpu_us;
    bool interactor_was_busy =
        interactor->stop == STOP_NONE && interactor->cpu_us > limits->wall_us / 2;
    return submission_was_idle && interactor_was_busy;
}

static void run_once(InteractionState *state, WorkerBoxes *boxes, BoxRun run)
{
    interaction_state_clear(state);
    state->interactor_first = false;
    state->sides[SUBMISSION].box = worker_boxes_submission_box(boxes, &run.limits);
    state->sides[INTERACTOR].box = boxes->by_role[ROLE_TOOL];
    start(state, run);
    wait_for_both(state);
    if (state->recorder) {
        g_bytes_unref(*state->interaction->output);
        *state->interaction->output = pipe_recorder_finish(g_steal_pointer(&state->recorder));
    }
}

static bool was_disturbed(const InteractionState *state)
{
    return state->error || box_result_needs_rerun(&state->sides[SUBMISSION].result) ||
           box_result_needs_rerun(&state->sides[INTERACTOR].result);
}

static void run_with_retries(InteractionState *state, WorkerBoxes *boxes, BoxRun run)
{
    for (int attempt = 0; attempt < BOX_ATTEMPTS; attempt++) {
        run_once(state, boxes, run);
        if (!was_disturbed(state)) {
            return;
        }
    }
}

bool interaction_run(const Interaction *interaction, WorkerBoxes *boxes, BoxResult *result,
                     CheckResult *check_result, bool *rejected_first, GError **error)
{
    const InteractionSide unconnected = {.read_fd = -1, .write_fd = -1};
    g_auto(InteractionState)
        state = {.interaction = interaction, .sides = {unconnected, unconnected}};
    BoxRun run = interaction->run;
    run_with_retries(&state, boxes, run);
    if (!state.error && waited_for_interactor(&state, &run.limits)) {
        /* Half of the interactor's time, so that an endless exchange is TLE and not JE. */
        run.limits.wall_us +=
            interaction->call.problem->limits.validator_seconds * G_USEC_PER_SEC / 2;
        run_with_retries(&state, boxes, run);
    }
    if (state.error) {
        g_propagate_error(error, g_steal_pointer(&state.error));
        return false;
    }
    const InteractionSide *interactor = &state.sides[INTERACTOR];
    *result = state.sides[SUBMISSION].result;
    state.sides[SUBMISSION].result.log = NULL;
    bool has_result = output_validator_read_result(interactor->box, &interaction->call,
                                                   &interactor->result, check_result, error);
    *rejected_first = state.interactor_first && !check_result->accepted;
    return has_result;
}
