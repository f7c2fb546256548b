#include <criterion/criterion.h>

#include "base/file.h"
#include "base/saved_text.h"

#include <unistd.h>

TestSuite(saved_text, .timeout = 30);

static void expect_opened(const char *saved, size_t size, const char *read, size_t read_size)
{
    g_autofree char *path = NULL;
    auto_fd file = g_file_open_tmp(NULL, &path, NULL);
    cr_assert(file_write_all(file, saved, size));
    auto_fd opened = saved_text_open(path, NULL);
    unlink(path);
    g_autoptr(GBytes) actual = file_read_fd(opened, path, G_MAXSSIZE, NULL);
    g_autoptr(GBytes) expected = g_bytes_new(read, read_size);
    cr_expect(g_bytes_equal(actual, expected), "wanted %.40s", read);
}

#define EXPECT_OPENED(saved, read) expect_opened(saved, sizeof(saved) - 1, read, sizeof(read) - 1)

Test(saved_text, marks_and_crlf_are_taken_out)
{
    EXPECT_OPENED("\xef\xbb\xbfx\r\ny\rz\r\n", "x\ny\rz\n");
    EXPECT_OPENED("\xff\xfex\0\r\0\n\0", "x\n");
}

Test(saved_text, cr_ends_the_lines_of_a_file_without_lf)
{
    EXPECT_OPENED("20\r22\r", "20\n22\n");
    EXPECT_OPENED("\xef\xbb\xbfx\r\ry", "x\n\ny");
    EXPECT_OPENED("\xff\xfex\0\r\0y\0", "x\ny");
    EXPECT_OPENED("10%\r20%\n", "10%\r20%\n");
    EXPECT_OPENED("x\r\0", "x\r\0");
}

Test(saved_text, a_long_line_does_not_hide_the_kind_of_line_end)
{
    g_autofree char *saved = g_strdup_printf("%*s\r%*s\r", 50000, "a", 50000, "b");
    g_autofree char *clean = g_strdelimit(g_strdup(saved), "\r", '\n');
    expect_opened(saved, strlen(saved), clean, strlen(clean));
    saved[40000] = '\n';
    expect_opened(saved, strlen(saved), saved, strlen(saved));
}

Test(saved_text, other_files_keep_their_bytes)
{
    EXPECT_OPENED("x\ny\r\n", "x\ny\r\n");
    EXPECT_OPENED("x\r\n\0", "x\r\n\0");
}

/* Over these lengths, a CRLF and a lone CR each fall across the end of a chunk. */
Test(saved_text, a_large_file_is_cleaned_as_a_whole)
{
    for (int lead = 0; lead < 7; lead++) {
        g_autoptr(GString) saved = g_string_new(NULL);
        g_string_printf(saved, "%*s\r\n", lead, "");
        g_autoptr(GString) clean = g_string_new(NULL);
        g_string_printf(clean, "%*s\n", lead, "");
        while (saved->len < 100000) {
            g_string_append(saved, "\r\n\rb\na\r");
            g_string_append(clean, "\n\rb\na\r");
        }
        expect_opened(saved->str, saved->len, clean->str, clean->len);
        expect_opened(saved->str, saved->len + 1, saved->str, saved->len + 1);
    }
}
