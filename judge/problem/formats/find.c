#include "problem/formats/find.h"

#include "base/archive/unpack.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/text.h"
#include "problem/catalogue.h"
#include "problem/formats/archive/extract.h"
#include "problem/formats/format_table.h"
#include "problem/formats/test_folder/test_pairs.h"
#include "problem/formats/xml_bank.h"

/* From PREFIX/libexec/judge, and from a checkout's build/bin. */
#define INSTALLED_DATA "../../share/judge"
#define INSTALLED_DOCS "../../share/doc/judge"
#define CHECKOUT_DATA "../.."

enum { MAX_SEARCH_DEPTH = 12, MAX_TEST_DEPTH = 3 };

void problem_location_free(ProblemLocation *location)
{
    g_free(location->name);
    g_free(location->folder);
    g_free(location->shown);
    g_free(location);
}

static ProblemLocation *location_new(const char *folder, const char *shown, bool from_archive)
{
    g_autofree char *absolute = g_canonicalize_filename(shown, NULL);
    ProblemLocation *location = g_new(ProblemLocation, 1);
    *location = (ProblemLocation){NULL, g_strdup(folder), g_strdup(shown), from_archive};
    if (!from_archive || !unpack_recognises(absolute)) {
        location->name = g_path_get_basename(absolute);
        return location;
    }
    location->name = file_stem(absolute);
    if (g_str_has_suffix(location->name, ".tar")) {
        location->name[strlen(location->name) - strlen(".tar")] = '\0';
    }
    return location;
}

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool holds_settings_file(const char *folder)
{
    g_auto(GStrv) names = format_table_marker_files();
    for (char **name = names; *name; name++) {
        if (holds(folder, *name)) {
            return true;
        }
    }
    return false;
}

static char *bundled_folder(void)
{
    g_autofree char *installed = file_beside_judge(INSTALLED_DATA "/problems");
    if (file_is_folder(installed)) {
        return g_steal_pointer(&installed);
    }
    return file_beside_judge(CHECKOUT_DATA "/problems");
}

bool find_is_installed(const char *path)
{
    g_autofree char *tests = file_beside_judge(INSTALLED_DATA "/testdata");
    g_autofree char *examples = file_beside_judge(INSTALLED_DOCS);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return file_is_within(absolute, tests) || file_is_within(absolute, examples);
}

GStrv find_bundled_names(void)
{
    g_autofree char *folder = bundled_folder();
    g_auto(GStrv) names = file_list(folder, NULL);
    g_autoptr(GStrvBuilder) problems = g_strv_builder_new();
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (holds(path, "problem.yaml")) {
            g_strv_builder_add(problems, *name);
        }
    }
    return g_strv_builder_end(problems);
}

/* Adds a TestFile for each file in `folder` that could be a test's. Skips inner problems. */
static void list_test_files(const char *top, const char *folder, int depth, GPtrArray *files)
{
    g_autofree char *path = g_build_filename(top, folder, NULL);
    g_auto(GStrv) names = file_list(path, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *inner = g_build_filename(folder, *name, NULL);
        g_autofree char *whole = g_build_filename(path, *name, NULL);
        if (!file_is_folder(whole)) {
            TestFile *file = test_file_new(inner);
            if (file) {
                g_ptr_array_add(files, file);
            }
        } else if (depth > 0 && !gather_is_junk(*name) && !holds_settings_file(whole)) {
            list_test_files(top, inner, depth - 1, files);
        }
    }
}

/* A test in a folder of any other name may be another problem's, or a student's. */
static bool is_near_top(const TestPair *pair)
{
    g_autofree char *place = test_file_place(pair->input);
    if (!*place || test_file_is_in_tests_folder(pair->input)) {
        return true;
    }
    return !strchr(pair->name, '/') && test_file_is_numbered(pair->input);
}

/* Whether it has an input and its answer, in any layout. */
static bool holds_tests(const char *folder, bool in_any_folder)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)test_file_free);
    list_test_files(folder, "", MAX_TEST_DEPTH, files);
    g_autoptr(GArray) pairs = test_pairs_find(files);
    for (size_t index = 0; index < pairs->len; index++) {
        if (in_any_folder || is_near_top(&g_array_index(pairs, TestPair, index))) {
            return true;
        }
    }
    return false;
}

bool find_is_problem(const char *folder)
{
    /* A misnamed marker counts too, so that loading the folder reports the mistake. */
    if (format_table_has_marker(folder) || format_table_has_misnamed_marker(folder)) {
        return true;
    }
    return holds(folder, "secret") || holds_tests(folder, holds(folder, "submissions"));
}

GPtrArray *find_bundled_catalogue(void)
{
    GPtrArray *catalogue = catalogue_new();
    g_autofree char *parent = bundled_folder();
    g_auto(GStrv) names = find_bundled_names();
    for (char **name = names; *name; name++) {
        g_autofree char *folder = g_build_filename(parent, *name, NULL);
        catalogue_add(catalogue, *name, folder);
    }
    return catalogue;
}

static void fail_not_found(const char *argument, char **bundled, GError **error)
{
    const char *nearest = text_nearest(argument, (const char *const *)bundled);
    if (g_file_test(argument, G_FILE_TEST_EXISTS)) {
        error_input(error, "%s: is a file, not a problem; the problem comes before the submissions",
                    argument);
    } else if (nearest) {
        error_input(error, "%s: no such problem; did you mean \"%s\"?", argument, nearest);
    } else {
        error_input(error,
                    "%s: no such folder, nor is it a bundled problem; `judge problems` lists those",
                    argument);
    }
}

