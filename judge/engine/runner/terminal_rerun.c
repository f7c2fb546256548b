#include "engine/runner/terminal_rerun.h"

#include "base/file.h"
#include "base/yaml/setting.h"
#include "engine/check/prompts.h"
#include "engine/runner/run_end.h"

/*
 * The share of the time limit that a second run gets after a timeout. A loop that only waited for
 * Enter needs little, and a program that is really slow is stopped soon.
 */
#define SHARE_AFTER_TIMEOUT 0.1

/* The limits are multiplied by this, since unbuffered output is slower. */
enum { UNBUFFERED_SLOWDOWN = 4 };

/* Of the input and of the output, which are held in memory. */
enum { MAX_TEXT_BYTES = 16 * 1024 * 1024, MAX_OPENING_BYTES = 1000 };

typedef struct {
    Transcript *transcript;
    BoxResult result;
} SecondRun;

static void second_run_clear(SecondRun *second)
{
    g_clear_pointer(&second->transcript, transcript_free);
    box_result_clear(&second->result);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SecondRun, second_run_clear)

void terminal_rerun_clear(TerminalRerun *rerun)
{
    g_clear_pointer(&rerun->transcript, transcript_free);
}

static bool run_at_terminal(const Test *test, const TerminalRun *terminal_run, SecondRun *second,
                            GError **error)
{
    second_run_clear(second);
    second->transcript = terminal_run_record(terminal_run, &second->result, error);
    if (!second->transcript) {
        return false;
    }
    second->transcript->had_other_input = test_has_arguments_or_files(test);
    return true;
}

static void replace_first(const FirstRun *first, SecondRun *second, TerminalRerun *rerun)
{
    box_result_clear(first->result);
    *first->result = second->result;
    *rerun = (TerminalRerun){second->transcript, .replaces_first = true};
    *second = (SecondRun){0};
}

static bool was_disturbed(const SecondRun *second)
{
    return second->result.report.stop == STOP_CANCELLED ||
           second->result.report.stop == STOP_STARVED;
}

/* Adds a last newline, as a person would type one. NULL if the input cannot be typed. */
static GBytes *read_input(const FirstRun *first)
{
    g_autoptr(GBytes) input = file_read_fd(first->run.input_fd, "", MAX_TEXT_BYTES, NULL);
    if (!input || !terminal_run_can_type(input)) {
        return NULL;
    }
    GByteArray *text = g_bytes_unref_to_array(g_steal_pointer(&input));
    if (text->len > 0 && text->data[text->len - 1] != '\n') {
        g_byte_array_append(text, (const guint8 *)"\n", 1);
    }
    return g_byte_array_free_to_bytes(text);
}

/* The index of the first wait at which the input was used up; past the last if there is none. */
static size_t find_end_of_input(const Transcript *transcript)
{
    size_t index = 0;
    while (index < transcript->waits->len && !transcript_wait(transcript, index)->is_past_input) {
        index++;
    }
    return index;
}

static bool waits_past_input(const Transcript *transcript)
{
    return find_end_of_input(transcript) < transcript->waits->len;
}

/* Whether both runs printed the same up to the second's wait at `index`. */
static bool agree_until(GBytes *output, const Transcript *second, size_t index)
{
    size_t length = transcript_wait(second, index)->printed_bytes;
    return g_bytes_get_size(output) >= length &&
           memcmp(g_bytes_get_data(output, NULL), second->printed->str, length) == 0;
}

static char *to_lower_case(const char *text, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(length > 0 ? text : "", (gssize)length);
    return g_ascii_strdown(valid, -1);
}

static bool opened_with_prompt_not_in_answer(const FirstRun *first, GBytes *output,
                                             const Transcript *second)
{
    if (first->answer_fd < 0 || second->waits->len == 0 || !prompts_ask_at(second, 0) ||
        !agree_until(output, second, 0)) {
        return false;
    }
    g_autoptr(GBytes) answer = file_read_fd(first->answer_fd, "", MAX_TEXT_BYTES, NULL);
    if (!answer) {
        return false;
    }
    g_autofree char *expected =
        to_lower_case(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer));
    size_t opening = MIN(transcript_wait(second, 0)->printed_bytes, MAX_OPENING_BYTES);
    g_autofree char *prompt = to_lower_case(second->printed->str, opening);
    g_auto(GStrv) words = setting_split(prompt);
    for (char **word = words; *word; word++) {
        /* A tolerance may forgive a number. */
        if (!strpbrk(*word, G_CSET_DIGITS) && !strstr(expected, *word)) {
            return true;
        }
    }
    return false;
}

/* The index of the first wait at which Enter was asked for and pressed; past the last if none. */
static size_t find_pause(const Transcript *transcript)
{
    size_t end = find_end_of_input(transcript);
    for (size_t index = 0; index < end; index++) {
        if (transcript_wait(transcript, index)->is_pause) {
            return index;
        }
    }
    if (waits_past_input(transcript) && prompts_ask_for_key(transcript, end)) {
        return end;
    }
    return transcript->waits->len;
}

