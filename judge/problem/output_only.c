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
    test = test->original;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *other = problem_test(problem, index)->original;
        bool yields = test->is_sample || !other->is_sample;
        if (other != test && yields && strcmp(last_part(other->name), last_part(test->name)) == 0) {
            return g_strdelimit(g_strdup(test->name), "/", '-');
        }
    }
    return g_strdup(last_part(test->name));
}

/* The same for all the names that mean one test, such as "3.out" and "output_003.txt". */
static char *key_of_file(const char *name)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(name, -1), "/", '-');
    g_autoptr(Pattern) padding =
        pattern_compile("\\Aoutput[_.-]?(?=\\d)|(?<!\\d)0+(?=\\d)|(\\.(out|ans|txt))+\\z", 0, NULL);
    return pattern_replace(padding, lower, "");
}

GHashTable *output_only_index_tests(const Problem *problem, GError **error)
{
    g_autoptr(GHashTable) tests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index)->original;
        g_autofree char *name = output_only_name(problem, test);
        char *key = key_of_file(name);
        const Test *other = g_hash_table_lookup(tests, key);
        g_hash_table_insert(tests, key, (void *)test);
        if (other && other != test) {
            error_input(error,
                        "%s: the outputs of the tests %s and %s cannot be told apart by their "
                        "names; rename one",
                        problem->shown_folder, other->name, test->name);
            return NULL;
        }
    }
    return g_steal_pointer(&tests);
}

const Test *output_only_find_test(GHashTable *tests, const char *path)
{
    for (;;) {
        g_autofree char *key = key_of_file(path);
        const Test *test = g_hash_table_lookup(tests, key);
        const char *slash = strchr(path, '/');
        if (test || !slash) {
            return test;
        }
        path = slash + 1;
    }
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
    g_autoptr(GHashTable) tests = output_only_index_tests(problem, error);
    return tests != NULL;
}
