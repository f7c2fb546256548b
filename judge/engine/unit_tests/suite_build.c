#include "engine/unit_tests/suite_build.h"

#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/java_project.h"
#include "engine/unit_tests/starter_sources.h"
#include "engine/unit_tests/suite_files.h"

/* It only holds the two that are run. */
static Program *new_holder(const SuiteBuild *build)
{
    Program *program = g_new0(Program, 1);
    program->language = build->request.language;
    program->source = g_new0(Source, 1);
    program->source->files = bundle_new();
    bundle_put_all(program->source->files, build->own_files);
    bundle_put_all(program->source->files, build->problem->suite.files);
    program->files = bundle_new();
    program->authors_files = g_ptr_array_ref((Bundle *)build->own_files);
    return program;
}

/* The times of all a submission's builds are added up, and the last log is kept. */
static Program *build_with(SuiteBuild build, const Bundle *test_files, Compilation *compilation,
                           GError **error)
{
    double earlier_ms = compilation->wall_ms;
    compilation_clear(compilation);
    build.test_files = test_files;
    Program *program =
        frameworks_find(build.problem->suite.framework)->build(&build, compilation, error);
    compilation->wall_ms += earlier_ms;
    compilation->ok = program != NULL;
    return program;
}

Program *suite_build(const Problem *problem, Program *program, const Languages *languages, Box *box,
                     const CompileRequest *request, Compilation *compilation, GError **error)
{
    g_autoptr(Program) taken = program;
    const UnitSuite *suite = &problem->suite;
    if (!frameworks_find(suite->framework)) {
        error_system(error, "this judge is too old to run %s", suite->framework);
        return NULL;
    }
    g_autoptr(Bundle) none = bundle_new();
    const Bundle *given_files = request->included ?: none;
    g_autoptr(Bundle) own_files =
        suite_files_select(problem, request->language, request->files, given_files);
    java_project_match_package(suite, own_files);
    starter_sources_add(problem, given_files, own_files);
    SuiteBuild build = {problem, languages, box, *request, own_files, given_files, NULL};
    build.request.files = build.request.included = NULL;
    build.request.entry = NULL;
    build.request.many_tests = false;
    if (!taken) {
        taken = new_holder(&build);
    }
    if (suite->shown_files) {
        taken->shown_suite = build_with(build, suite->shown_files, compilation, error);
        if (!taken->shown_suite) {
            return NULL;
        }
    }
    if (!suite->shown_files || problem_count_unit_tests(problem, false) > 0) {
        taken->whole_suite = build_with(build, suite->files, compilation, error);
        if (!taken->whole_suite) {
            return NULL;
        }
    }
    return g_steal_pointer(&taken);
}
