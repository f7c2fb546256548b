#include "engine/unit_tests/suite_files.h"

#include "base/file.h"
#include "engine/included_files.h"
#include "engine/submission_files.h"
#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/java_project.h"
#include "engine/unit_tests/source_names.h"
#include "language/detect.h"

/* What a framework or a runtime would load by itself. */
#define CONFIGURATION                                                         \
    "(^|/)(conftest\\.py|pytest\\.ini|tox\\.ini|setup\\.cfg|pyproject\\.toml" \
    "|junit-platform\\.properties|META-INF/services/.*)\\z|\\.(pyc|pth|class|o|so)\\z"

static const char *base_name(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static bool has_expected_name(const UnitSuite *suite, const char *name)
{
    for (char **expected = suite->expected_files; expected && *expected; expected++) {
        if (g_ascii_strcasecmp(base_name(*expected), base_name(name)) == 0) {
            return true;
        }
    }
    return false;
}

/* A copy of a source counts in any folder, since a compiler would find both. */
static bool is_copy(const Bundle *teachers, const char *name)
{
    Syntax syntax = tokens_syntax_of(name);
    bool is_anywhere =
        syntax != SYNTAX_UNKNOWN && syntax != SYNTAX_PYTHON && syntax != SYNTAX_JAVASCRIPT;
    for (size_t index = 0; index < teachers->len; index++) {
        const char *other = bundle_file(teachers, index)->name;
        if (is_anywhere ? strcmp(base_name(other), base_name(name)) == 0
                        : strcmp(other, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A module of Python looks like a test as soon as it has a function such as test_prime. */
static bool is_imported(const Bundle *files, const BundleFile *module)
{
    g_autofree char *stem = file_stem(module->name);
    g_autofree char *escaped = g_regex_escape_string(stem, -1);
    g_autofree char *regex = g_strconcat("(?m)^[ \\t]*(from|import)\\b.*\\b", escaped, "\\b", NULL);
    g_autoptr(Pattern) pattern = pattern_compile(regex, PATTERN_BYTES, NULL);
    for (size_t index = 0; pattern && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *text = g_bytes_get_data(file->content, &size) ?: "";
        if (file != module && tokens_syntax_of(file->name) == SYNTAX_PYTHON &&
            pattern_is_in(pattern, text, (gssize)size)) {
            return true;
        }
    }
    return false;
}

static Bundle *drop_what_is_not_the_work(const Problem *problem, const Language *language,
                                         const Bundle *files, const Bundle *given_files)
{
    const UnitSuite *suite = &problem->suite;
    const Framework *framework = frameworks_find(suite->framework);
    bool has_choice = detect_count_sources(language, files) > 1;
    Bundle *kept = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_own_test = has_choice && !has_expected_name(suite, file->name) &&
                           frameworks_is_written_for(framework, file) && !is_imported(files, file);
        if (!is_own_test && !is_copy(suite->files, file->name) &&
            !is_copy(given_files, file->name) && !pattern_matches(CONFIGURATION, 0, file->name)) {
            bundle_put(kept, file->name, file->content);
        }
    }
    return kept;
}

/* The one file that is not expected, and has the name of `expected` in any letter case. */
static const BundleFile *find_misplaced(const UnitSuite *suite, const Bundle *files,
                                        const char *expected)
{
    const BundleFile *found = NULL;
    size_t count = 0;
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!unit_suite_expects(suite, file->name) &&
            g_ascii_strcasecmp(base_name(file->name), base_name(expected)) == 0) {
            found = file;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static void move_file(Bundle *files, const BundleFile *file, const char *name)
{
    g_autofree char *old_name = g_strdup(file->name);
    bundle_put(files, name, file->content);
    bundle_remove(files, old_name);
}

/* The others in its folder move with it, since it may use them. */
static void move_with_neighbours(Bundle *files, const BundleFile *file, const char *name)
{
    g_autofree char *from = g_strndup(file->name, base_name(file->name) - file->name);
    g_autofree char *to = g_strndup(name, base_name(name) - name);
    g_autoptr(Bundle) before = bundle_new();
    move_file(files, file, name);
    bundle_put_all(before, files);
    for (size_t index = 0; strcmp(from, to) != 0 && index < before->len; index++) {
        const BundleFile *other = bundle_file(before, index);
        bool is_neighbour = g_str_has_prefix(other->name, from) &&
                            !strchr(other->name + strlen(from), '/') &&
                            strcmp(other->name, name) != 0;
        g_autofree char *moved =
            is_neighbour ? g_strconcat(to, base_name(other->name), NULL) : NULL;
        if (moved && !bundle_find(files, moved)) {
            move_file(files, other, moved);
        }
    }
}

static const char *find_only_expected_source(const UnitSuite *suite, const Language *language)
{
    const char *only = NULL;
    size_t count = 0;
    for (char **name = suite->expected_files; name && *name; name++) {
        if (language_claims(language, *name)) {
            only = *name;
            count++;
        }
    }
    return count == 1 ? only : NULL;
}

static bool defines_tested_name(const UnitSuite *suite, const BundleFile *file)
{
    if (tokens_syntax_of(file->name) != SYNTAX_PYTHON) {
        return false;
    }
    g_autoptr(GHashTable) defined = source_names_new();
    source_names_add_defined(file, defined);
    for (char **name = suite->public_names; name && *name; name++) {
        if (g_hash_table_contains(defined, *name)) {
            return true;
        }
    }
    return false;
}

/* The sources that may be meant as the only one that is expected; none if that one is there. */
static Bundle *list_misnamed(const UnitSuite *suite, const Language *language, const Bundle *files)
{
    Bundle *misnamed = bundle_new();
    const char *expected = find_only_expected_source(suite, language);
    if (!expected || bundle_find(files, expected)) {
        return misnamed;
    }
    bool is_lone = detect_count_sources(language, files) == 1;
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (language_claims(language, file->name) &&
            (is_lone || defines_tested_name(suite, file))) {
            bundle_put(misnamed, file->name, file->content);
        }
    }
    return misnamed;
}

static void rename_misnamed(const UnitSuite *suite, const Language *language, Bundle *files)
{
    g_autoptr(Bundle) misnamed = list_misnamed(suite, language, files);
    if (misnamed->len != 1) {
        return;
    }
    const char *expected = find_only_expected_source(suite, language);
    if (detect_count_sources(language, files) == 1) {
        move_file(files, bundle_file(misnamed, 0), expected);
    } else {
        move_with_neighbours(files, bundle_file(misnamed, 0), expected);
    }
}

Bundle *suite_files_select(const Problem *problem, const Language *language, const Bundle *files,
                           const Bundle *given_files)
{
    const UnitSuite *suite = &problem->suite;
    g_autoptr(Bundle) selected = drop_what_is_not_the_work(problem, language, files, given_files);
    for (char **name = suite->expected_files; name && *name; name++) {
        const BundleFile *file =
            bundle_find(selected, *name) ? NULL : find_misplaced(suite, selected, *name);
        if (file) {
            move_with_neighbours(selected, file, *name);
        }
    }
    Bundle *own = submission_files_drop_library_copies(problem, language, selected);
    rename_misnamed(suite, language, own);
    if (detect_syntax(language) == SYNTAX_JAVA) {
        java_project_drop_unused(suite, given_files, own);
    }
    return own;
}

bool suite_files_check(const Problem *problem, const Languages *languages, const Language *language,
                       const Bundle *files, GError **error)
{
    if (!problem->suite.framework) {
        return true;
    }
    g_autoptr(Bundle) none = bundle_new();
    const Bundle *given_files = included_files_find(problem, languages, language) ?: none;
    g_autoptr(Bundle) selected = suite_files_select(problem, language, files, given_files);
    g_autoptr(Bundle) misnamed = list_misnamed(&problem->suite, language, selected);
    if (misnamed->len < 2) {
        return true;
    }
    return error_input(error, "the tests need %s, and both %s and %s could be that; rename one",
                       find_only_expected_source(&problem->suite, language),
                       bundle_file(misnamed, 0)->name, bundle_file(misnamed, 1)->name);
}