/* Whether the first run asked for Enter, and got the end of the input or a line of data. */
static bool was_denied_enter(const FirstRun *first, GBytes *output, const SecondRun *second)
{
    size_t pause = find_pause(second->transcript);
    if (pause == second->transcript->waits->len) {
        return false;
    }
    return run_end_is_expected(&second->result, first->test->exit_status) &&
           agree_until(output, second->transcript, pause);
}

/* Makes `second` a transcript of the first run, if they agree for as long as input was left. */
static bool transfer_waits_to_first(GBytes *output, Transcript *second)
{
    size_t count = second->waits->len;
    while (count > 0 && !agree_until(output, second, count - 1)) {
        if (!transcript_wait(second, --count)->is_past_input) {
            return false;
        }
    }
    g_array_set_size(second->waits, count);
    g_string_truncate(second->printed, 0);
    g_string_append_len(second->printed, g_bytes_get_data(output, NULL),
                        (gssize)g_bytes_get_size(output));
    return true;
}

static bool look_for_prompts(const FirstRun *first, TerminalRun *terminal_run, TerminalRerun *rerun,
                             GError **error)
{
    g_autoptr(GBytes) output = file_read_fd(first->run.output_fd, "", MAX_TEXT_BYTES, NULL);
    bool ended_well = run_end_is_expected(first->result, first->test->exit_status);
    if (!output) {
        return true;
    }
    bool may_have_prompted = ended_well ? prompts_are_possible(output) : prompts_may_pause(output);
    if (!may_have_prompted) {
        return true;
    }
    g_autoptr(GBytes) input = read_input(first);
    if (!input) {
        return true;
    }
    terminal_run->input = input;
    terminal_run->run.limits.cpu_us *= UNBUFFERED_SLOWDOWN;
    terminal_run->run.limits.wall_us *= UNBUFFERED_SLOWDOWN;
    g_auto(SecondRun) second = {0};
    if (!run_at_terminal(first->test, terminal_run, &second, error)) {
        return false;
    }
    const GString *printed = second.transcript->printed;
    g_autoptr(GBytes) again = g_bytes_new_static(printed->str, printed->len);
    bool is_repeat = ended_well && g_bytes_equal(again, output);
    bool could_not_pass =
        was_denied_enter(first, output, &second) ||
        (ended_well && opened_with_prompt_not_in_answer(first, output, second.transcript));
    if (was_disturbed(&second) || (could_not_pass && !is_repeat)) {
        replace_first(first, &second, rerun);
    } else if (ended_well && transfer_waits_to_first(output, second.transcript)) {
        rerun->transcript = g_steal_pointer(&second.transcript);
    }
    return true;
}

/* Whether it wanted only Enter. A program that reads one value too many gets no second chance. */
static bool only_paused(const FirstRun *first, const SecondRun *second)
{
    const Transcript *transcript = second->transcript;
    if (!run_end_is_expected(&second->result, first->test->exit_status)) {
        return false;
    }
    if (!waits_past_input(transcript)) {
        return find_pause(transcript) < transcript->waits->len;
    }
    size_t end = find_end_of_input(transcript);
    return transcript_is_silent_after(transcript, end) || prompts_ask_for_key(transcript, end);
}

static bool offer_more_input(const FirstRun *first, TerminalRun *terminal_run, TerminalRerun *rerun,
                             GError **error)
{
    g_autoptr(GBytes) input = read_input(first);
    if (!input) {
        return true;
    }
    bool timed_out = first->result->report.stop != STOP_NONE;
    terminal_run->input = input;
    terminal_run->presses_enter = true;
    if (timed_out) {
        terminal_run->run.limits.cpu_us *= SHARE_AFTER_TIMEOUT;
    }
    g_auto(SecondRun) second = {0};
    if (!run_at_terminal(first->test, terminal_run, &second, error)) {
        return false;
    }
    bool paused = only_paused(first, &second);
    if (timed_out && !paused && !was_disturbed(&second)) {
        return true;
    }
    if (!paused && waits_past_input(second.transcript)) {
        /* It may read until the input ends, so the extra lines would change its result. */
        terminal_run->presses_enter = false;
        if (!run_at_terminal(first->test, terminal_run, &second, error)) {
            return false;
        }
    }
    replace_first(first, &second, rerun);
    return true;
}

static bool failed_at_end_of_input(const FirstRun *first)
{
    const RunReport *report = &first->result->report;
    if (report->stop != STOP_NONE || report->exit_code == 0) {
        return false;
    }
    if (report->exit_code == (int)first->program->language->out_of_input_status) {
        return true;
    }
    for (char **sign = first->program->language->out_of_input; sign && *sign; sign++) {
        if (strstr(first->result->log, *sign)) {
            return true;
        }
    }
    return false;
}

bool terminal_rerun_if_useful(const FirstRun *first, TerminalRerun *rerun, GError **error)
{
    TerminalRun terminal_run = {.program = first->program, .box = first->box, .run = first->run};
    terminal_run.run.limits.output_bytes = MIN(first->run.limits.output_bytes, MAX_TEXT_BYTES);
    /* `while (getchar() != '\n')` never ends once the input has. */
    if (failed_at_end_of_input(first) || first->result->report.stop == STOP_CPU) {
        return offer_more_input(first, &terminal_run, rerun, error);
    }
    return look_for_prompts(first, &terminal_run, rerun, error);
}
