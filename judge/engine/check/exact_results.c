#include "engine/check/exact_results.h"

#include "base/file.h"
#include "base/text.h"
#include "problem/description/values.h"

enum { SHOWN_CHARS = 80 };

typedef struct {
    const char *word;
    size_t length;
    const char *end; /* of the text */
    size_t line;     /* of the word, from 1. Blank lines are not counted. */
} WordCursor;

static WordCursor start_cursor(GBytes *text)
{
    const char *data = g_bytes_get_data(text, NULL) ?: "";
    return (WordCursor){.word = data, .end = data + g_bytes_get_size(text)};
}

static bool next_word(WordCursor *cursor)
{
    bool opens_line = cursor->line == 0;
    const char *at = cursor->word + cursor->length;
    for (; at < cursor->end && g_ascii_isspace(*at); at++) {
        opens_line |= *at == '\n';
    }
    cursor->word = at;
    while (at < cursor->end && !g_ascii_isspace(*at)) {
        at++;
    }
    cursor->length = at - cursor->word;
    cursor->line += opens_line && cursor->length > 0;
    return cursor->length > 0;
}

static size_t count_lines(GBytes *text)
{
    WordCursor cursor = start_cursor(text);
    while (next_word(&cursor)) {
    }
    return cursor.line;
}

/* If letter case counts, the usual comparison has seen to it. */
static bool are_same(const WordCursor *one, const WordCursor *other)
{
    return one->length == other->length &&
           g_ascii_strncasecmp(one->word, other->word, one->length) == 0;
}

/* The two have the same number of words. Whichever has a line for each call tells whose each is. */
static char *find_in_calls(const Values *values, GBytes *output, GBytes *answer)
{
    const InputValue *calls = &values->at[values->count - 1];
    WordCursor got = start_cursor(output);
    WordCursor expected = start_cursor(answer);
    const WordCursor *by_call = &expected;
    if (count_lines(output) == calls->columns) {
        by_call = &got;
    } else if (count_lines(answer) != calls->columns) {
        return NULL;
    }
    while (next_word(&got) && next_word(&expected)) {
        const Description *method =
            description_member(values->description, calls->items[by_call->line - 1].member);
        if (value_type_scalar(method->output)->kind != TYPE_DOUBLE && !are_same(&got, &expected)) {
            g_autofree char *wanted = text_quote(expected.word, expected.length, SHOWN_CHARS);
            g_autofree char *given = text_quote(got.word, got.length, SHOWN_CHARS);
            return g_strdup_printf("call %zu, %s: expected %s, got %s", by_call->line,
                                   method->function, wanted, given);
        }
    }
    return NULL;
}

char *exact_results_find_difference(const Description *description, const CompareOptions *options,
                                    int input_fd, int output_fd, int answer_fd)
{
    if (!description || !description->members || !description_returns(description, TYPE_DOUBLE) ||
        options->ignore || options->numbers_only) {
        return NULL;
    }
    g_autoptr(GBytes) output = file_read_start(output_fd, G_MAXSSIZE);
    g_autoptr(GBytes) answer = file_read_start(answer_fd, G_MAXSSIZE);
    if (!output || !answer || g_bytes_equal(output, answer)) {
        return NULL;
    }
    g_autoptr(GBytes) input = file_read_start(input_fd, G_MAXSSIZE);
    g_autoptr(Values) values = input ? values_parse(description, input, NULL) : NULL;
    return values ? find_in_calls(values, output, answer) : NULL;
}
