#include "problem/test.h"

#include "base/digest.h"
#include "base/gather.h"

#include <math.h>

static void expected_file_clear(void *data)
{
    ExpectedFile *file = data;
    g_free(file->name);
    g_free(file->path);
    blob_unref(file->content);
}

Test *test_new(const char *name)
{
    Test *test = g_new0(Test, 1);
    test->name = g_strdup(name);
    test->points = NAN;
    test->checks_leaks = true;
    test->files = bundle_new();
    test->expected_files = g_array_new(FALSE, TRUE, sizeof(ExpectedFile));
    g_array_set_clear_func(test->expected_files, expected_file_clear);
    return test;
}

void test_free(Test *test)
{
    g_free(test->name);
    g_free(test->input_path);
    g_free(test->answer_path);
    g_strfreev(test->arguments);
    g_free(test->files_folder);
    g_clear_pointer(&test->recipe, recipe_free);
    unit_test_clear(&test->unit);
    g_free(test->snippet.code);
    g_free(test->snippet.setup);
    g_strfreev(test->validator_flags);
    output_rule_clear(&test->rule);
    g_ptr_array_unref(test->files);
    g_array_unref(test->expected_files);
    blob_unref(test->input);
    blob_unref(test->answer);
    g_clear_pointer(&test->working_files, g_ptr_array_unref);
    g_free(test);
}

Bundle *test_gather_files(const Test *test, GError **error)
{
    if (test->working_files) {
        Bundle *copy = bundle_new();
        bundle_put_all(copy, test->working_files);
        return copy;
    }
    Bundle *files = test->files_folder ? gather_folder(test->files_folder, error) : bundle_new();
    if (files) {
        bundle_put_all(files, test->files);
    }
    return files;
}

const char *test_code(const Test *test)
{
    return test->snippet.code && *test->snippet.code ? test->snippet.code : NULL;
}

bool test_has_arguments_or_files(const Test *test)
{
    if (test->arguments && *test->arguments) {
        return true;
    }
    if (test->working_files) {
        return test->working_files->len > 0;
    }
    return test->files_folder || test->files->len > 0;
}

bool test_allows_exit(const Test *test, int status)
{
    return test->exit_status == status || test->exit_status == EXIT_ANY ||
           (test->exit_status == EXIT_NONZERO && status != 0);
}

void test_add_to_digest(const Test *test, GChecksum *digest)
{
    g_autoptr(Bundle) files = test_gather_files(test, NULL);
    digest_add_list(digest, test->arguments);
    digest_add_number(digest, test->exit_status);
    if (test->snippet.code) {
        digest_add_text(digest, test->snippet.code);
    }
    if (files) {
        bundle_add_to_digest(files, digest);
    }
}
