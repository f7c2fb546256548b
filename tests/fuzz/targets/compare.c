/*
 * The parts "output" and "answer", compared under "flags". A part named "numbers_only" or
 * "ignore_prompts" turns that on.
 */
#include "base/file.h"
#include "base/text.h"
#include "base/yaml/setting.h"
#include "engine/check/output_filter.h"
#include "engine/check/prompt_removal.h"
#include "engine/check/suggestion.h"
#include "engine/runner/prompt_cycle.h"
#include "tests/fuzz/fuzz.h"

static bool are_same(int output, int answer, const CompareOptions *options)
{
    g_autofree char *message = NULL;
    CompareResult result = output_filter_compare(output, answer, options, &message);
    g_assert(result != COMPARE_FAILED);
    g_assert(result == COMPARE_SAME ? !message : message && *message);
    fuzz_check_utf8(message);
    return result == COMPARE_SAME;
}

static void check_shown(GBytes *content)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(content, &size) ?: "";
    g_autofree char *quoted = text_quote(bytes, size, 40);
    g_autofree char *inert = text_inert(bytes, (gssize)size);
    g_autofree char *again = text_inert(inert, -1);
    fuzz_check_utf8(quoted);
    fuzz_check_utf8(inert);
    g_assert_cmpstr(inert, ==, again);
}

static void check_comparison(GBytes *printed, GBytes *wanted, const CompareOptions *options)
{
    auto_fd output = file_sealed(printed, NULL);
    auto_fd answer = file_sealed(wanted, NULL);
    CompareOptions strictest;
    CompareOptions exact = *options;
    exact.absolute_tolerance = exact.relative_tolerance = -1;
    compare_options_parse(&strictest,
                          (const char *[]){"case_sensitive", "space_change_sensitive", NULL}, NULL);

    g_assert_true(are_same(output, output, options));
    g_assert_true(are_same(output, answer, &strictest) == g_bytes_equal(printed, wanted));
    bool is_exact = are_same(output, answer, &exact);
    /* Only the answer says whether layout counts. */
    g_assert_true(options->line_sensitive || are_same(answer, output, &exact) == is_exact);
    if (!are_same(output, answer, options)) {
        g_assert(!is_exact);
        const Suggestion *suggestion = suggestion_find(output, answer, options);
        g_assert(!suggestion || *suggestion->setting);
    }
}

/* Whatever CodeRunner's stricter comparison accepts, its looser one accepts too. */
static void check_equalities(GBytes *printed, GBytes *wanted)
{
    auto_fd output = file_sealed(printed, NULL);
    auto_fd answer = file_sealed(wanted, NULL);
    const CompareOptions trimmed = {.equality = EQUALITY_TRIMMED};
    const CompareOptions near = {.equality = EQUALITY_NEAR};
    g_assert_true(are_same(output, output, &trimmed));
    bool is_near = are_same(output, answer, &near);
    g_assert_true(is_near || !are_same(output, answer, &trimmed));
}

/* As if the program had waited after each space in the first half, and then got three words. */
static void check_cycle(GBytes *printed)
{
    g_autoptr(Transcript) transcript = transcript_new();
    GString *text = g_string_append_len(transcript->printed, g_bytes_get_data(printed, NULL) ?: "",
                                        (gssize)g_bytes_get_size(printed));
    for (size_t at = 0; at < text->len / 2; at++) {
        if (text->str[at] == ' ') {
            g_array_append_val(transcript->waits, (TranscriptWait){.printed_bytes = at + 1});
        }
    }
    PromptCycle cycle = {0};
    prompt_cycle_update(&cycle, transcript);
    if (cycle.period == 0) {
        return;
    }
    g_autoptr(GArray) word_ends = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(size_t)), 3);
    prompt_cycle_add_waits(transcript, cycle.period, word_ends);
    g_assert(transcript_wait(transcript, transcript->waits->len - 1)->printed_bytes <= text->len);
}

/* As if the program had waited for a byte of `typed` after some spaces and newlines. */
static void check_readings(GBytes *printed, GBytes *typed)
{
    g_autoptr(Transcript) transcript = transcript_new();
    g_string_append_len(transcript->printed, g_bytes_get_data(printed, NULL) ?: "",
                        (gssize)g_bytes_get_size(printed));
    g_string_append_len(transcript->typed, g_bytes_get_data(typed, NULL) ?: "",
                        (gssize)g_bytes_get_size(typed));
    for (size_t at = 0; at < transcript->printed->len; at++) {
        size_t count = MIN(transcript->waits->len, transcript->typed->len);
        TranscriptWait wait = {at + 1, count, .is_past_input = count == transcript->typed->len};
        if (at % 3 == 0 && g_ascii_isspace(transcript->printed->str[at])) {
            g_array_append_val(transcript->waits, wait);
        }
    }
    g_autoptr(GPtrArray) readings = prompt_removal_candidates(transcript, typed);
    g_autoptr(GBytes) certain = prompt_removal_certain(transcript);
    g_autofree char *shown = transcript_show(transcript);
    g_assert(g_ptr_array_find_with_equal_func(readings, printed, g_bytes_equal, NULL));
    g_assert(g_bytes_get_size(certain) <= g_bytes_get_size(printed));
    fuzz_check_utf8(shown);
}

void fuzz_compare(const Parts *parts)
{
    GBytes *output = parts_find(parts, "output");
    GBytes *answer = parts_find(parts, "answer");
    g_autofree char *line = part_text(parts_find(parts, "flags"));
    g_auto(GStrv) flags = setting_split(line);
    g_autoptr(GError) error = NULL;
    CompareOptions options;
    bool parsed = compare_options_parse(&options, (const char *const *)flags, &error);
    fuzz_check_users_outcome(parsed, error);
    if (!parsed || !output || !answer) {
        return;
    }
    /* The pattern is not the input's: PCRE2 reads it, and a slow one takes seconds by design. */
    g_autoptr(Pattern) prompts =
        parts_find(parts, "ignore_prompts")
            ? pattern_compile_timed("^.*[:?] *", options.case_sensitive, NULL)
            : NULL;
    options.ignore = prompts;
    options.numbers_only = parts_find(parts, "numbers_only") != NULL;
    check_comparison(output, answer, &options);
    options.line_sensitive = true;
    check_comparison(output, answer, &options);
    check_equalities(output, answer);
    check_cycle(output);
    check_readings(output, answer);
    check_shown(output);
}
