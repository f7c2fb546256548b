/* Blobs travel from a client to a worker in chunks, through the server's key-value bucket. */
#pragma once

#include "base/blob.h"

/* Half of what a NATS server takes in one message, unless it is told otherwise. */
enum { CHUNK_BYTES = 512 * 1024 };

/* A chunk's key in the bucket. */
char *file_transfer_chunk_key(const char *name, guint64 chunk);

/* For the client to send. It is empty past the blob's end. */
GBytes *file_transfer_read_chunk(Blob *blob, guint64 chunk);

/* Where a worker gets chunks. `afresh` asks for the client's own copy, and not a stored one. */
typedef struct {
    GBytes *(*fetch)(const char *name, guint64 chunk, bool afresh, void *context, GError **error);
    void *context;
} ChunkSource;

/*
 * The `get` of a BlobSource whose context is a ChunkSource. It takes the blob from the worker's
 * cache, or else downloads it into the cache.
 */
Blob *file_transfer_get(const char *name, void *chunk_source, GError **error);
