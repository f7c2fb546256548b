#include "engine/runner/test_input.h"

#include "base/file.h"
#include "base/saved_text.h"

int test_input_open(const Problem *problem, const char *path, GError **error)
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

bool test_input_gather_files(const Program *program, const Test *test, RunFiles *files,
                             GError **error)
{
    g_autoptr(Bundle) given = test_gather_files(test, error);
    if (!given) {
        return false;
    }
    *files = run_files_place(program, given, test->expected_files->len > 0);
    return true;
}

bool test_input_is_ever_given(const Problem *problem)
{
    enum { MAX_BLANK_BYTES = 16 };
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->unit.id || test->snippet.code) {
            continue;
        }
        if (test_has_arguments_or_files(test)) {
            return true;
        }
        /* The solver is built before the snapshot is taken. */
        g_autoptr(GBytes) input = test->input ? blob_read(test->input, MAX_BLANK_BYTES)
                                              : file_read(test->input_path, MAX_BLANK_BYTES, NULL);
        if (!input || !saved_text_is_blank(input)) {
            return true;
        }
    }
    return problem->interactor != NULL;
}
