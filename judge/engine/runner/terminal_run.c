#include "engine/runner/terminal_run.h"

#include "base/file.h"
#include "base/words.h"
#include "box/stdio_relay.h"
#include "engine/check/prompts.h"
#include "engine/runner/prompt_cycle.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

enum {
    /* A terminal holds 4,095 bytes of a line. */
    MAX_PIECE_BYTES = 4000,
    /* After so many waits with no prompt, or so many in all, only the end is typed word by word. */
    MAX_UNPROMPTED_WAITS = 500,
    MAX_WAITS = 500 * 1000,
    /* Only after so many waits is a cycle of prompts looked for. */
    MIN_WAITS_FOR_CYCLE = 400,
    MAX_SHORT_LINE_BYTES = 200,
    TRAILING_BYTES = 200,
    ENTER_PRESSES = 3,
    MAX_WAITS_PAST_INPUT = 10,
    END_OF_FILE = 4, /* Ctrl-D, which also sends a line that is not finished */
};

/* Both sides of the program's streams. On a terminal, the judge's two are the same device. */
typedef struct {
    const TerminalRun *terminal_run;
    Transcript *transcript;
    bool is_terminal;
    int input_fd;
    int output_fd;
    int keyboard_fd;    /* -1 once a pipe is closed */
    int waiting_fds[2]; /* the judge's end, and the box's */
    size_t input_bytes; /* typed so far */
    size_t waits_past_input;
    size_t waits_since_prompt;

    /* See prompt_cycle.h. */
    bool follows_cycles;
    PromptCycle cycle;
    GArray *word_ends; /* empty unless the waits between them are yet to be added */
} TypingSession;

static void typing_session_clear(TypingSession *session)
{
    g_clear_pointer(&session->transcript, transcript_free);
    g_array_unref(session->word_ends);
    file_close(&session->input_fd);
    file_close(&session->output_fd);
    file_close(&session->keyboard_fd);
    file_close(&session->waiting_fds[0]);
    file_close(&session->waiting_fds[1]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypingSession, typing_session_clear)

bool terminal_run_can_type(GBytes *input)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(input, &size) ?: "";
    return !memchr(text, END_OF_FILE, size) && !memchr(text, '\0', size);
}

/* It neither echoes nor changes anything, and only Ctrl-D has a meaning. */
static bool open_terminal(TypingSession *session, GError **error)
{
    int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
    session->keyboard_fd = posix_openpt(flags | O_NONBLOCK);
    if (session->keyboard_fd >= 0 && unlockpt(session->keyboard_fd) == 0) {
        session->input_fd = ioctl(session->keyboard_fd, TIOCGPTPEER, flags);
    }
    struct termios modes = {.c_cflag = CS8 | CREAD | B38400, .c_lflag = ICANON};
    modes.c_cc[VEOF] = END_OF_FILE;
    if (session->input_fd >= 0 && tcsetattr(session->input_fd, TCSANOW, &modes) == 0) {
        return true;
    }
    return error_errno(error, JUDGE_ERROR_SYSTEM,
                       "cannot open a terminal to tell prompts from output; is /dev/pts mounted?");
}

static bool open_streams(TypingSession *session, GError **error)
{
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, session->waiting_fds) < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make a socket for the box");
    }
    if (session->is_terminal) {
        return open_terminal(session, error);
    }
    session->output_fd = file_in_memory(error);
    if (session->output_fd < 0 ||
        !stdio_relay_make_pipe(&session->input_fd, &session->keyboard_fd, error)) {
        return false;
    }
    /* The program could fill its own pipe. */
    fcntl(session->keyboard_fd, F_SETFL, O_NONBLOCK);
    return true;
}

/* Reads what is printed so far. False past the output limit, which a terminal does not enforce. */
static bool read_printed(TypingSession *session)
{
    GString *printed = session->transcript->printed;
    char bytes[16 * 1024];
    while (printed->len <= session->terminal_run->run.limits.output_bytes) {
        ssize_t length = session->is_terminal
                             ? read(session->keyboard_fd, bytes, sizeof bytes)
                             : pread(session->output_fd, bytes, sizeof bytes, (off_t)printed->len);
        if (length <= 0) {
            return true;
        }
        g_string_append_len(printed, bytes, length);
    }
    return false;
}

