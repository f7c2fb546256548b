#include "problem/output_only.h"

#include "base/pattern.h"

enum { MAX_TESTS = 200 };

static const char *last_part(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

char *output_only_name(const Problem *problem, const Test *test)
{
    const char *name = test->original->name;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *other = problem_test(problem, index)->original;
        if (other != test->original && strcmp(last_part(other->name), last_part(name)) == 0) {
            return g_strdelimit(g_strdup(name), "/", '-');
        }
    }
    return g_strdup(last_part(name));
}

char *output_only_key(const char *file_name)
{
    g_autofree char *lower = g_ascii_strdown(last_part(file_name), -1);
    g_autoptr(Pattern) padding =
        pattern_compile("\\Aoutput[_.-]?(?=\\d)|(?<!\\d)0+(?=\\d)|(\\.(out|ans|txt))+\\z", 0, NULL);
    return pattern_replace(padding, lower, "");
}

static bool needs_program(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test_has_arguments_or_files(test) || test->expected_files->len > 0 ||
            test->exit_status != 0) {
            return true;
        }
    }
    return problem_has_rounds(problem) || problem_has_snippets(problem) || problem->suite.files ||
           problem->description;
}

bool output_only_check(const Problem *problem, GError **error)
{
    if (needs_program(problem)) {
        return error_input(error,
                           "%s: an output-only problem can have only tests of an input and an "
                           "output, with no interaction, function, arguments or other files",
                           problem->shown_folder);
    }
    if (problem->tests->len > MAX_TESTS) {
        return error_input(error, "%s: an output-only problem may have %d tests",
                           problem->shown_folder, MAX_TESTS);
    }
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index)->original;
        g_autofree char *name = output_only_name(problem, test);
        g_autofree char *file_name = g_strconcat(name, ".out", NULL);
        char *key = output_only_key(file_name);
        const Test *other = g_hash_table_lookup(by_key, key);
        g_hash_table_insert(by_key, key, (void *)test);
        if (other && other != test) {
            return error_input(error,
                               "%s: the outputs of the tests %s and %s cannot be told apart by "
                               "their names; rename one",
                               problem->shown_folder, other->name, test->name);
        }
    }
    return true;
}
