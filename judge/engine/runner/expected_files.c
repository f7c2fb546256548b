#include "engine/runner/expected_files.h"

#include "base/file.h"
#include "box/work_area.h"
#include "engine/check/compare.h"
#include "engine/runner/run_end.h"

#include <unistd.h>

/* A file is binary if it has a zero among so many bytes at its start. */
enum { SNIFFED_BYTES = 4096 };

static bool is_binary(int fd)
{
    char start[SNIFFED_BYTES];
    ssize_t length = pread(fd, start, sizeof start, 0);
    return length > 0 && memchr(start, '\0', length);
}

static CompareResult compare_file(const Test *test, int written, int expected, char **message)
{
    if (!is_binary(expected)) {
        return compare_files(written, expected, &test->compare, message);
    }
    static const CompareOptions EXACT = {
        .case_sensitive = true,
        .space_change_sensitive = true,
        .absolute_tolerance = -1,
        .relative_tolerance = -1,
    };
    CompareResult result = compare_files(written, expected, &EXACT, message);
    if (result == COMPARE_DIFFERENT) {
        g_free(*message);
        *message = g_strdup("its bytes differ");
    }
    return result;
}

static bool check_file(const RunSetup *setup, const Test *test, const Box *box,
                       const ExpectedFile *file, Outcome *outcome, GError **error)
{
    auto_fd written = work_area_open(box, file->name);
    struct stat status;
    if (written < 0 || fstat(written, &status) < 0) {
        run_end_set_code(outcome, VERDICT_WA,
                         g_strdup_printf("the program left no regular file named %s", file->name));
        return true;
    }
    if ((guint64)status.st_size > setup->limits.output_bytes) {
        run_end_set_code(
            outcome, VERDICT_OLE,
            g_strdup_printf("the file %s is larger than the output limit", file->name));
        return true;
    }
    auto_fd expected = blob_open(file->content, error);
    if (expected < 0) {
        return false;
    }
    g_autofree char *message = NULL;
    CompareResult result = compare_file(test, written, expected, &message);
    if (result == COMPARE_FAILED) {
        return error_system(error, "%s: %s", file->path ?: file->name, message);
    }
    if (result == COMPARE_DIFFERENT) {
        run_end_set_code(outcome, VERDICT_WA, g_strdup_printf("the file %s is wrong", file->name));
        g_free(outcome->judge_message);
        outcome->judge_message = g_strconcat(file->name, ": ", message, NULL);
    }
    return true;
}

bool expected_files_check(const RunSetup *setup, const Test *test, const Box *box, Outcome *outcome,
                          GError **error)
{
    if (setup->skips_check || outcome->code != VERDICT_AC) {
        return true;
    }
    for (size_t index = 0; index < test->expected_files->len; index++) {
        const ExpectedFile *file = &g_array_index(test->expected_files, ExpectedFile, index);
        if (!check_file(setup, test, box, file, outcome, error)) {
            return false;
        }
        if (outcome->code != VERDICT_AC) {
            /* Scoring would blame the validator for giving a failed test a score. */
            outcome->award = (Award){0};
            break;
        }
    }
    return true;
}
