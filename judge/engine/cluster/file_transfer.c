#include "engine/cluster/file_transfer.h"

#include "base/file.h"

char *file_transfer_chunk_key(const char *name, guint64 chunk)
{
    return g_strdup_printf("%s.%" G_GUINT64_FORMAT, name, chunk);
}

GBytes *file_transfer_read_chunk(Blob *blob, guint64 chunk)
{
    guint64 total = blob_size(blob);
    guint64 start = chunk <= total / CHUNK_BYTES ? chunk * CHUNK_BYTES : total;
    g_autoptr(GBytes) content = blob_read(blob, G_MAXSIZE);
    return g_bytes_new_from_bytes(content, start, MIN(total - start, CHUNK_BYTES));
}

typedef struct {
    const ChunkSource *source;
    const char *name;
    bool afresh;
} BlobDownload;

static bool download(int fd, void *context, GError **error)
{
    const BlobDownload *wanted = context;
    const ChunkSource *source = wanted->source;
    for (guint64 chunk = 0; chunk * CHUNK_BYTES < blob_name_size(wanted->name); chunk++) {
        g_autoptr(GBytes) content =
            source->fetch(wanted->name, chunk, wanted->afresh, source->context, error);
        if (!content) {
            return false;
        }
        if (!file_write_bytes(fd, content)) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write to the cache");
        }
    }
    return true;
}

Blob *file_transfer_get(const char *name, void *chunk_source, GError **error)
{
    if (!blob_name_is_valid(name)) {
        error_system(error, "a file is not named by its hash");
        return NULL;
    }
    Blob *cached = blob_find(name);
    if (cached) {
        return cached;
    }
    /* The server's copy may be damaged, so a second try goes to the client. */
    for (int attempt = 0; attempt < 2; attempt++) {
        BlobDownload wanted = {chunk_source, name, .afresh = attempt > 0};
        g_autoptr(Blob) blob = blob_store(download, &wanted, error);
        if (!blob || strcmp(blob_name(blob), name) == 0) {
            return g_steal_pointer(&blob);
        }
    }
    error_system(error, "the file %.12s arrived with another hash, twice", name);
    return NULL;
}
