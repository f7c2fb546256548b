#include "base/saved_text.h"

#include "base/file.h"
#include "base/simd.h"

#include <unistd.h>

#define UTF8_MARK "\xef\xbb\xbf"

enum { PEEK_BYTES = 4096, CHUNK_BYTES = 32 * 1024 };

static bool starts_with(const char *data, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

static bool has_utf16_mark(const char *data, size_t size)
{
    return starts_with(data, size, "\xff\xfe") || starts_with(data, size, "\xfe\xff");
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

static size_t utf8_mark_length(const char *data, size_t size)
{
    return starts_with(data, size, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
}

/* Copies with LF for each CRLF, and returns the new length. `to` has room for `size` bytes. */
static size_t copy_without_crlf(char *to, const char *from, size_t size)
{
    char *end = to;
    size_t at = 0;
    for (; at + sizeof(SimdBlock) < size; at += sizeof(SimdBlock)) {
        SimdBlock block = simd_load(from + at);
        SimdBlock dropped = (SimdBlock)((block == '\r') & (simd_load(from + at + 1) == '\n'));
        end = simd_store_except(end, block, dropped);
    }
    for (; at < size; at++) {
        if (!starts_with(from + at, size - at, "\r\n")) {
            *end++ = from[at];
        }
    }
    return end - to;
}

static void replace_cr(char *text, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '\r') {
            text[at] = '\n';
        }
    }
}

/* NULL unless it is UTF-16 with a byte-order mark. */
static GBytes *decode_utf16(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (!has_utf16_mark(data, size)) {
        return NULL;
    }
    char *converted = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
    return converted ? g_bytes_new_take(converted, size) : NULL;
}

static GBytes *clean_text(GBytes *content, bool is_source)
{
    g_autoptr(GBytes) decoded = decode_utf16(content);
    size_t size = 0;
    const char *data = g_bytes_get_data(decoded ?: content, &size) ?: "";
    size_t mark = utf8_mark_length(data, size);
    char *clean = g_malloc(size + 1);
    size_t length = copy_without_crlf(clean, data + mark, size - mark);
    if (is_source || !memchr(data, '\n', size)) {
        replace_cr(clean, length);
    }
    return g_bytes_new_take(clean, length);
}

GBytes *saved_text_clean(GBytes *content)
{
    return clean_text(content, false);
}

GBytes *saved_text_clean_source(GBytes *content)
{
    return clean_text(content, true);
}

GBytes *saved_text_clean_utf8(const char *name, GBytes *content, GError **error)
{
    g_autoptr(GBytes) clean = saved_text_clean(content);
    size_t size = 0;
    const char *text = g_bytes_get_data(clean, &size) ?: "";
    const char *end = NULL;
    if (g_utf8_validate_len(text, size, &end)) {
        return g_steal_pointer(&clean);
    }
    size_t line = 1;
    for (const char *at = text; at < end; at++) {
        line += *at == '\n';
    }
    error_input(error,
                "%s:%zu: is not UTF-8 text (it has the byte 0x%02x), so its letters would be "
                "garbled; it may be in Windows-1252, which editors call ANSI; save it as UTF-8",
                name, line, (guchar)*end);
    return NULL;
}

/* The file is read through only if neither of its ends shows an LF, and one shows a CR. */
static bool has_only_cr(int fd, const char *start, size_t start_size)
{
    struct stat status;
    char chunk[CHUNK_BYTES];
    if (memchr(start, '\n', start_size) || fstat(fd, &status) != 0) {
        return false;
    }
    ssize_t size = pread(fd, chunk, PEEK_BYTES, MAX(status.st_size - PEEK_BYTES, 0));
    if (size <= 0 || memchr(chunk, '\n', size)) {
        return false;
    }
    if (!memchr(start, '\r', start_size) && !memchr(chunk, '\r', size)) {
        return false;
    }
    for (off_t offset = 0; (size = pread(fd, chunk, sizeof chunk, offset)) > 0; offset += size) {
        if (memchr(chunk, '\n', size)) {
            return false;
        }
    }
    return true;
}

/* Goes by the first `size` bytes of the file, which are at `start`. */
static bool has_crlf(int fd, const char *start, size_t size)
{
    const char *line_end = memchr(start, '\n', size);
    if (line_end) {
        return line_end > start && line_end[-1] == '\r';
    }
    /* The first line is too long to see its end, so go by the last. */
    struct stat status;
    char last[2];
    return fstat(fd, &status) == 0 && pread(fd, last, 2, status.st_size - 2) == 2 &&
           starts_with(last, 2, "\r\n");
}

/* This and the next return a clean copy, or take `*fd` itself if it is not text after all. */
static int clean_utf16(int *fd, const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read_fd(*fd, path, G_MAXSSIZE, error);
    if (!content) {
        return -1;
    }
    g_autoptr(GBytes) text = decode_utf16(content);
    if (!text) {
        return g_steal_fd(fd);
    }
    g_autoptr(GBytes) clean = saved_text_clean(text);
    return file_sealed(clean, error);
}

/* A chunk at a time from `offset`, since a test's file may be hundreds of megabytes. */
static int clean_utf8(int *fd, off_t offset, bool only_cr, const char *path, GError **error)
{
    auto_fd copy = file_sealable(error);
    if (copy < 0) {
        return -1;
    }
    char saved[CHUNK_BYTES];
    char clean[CHUNK_BYTES];
    ssize_t size = 0;
    bool written = true;
    for (; written && (size = pread(*fd, saved, sizeof saved, offset)) > 0; offset += size) {
        if (memchr(saved, '\0', size)) {
            return g_steal_fd(fd);
        }
        if (only_cr) {
            replace_cr(saved, size);
        }
        if (size > 1 && saved[size - 1] == '\r') {
            size--; /* it is read again, with what follows it */
        }
        written = file_write_all(copy, clean, copy_without_crlf(clean, saved, size));
    }
    if (size < 0) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
        return -1;
    }
    return file_seal(g_steal_fd(&copy), written, error);
}

int saved_text_open(const char *path, GError **error)
{
    auto_fd fd = file_open(path, error);
    char start[PEEK_BYTES];
    ssize_t size = fd < 0 ? 0 : pread(fd, start, sizeof start, 0);
    if (size <= 0) {
        return g_steal_fd(&fd);
    }
    if (has_utf16_mark(start, size)) {
        return clean_utf16(&fd, path, error);
    }
    size_t mark = utf8_mark_length(start, size);
    bool only_cr = has_only_cr(fd, start, size);
    if (mark > 0 || only_cr || has_crlf(fd, start, size)) {
        return clean_utf8(&fd, (off_t)mark, only_cr, path, error);
    }
    return g_steal_fd(&fd);
}