ProblemLocation *find_problem(const char *argument, GError **error)
{
    g_auto(GStrv) bundled = find_bundled_names();
    bool is_bundled = g_strv_contains((const char *const *)bundled, argument);
    /* A folder of solutions may well be named after the bundled problem that they solve. */
    if (file_is_folder(argument) && (!is_bundled || find_is_problem(argument))) {
        g_autofree char *folder = g_strdup(argument);
        for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/'; length--) {
            folder[length - 1] = '\0';
        }
        return location_new(folder, folder, false);
    }
    if (is_bundled) {
        g_autofree char *parent = bundled_folder();
        g_autofree char *folder = g_build_filename(parent, argument, NULL);
        return location_new(folder, folder, false);
    }
    if (xml_bank_is_named(argument)) {
        return location_new(argument, argument, false);
    }
    if (unpack_recognises(argument)) {
        g_autofree char *folder = extract_archive(argument, error);
        return folder ? location_new(folder, argument, true) : NULL;
    }
    fail_not_found(argument, bundled, error);
    return NULL;
}

typedef struct {
    FoundProblem *found;
    void *context;
    GHashTable *visited; /* real paths, since links may lead to a folder twice */
    size_t count;
} ProblemSearch;

static void search_folder(ProblemSearch *search, const ProblemLocation *location, int depth);

static bool is_archive_of_problems(const char *path)
{
    if (!unpack_recognises(path)) {
        return false;
    }
    g_auto(GStrv) markers = format_table_marker_files();
    return extract_may_hold(path, (const char *const *)markers);
}

static void report_found(ProblemSearch *search, const char *shown, const ProblemLocation *location,
                         const GError *error)
{
    search->found(shown, location, error, search->context);
    search->count++;
}

/* Contests are exported as archives in an archive, so that much is unpacked, and no more. */
static void search_archive(ProblemSearch *search, const ProblemLocation *outer, const char *path,
                           const char *shown, int depth)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = extract_archive(path, &error);
    if (!folder) {
        report_found(search, shown, NULL, error);
        return;
    }
    g_autoptr(ProblemLocation) inner = location_new(folder, shown, true);
    search_folder(search, inner, outer->from_archive ? MAX_SEARCH_DEPTH : depth + 1);
}

static void search_entry(ProblemSearch *search, const ProblemLocation *outer, const char *name,
                         int depth)
{
    g_autofree char *path = g_build_filename(outer->folder, name, NULL);
    g_autofree char *shown = g_build_filename(outer->shown, name, NULL);
    if (file_is_folder(path)) {
        g_autoptr(ProblemLocation) inner = location_new(path, shown, outer->from_archive);
        search_folder(search, inner, depth + 1);
    } else if (is_archive_of_problems(path)) {
        search_archive(search, outer, path, shown, depth);
    }
}

static void search_folder(ProblemSearch *search, const ProblemLocation *location, int depth)
{
    char *real = realpath(location->folder, NULL);
    if (!real || !g_hash_table_add(search->visited, real)) {
        return;
    }
    if (format_table_has_marker(location->folder)) {
        report_found(search, location->shown, location, NULL);
        return;
    }
    size_t count_before = search->count;
    g_auto(GStrv) names = depth < MAX_SEARCH_DEPTH ? file_list(location->folder, NULL) : NULL;
    for (char **name = names; name && *name; name++) {
        if (!gather_is_junk(*name)) {
            search_entry(search, location, *name, depth);
        }
    }
    if (search->count == count_before && format_table_has_misnamed_marker(location->folder)) {
        report_found(search, location->shown, location, NULL);
    }
}

static bool find_questions(const char *argument, FoundProblem *found, void *context, GError **error)
{
    g_auto(GStrv) questions = xml_bank_list(argument, error);
    for (char **question = questions; question && *question; question++) {
        g_autoptr(ProblemLocation) location = location_new(*question, *question, false);
        found(*question, location, NULL, context);
    }
    return questions != NULL;
}

bool find_all_problems(const char *argument, FoundProblem *found, void *context, GError **error)
{
    if (xml_bank_is_named(argument)) {
        return find_questions(argument, found, context, error);
    }
    g_autoptr(ProblemLocation) location = find_problem(argument, error);
    if (!location) {
        return false;
    }
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    ProblemSearch search = {found, context, visited, 0};
    search_folder(&search, location, 0);
    if (search.count > 0) {
        return true;
    }
    if (find_is_problem(location->folder)) {
        report_found(&search, location->shown, location, NULL);
        return true;
    }
    return error_input(
        error,
        "%s: no problem package found: nothing there has a problem.yaml, a "
        "problem.xml, a domjudge-problem.ini, an init.yml, a task.yaml, a problem.json "
        "or a data/secret",
        argument);
}

/* The path from `folder` to the first problem within it, or NULL. */
static char *first_inner_problem(const char *folder, int depth)
{
    g_auto(GStrv) names = depth > 0 ? file_list(folder, NULL) : NULL;
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (gather_is_junk(*name) || !file_is_folder(path)) {
            continue;
        }
        if (holds_settings_file(path)) {
            return g_strdup(*name);
        }
        g_autofree char *inner = first_inner_problem(path, depth - 1);
        if (inner) {
            return g_build_filename(*name, inner, NULL);
        }
    }
    return NULL;
}

bool find_check_is_one_problem(const ProblemLocation *location, GError **error)
{
    if (format_table_has_marker(location->folder)) {
        return true;
    }
    g_autofree char *first = first_inner_problem(location->folder, MAX_TEST_DEPTH);
    if (!first || holds_tests(location->folder, true)) {
        return true;
    }
    return error_input(error, "%s: is not a problem, but holds some; %s one, such as its folder %s",
                       location->shown, location->from_archive ? "unpack it and choose" : "name",
                       first);
}
