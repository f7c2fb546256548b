#include "engine/unit_tests/shown_files.h"

#include "base/file.h"
#include "engine/unit_tests/frameworks.h"

#define ALWAYS_NEEDED \
    "(^|/"            \
    ")(conftest\\.py|__init__\\.py|pytest\\.ini|package\\.json|junit-platform\\.properties)\\z"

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

static bool mentions(const Bundle *files, const char *word)
{
    g_autofree char *escaped = g_regex_escape_string(word, -1);
    g_autofree char *regex = g_strconcat("(?<!\\w)", escaped, "(?!\\w)", NULL);
    g_autoptr(Pattern) pattern = pattern_compile(regex, 0, NULL);
    for (size_t index = 0; pattern && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *text = g_bytes_get_data(file->content, &size) ?: "";
        if (tokens_syntax_of(file->name) != SYNTAX_UNKNOWN &&
            pattern_is_in(pattern, text, (gssize)size)) {
            return true;
        }
    }
    return false;
}

static bool is_needed(const Bundle *needed, const char *name)
{
    g_autofree char *stem = file_stem(name);
    return pattern_matches(ALWAYS_NEEDED, 0, name) || mentions(needed, stem);
}

/* A test that is inherited is defined in one file, and its id begins with the name of another. */
static bool has_chosen(const Problem *problem, UnitTestChoice *is_chosen, const char *file)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->unit.id && is_chosen(test) &&
            (strcmp(test->unit.file, file) == 0 || g_str_has_prefix(test->unit.id, file))) {
            return true;
        }
    }
    return false;
}

static void add_needed(Bundle *needed, const Bundle *files)
{
    size_t count = 0;
    while (needed->len > count) {
        count = needed->len;
        for (size_t index = 0; index < files->len; index++) {
            const BundleFile *file = bundle_file(files, index);
            if (!bundle_find(needed, file->name) && is_needed(needed, file->name)) {
                bundle_put(needed, file->name, file->content);
            }
        }
    }
}

Bundle *shown_files_make(const Problem *problem, UnitTestChoice *is_chosen, GError **error)
{
    if (!check_definitions(problem, is_chosen, error)) {
        return NULL;
    }
    const UnitSuite *suite = &problem->suite;
    g_autoptr(Bundle) stripped = bundle_new();
    g_autoptr(Bundle) needed = bundle_new();
    bool has_unchosen = false;
    for (size_t index = 0; index < suite->files->len; index++) {
        const BundleFile *file = bundle_file(suite->files, index);
        g_autoptr(GPtrArray) unchosen = list_unchosen(problem, is_chosen, file->name);
        g_autoptr(GBytes) content =
            unchosen->len > 0 ? frameworks_find(suite->framework)->remove_tests(file, unchosen)
                              : g_bytes_ref(file->content);
        has_unchosen |= unchosen->len > 0;
        bundle_put(stripped, file->name, content);
        if (has_chosen(problem, is_chosen, file->name)) {
            bundle_put(needed, file->name, content);
        }
    }
    if (!has_unchosen) {
        return g_steal_pointer(&stripped);
    }
    add_needed(needed, stripped);
    return g_steal_pointer(&needed);
}
