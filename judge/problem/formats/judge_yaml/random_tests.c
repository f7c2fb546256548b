#include "problem/formats/judge_yaml/random_tests.h"

#include "problem/description/sampler.h"
#include "problem/formats/test_folder/data_file.h"
#include "problem/formats/test_folder/stored_test.h"

enum { DEFAULT_TESTS = 30, SAMPLES = 2, SAMPLE_CELLS = 6, FIRST_SAMPLE_SEED = 1000 };

/* Samples are drawn whenever the problem is loaded, and nobody would read one of this size. */
enum { MAX_SAMPLE_CELLS = 1000 * 1000 };

/* Whether there are samples, or else other tests, that are planned, listed or the user's own. */
static bool has_own_tests(const Loading *loading, bool samples)
{
    g_autoptr(GList) planned = g_hash_table_get_keys(loading->tests);
    for (const GList *name = planned; name; name = name->next) {
        if (loading_is_sample(name->data) == samples) {
            return true;
        }
    }
    g_autoptr(GList) stored = g_hash_table_get_keys(loading->stored);
    for (const GList *name = stored; name; name = name->next) {
        const StoredTest *files = g_hash_table_lookup(loading->stored, name->data);
        if (loading_is_sample(name->data) == samples && data_file_is_users(loading, files->input)) {
            return true;
        }
    }
    return false;
}

static unsigned count_wanted(const Loading *loading)
{
    if (loading->random_tests >= 0) {
        return (unsigned)loading->random_tests;
    }
    if (!loading->problem->description || has_own_tests(loading, false)) {
        return 0;
    }
    return DEFAULT_TESTS;
}

static bool wants_samples(const Loading *loading)
{
    return !has_own_tests(loading, true) &&
           sampler_least_cells(loading->problem->description) <= MAX_SAMPLE_CELLS;
}

static Recipe *add_test(Loading *loading, const char *name)
{
    g_autofree char *origin = loading_path(loading, "judge.yaml");
    Recipe *recipe = recipe_new("%s", origin);
    loading_add_test(loading, name)->recipe = recipe;
    return recipe;
}

void random_tests_add(Loading *loading)
{
    unsigned count = count_wanted(loading);
    bool needs_samples = count > 0 && wants_samples(loading);
    for (unsigned number = 0; number < count; number++) {
        g_autofree char *name = g_strdup_printf("secret/random-%03u", number + 1);
        if (!g_hash_table_contains(loading->tests, name)) {
            Recipe *recipe = add_test(loading, name);
            recipe->drawn_number = number;
            recipe->drawn_count = count;
        }
    }
    for (unsigned number = 0; needs_samples && number < SAMPLES; number++) {
        g_autofree char *name = g_strdup_printf("sample/%u", number + 1);
        g_autoptr(Values) values =
            sampler_draw(loading->problem->description, FIRST_SAMPLE_SEED + number, SAMPLE_CELLS);
        add_test(loading, name)->input = values_print(values);
    }
}
