#include <criterion/criterion.h>

#include "engine/runner/prompt_cycle.h"

TestSuite(prompt_cycle, .timeout = 30);

/* With a wait after each of 60 texts, which are `texts` in turn. A # is the text's number. */
static Transcript *prompted(const char *const *texts, size_t count)
{
    Transcript *transcript = transcript_new();
    for (size_t index = 0; index < 60; index++) {
        g_autofree char *number = g_strdup_printf("%zu", index);
        g_string_append(transcript->printed, texts[index % count]);
        g_string_replace(transcript->printed, "#", number, 0);
        TranscriptWait wait = {.printed_bytes = transcript->printed->len};
        g_array_append_val(transcript->waits, wait);
    }
    return transcript;
}

static size_t period_of(const char *const *texts, size_t count)
{
    g_autoptr(Transcript) transcript = prompted(texts, count);
    PromptCycle cycle = {0};
    prompt_cycle_update(&cycle, transcript);
    cr_expect_eq(cycle.is_silent, transcript->printed->len == 0);
    return cycle.period;
}

Test(prompt_cycle, texts_repeat_whatever_their_numbers)
{
    cr_expect_eq(period_of((const char *[]){"Item #: "}, 1), 1);
    cr_expect_eq(period_of((const char *[]){"x#? ", "", "y#? "}, 3), 3);
    cr_expect_eq(period_of((const char *[]){"#\n? ", "-#\n? "}, 2), 1);
    cr_expect_eq(period_of((const char *[]){""}, 1), 1);
    const char *rare[30] = {"Row #: "};
    for (size_t index = 1; index < G_N_ELEMENTS(rare); index++) {
        rare[index] = "";
    }
    cr_expect_eq(period_of(rare, 20), 20);
    cr_expect_eq(period_of(rare, 30), 0, "it has not yet repeated for long enough");
}

/* After three more words. Returns the length of the output at the last wait added, or 0. */
static size_t follow(const char *printed)
{
    g_autoptr(Transcript) transcript = prompted((const char *[]){"x#? ", "y? "}, 2);
    size_t before = transcript->printed->len;
    g_autoptr(GArray) word_ends = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_array_append_vals(word_ends, (size_t[]){2, 4, 6}, 3);
    g_string_append(transcript->printed, printed);
    if (!prompt_cycle_add_waits(transcript, 2, word_ends)) {
        return 0;
    }
    cr_assert_eq(transcript->waits->len, 62);
    cr_expect_eq(transcript_wait(transcript, 61)->typed_bytes, 4);
    return transcript_wait(transcript, 61)->printed_bytes - before;
}

Test(prompt_cycle, waits_are_added_only_if_each_word_got_its_prompt_and_nothing_else)
{
    cr_expect_eq(follow("x100? y? x7? "), strlen("x100? y? "));
    cr_expect_eq(follow("x100? y? "), 0);
    cr_expect_eq(follow("x100? y? x7? y? "), 0);
    cr_expect_eq(follow("x100? 5\ny? x7? "), 0);
}
