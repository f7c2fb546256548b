#include "engine/check/token_stream.h"

#include <errno.h>
#include <unistd.h>

#include "base/simd.h"
#include "engine/check/white_space.h"

G_STATIC_ASSERT(TOKEN_STREAM_PADDING_BYTES >= sizeof(SimdBlock));
G_STATIC_ASSERT((int)TOKEN_STREAM_PADDING_BYTES >= (int)DECIMAL_PADDING_BYTES);

static inline SimdBlock find_spaces(SimdBlock block)
{
    return (SimdBlock)(block == ' ') | simd_between(block, '\t', '\r');
}

/* `case_bit` is what an upper-case letter gains: 0 leaves it alone. */
static inline SimdBlock fold_case(SimdBlock block, uint8_t case_bit)
{
    return block | (simd_between(block, 'A', 'Z') & case_bit);
}

/* Both copies return the end of what they wrote, and may touch up to a block beyond the ends. */
static char *copy_keeping_spaces(char *to, const char *from, size_t length, uint8_t case_bit)
{
    for (size_t i = 0; i < length; i += sizeof(SimdBlock)) {
        SimdBlock block = fold_case(simd_load(from + i), case_bit);
        memcpy(to + i, &block, sizeof block);
    }
    return to + length;
}

/* Looks at from[-1] to see whether a run of white space has already begun. */
static char *copy_squeezing_spaces(char *to, const char *from, size_t length, uint8_t case_bit)
{
    /* Once true it stays so: deciding for each block is mispredicted where spacing is irregular. */
    bool has_repeats = false;
    for (size_t i = 0; i < length; i += sizeof(SimdBlock)) {
        SimdBlock block = simd_load(from + i);
        SimdBlock spaces = find_spaces(block);
        SimdBlock repeated = spaces & find_spaces(simd_load(from + i - 1));
        block = (fold_case(block, case_bit) & ~spaces) | (spaces & ' ');
        if (has_repeats || simd_any(repeated)) {
            has_repeats = true;
            to = simd_store_except(to, block, repeated);
        } else {
            memcpy(to, &block, sizeof block);
            to += sizeof block;
        }
    }
    /* The last block was filled up with padding, none of which is dropped. */
    return to - (-length % sizeof(SimdBlock));
}

static char *copy_canonical(char *to, const TokenStream *stream)
{
    const char *from = stream->chunk + 1;
    uint8_t case_bit = stream->options->case_sensitive ? 0 : 'a' - 'A';
    if (stream->options->space_change_sensitive) {
        return copy_keeping_spaces(to, from, stream->chunk_length, case_bit);
    }
    if (stream->has_ended && !is_white_space(from[-1])) {
        *to++ = ' ';
    }
    return copy_squeezing_spaces(to, from, stream->chunk_length, case_bit);
}

static size_t read_some(TokenStream *stream, char *buffer, size_t size, off_t offset)
{
    ssize_t length = TEMP_FAILURE_RETRY(pread(stream->fd, buffer, size, offset));
    if (length >= 0) {
        return length;
    }
    stream->read_errno = errno;
    return 0;
}

/* Moves what is still needed to the start of the window, and returns the free space after it. */
static char *slide_window(TokenStream *stream)
{
    size_t behind = MIN(stream->at - stream->window, TOKEN_STREAM_REACH_BYTES);
    size_t ahead = stream->end - stream->at;
    memmove(stream->window, stream->at - behind, behind + ahead);
    stream->at = stream->window + behind;
    return stream->window + behind + ahead;
}

void token_stream_init(TokenStream *stream, int fd, const CompareOptions *options)
{
    /* Field by field, since clearing the buffers would cost more than a small comparison. */
    stream->at = stream->window;
    stream->end = stream->window;
    stream->read_errno = 0;
    stream->fd = fd;
    stream->options = options;
    stream->has_ended = false;
    stream->file_bytes = 0;
    stream->canonical_bytes = 0;
    stream->chunk_length = 0;
    stream->chunk[0] = ' ';
}

void token_stream_read_chunk(TokenStream *stream)
{
    char *bytes = stream->chunk + 1;
    stream->chunk[0] = stream->chunk[stream->chunk_length];
    stream->chunk_length = read_some(stream, bytes, TOKEN_STREAM_CHUNK_BYTES, stream->file_bytes);
    stream->file_bytes += stream->chunk_length;
    stream->has_ended = stream->chunk_length == 0;
    memset(bytes + stream->chunk_length, 0, TOKEN_STREAM_PADDING_BYTES);

    char *start = slide_window(stream);
    char *end = copy_canonical(start, stream);
    memset(end, 0, TOKEN_STREAM_PADDING_BYTES);
    stream->canonical_bytes += end - start;
    stream->end = end;
}

static void advance_place(FilePosition *place, const char *bytes, size_t length)
{
    const char *end = bytes + length;
    place->offset += length;
    for (const char *newline; (newline = memchr(bytes, '\n', end - bytes)); bytes = newline + 1) {
        place->line++;
        place->column = 1;
    }
    place->column += end - bytes;
}

/* How many bytes of the chunk come before the one that became its canonical byte `index`. */
static size_t find_in_chunk(const TokenStream *stream, off_t index)
{
    const char *bytes = stream->chunk + 1;
    bool keeps_all = stream->options->space_change_sensitive;
    for (size_t i = 0; i < stream->chunk_length; i++) {
        bool is_kept = keeps_all || !is_white_space(bytes[i]) || !is_white_space(stream->chunk[i]);
        if (is_kept && index-- == 0) {
            return i;
        }
    }
    return stream->chunk_length;
}

FilePosition token_stream_locate(TokenStream *stream)
{
    off_t position = stream->canonical_bytes - (stream->end - stream->at);
    FilePosition place = {.line = 1, .column = 1};
    token_stream_init(stream, stream->fd, stream->options);
    while (stream->canonical_bytes <= position && !stream->has_ended) {
        off_t index = position - stream->canonical_bytes;
        stream->at = stream->end;
        token_stream_read_chunk(stream);
        bool is_here = stream->canonical_bytes > position;
        size_t length = is_here ? find_in_chunk(stream, index) : stream->chunk_length;
        advance_place(&place, stream->chunk + 1, length);
    }
    return place;
}

size_t token_stream_read_original(TokenStream *stream, char *buffer, size_t size, off_t offset)
{
    size_t total = 0;
    while (total < size) {
        size_t length = read_some(stream, buffer + total, size - total, offset + total);
        if (length == 0) {
            break;
        }
        total += length;
    }
    return total;
}
