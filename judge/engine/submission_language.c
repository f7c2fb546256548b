#include "engine/submission_language.h"

#include "engine/included_files.h"
#include "engine/runner/test_input.h"
#include "language/detect.h"
#include "language/output_files.h"
#include "language/project/c_includes.h"
#include "language/project/project.h"
#include "language/seed/random_seed.h"

static bool restricts_languages(const Problem *problem, const Languages *languages)
{
    return problem->languages || included_files_driver_language(problem, languages);
}

/* For a problem that restricts the languages. */
static bool is_among_allowed(const Problem *problem, const Languages *languages,
                             const Language *language)
{
    if (!problem->languages) {
        return included_files_have_source(included_files_find(problem, languages, language),
                                          language);
    }
    for (char **name = problem->languages; *name; name++) {
        if (languages_is_named(languages, language, *name)) {
            return true;
        }
    }
    return false;
}

bool submission_language_is_allowed(const Problem *problem, const Languages *languages,
                                    const Language *language)
{
    if (language == &OUTPUT_FILES) {
        return problem->is_output_only;
    }
    return !restricts_languages(problem, languages) ||
           is_among_allowed(problem, languages, language);
}

bool submission_language_check(const Problem *problem, const Languages *languages,
                               const Language *language, GError **error)
{
    if (submission_language_is_allowed(problem, languages, language)) {
        return true;
    }
    if (language == &OUTPUT_FILES) {
        return error_source(error, "this problem takes a program, not its outputs");
    }
    if (!problem->languages) {
        return error_source(error, "this problem's driver is in %s, not %s",
                            included_files_driver_language(problem, languages)->name,
                            language->name);
    }
    g_autofree char *allowed = g_strjoinv(", ", problem->languages);
    return error_source(error, "this problem takes %s, not %s", allowed, language->id);
}

bool submission_language_check_seed(const Problem *problem, const Languages *languages,
                                    const Language *language, const Bundle *files, GError **error)
{
    if (!problem->course.random_seed) {
        return true;
    }
    /* A validator may take any sequence. */
    for (char **name = problem->languages; name && *name && !problem_has_validator(problem);
         name++) {
        const Language *other = languages_find(languages, *name, NULL);
        if (other && detect_syntax(other) != detect_syntax(language)) {
            return error_input(error,
                               "%s and %s make different numbers from one random_seed; let "
                               "\"languages\" name only the language of the answers",
                               language->name, other->name);
        }
    }
    return random_seed_check(language, files, error);
}

/* The sources in the languages that the problem takes; all the files if there are none such. */
static Bundle *keep_allowed_sources(const Problem *problem, const Languages *languages,
                                    const Bundle *files)
{
    if (!restricts_languages(problem, languages)) {
        return g_ptr_array_ref((Bundle *)files);
    }
    g_autoptr(Bundle) kept = bundle_new();
    for (size_t place = 0; place < languages->len; place++) {
        const Language *language = languages->pdata[place];
        if (!is_among_allowed(problem, languages, language)) {
            continue;
        }
        for (size_t index = 0; index < files->len; index++) {
            const BundleFile *file = bundle_file(files, index);
            if (language_claims(language, file->name)) {
                bundle_put(kept, file->name, file->content);
            }
        }
    }
    return kept->len > 0 ? g_steal_pointer(&kept) : g_ptr_array_ref((Bundle *)files);
}

static bool has_header(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        if (c_includes_is_header(bundle_file(files, index)->name)) {
            return true;
        }
    }
    return false;
}

const Language *submission_language_detect(const Problem *problem, const Languages *languages,
                                           const Bundle *files, GError **error)
{
    if (problem->is_output_only) {
        return &OUTPUT_FILES;
    }
    if (detect_is_mixed(languages, files)) {
        g_autoptr(Bundle) allowed = keep_allowed_sources(problem, languages, files);
        ProjectContext context = {
            .starter = problem->course.starter,
            .gives_input = test_input_is_ever_given(problem),
        };
        return project_choose_language(languages, allowed, &context, error);
    }
    if (has_header(files) && !detect_any_language(languages, files)) {
        const Language *driver_language = included_files_driver_language(problem, languages);
        if (driver_language) {
            return driver_language;
        }
        if (problem->suite.framework && problem->languages[0]) {
            return languages_find(languages, problem->languages[0], error);
        }
    }
    return detect_language(languages, files, error);
}
