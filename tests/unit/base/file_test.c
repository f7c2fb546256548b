#include "base/file.h"

#include <criterion/criterion.h>

TestSuite(file, .timeout = 30);

/* A program can change the mode of its input, so a test that is such a file needs a copy too. */
Test(file, only_the_descriptor_that_was_sealed_counts_as_sealed)
{
    g_autoptr(GBytes) content = g_bytes_new_static("1\n", 2);
    auto_fd sealed = file_sealed(content, NULL);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", sealed);
    auto_fd reopened = file_open(path, NULL);
    auto_fd unsealable = file_in_memory(NULL);
    auto_fd unsealed = file_sealable(NULL);
    cr_assert(reopened >= 0 && unsealable >= 0 && unsealed >= 0);
    cr_expect(file_is_sealed(sealed));
    cr_expect_not(file_is_sealed(reopened));
    cr_expect_not(file_is_sealed(unsealable));
    cr_expect_not(file_is_sealed(unsealed));
}