static void type(TypingSession *session, const char *text, size_t length)
{
    g_string_append_len(session->transcript->typed, text, (gssize)length);
    file_write_all(session->keyboard_fd, text, length);
    if (session->is_terminal && (length == 0 || text[length - 1] != '\n')) {
        file_write_all(session->keyboard_fd, &(char){END_OF_FILE}, 1);
    }
    if (!session->is_terminal && length == 0) {
        file_close(&session->keyboard_fd);
    }
}

/* A word with the spaces around it, and the newline if that is next. */
static size_t measure_word(const char *text, size_t length)
{
    size_t end = 0;
    while (end < length && g_ascii_isspace(text[end]) && text[end] != '\n') {
        end++;
    }
    while (end < length && !g_ascii_isspace(text[end])) {
        end++;
    }
    while (end < length && g_ascii_isspace(text[end]) && text[end] != '\n') {
        end++;
    }
    return end < length && text[end] == '\n' ? end + 1 : end;
}

static size_t measure_piece(const TypingSession *session, const char *rest, size_t length)
{
    size_t most = MIN(length, MAX_PIECE_BYTES);
    bool is_long = session->waits_since_prompt > MAX_UNPROMPTED_WAITS ||
                   session->transcript->waits->len > MAX_WAITS;
    if (is_long && length > TRAILING_BYTES) {
        return MIN(most, length - TRAILING_BYTES);
    }
    return measure_word(rest, most);
}

/*
 * How many bytes may be typed at once. The prompts often change after a long line, so that is the
 * end. Silence is trusted no further, and so not at all in a short line.
 */
static size_t measure_room_for_cycle(const char *input, size_t typed, size_t size, bool is_silent)
{
    size_t room = MIN(size - MIN(size, typed + TRAILING_BYTES), MAX_PIECE_BYTES);
    const char *line_end = memchr(input + typed, '\n', room);
    if (!line_end) {
        return room;
    }
    bool is_short = line_end - input < MAX_SHORT_LINE_BYTES ||
                    memchr(line_end - MAX_SHORT_LINE_BYTES, '\n', MAX_SHORT_LINE_BYTES);
    if (!is_short) {
        return (size_t)(line_end - (input + typed));
    }
    return is_silent ? 0 : room;
}

/* Whether the latest prompts are in a cycle by which to type ahead. */
static bool follow_cycle(TypingSession *session)
{
    const Transcript *transcript = session->transcript;
    PromptCycle *cycle = &session->cycle;
    if (transcript->waits->len < MIN_WAITS_FOR_CYCLE || transcript->waits->len > MAX_WAITS) {
        return false;
    }
    prompt_cycle_update(cycle, transcript);
    /* Once a program has begun with a prompt, a phrase may be one though it does not ask. */
    if (cycle->period > 0 && !cycle->is_silent &&
        transcript_wait(transcript, 0)->printed_bytes > 0) {
        session->waits_since_prompt = 0;
    }
    return session->follows_cycles && cycle->period > 0 &&
           session->waits_since_prompt <= MAX_UNPROMPTED_WAITS;
}

/* The length of the words to type at once, which stop short of the room's last; or 0. */
static size_t plan_cycle(TypingSession *session, const char *input, size_t size)
{
    if (!follow_cycle(session)) {
        return 0;
    }
    const Transcript *transcript = session->transcript;
    const char *rest = input + session->input_bytes;
    size_t room =
        measure_room_for_cycle(input, session->input_bytes, size, session->cycle.is_silent);
    size_t length = 0;
    for (;;) {
        size_t longer = length + measure_word(rest + length, room - length);
        if (longer == room) {
            return length;
        }
        length = longer;
        g_array_append_val(session->word_ends, (size_t){transcript->typed->len + length});
    }
}

static bool presses_enter(const TypingSession *session)
{
    const Transcript *transcript = session->transcript;
    if (session->waits_past_input > ENTER_PRESSES) {
        return false;
    }
    return session->terminal_run->presses_enter ||
           prompts_ask_for_key(transcript, transcript->waits->len - 1);
}

/* "Press Enter to continue", where the test has no empty line for that. */
static bool is_pause(const Transcript *transcript, char next)
{
    size_t last = transcript->waits->len - 1;
    if (next == '\n' || (last > 0 && transcript_wait(transcript, last - 1)->is_pause)) {
        return false;
    }
    return prompts_ask_to_go_on(transcript, last);
}

