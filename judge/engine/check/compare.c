/*
 * Both files are read in canonical form (token_stream.h), where equal tokens are equal bytes.
 * Tokens are looked at only where the bytes differ, in case they are numbers within the tolerance.
 * Lines are counted only once there is a difference to report.
 */
#include "engine/check/compare.h"

#include "base/simd.h"
#include "engine/check/difference.h"
#include "engine/check/layout.h"
#include "engine/check/token_stream.h"
#include "engine/check/tolerance.h"
#include "engine/check/tolerance_fast_path.h"
#include "engine/check/white_space.h"

G_STATIC_ASSERT((int)TOKEN_STREAM_PADDING_BYTES >= (int)FAST_PATH_PADDING_BYTES);

static size_t common_length(const char *a, const char *b, size_t limit)
{
    /* The last block may reach into the padding. */
    for (size_t length = 0; length < limit; length += sizeof(SimdBlock)) {
        uint64_t unlike =
            ~simd_nibbles((SimdBlock)(simd_load(a + length) == simd_load(b + length)));
        if (unlike) {
            return MIN(length + simd_first(unlike), limit);
        }
    }
    return limit;
}

/* Moves both cursors to the next difference. Returns false if there is none. */
static bool find_difference(TokenStream *output, TokenStream *answer)
{
    for (;;) {
        size_t output_ahead = token_stream_fill(output, 1);
        size_t answer_ahead = token_stream_fill(answer, 1);
        size_t limit = MIN(output_ahead, answer_ahead);
        if (limit == 0) {
            return output_ahead != answer_ahead;
        }
        size_t length = common_length(output->at, answer->at, limit);
        output->at += length;
        answer->at += length;
        if (length < limit) {
            return true;
        }
    }
}

/* How much of a token is behind the cursor, as far as the window shows. */
static size_t token_bytes_behind(const TokenStream *stream)
{
    size_t limit = MIN(stream->at - stream->window, TOKEN_STREAM_REACH_BYTES);
    size_t length = 0;
    while (length < limit && !is_white_space(*(stream->at - length - 1))) {
        length++;
    }
    return length;
}

static bool is_in_token(const TokenStream *stream)
{
    return stream->at < stream->end && !is_white_space(*stream->at);
}

/* Moves past the tokens that begin `behind` bytes before the cursors, if they are close numbers. */
static bool skip_close_pair(TokenStream *output, TokenStream *answer, size_t behind)
{
    Decimal got;
    Decimal expected;
    token_stream_fill(output, TOKEN_STREAM_REACH_BYTES);
    token_stream_fill(answer, TOKEN_STREAM_REACH_BYTES);
    if (!decimal_read(&expected, answer->at - behind, answer->end) ||
        !decimal_read(&got, output->at - behind, output->end) ||
        !tolerance_allows(&got, &expected, output->options)) {
        return false;
    }
    output->at = got.text + got.length;
    answer->at = expected.text + expected.length;
    return true;
}

/* Moves past the difference at the cursors, and perhaps more, if the tolerance forgives it. */
static bool skip_close_numbers(TokenStream *output, TokenStream *answer)
{
    if (!is_in_token(output) && !is_in_token(answer)) {
        return false;
    }
    size_t behind = token_bytes_behind(output);
    const char *got = output->at - behind;
    const char *expected = answer->at - behind;
    if (!tolerance_fast_path_skip(&got, &expected, output->options)) {
        return skip_close_pair(output, answer, behind);
    }
    output->at = got;
    answer->at = expected;
    return true;
}

static bool are_identical(TokenStream *output, TokenStream *answer)
{
    char output_bytes[TOKEN_STREAM_CHUNK_BYTES];
    char answer_bytes[TOKEN_STREAM_CHUNK_BYTES];
    for (off_t offset = 0;; offset += TOKEN_STREAM_CHUNK_BYTES) {
        size_t length =
            token_stream_read_original(output, output_bytes, sizeof output_bytes, offset);
        if (token_stream_read_original(answer, answer_bytes, sizeof answer_bytes, offset) !=
                length ||
            memcmp(output_bytes, answer_bytes, length) != 0) {
            return false;
        }
        if (length < TOKEN_STREAM_CHUNK_BYTES) {
            return true;
        }
    }
}

static bool tokens_match(TokenStream *output, TokenStream *answer)
{
    bool has_tolerance = tolerance_is_set(output->options);
    while (find_difference(output, answer)) {
        if (!has_tolerance || !skip_close_numbers(output, answer)) {
            return false;
        }
    }
    return true;
}

CompareResult compare_files(int output_fd, int answer_fd, const CompareOptions *options,
                            char **message)
{
    TokenStream output;
    TokenStream answer;
    token_stream_init(&output, output_fd, options);
    token_stream_init(&answer, answer_fd, options);
    /* Most right outputs are exact copies, which is worth a pass of its own. */
    bool is_copy = are_identical(&output, &answer);
    bool has_same_tokens = is_copy || tokens_match(&output, &answer);
    g_autofree char *difference = NULL;
    if (!has_same_tokens && !output.read_errno && !answer.read_errno) {
        difference = difference_describe(&output, &answer);
    }

    if (output.read_errno || answer.read_errno) {
        *message =
            g_strdup_printf("cannot read the %s: %s", output.read_errno ? "output" : "answer",
                            g_strerror(output.read_errno ?: answer.read_errno));
        return COMPARE_FAILED;
    }
    *message = g_steal_pointer(&difference);
    if (!has_same_tokens) {
        return COMPARE_DIFFERENT;
    }
    /* If white space counts, the tokens' places have been compared already. */
    if (!is_copy && options->line_sensitive && !options->space_change_sensitive) {
        return layout_compare(output_fd, answer_fd, message);
    }
    return COMPARE_SAME;
}
