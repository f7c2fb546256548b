/*
 * A file read through a fixed window, in canonical form: whatever the options ignore is removed,
 * so that files with the same tokens have the same bytes. Unless case matters, letters are lower
 * case. Unless white space matters, there is one space after every token and none elsewhere.
 *
 * A stream owns nothing and needs no clean-up. A read error ends it, and sets `read_errno`.
 */
#pragma once

#include <sys/types.h>

#include "engine/check/number.h"

enum {
    STREAM_CHUNK_BYTES = 32 * 1024,
    STREAM_REACH_BYTES = NUMBER_MAX_BYTES + 1, /* enough to see that a token is too long */
    STREAM_PADDING_BYTES = 16,
};

typedef struct {
    const char *at;  /* the cursor, which the caller moves */
    const char *end; /* followed by STREAM_PADDING_BYTES of zeros */
    int read_errno;

    int fd;
    const CompareOptions *options;
    bool has_ended;
    off_t file_bytes;      /* read so far */
    off_t canonical_bytes; /* made of them */
    size_t chunk_length;
    char chunk[1 + STREAM_CHUNK_BYTES + STREAM_PADDING_BYTES]; /* the byte before it comes first */
    char window[2 * STREAM_REACH_BYTES + STREAM_CHUNK_BYTES + STREAM_PADDING_BYTES];
} Stream;

/* A place in the file as it was written. */
typedef struct {
    off_t offset;
    off_t line;   /* from 1 */
    off_t column; /* in bytes, from 1 */
} StreamPlace;

/* Starts at the beginning of `fd`. Borrows `options`. */
void stream_init(Stream *stream, int fd, const CompareOptions *options);

/* The slow path of stream_fill. */
void stream_read_chunk(Stream *stream);

/*
 * Reads until `wanted` bytes (at most STREAM_REACH_BYTES) are ahead of the cursor or the file ends,
 * and returns how many are. The window may move, but keeps STREAM_REACH_BYTES behind the cursor.
 */
static inline size_t stream_fill(Stream *stream, size_t wanted)
{
    while ((size_t)(stream->end - stream->at) < wanted && !stream->has_ended)
        stream_read_chunk(stream);
    return stream->end - stream->at;
}

/* Reads the file again to find the byte under the cursor. The cursor is of no use afterwards. */
StreamPlace stream_locate(Stream *stream);

/* Reads the file as it was written. Returns fewer than `size` bytes at its end or on an error. */
size_t stream_read_original(Stream *stream, char *buffer, size_t size, off_t offset);
