/* Small files for the tests of what reads them, and a check of the errors that they cause. */
#pragma once

#include <criterion/criterion.h>

#include "base/file.h"

#include <unistd.h>

static inline void saved_file_remove(char **path)
{
    unlink(*path);
    g_free(*path);
}

/* The path of a file that is removed when it goes out of scope. */
#define auto_saved __attribute__((cleanup(saved_file_remove))) char *

static inline char *saved_file_of_size(const char *content, size_t size)
{
    char *path = NULL;
    auto_fd file = g_file_open_tmp("XXXXXX.csv", &path, NULL);
    cr_assert(file_write_all(file, content, size));
    return path;
}

static inline char *saved_file(const char *content)
{
    return saved_file_of_size(content, strlen(content));
}

static inline void expect_input_error(const GError *error, const char *words)
{
    cr_assert(g_error_matches(error, JUDGE_ERROR, JUDGE_ERROR_INPUT), "wanted: %s", words);
    cr_expect(strstr(error->message, words), "wanted: %s\ngot: %s", words, error->message);
}
