#include "engine/unit_tests/shown_files.h"

#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/needed_files.h"
#include "engine/unit_tests/secret_definitions.h"

/* As for one case of a test that has parameters. */
static bool shares_definition(const Problem *problem, const UnitTest *skipped)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const UnitTest *unit = &problem_test(problem, index)->unit;
        if (g_strcmp0(unit->file, skipped->file) == 0 && strcmp(unit->place, skipped->place) == 0) {
            return true;
        }
    }
    return false;
}

/* Of UnitTest: those that are skipped or not chosen, and that `file` defines. */
static GPtrArray *list_unchosen(const Problem *problem, UnitTestChoice *is_chosen, const char *file)
{
    GPtrArray *tests = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (g_strcmp0(test->unit.file, file) == 0 && !is_chosen(test)) {
            g_ptr_array_add(tests, &test->unit);
        }
    }
    GArray *skipped = problem->suite.skipped;
    for (size_t index = 0; skipped && index < skipped->len; index++) {
        UnitTest *unit = &g_array_index(skipped, ListedUnitTest, index).unit;
        if (strcmp(unit->file, file) == 0 && !shares_definition(problem, unit)) {
            g_ptr_array_add(tests, unit);
        }
    }
    return tests;
}

static bool check_definitions(const Problem *problem, UnitTestChoice *is_chosen, GError **error)
{
    g_autoptr(GHashTable) first_at = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (!test->unit.id) {
            continue;
        }
        char *place = g_strconcat(test->unit.file, ":", test->unit.place, NULL);
        const Test *first = g_hash_table_lookup(first_at, place) ?: test;
        g_hash_table_replace(first_at, place, (Test *)first);
        if (is_chosen(first) != is_chosen(test)) {
            return error_input(error,
                               "%s: defines both %s and %s, so one cannot be shown without the "
                               "other; show both or neither, or split them",
                               place, first->name, test->name);
        }
    }
    return true;
}

/* Those of `files` that have a chosen test, and the sources that they need. */
static Bundle *select_sources(const Problem *problem, UnitTestChoice *is_chosen,
                              const Bundle *files)
{
    Bundle *needed = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        for (size_t each = 0; each < problem->tests->len; each++) {
            const Test *test = problem_test(problem, each);
            if (test_places_is_in_file(&test->unit, file->name) && is_chosen(test)) {
                bundle_put(needed, file->name, file->content);
                break;
            }
        }
    }
    needed_files_add_sources(frameworks_find(problem->suite.framework), needed, files);
    return needed;
}

Bundle *shown_files_make(const Problem *problem, UnitTestChoice *is_chosen, GError **error)
{
    if (!check_definitions(problem, is_chosen, error)) {
        return NULL;
    }
    const UnitSuite *suite = &problem->suite;
    g_autoptr(Bundle) stripped = bundle_new();
    bool has_unchosen = false;
    for (size_t index = 0; index < suite->files->len; index++) {
        const BundleFile *file = bundle_file(suite->files, index);
        g_autoptr(GPtrArray) unchosen = list_unchosen(problem, is_chosen, file->name);
        g_autoptr(GBytes) content =
            unchosen->len > 0 ? frameworks_find(suite->framework)->remove_tests(file, unchosen)
                              : g_bytes_ref(file->content);
        has_unchosen |= unchosen->len > 0;
        bundle_put(stripped, file->name, content);
    }
    if (!has_unchosen) {
        return g_steal_pointer(&stripped);
    }
    g_autoptr(Bundle) needed = select_sources(problem, is_chosen, stripped);
    /* An import that goes may have been the last to need a file. */
    while (secret_definitions_remove(problem, is_chosen, needed)) {
        g_autoptr(Bundle) earlier = needed;
        needed = select_sources(problem, is_chosen, earlier);
    }
    return needed_files_add_data(suite, needed, error) ? g_steal_pointer(&needed) : NULL;
}
