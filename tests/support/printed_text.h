/* What the code under test prints to standard output. Each test has a process of its own. */
#pragma once

#include "base/file.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <unistd.h>

/* Drops what was printed before. */
static inline void printed_text_begin(void)
{
    fflush(stdout);
    auto_fd output = file_in_memory(NULL);
    cr_assert_eq(dup2(output, STDOUT_FILENO), STDOUT_FILENO);
}

/* All that was printed since printed_text_begin must be `expected`. */
static inline void printed_text_expect(const char *expected)
{
    fflush(stdout);
    g_autoptr(GBytes) bytes = file_read_fd(STDOUT_FILENO, "the output", 1 << 16, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    cr_expect_str_eq(text, expected, "wanted:\n%s\ngot:\n%s", expected, text);
}
