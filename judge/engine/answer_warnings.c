#include "engine/answer_warnings.h"

#include "base/text.h"
#include "engine/check/line_shape.h"
#include "engine/check/output_filter.h"

enum { MAX_TESTS = 50, MAX_ANSWER_BYTES = 64 * 1024, MAX_WORDS = 12, SHOWN_CHARS = 60 };

/* NULL if the test is not judged by it, or it is long. */
static GBytes *read_answer(const Test *test)
{
    return output_rule_is_set(&test->rule) ? NULL : blob_read(test->answer, MAX_ANSWER_BYTES);
}

static GStrv split_lines(GBytes *text)
{
    g_autofree char *whole = g_strndup(g_bytes_get_data(text, NULL) ?: "", g_bytes_get_size(text));
    return g_strsplit(whole, "\n", -1);
}

static void collect_words(GBytes *answer, GPtrArray *words)
{
    g_autoptr(GArray) lines = line_shape_read_all(answer, MAX_ANSWER_BYTES);
    for (size_t index = 0; index < lines->len; index++) {
        char **word = g_array_index(lines, LineShape, index).words;
        for (; *word && words->len < MAX_WORDS; word++) {
            bool is_exponent = strcmp(*word, "e") == 0;
            if (!is_exponent &&
                !g_ptr_array_find_with_equal_func(words, *word, g_str_equal, NULL)) {
                g_ptr_array_add(words, g_strdup(*word));
            }
        }
    }
}

static void warn_of_words(Problem *problem, GPtrArray *words)
{
    if (words->len == 0) {
        return;
    }
    g_ptr_array_add(words, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)words->pdata);
    problem_warn(problem,
                 "%s: with numbers_only, these words of the answers are not checked: %s. If any of "
                 "them matters, remove numbers_only, or use contains",
                 problem->name, list);
}

/* Each of these two returns whether it warned. */
static bool warn_of_ignored_numbers(Problem *problem, const Test *test, GBytes *answer)
{
    /* A pattern that says what it is after, such as a time taken, means those numbers. */
    if (!strstr(pattern_text(problem->course.ignore), ".*")) {
        return false;
    }
    g_autoptr(GBytes) kept = pattern_remove(problem->course.ignore, answer, NULL);
    g_autoptr(GBytes) all_numbers = output_filter_numbers(answer);
    g_autoptr(GBytes) kept_numbers = output_filter_numbers(kept ?: answer);
    g_auto(GStrv) before = split_lines(all_numbers);
    g_auto(GStrv) after = split_lines(kept_numbers);
    g_autofree char *joined_before = g_strjoinv("", before);
    g_autofree char *joined_after = g_strjoinv("", after);
    if (strcmp(joined_before, joined_after) == 0) {
        return false;
    }
    problem_warn(problem,
                 "%s: ignore takes numbers out of the answer of %s, so they are not checked. "
                 "Prompts need no ignore",
                 problem->name, test->name);
    return true;
}

/*
 * A solver's prompts are left out of the answers that it makes, but a stored one has no
 * dialogue.
 */
static bool warn_of_stored_prompt(Problem *problem, const Test *test, GBytes *answer)
{
    g_auto(GStrv) lines = split_lines(answer);
    const char *first = lines[0] ?: "";
    size_t length = strcspn(first, ":?>");
    g_auto(LineShape) start = line_shape_read(first, length);
    if (!first[length] || !line_shape_is_request(&start)) {
        return false;
    }
    g_autofree char *quoted = text_quote(first, length + 1, SHOWN_CHARS);
    problem_warn(problem,
                 "%s: the answer of %s begins with the prompt %s, so only programs with that very "
                 "prompt pass. To allow any, take the prompts out, or remove the answers and name "
                 "a solver; to keep it so, put \"compare: {prompt_sensitive: true}\" in judge.yaml",
                 problem->name, test->name, quoted);
    return true;
}

void answer_warnings_add(Problem *problem)
{
    const Coursework *course = &problem->course;
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    bool has_warned = false;
    for (size_t index = 0; index < MIN(problem->tests->len, MAX_TESTS) && !has_warned; index++) {
        const Test *test = problem_test(problem, index);
        bool matters = course->numbers_only || course->ignore || test->compare.ignores_prompts;
        g_autoptr(GBytes) answer =
            matters && !problem_has_validator(problem) ? read_answer(test) : NULL;
        if (!answer) {
            continue;
        }
        if (course->numbers_only) {
            collect_words(answer, words);
        } else if (course->ignore) {
            has_warned = warn_of_ignored_numbers(problem, test, answer);
        } else {
            has_warned = warn_of_stored_prompt(problem, test, answer);
        }
    }
    warn_of_words(problem, words);
}
