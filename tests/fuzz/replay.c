/* Usage: replay FILE...   gives each to the target that its folder is named after. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 30 };

int main(int count, char **paths)
{
    fuzz_begin();
    for (int index = 1; index < count; index++) {
        g_autofree char *folder = g_path_get_dirname(paths[index]);
        g_autofree char *name = g_path_get_basename(folder);
        g_autofree char *input = NULL;
        size_t size = 0;
        fprintf(stderr, "%s\n", paths[index]);
        g_assert_true(g_file_get_contents(paths[index], &input, &size, NULL));
        alarm(PATIENCE_SECONDS);
        fuzz_run(fuzz_find_target(name), input, size);
    }
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
