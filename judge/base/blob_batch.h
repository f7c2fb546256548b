/*
 * Reading many files as blobs. Each blob in the cache costs a few system calls to find again, so
 * small files are stored together, in packs, and their blobs are parts of those.
 */
#pragma once

#include "base/blob.h"

/*
 * As blob_from_file, for each of `paths`, of which NULL stands for an empty file. Returns a list of
 * Blob in the same order.
 */
GPtrArray *blob_batch_read(const GPtrArray *paths, BlobReading reading, GError **error);
