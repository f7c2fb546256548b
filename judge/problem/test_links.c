#include "problem/test_links.h"

#include <sys/stat.h>

static size_t find_after_failure(const Test *test)
{
    size_t next = test->index + 1;
    for (const Group *group = test->group; group && group->scoring.stops_at_failure;
         group = group->parent) {
        const Scoring *scoring = &group->scoring;
        next = group->end;
        if (scoring->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT || scoring->accepts_if_any ||
            scoring->verdict_ignored || scoring->grader_flags) {
            break;
        }
    }
    return next;
}

/* Links of either kind give one inode. Files that are yet to be generated go by their path. */
static void append_identity(GString *key, const char *path, bool generated)
{
    struct stat status;
    if (!generated && path && stat(path, &status) == 0) {
        g_string_append_printf(key, "%lx:%lx\n", (gulong)status.st_dev, (gulong)status.st_ino);
    } else {
        g_string_append_printf(key, "%s\n", path ? path : "");
    }
}

static void append_words(GString *key, char *const *words)
{
    for (char *const *word = words; word && *word; word++) {
        g_string_append_printf(key, "%zu:%s", strlen(*word), *word);
    }
    g_string_append_c(key, '\n');
}

static char *identify(const Test *test)
{
    if (test->unit.id) {
        return g_strconcat("unit test ", test->unit.id, NULL);
    }
    GString *key = g_string_new(NULL);
    append_identity(key, test->input_path, test->recipe || test->files_of);
    append_identity(key, test->answer_path, test->recipe || test->files_of);
    append_identity(key, test->files_folder, false);
    append_words(key, test->validator_flags);
    append_words(key, test->arguments);
    bool has_own = test->unit.id || test->snippet.code || test->files->len > 0 ||
                   test->expected_files->len > 0 || output_rule_is_set(&test->rule);
    g_string_append_printf(key, "%d %d %s", test->exit_status, test->checks_leaks,
                           has_own ? test->name : "");
    return g_string_free(key, FALSE);
}

void test_links_set(Problem *problem)
{
    g_autoptr(GHashTable) originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        g_autofree char *key = identify(test);
        test->after_failure = find_after_failure(test);
        Test *original = g_hash_table_lookup(originals, key);
        test->original = original ?: test;
        if (original) {
            original->is_repeated = test->is_repeated = true;
        } else {
            g_hash_table_insert(originals, g_steal_pointer(&key), test);
        }
    }
    if (isnan(problem->best_score)) {
        problem->best_score = problem->root->scoring.max_score;
    }
}
