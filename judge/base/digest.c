#include "base/digest.h"

#include "base/file.h"

#include <unistd.h>

static void add_part(GChecksum *digest, const void *data, size_t size)
{
    guint64 length = GUINT64_TO_LE(size);
    g_checksum_update(digest, (const guchar *)&length, sizeof length);
    g_checksum_update(digest, data, size);
}

void digest_add_bytes(GChecksum *digest, GBytes *bytes)
{
    add_part(digest, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void digest_add_text(GChecksum *digest, const char *text)
{
    add_part(digest, text, text ? strlen(text) : 0);
}

void digest_add_list(GChecksum *digest, char *const *list)
{
    digest_add_number(digest, list ? g_strv_length((char **)list) : 0);
    for (char *const *item = list; item && *item; item++) {
        digest_add_text(digest, *item);
    }
}

void digest_add_number(GChecksum *digest, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    digest_add_text(digest, g_ascii_dtostr(text, sizeof text, number));
}

void digest_add_stamp(GChecksum *digest, const struct stat *status)
{
    const gint64 facts[] = {status->st_dev, status->st_ino, status->st_size, status->st_ctim.tv_sec,
                            status->st_ctim.tv_nsec};
    add_part(digest, facts, sizeof facts);
}

void digest_add_stamp_of(GChecksum *digest, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    digest_add_stamp(digest, &status);
}

/* A change within one tick of the file system's clock would leave the change time as it was. */
bool digest_stamp_is_settled(const struct stat *status)
{
    enum { SETTLED_SECONDS = 2 };
    return status->st_ctime <= g_get_real_time() / G_USEC_PER_SEC - SETTLED_SECONDS;
}

char *digest_fd(int fd)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    guchar chunk[64 * 1024];
    off_t offset = 0;
    ssize_t size = 0;
    while ((size = pread(fd, chunk, sizeof chunk, offset)) > 0) {
        g_checksum_update(digest, chunk, size);
        offset += size;
    }
    return size < 0 ? NULL : g_strdup(g_checksum_get_string(digest));
}

char *digest_file(const char *path, GError **error)
{
    auto_fd fd = file_open(path, error);
    if (fd < 0) {
        return NULL;
    }
    char *digest = digest_fd(fd);
    if (!digest) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
    }
    return digest;
}
