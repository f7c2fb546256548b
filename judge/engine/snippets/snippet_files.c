#include "engine/snippets/snippet_files.h"

#include "engine/submission_files.h"
#include "language/project/c_includes.h"
#include "language/project/source_root.h"

#define OWN_TEST                                                                       \
    "(^|/)(tests?/|test_[^/]*$|(conftest|setup)\\.py$)|(_test\\.\\w+|Tests?\\.java)$|" \
    "\\.(test|spec)\\.[cm]?js$"
#define RESERVED_NAME "(^|/)judge_(snippet|harness)"

static bool is_code(const Language *language, const char *name)
{
    return language_claims(language, name) ||
           (language_is_c_or_cpp(language) && c_includes_is_header(name));
}

static bool has_code(const Language *language, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        if (is_code(language, bundle_file(files, index)->name)) {
            return true;
        }
    }
    return false;
}

static Bundle *keep_own(const Language *language, const Bundle *files, const Bundle *given_files,
                        bool keeps_tests)
{
    Bundle *own = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_test = is_code(language, file->name) && pattern_matches(OWN_TEST, 0, file->name);
        if (!bundle_find(given_files, file->name) &&
            !pattern_matches(RESERVED_NAME, 0, file->name) && (keeps_tests || !is_test)) {
            bundle_put(own, file->name, file->content);
        }
    }
    return own;
}

Bundle *snippet_files_select(const Problem *problem, const Language *language, const Bundle *files,
                             const Bundle *given_files, GError **error)
{
    g_autoptr(Bundle) rooted = source_root_apply(language, files, given_files);
    for (int keeps_tests = 0; keeps_tests <= 1; keeps_tests++) {
        g_autoptr(Bundle) own = keep_own(language, rooted, given_files, keeps_tests);
        if (has_code(language, own)) {
            return submission_files_drop_library_copies(problem, language, own);
        }
    }
    if (files->len != 1) {
        error_source(error, "there is no %s source among the files", language->name);
        return NULL;
    }
    /* A lone file is a source, whatever its name. */
    g_autofree char *name = g_strconcat("submission.", language->extensions[0], NULL);
    Bundle *lone = bundle_new();
    bundle_put(lone, name, bundle_file(files, 0)->content);
    return lone;
}

Bundle *snippet_files_join(const SnippetBuild *build)
{
    Bundle *files = bundle_new();
    bundle_put_all(files, build->own_files);
    bundle_put_all(files, build->given_files);
    return files;
}

char *snippet_files_text(const Snippet *snippet)
{
    if (!snippet->setup) {
        return g_strdup(snippet->code);
    }
    return g_strconcat(snippet->setup, "\n;\n", snippet->code, NULL);
}
