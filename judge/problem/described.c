/* The tests that a description gives by itself, for a problem that has no generators. */
#include "problem/loading.h"
#include "problem/sampler.h"

enum { DEFAULT_TESTS = 30, SAMPLES = 2, SAMPLE_CELLS = 6, FIRST_SAMPLE_SEED = 1000 };

static void add(Loading *loading, const char *name, Recipe recipe)
{
    if (!g_hash_table_contains(loading->tests, name)) {
        recipe.origin = loading_path(loading, "judge.yaml");
        loading_add_test(loading, name)->recipe = g_memdup2(&recipe, sizeof recipe);
    }
}

void described_add_tests(Loading *loading, bool has_samples, bool has_others)
{
    const Description *description = loading->problem->description;
    unsigned count = loading->random_tests >= 0 ? (unsigned)loading->random_tests
                                                : (has_others ? 0 : DEFAULT_TESTS);
    for (unsigned number = 0; description && number < count; number++) {
        g_autofree char *name = g_strdup_printf("secret/random-%03u", number + 1);
        add(loading, name, (Recipe){.drawn_number = number, .drawn_count = count});
    }
    for (unsigned number = 0; description && count > 0 && !has_samples && number < SAMPLES;
         number++) {
        g_autofree char *name = g_strdup_printf("sample/%u", number + 1);
        g_autoptr(Values) values =
            sampler_draw(description, FIRST_SAMPLE_SEED + number, SAMPLE_CELLS);
        add(loading, name, (Recipe){.input = values_print(values)});
    }
}
