#include "engine/submission_files.h"

#include "engine/included_files.h"
#include "engine/runner/test_input.h"
#include "language/compile/source.h"
#include "language/detect.h"
#include "language/project/project.h"
#include "language/project/source_root.h"

bool submission_files_are_built_by_make(const Problem *problem, const Language *language)
{
    return problem->course.make && language_is_c_or_cpp(language);
}

static Bundle *drop_unused_sources(const Problem *problem, const Language *language,
                                   const Bundle *files, const Bundle *included, const char *entry)
{
    if (submission_files_are_built_by_make(problem, language) ||
        detect_count_sources(language, files) < 2) {
        return g_ptr_array_ref((Bundle *)files);
    }
    ProjectContext context = {
        .included = included,
        .starter = problem->course.starter,
        .entry = entry ?: problem->course.entrypoint,
        .gives_input = test_input_is_ever_given(problem),
    };
    return project_trim(language, files, &context);
}

Bundle *submission_files_drop_library_copies(const Problem *problem, const Language *language,
                                             const Bundle *files)
{
    g_autoptr(Bundle) own = bundle_new();
    bundle_put_all(own, files);
    if (detect_syntax(language) == SYNTAX_PYTHON) {
        libraries_remove_copies(&problem->libraries, own, "", NULL);
    }
    return g_ptr_array_ref(detect_count_sources(language, own) > 0 ? own : (Bundle *)files);
}

Bundle *submission_files_select(const Problem *problem, const Language *language,
                                const Bundle *files, const Bundle *included, const char *entry)
{
    g_autoptr(Bundle) rooted = source_root_apply(language, files, included);
    g_autoptr(Bundle) own = submission_files_drop_library_copies(problem, language, rooted);
    g_autoptr(Bundle) program = drop_unused_sources(problem, language, own, included, entry);
    if (!included) {
        return g_steal_pointer(&program);
    }
    return included_files_adapt_submission(problem, language, program, included);
}

bool submission_files_check(const Problem *problem, const Languages *languages,
                            const Language *language, const Bundle *files, GError **error)
{
    if (submission_files_are_built_by_make(problem, language) || !problem_runs_programs(problem)) {
        return true;
    }
    const Bundle *included = included_files_find(problem, languages, language);
    g_autoptr(Bundle) selected = submission_files_select(problem, language, files, included, NULL);
    const char *entry = included_files_entry_point(problem, language, included);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Source) source = source_lay_out_with(language, selected, included, entry, &cause);
    if (!source && cause->code == JUDGE_ERROR_INPUT) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    return true;
}