static void answer_wait(TypingSession *session)
{
    Transcript *transcript = session->transcript;
    size_t size = 0;
    const char *input = g_bytes_get_data(session->terminal_run->input, &size);
    size_t typed = session->input_bytes;
    TranscriptWait wait = {transcript->printed->len, transcript->typed->len,
                           .is_past_input = typed >= size};
    session->waits_past_input += wait.is_past_input;
    if (session->waits_past_input <= MAX_WAITS_PAST_INPUT) {
        g_array_append_val(transcript->waits, wait);
    }
    bool is_prompted = prompts_ask_at(transcript, transcript->waits->len - 1);
    session->waits_since_prompt = is_prompted ? 0 : session->waits_since_prompt + 1;
    if (!wait.is_past_input && is_pause(transcript, input[typed])) {
        g_array_index(transcript->waits, TranscriptWait, transcript->waits->len - 1).is_pause =
            true;
        type(session, "\n", 1);
    } else if (!wait.is_past_input) {
        session->input_bytes +=
            plan_cycle(session, input, size) ?: measure_piece(session, input + typed, size - typed);
        type(session, input + typed, session->input_bytes - typed);
    } else if (presses_enter(session)) {
        type(session, "\n", 1);
    } else {
        type(session, "", 0);
    }
    send(session->waiting_fds[0], &(char){!wait.is_past_input}, 1, MSG_NOSIGNAL);
}

/* Returns when the box has its report, with whether the output kept within its limit. */
static bool type_until_end(TypingSession *session)
{
    enum { REPORT, WAITING, PRINTING, EVENTS };
    Box *box = session->terminal_run->box;
    struct pollfd events[EVENTS] = {
        [REPORT] = {box_event_fd(box), POLLIN, 0},
        [WAITING] = {session->waiting_fds[0], POLLIN, 0},
        [PRINTING] = {session->is_terminal ? session->keyboard_fd : -1, POLLIN, 0},
    };
    for (;;) {
        /* If the box falls silent, box_wait finds out. */
        int ready = TEMP_FAILURE_RETRY(poll(events, EVENTS, box_timeout_ms(box)));
        if (!read_printed(session)) {
            box_interrupt(box);
            return false;
        }
        if (ready <= 0 || events[REPORT].revents) {
            return true;
        }
        if (!events[WAITING].revents || read(session->waiting_fds[0], &(char){0}, 1) != 1) {
            continue;
        }
        if (!prompt_cycle_add_waits(session->transcript, session->cycle.period,
                                    session->word_ends)) {
            box_interrupt(box);
            return true;
        }
        g_array_set_size(session->word_ends, 0);
        answer_wait(session);
    }
}

static bool start(const TypingSession *session, GError **error)
{
    const TerminalRun *terminal_run = session->terminal_run;
    g_auto(GStrv) environment = words_concat(terminal_run->run.environment,
                                             terminal_run->program->language->dialogue_environment);
    BoxRun run = terminal_run->run;
    run.environment = environment;
    run.input_fd = session->input_fd;
    run.output_fd = session->is_terminal ? session->input_fd : session->output_fd;
    run.waiting_fd = &session->waiting_fds[1];
    return program_start(terminal_run->program, terminal_run->box, run, error);
}

static Transcript *run_once(const TerminalRun *terminal_run, bool follows_cycles, BoxResult *result,
                            GError **error)
{
    g_auto(TypingSession) session = {
        .terminal_run = terminal_run,
        .transcript = transcript_new(),
        .is_terminal = terminal_run->program->language->needs_terminal,
        .input_fd = -1,
        .output_fd = -1,
        .keyboard_fd = -1,
        .waiting_fds = {-1, -1},
        .follows_cycles = follows_cycles,
        .word_ends = g_array_new(FALSE, FALSE, sizeof(size_t)),
    };
    if (!open_streams(&session, error) || !start(&session, error)) {
        return NULL;
    }
    bool fits = type_until_end(&session);
    if (!box_wait(terminal_run->box, result, error)) {
        return NULL;
    }
    if (!fits) {
        result->report.stop = STOP_OUTPUT;
    } else if (session.word_ends->len > 0) {
        /* It has left its cycle, so where it waited is not known. */
        box_result_clear(result);
        return run_once(terminal_run, false, result, error);
    }
    return g_steal_pointer(&session.transcript);
}

Transcript *terminal_run_record(const TerminalRun *terminal_run, BoxResult *result, GError **error)
{
    for (int attempt = 1; attempt < BOX_ATTEMPTS; attempt++) {
        g_autoptr(Transcript) transcript = run_once(terminal_run, true, result, NULL);
        if (transcript && !box_result_needs_rerun(result)) {
            return g_steal_pointer(&transcript);
        }
    }
    return run_once(terminal_run, true, result, error);
}
