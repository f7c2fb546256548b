#include "base/saved_text.h"

#include "base/file.h"

#include <unistd.h>

#define UTF8_MARK "\xef\xbb\xbf"

enum { PEEK_BYTES = 4096 };

static bool starts_with(const char *data, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

static bool has_utf16_mark(const char *data, size_t size)
{
    return starts_with(data, size, "\xff\xfe") || starts_with(data, size, "\xfe\xff");
}

bool saved_text_is_utf16(GBytes *content)
{
    return has_utf16_mark(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
}

bool saved_text_is_blank(GBytes *content)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(content, &size);
    while (size > 0 && g_ascii_isspace(text[size - 1])) {
        size--;
    }
    return size == 0;
}

GBytes *saved_text_clean(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    char *clean = g_malloc(size + 1);
    size_t length = 0;
    for (size_t at = starts_with(data, size, UTF8_MARK) ? strlen(UTF8_MARK) : 0; at < size; at++) {
        if (data[at] != '\r' || at + 1 == size || data[at + 1] != '\n') {
            clean[length++] = data[at];
        }
    }
    return g_bytes_new_take(clean, length);
}

static bool needs_cleaning(int fd)
{
    char start[PEEK_BYTES];
    ssize_t size = pread(fd, start, sizeof start, 0);
    if (size <= 0) {
        return false;
    }
    if (has_utf16_mark(start, size) || starts_with(start, size, UTF8_MARK)) {
        return true;
    }
    const char *line_end = memchr(start, '\n', size);
    if (line_end) {
        return line_end > start && line_end[-1] == '\r';
    }
    /* The first line is too long to see its end, so go by the last. */
    struct stat status;
    return fstat(fd, &status) == 0 && pread(fd, start, 2, status.st_size - 2) == 2 &&
           starts_with(start, 2, "\r\n");
}

/* Returns NULL for a file that is not text after all. */
static GBytes *as_utf8(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (!has_utf16_mark(data, size)) {
        return memchr(data, '\0', size) ? NULL : g_bytes_ref(content);
    }
    char *converted = g_convert(data, size, "UTF-8", "UTF-16", NULL, &size, NULL);
    return converted ? g_bytes_new_take(converted, size) : NULL;
}

int saved_text_open(const char *path, GError **error)
{
    auto_fd fd = file_open(path, error);
    if (fd < 0 || !needs_cleaning(fd)) {
        return g_steal_fd(&fd);
    }
    g_autoptr(GBytes) content = file_read_fd(fd, path, G_MAXSSIZE, error);
    if (!content) {
        return -1;
    }
    g_autoptr(GBytes) text = as_utf8(content);
    if (!text) {
        return g_steal_fd(&fd);
    }
    g_autoptr(GBytes) clean = saved_text_clean(text);
    return file_sealed(clean, error);
}
