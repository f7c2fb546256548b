#include "engine/cluster/cargo.h"

#include "base/file.h"

#include <unistd.h>

/* One of `path` and `content` is set. */
typedef struct {
    char *lot;
    char *path;
    GBytes *content;
} Item;

static void item_free(void *data)
{
    Item *item = data;
    g_free(item->lot);
    g_free(item->path);
    g_bytes_unref(item->content);
    g_free(item);
}

Cargo *cargo_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, item_free);
}

static const char *add(Cargo *cargo, Item taken)
{
    Item *item = g_memdup2(&taken, sizeof taken);
    const Item *same = g_hash_table_lookup(cargo, item->lot);
    if (same) {
        item_free(item);
        return same->lot;
    }
    g_hash_table_insert(cargo, item->lot, item);
    return item->lot;
}

const char *cargo_add_bytes(Cargo *cargo, GBytes *content)
{
    return add(cargo, (Item){lot_of_bytes(content), .content = g_bytes_ref(content)});
}

const char *cargo_add_file(Cargo *cargo, const char *path, GError **error)
{
    char *lot = lot_of_file(path, error);
    return lot ? add(cargo, (Item){lot, .path = g_strdup(path)}) : NULL;
}

bool cargo_holds(Cargo *cargo, const char *lot)
{
    return g_hash_table_contains(cargo, lot);
}

GBytes *cargo_read(Cargo *cargo, const char *lot, guint64 chunk, GError **error)
{
    const Item *item = g_hash_table_lookup(cargo, lot);
    guint64 total = lot_bytes(lot);
    guint64 start = chunk <= total / LOT_CHUNK_BYTES ? chunk * LOT_CHUNK_BYTES : total;
    size_t size = MIN(total - start, LOT_CHUNK_BYTES);
    if (item->content) {
        return g_bytes_new_from_bytes(item->content, start, size);
    }
    auto_fd fd = file_open(item->path, error);
    g_autofree char *data = g_malloc(size);
    if (fd >= 0 && pread(fd, data, size, (off_t)start) != (ssize_t)size) {
        error_system(error, "%s: it changed while it was being judged on", item->path);
        return NULL;
    }
    return fd < 0 ? NULL : g_bytes_new_take(g_steal_pointer(&data), size);
}
