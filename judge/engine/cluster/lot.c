#include "engine/cluster/lot.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"

enum {
    DIGEST_LENGTH = 64,
    MAX_SIZE_DIGITS = 12,
    /* Below this, hashing a file is as quick as looking it up. */
    WORTH_REMEMBERING_BYTES = 16 * 1024,
};

char *lot_of_bytes(GBytes *content)
{
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);
    return g_strdup_printf("%s-%zu", digest, g_bytes_get_size(content));
}

static char *make_key(const struct stat *status)
{
    if (status->st_size < WORTH_REMEMBERING_BYTES || !digest_stamp_is_settled(status)) {
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "lot");
    digest_add_stamp(digest, status);
    return g_strdup(g_checksum_get_string(digest));
}

char *lot_of_file(const char *path, GError **error)
{
    struct stat status = {0};
    g_autofree char *key = stat(path, &status) == 0 ? make_key(&status) : NULL;
    g_autoptr(GVariant) known = key ? cache_get(key, "s") : NULL;
    if (known) {
        return g_variant_dup_string(known, NULL);
    }
    g_autofree char *digest = digest_file(path, error);
    char *lot = digest ? g_strdup_printf("%s-%zu", digest, (size_t)status.st_size) : NULL;
    if (key && lot) {
        cache_put(key, g_variant_new_string(lot));
    }
    return lot;
}

bool lot_is_valid(const char *text)
{
    if (!text || strspn(text, "0123456789abcdef") != DIGEST_LENGTH || text[DIGEST_LENGTH] != '-') {
        return false;
    }
    const char *size = text + DIGEST_LENGTH + 1;
    size_t digits = strspn(size, "0123456789");
    return digits > 0 && digits <= MAX_SIZE_DIGITS && size[digits] == '\0';
}

guint64 lot_bytes(const char *lot)
{
    return g_ascii_strtoull(lot + DIGEST_LENGTH + 1, NULL, 10);
}

char *lot_chunk_key(const char *lot, guint64 chunk)
{
    return g_strdup_printf("%s.%" G_GUINT64_FORMAT, lot, chunk);
}
