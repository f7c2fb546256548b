#include "engine/dialogue.h"

#include "base/file.h"
#include "check/prompts.h"

/* Of the time limit. A loop that only waits for Enter needs none, and a slow program costs little.
 */
#define SHARE_AFTER_TIMEOUT 0.1

/* A program that writes each line by itself takes longer. */
enum { UNBUFFERED_SLOWDOWN = 4 };

/* Of the input and of the output, which are held in memory. */
enum { MAX_TEXT_BYTES = 16 * 1024 * 1024 };

void dialogue_clear(Dialogue *dialogue)
{
    g_clear_pointer(&dialogue->transcript, transcript_free);
    box_result_clear(&dialogue->result);
}

static bool was_disturbed(const Dialogue *dialogue)
{
    return dialogue->result.report.stop == STOP_CANCELLED ||
           dialogue->result.report.stop == STOP_STARVED;
}

static bool ended_as_allowed(const Test *test, const BoxResult *result)
{
    const Report *report = &result->report;
    return report->stop == STOP_NONE && !report->signal &&
           test_allows_exit(test, report->exit_code);
}

/* With a last newline, as no person could leave it out. NULL if it cannot be typed. */
static GBytes *read_input(const FirstRun *first)
{
    g_autoptr(GBytes) input = file_read_fd(first->run.input_fd, "", MAX_TEXT_BYTES, NULL);
    if (!input || !typing_can_type(input)) {
        return NULL;
    }
    GByteArray *text = g_bytes_unref_to_array(g_steal_pointer(&input));
    if (text->len > 0 && text->data[text->len - 1] != '\n') {
        g_byte_array_append(text, (const guint8 *)"\n", 1);
    }
    return g_byte_array_free_to_bytes(text);
}

static bool starts_with(GBytes *text, const char *start, size_t length)
{
    return g_bytes_get_size(text) >= length &&
           (length == 0 || memcmp(g_bytes_get_data(text, NULL), start, length) == 0);
}

static bool was_doomed_by_prompt(const FirstRun *first, GBytes *output, const Transcript *second)
{
    if (first->answer_fd < 0 || second->waits->len == 0 || !prompts_ask_at(second, 0)) {
        return false;
    }
    size_t opening = transcript_wait(second, 0)->printed_bytes;
    if (!starts_with(output, second->printed->str, opening)) {
        return false;
    }
    g_autoptr(GBytes) answer = file_read_fd(first->answer_fd, "", MAX_TEXT_BYTES, NULL);
    g_autofree char *prompt = g_strstrip(g_strndup(second->printed->str, opening));
    size_t size = 0;
    const char *text = answer ? g_bytes_get_data(answer, &size) : NULL;
    return answer && (size == 0 || !memmem(text, size, prompt, strlen(prompt)));
}

static bool look_for_prompts(const FirstRun *first, Typing *typing, Dialogue *dialogue,
                             GError **error)
{
    g_autoptr(GBytes) output = file_read_fd(first->run.output_fd, "", MAX_TEXT_BYTES, NULL);
    g_autoptr(GBytes) input = output && prompts_are_possible(output) ? read_input(first) : NULL;
    if (!input) {
        return true;
    }
    typing->input = input;
    typing->run.limits.cpu_us *= UNBUFFERED_SLOWDOWN;
    typing->run.limits.wall_us *= UNBUFFERED_SLOWDOWN;
    g_autoptr(Transcript) second = typing_run(typing, &dialogue->result, error);
    if (!second) {
        return false;
    }
    const GString *printed = second->printed;
    dialogue->is_repeat = !was_disturbed(dialogue) && printed->len == g_bytes_get_size(output) &&
                          starts_with(output, printed->str, printed->len);
    if (dialogue->is_repeat || was_disturbed(dialogue) ||
        was_doomed_by_prompt(first, output, second)) {
        dialogue->transcript = g_steal_pointer(&second);
    }
    return true;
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

/* A program that reads one value too many would wait for ever at a terminal, with no result. */
static bool only_paused(const Transcript *transcript)
{
    size_t end = find_end_of_input(transcript);
    if (end == transcript->waits->len) {
        return false;
    }
    return transcript_is_silent_after(transcript, end) || prompts_ask_for_key(transcript, end);
}

static bool offer_more_input(const FirstRun *first, Typing *typing, Dialogue *dialogue,
                             GError **error)
{
    g_autoptr(GBytes) input = read_input(first);
    if (!input) {
        return true;
    }
    bool timed_out = first->result->report.stop != STOP_NONE;
    typing->input = input;
    typing->presses_enter = true;
    typing->run.limits.cpu_us *= timed_out ? SHARE_AFTER_TIMEOUT : 1;
    g_autoptr(Transcript) second = typing_run(typing, &dialogue->result, error);
    if (!second) {
        return false;
    }
    bool paused = ended_as_allowed(first->test, &dialogue->result) && only_paused(second);
    if (timed_out && !paused && !was_disturbed(dialogue)) {
        return true;
    }
    if (!paused && find_end_of_input(second) < second->waits->len) {
        /* It may read until the input ends. */
        typing->presses_enter = false;
        g_clear_pointer(&second, transcript_free);
        second = typing_run(typing, &dialogue->result, error);
    }
    dialogue->transcript = g_steal_pointer(&second);
    return dialogue->transcript != NULL;
}

static bool failed_at_end_of_input(const FirstRun *first)
{
    const Report *report = &first->result->report;
    if (report->stop != STOP_NONE || report->exit_code == 0) {
        return false;
    }
    for (char **sign = first->program->language->out_of_input; sign && *sign; sign++) {
        if (strstr(first->result->log, *sign)) {
            return true;
        }
    }
    return false;
}

bool dialogue_hold(const FirstRun *first, Dialogue *dialogue, GError **error)
{
    Typing typing = {first->program, first->box, first->run, NULL, false};
    typing.run.limits.output_bytes = MIN(first->run.limits.output_bytes, MAX_TEXT_BYTES);
    /* `while (getchar() != '\n')` never ends once the input has. */
    if (failed_at_end_of_input(first) || first->result->report.stop == STOP_CPU) {
        return offer_more_input(first, &typing, dialogue, error);
    }
    return !ended_as_allowed(first->test, first->result) ||
           look_for_prompts(first, &typing, dialogue, error);
}
