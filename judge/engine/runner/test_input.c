#include "engine/runner/test_input.h"

#include "base/file.h"

int attempt_open_input(const Problem *problem, const char *path, GError **error)
{
    auto_fd fd = problem_open_test_file(problem, path, error);
    if (fd < 0) {
        return -1;
    }
    /* A file that needed cleaning has been copied already. */
    if (file_is_sealed(fd)) {
        return g_steal_fd(&fd);
    }
    return file_sealed_copy(fd, error);
}

bool attempt_gather_files(const Program *program, const Test *test, RunFiles *files, GError **error)
{
    g_autoptr(Bundle) given = test_gather_files(test, error);
    if (!given) {
        return false;
    }
    *files = run_files_place(program, given, test->expected_files->len > 0);
    return true;
}
