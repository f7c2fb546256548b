/*
 * A file read through a fixed window, in canonical form: whatever the options ignore is removed,
 * so that files with the same tokens have the same bytes. Unless case matters, letters are lower
 * case. Unless white space matters, there is one space after every token and none elsewhere.
 *
 * A stream owns nothing and needs no clean-up. A read error ends it, and sets `read_errno`.
 */
#pragma once

#include <sys/types.h>

#include "engine/check/decimal.h"
#include "problem/compare_options.h"

enum {
    TOKEN_STREAM_CHUNK_BYTES = 32 * 1024,
    TOKEN_STREAM_REACH_BYTES = DECIMAL_MAX_BYTES + 1, /* enough to see that a token is too long */
    TOKEN_STREAM_PADDING_BYTES = 16,
};

typedef struct {
    const char *at;  /* the cursor, which the caller moves */
    const char *end; /* followed by TOKEN_STREAM_PADDING_BYTES of zeros */
    int read_errno;

    int fd;
    const CompareOptions *options;
    bool has_ended;
    off_t file_bytes;      /* read so far */
    off_t canonical_bytes; /* made of them */
    size_t chunk_length;
    char chunk[1 + TOKEN_STREAM_CHUNK_BYTES +
               TOKEN_STREAM_PADDING_BYTES]; /* the byte before it comes first */
    char window[2 * TOKEN_STREAM_REACH_BYTES + TOKEN_STREAM_CHUNK_BYTES +
                TOKEN_STREAM_PADDING_BYTES];
} TokenStream;

/* A place in the file as it was written. */
typedef struct {
    off_t offset;
    off_t line;   /* from 1 */
    off_t column; /* in bytes, from 1 */
} FilePosition;

/* Starts at the beginning of `fd`. Borrows `options`. */
void token_stream_init(TokenStream *stream, int fd, const CompareOptions *options);

/* The slow path of token_stream_fill. */
void token_stream_read_chunk(TokenStream *stream);

/*
 * Reads until `wanted` bytes (at most TOKEN_STREAM_REACH_BYTES) are ahead of the cursor or the file
 * ends, and returns how many are. The window may move, but keeps TOKEN_STREAM_REACH_BYTES behind
 * the cursor.
 */
static inline size_t token_stream_fill(TokenStream *stream, size_t wanted)
{
    while ((size_t)(stream->end - stream->at) < wanted && !stream->has_ended) {
        token_stream_read_chunk(stream);
    }
    return stream->end - stream->at;
}

/* Reads the file again to find the byte under the cursor. The cursor is of no use afterwards. */
FilePosition token_stream_locate(TokenStream *stream);

/* Reads the file as it was written. Returns fewer than `size` bytes at its end or on an error. */
size_t token_stream_read_original(TokenStream *stream, char *buffer, size_t size, off_t offset);
