#include "engine/runner/output_files_runner.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "engine/runner/output_check.h"
#include "language/output_files.h"
#include "problem/output_only.h"

enum { MAX_NAMED_FILES = 10 };

/* `unused` gets the names of the files that are no test's. */
static Bundle *sort_by_test(const Problem *problem, const Bundle *submitted, GPtrArray *unused,
                            GError **error)
{
    g_autoptr(GHashTable) tests = output_only_index_tests(problem, error);
    if (!tests) {
        return NULL;
    }
    g_autoptr(GHashTable) sent_names = g_hash_table_new(NULL, NULL);
    g_autoptr(Bundle) outputs = bundle_new();
    for (size_t index = 0; index < submitted->len; index++) {
        const BundleFile *file = bundle_file(submitted, index);
        const Test *test = output_only_find_test(tests, file->name);
        const char *earlier = g_hash_table_lookup(sent_names, test);
        if (earlier) {
            error_source(error, "%s and %s are outputs for the same test; send only one", earlier,
                         file->name);
            return NULL;
        }
        if (test) {
            g_hash_table_insert(sent_names, (void *)test, file->name);
            bundle_put(outputs, test->name, file->content);
        } else {
            g_ptr_array_add(unused, file->name);
        }
    }
    return g_steal_pointer(&outputs);
}

static char *describe_unused(const GPtrArray *unused)
{
    GString *log = g_string_new(NULL);
    for (size_t index = 0; index < MIN(unused->len, MAX_NAMED_FILES); index++) {
        g_autofree char *name = g_utf8_make_valid(unused->pdata[index], -1);
        g_string_append_printf(log, "%s is not named for a test, so it is not judged\n", name);
    }
    if (unused->len > MAX_NAMED_FILES) {
        g_string_append_printf(log, "and nor are %u more files\n", unused->len - MAX_NAMED_FILES);
    }
    return g_string_free(log, FALSE);
}

Program *output_files_runner_build(const Bundle *submitted, Verdict *verdict, GError **error)
{
    const Problem *problem = verdict->problem;
    g_autoptr(GPtrArray) unused = g_ptr_array_new();
    g_autoptr(Bundle) outputs = sort_by_test(problem, submitted, unused, error);
    if (!outputs) {
        return NULL;
    }
    if (outputs->len == 0) {
        g_autofree char *name =
            output_only_name(problem, problem_test(problem, problem->tests->len - 1));
        error_source(error,
                     "this problem takes outputs, not a program: send %s.out for %s.in, "
                     "and so on",
                     name, name);
        return NULL;
    }
    verdict->mode = MODE_PROGRAM;
    verdict->compilation = (Compilation){.ok = true, .log = describe_unused(unused)};
    Program *program = g_new0(Program, 1);
    program->language = &OUTPUT_FILES;
    program->files = g_steal_pointer(&outputs);
    return program;
}

static bool check_file(const Run *run, const Test *test, GBytes *content, Outcome *outcome,
                       GError **error)
{
    const Problem *problem = run->setup->problem;
    g_autoptr(GBytes) output =
        problem->exact_bytes ? g_bytes_ref(content) : saved_text_clean(content);
    auto_fd fd = file_sealed(output, error);
    return fd >= 0 && output_check_given_file(problem, test, run->boxes, fd, outcome, error);
}

static bool judge_file(const Run *run, GError **error)
{
    const Test *test = run->results[0].test;
    const BundleFile *file = bundle_find(run->setup->program->files, test->original->name);
    g_auto(TestResult) result = {0};
    bool is_optional =
        test->is_sample && (!run->setup->problem->is_scored || test_full_score(test) == 0);
    if (!file && is_optional) {
        result.outcome.code = VERDICT_AC;
    } else if (!file) {
        g_autofree char *name = output_only_name(run->setup->problem, test);
        result.outcome.code = VERDICT_WA;
        result.outcome.detail = g_strdup_printf("no file %s.out was submitted", name);
    } else if (g_bytes_get_size(file->content) > run->setup->limits.output_bytes) {
        result.outcome.code = VERDICT_OLE;
    } else if (!check_file(run, test, file->content, &result.outcome, error)) {
        return false;
    }
    run_report(run, test->name, &result);
    return true;
}

const Runner OUTPUT_FILES_RUNNER = {.run = judge_file};
