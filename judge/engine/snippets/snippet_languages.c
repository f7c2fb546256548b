#include "engine/snippets/snippet_languages.h"

#include "base/gather.h"
#include "engine/snippets/c_snippets.h"
#include "engine/snippets/java_snippets.h"
#include "engine/snippets/script_snippets.h"
#include "language/detect.h"

const SnippetLanguage *snippet_languages_find(const Language *language)
{
    if (language_is_c_or_cpp(language)) {
        return &C_SNIPPETS;
    }
    if (language->layout == LAYOUT_JAVA) {
        return &JAVA_SNIPPETS;
    }
    if (detect_syntax(language) == SYNTAX_PYTHON) {
        return &PYTHON_SNIPPETS;
    }
    return language_claims(language, "a.js") ? &JAVASCRIPT_SNIPPETS : NULL;
}

static const Language *find_own_language(const Languages *languages, const Problem *problem)
{
    const Bundle *starter = problem->course.starter;
    const Language *language = NULL;
    if (starter && starter->len > 0) {
        language = detect_language(languages, starter, NULL);
    }
    if (language || !problem->solver) {
        return language;
    }
    g_autoptr(Bundle) solver = gather(problem->solver, GATHER_TRUSTED, NULL);
    return solver ? detect_language(languages, solver, NULL) : NULL;
}

bool snippet_languages_settle(const Languages *languages, Problem *problem, GError **error)
{
    if (!problem_has_snippets(problem)) {
        return true;
    }
    const Language *own = problem->languages ? NULL : find_own_language(languages, problem);
    if (own) {
        problem->languages = g_strdupv((char *[]){own->id, NULL});
    }
    for (char **name = problem->languages; name && *name; name++) {
        const Language *language = languages_find(languages, *name, NULL);
        if (language && !snippet_languages_find(language)) {
            return error_input(error,
                               "%s: a test's code must be in " SNIPPET_LANGUAGE_NAMES
                               ", not %s; name its language under \"languages\" in judge.yaml",
                               problem->shown_folder, language->name);
        }
    }
    return true;
}
