#include "engine/cluster/depot.h"

#include "base/cache.h"
#include "base/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool holds(const char *path, const char *lot)
{
    g_autofree char *actual = lot_of_file(path, NULL);
    return g_strcmp0(actual, lot) == 0;
}

static bool download(const Supplier *supplier, const char *lot, bool afresh, int fd, GError **error)
{
    for (guint64 chunk = 0; chunk * LOT_CHUNK_BYTES < lot_bytes(lot); chunk++) {
        g_autoptr(GBytes) content = supplier->fetch(lot, chunk, afresh, supplier->context, error);
        if (!content) {
            return false;
        }
        if (!file_write_all(fd, g_bytes_get_data(content, NULL), g_bytes_get_size(content))) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write to the cache");
        }
    }
    return true;
}

/* The file appears whole and right, or not at all. Only a failure to fetch or write is an error. */
static bool receive(const Supplier *supplier, const char *lot, bool afresh, const char *path,
                    bool *arrived, GError **error)
{
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    auto_fd fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0600);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", draft);
    }
    bool downloaded = download(supplier, lot, afresh, fd, error);
    *arrived = downloaded && holds(draft, lot) && rename(draft, path) == 0;
    if (!*arrived) {
        unlink(draft);
    }
    return downloaded;
}

char *depot_file(const Supplier *supplier, const char *lot, GError **error)
{
    if (!lot_is_valid(lot)) {
        error_system(error, "a file is not named by its hash");
        return NULL;
    }
    g_autofree char *folder = cache_folder(lot);
    if (!folder) {
        error_system(error, "there is nowhere to keep the cache; set XDG_CACHE_HOME");
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, "content", NULL);
    bool arrived = holds(path, lot);
    for (int attempt = 0; attempt < 2 && !arrived; attempt++) {
        if (!receive(supplier, lot, attempt > 0, path, &arrived, error)) {
            return NULL;
        }
    }
    if (!arrived) {
        error_system(error, "the file %.12s arrived with another hash, twice; was it being edited?",
                     lot);
        return NULL;
    }
    return g_steal_pointer(&path);
}

GBytes *depot_bytes(const Supplier *supplier, const char *lot, GError **error)
{
    g_autofree char *path = depot_file(supplier, lot, error);
    g_autoptr(GMappedFile) file = path ? g_mapped_file_new(path, FALSE, error) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}
