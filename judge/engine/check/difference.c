#include "engine/check/difference.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"
#include "engine/check/tolerance.h"
#include "engine/check/white_space.h"

enum {
    SHOWN_CHARS = 60,
    MAX_LEAD_BYTES = 40, /* a longer common start is cut to LEAD_BYTES */
    LEAD_BYTES = 20,
};

/* What one file has around the difference, as it was written. */
typedef struct {
    FilePosition place;
    const char *at;
    const char *end;
    char bytes[2 * TOKEN_STREAM_REACH_BYTES + DECIMAL_PADDING_BYTES];
} Excerpt;

/* The token or run of white space that the difference is in or just after. May be empty. */
typedef struct {
    const char *start;
    const char *at;
    const char *end;
} ExcerptSpan;

static void read_excerpt(Excerpt *excerpt, TokenStream *stream)
{
    /* The last token may touch the end of the file, but is no part of a difference beyond it. */
    bool is_past_tokens = stream->at == stream->end && !stream->options->space_change_sensitive;
    excerpt->place = token_stream_locate(stream);
    size_t behind = is_past_tokens ? 0 : MIN(excerpt->place.offset, TOKEN_STREAM_REACH_BYTES);
    size_t length = token_stream_read_original(
        stream, excerpt->bytes, behind + TOKEN_STREAM_REACH_BYTES, excerpt->place.offset - behind);
    memset(excerpt->bytes + length, 0, DECIMAL_PADDING_BYTES);
    excerpt->at = excerpt->bytes + MIN(behind, length);
    excerpt->end = excerpt->bytes + length;
}

static ExcerptSpan find_span(const Excerpt *excerpt, bool of_spaces)
{
    ExcerptSpan span = {excerpt->at, excerpt->at, excerpt->at};
    while (span.start > excerpt->bytes && is_white_space(span.start[-1]) == of_spaces) {
        span.start--;
    }
    while (span.end < excerpt->end && is_white_space(*span.end) == of_spaces) {
        span.end++;
    }
    return span;
}

static bool is_empty(ExcerptSpan span)
{
    return span.start == span.end;
}

static bool has_long_lead(ExcerptSpan span)
{
    return span.at - span.start > MAX_LEAD_BYTES;
}

static void append_span(GString *message, const char *words, ExcerptSpan span)
{
    const char *start = has_long_lead(span) ? span.at - LEAD_BYTES : span.start;
    for (int i = 0; i < 3 && start > span.start && (*start & 0xc0) == 0x80; i++) {
        start--; /* to the first byte of a character */
    }
    g_autofree char *quoted = text_quote(start, span.end - start, SHOWN_CHARS);
    g_string_append_printf(message, "%s\"%s%s", words, start > span.start ? "…" : "", quoted + 1);
}

/* Shows as many digits as it takes for the error to look larger than the tolerance. */
static void append_error(GString *message, const char *kind, double error, double tolerance)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (int digits = 3; digits <= DBL_DECIMAL_DIG; digits++) {
        g_autofree char *format = g_strdup_printf("%%.%dg", digits);
        g_ascii_formatd(text, sizeof text, format, error);
        if (g_ascii_strtod(text, NULL) > tolerance) {
            break;
        }
    }
    g_string_append_printf(message, "; %s error %s", kind, text);
    g_ascii_formatd(text, sizeof text, "%.15g", tolerance);
    g_string_append_printf(message, " exceeds the tolerance %s", text);
}

static void append_errors(GString *message, double got, double expected,
                          const CompareOptions *options)
{
    double error = fabs(got - expected);
    if (options->absolute_tolerance >= 0) {
        append_error(message, "absolute", error, options->absolute_tolerance);
    }
    if (options->relative_tolerance >= 0 && expected != 0) {
        append_error(message, "relative", error / fabs(expected), options->relative_tolerance);
    } else if (options->absolute_tolerance < 0) {
        g_string_append(message, "; a relative tolerance allows no error around 0");
    }
}

static void append_number_detail(GString *message, const Excerpt *output, const Excerpt *answer,
                                 const CompareOptions *options)
{
    Decimal got;
    Decimal expected;
    if (!decimal_read(&expected, find_span(answer, false).start, answer->end)) {
        return;
    }
    if (decimal_read(&got, find_span(output, false).start, output->end)) {
        append_errors(message, decimal_value(&got), decimal_value(&expected), options);
    } else {
        g_string_append(message, ", which cannot be read as a number");
    }
}

static void append_column(GString *message, const Excerpt *output, ExcerptSpan got)
{
    if (has_long_lead(got)) {
        g_string_append_printf(message, " at byte %jd of the line", (intmax_t)output->place.column);
    }
}

static void describe_tokens(GString *message, const Excerpt *output, const Excerpt *answer,
                            const CompareOptions *options)
{
    ExcerptSpan got = find_span(output, false);
    ExcerptSpan expected = find_span(answer, false);
    if (is_empty(expected)) {
        append_span(message, "extra output ", got);
        g_string_append(message, " after the answer");
        return;
    }
    append_span(message, "expected ", expected);
    if (is_empty(got)) {
        g_string_append(message, ", but the output ended");
        return;
    }
    append_span(message, ", got ", got);
    append_column(message, output, got);
    if (tolerance_is_set(options)) {
        append_number_detail(message, output, answer, options);
    }
}

static void describe_spaces(GString *message, const Excerpt *output, const Excerpt *answer)
{
    ExcerptSpan got = find_span(output, true);
    ExcerptSpan expected = find_span(answer, true);
    if (is_empty(expected)) {
        g_string_append(message, "expected no white space");
    } else {
        append_span(message, "expected white space ", expected);
    }
    if (is_empty(got)) {
        g_string_append(message,
                        output->at == output->end ? ", but the output ended" : ", got none");
    } else {
        append_span(message, ", got ", got);
    }
    append_column(message, output, got);
}

/* Whether white space differs, rather than a token being too short or missing. */
static bool differs_in_spaces(const Excerpt *output, const Excerpt *answer)
{
    ExcerptSpan got = find_span(output, false);
    ExcerptSpan expected = find_span(answer, false);
    if (got.start < got.at) {
        return got.at == got.end && expected.at == expected.end;
    }
    return is_white_space(*output->at) || is_white_space(*answer->at);
}

static char *describe_no_output(const Excerpt *output, const Excerpt *answer)
{
    GString *message = g_string_new("the output is empty");
    if (output->place.offset > 0) {
        g_string_append(message, " apart from white space");
    }
    append_span(message, "; expected ", find_span(answer, is_white_space(*answer->at)));
    return g_string_free(message, FALSE);
}

char *difference_describe(TokenStream *output, TokenStream *answer)
{
    bool has_no_output = output->canonical_bytes == 0;
    Excerpt output_excerpt;
    Excerpt answer_excerpt;
    read_excerpt(&output_excerpt, output);
    read_excerpt(&answer_excerpt, answer);
    if (has_no_output) {
        return describe_no_output(&output_excerpt, &answer_excerpt);
    }

    GString *message = g_string_new(NULL);
    g_string_printf(message, "line %jd: ", (intmax_t)output_excerpt.place.line);
    if (differs_in_spaces(&output_excerpt, &answer_excerpt)) {
        describe_spaces(message, &output_excerpt, &answer_excerpt);
    } else {
        describe_tokens(message, &output_excerpt, &answer_excerpt, output->options);
    }
    return g_string_free(message, FALSE);
}
