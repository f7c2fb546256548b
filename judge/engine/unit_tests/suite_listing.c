#include "engine/unit_tests/suite_listing.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/text.h"
#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/shown_files.h"
#include "engine/unit_tests/suite_trial.h"
#include "language/compile/java.h"
#include "language/detect.h"
#include "language/project/c_includes.h"
#include "problem/formats/judge_yaml/unit_tests.h"

/* Tests in C++ may be for code in C. Code that is all in headers is in the tests' language. */
static const Language *choose_c_or_cpp(const Engine *engine, const Bundle *own_code,
                                       const Bundle *tests, GError **error)
{
    const Language *c = languages_find(engine->languages, "c", error);
    const Language *cpp = c ? languages_find(engine->languages, "cpp", error) : NULL;
    if (!cpp || detect_count_sources(cpp, own_code) > 0) {
        return cpp;
    }
    bool is_c = detect_count_sources(c, own_code) > 0 || detect_count_sources(cpp, tests) == 0;
    return is_c ? c : cpp;
}

static const Language *choose_language(const Engine *engine, const Problem *problem,
                                       const BundleFile *source, const Bundle *own_code,
                                       GError **error)
{
    for (char **name = problem->languages; name && *name; name++) {
        const Language *language = languages_find(engine->languages, *name, NULL);
        if (language && detect_syntax(language) != tokens_syntax_of(source->name)) {
            error_input(error, "%s: the unit tests in %s cannot test a program in %s",
                        problem->suite.origin, source->name, language->name);
            return NULL;
        }
    }
    if (problem->languages && problem->languages[0]) {
        return languages_find(engine->languages, problem->languages[0], error);
    }
    if (tokens_syntax_of(source->name) == SYNTAX_C) {
        return choose_c_or_cpp(engine, own_code, problem->suite.files, error);
    }
    g_autoptr(Bundle) alone = bundle_new();
    bundle_put(alone, source->name, source->content);
    return detect_language(engine->languages, alone, error);
}

static GStrv list_sources(const Bundle *files, const Framework *framework)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_test = files->len > 1 && frameworks_is_written_for(framework, file);
        if (tokens_syntax_of(file->name) == framework->syntax && !is_test) {
            g_strv_builder_add(names, file->name);
        }
    }
    return g_strv_builder_end(names);
}

static Bundle *list_headers(const Bundle *files)
{
    Bundle *headers = bundle_new();
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (c_includes_is_header(file->name)) {
            bundle_put(headers, file->name, file->content);
        }
    }
    return headers;
}

/* Adds the words of the files' code to `words`; with `among`, only those that are in that set. */
static void add_words(const Bundle *files, GHashTable *among, GHashTable *words)
{
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        Syntax syntax = tokens_syntax_of(file->name);
        if (syntax == SYNTAX_UNKNOWN) {
            continue;
        }
        g_autoptr(Tokens) tokens = tokens_read_saved(file->content, syntax);
        for (size_t at = 0; at < tokens->count; at++) {
            g_autofree char *word = tokens_is_word(tokens, at) ? tokens_text(tokens, at) : NULL;
            if (word && (!among || g_hash_table_contains(among, word))) {
                g_hash_table_add(words, g_steal_pointer(&word));
            }
        }
    }
}

static GStrv list_public_names(const Problem *problem, const Bundle *own_code)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_words(own_code, NULL, known);
    add_words(problem->course.starter, NULL, known);
    for (char **name = problem->suite.expected_files; *name; name++) {
        g_hash_table_add(known, file_stem(*name));
    }
    add_words(problem->suite.files, known, shared);
    g_autoptr(GList) sorted = text_sorted_keys(shared);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const GList *name = sorted; name; name = name->next) {
        g_strv_builder_add(names, name->data);
    }
    return g_strv_builder_end(names);
}

static GStrv list_java_types(const Bundle *files, const Framework *framework)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == SYNTAX_JAVA &&
            !frameworks_is_written_for(framework, file)) {
            java_add_top_types(file->content, names);
        }
    }
    return g_strv_builder_end(names);
}

static Bundle *read_own_code(const Problem *problem, GError **error)
{
    if (problem->suite.solver) {
        return gather(problem->suite.solver, GATHER_TRUSTED, error);
    }
    return problem->course.starter ? g_ptr_array_ref(problem->course.starter) : bundle_new();
}

static bool is_shown(const Test *test)
{
    return test->unit.is_shown;
}

static bool has_id(const GArray *listing, const char *id)
{
    for (size_t index = 0; index < listing->len; index++) {
        if (strcmp(g_array_index(listing, ListedUnitTest, index).unit.id, id) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_has_just_the_shown(const Problem *problem, const GArray *listing, GError **error)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->unit.id && has_id(listing, test->unit.id) != test->unit.is_shown) {
            return error_input(error, "%s: %s is %s", problem->suite.origin, test->name,
                               test->unit.is_shown ? "gone" : "still there");
        }
    }
    return true;
}

/* What is left of the suite without its secret tests is tried too, since it is what will be run. */
static bool set_shown_files(const SuiteTrial *trial, GError **error)
{
    Problem *problem = trial->problem;
    g_autoptr(Bundle) shown = shown_files_make(problem, is_shown, error);
    if (!shown || shown->len == 0) {
        return shown != NULL;
    }
    problem->suite.shown_files = g_ptr_array_ref(shown);
    if (problem_count_unit_tests(problem, false) == 0 && !problem->suite.skipped) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) listing = suite_trial_list(trial, shown, &cause);
    if (listing && check_has_just_the_shown(problem, listing, &cause)) {
        return true;
    }
    g_set_error(
        error, cause->domain, cause->code,
        "once the secret tests are taken out, as they are where authors see messages: %s\n"
        "Give the secret tests a file of their own, and name each file that the others need",
        cause->message);
    return false;
}

bool suite_listing_add_tests(Engine *engine, Problem *problem, GError **error)
{
    if (!unit_tests_are_awaited(problem)) {
        return true;
    }
    UnitSuite *suite = &problem->suite;
    const BundleFile *source = NULL;
    const Framework *framework = frameworks_detect(suite, &source, error);
    if (framework && problem->course.random_seed && !framework->takes_seed) {
        return error_input(error,
                           "%s: random_seed does not work with %s; remove it, and let each test "
                           "seed or pass the generator",
                           suite->origin, framework->name);
    }
    g_autoptr(Bundle) own_code = framework ? read_own_code(problem, error) : NULL;
    const Language *language =
        own_code ? choose_language(engine, problem, source, own_code, error) : NULL;
    if (!language) {
        return false;
    }
    if (!problem->languages) {
        problem->languages = g_strdupv((char *[]){language->id, NULL});
    }
    suite->framework = g_strdup(framework->id);
    suite->expected_files = list_sources(problem->course.starter ?: own_code, framework);
    suite->starter_headers = list_headers(problem->course.starter);
    suite->public_names = list_public_names(problem, own_code);
    suite->solver_types = suite->solver ? list_java_types(own_code, framework) : NULL;
    const char *unsolved = own_code->len > 0 ? "the starter" : "no solver or starter/";
    g_autofree char *name = problem_show(problem, suite->solver ?: unsolved);
    SuiteTrial trial = {engine,   problem, language,
                        own_code, name,    .must_pass = suite->solver != NULL};
    g_autoptr(GArray) listing = suite_trial_list(&trial, suite->files, error);
    if (listing && listing->len == 0) {
        return error_input(error, "%s: every unit test is skipped", suite->origin);
    }
    return listing && unit_tests_add_listed(problem, listing, error) &&
           set_shown_files(&trial, error);
}
