#include "engine/submission.h"

#include "base/gather.h"
#include "base/words.h"
#include "engine/function/function.h"
#include "engine/included_files.h"
#include "engine/runner/output_files_runner.h"
#include "engine/snippets/snippet_build.h"
#include "engine/submission_files.h"
#include "engine/submission_language.h"
#include "engine/submission_rules.h"
#include "engine/unit_tests/suite_build.h"
#include "language/compile/makefile.h"
#include "language/compile/sanitizers.h"
#include "language/detect.h"
#include "language/fork/java_warm_up.h"
#include "language/output_files.h"
#include "language/seed/random_seed.h"
#include "language/toolchain_check.h"
#include "problem/constants.h"

enum {
    /* Linking statically takes 45 ms longer and saves 0.3 ms a test, so it pays from here on. */
    MANY_TESTS = 150,
    /* What a compiler is expected to use; few come near their limit. */
    COMPILER_RESERVED_KIB = 512 * 1024,
    DRIVER_PROCESSES = 16,
};

void submission_clear(Submission *submission)
{
    g_clear_pointer(&submission->files, g_ptr_array_unref);
}

static const Example *find_example(const Problem *problem, const char *path)
{
    if (problem->examples->len == 0) {
        return NULL;
    }
    g_autofree char *wanted = g_canonicalize_filename(path, NULL);
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Example *example = problem->examples->pdata[index];
        g_autofree char *own = g_canonicalize_filename(example->path, NULL);
        if (strcmp(own, wanted) == 0) {
            return example;
        }
    }
    return NULL;
}

bool submission_read(Submission *submission, const Engine *engine, const Problem *problem,
                     const char *path, const Language *language, GError **error)
{
    bool is_untrusted = submission->given && !submission->is_solver;
    const Example *example = is_untrusted ? NULL : find_example(problem, path);
    g_autoptr(Bundle) files = NULL;
    if (submission->given) {
        files = g_ptr_array_ref((Bundle *)submission->given);
    } else {
        files = gather(path, example ? GATHER_TRUSTED : GATHER_UNTRUSTED, error);
    }
    if (!files) {
        return false;
    }
    submission->entry = example ? example->entry : NULL;
    submission->files = constants_fill_bundle(example ? problem->constants : NULL, files);
    if (language) {
        submission->language = language;
        return true;
    }
    if (example && example->language) {
        submission->language = languages_find(engine->languages, example->language, error);
    } else if (problem->is_output_only && (example || submission->is_solver) &&
               detect_any_language(engine->languages, files)) {
        /* Its own solutions may be the programs that make the outputs. */
        submission->language = detect_language(engine->languages, files, error);
    } else {
        submission->language = submission_language_detect(problem, engine->languages, files, error);
    }
    if (!submission->language) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    if (example && !example->language && strcmp(submission->language->id, "python3") == 0) {
        submission->language =
            detect_packages_language(engine->languages, files, NULL) ?: submission->language;
    }
    if (problem->examples_want_pypy && strcmp(submission->language->id, "python3") == 0) {
        submission->pypy_example = example;
    }
    return true;
}

static bool check_size(const Bundle *files, double limit_kib, GError **error)
{
    size_t bytes = 0;
    for (size_t index = 0; index < files->len; index++) {
        bytes += g_bytes_get_size(bundle_file(files, index)->content);
    }
    if (limit_kib > 0 && bytes > limit_kib * 1024) {
        return error_source(error, "it is larger than this problem's limit of %.10g KiB",
                            limit_kib);
    }
    return true;
}

static GStrv list_flags(const Submission *submission, const Languages *languages,
                        const Verdict *verdict)
{
    const GArray *flags = verdict->problem->flags;
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (size_t index = 0; index < flags->len; index++) {
        const LanguageFlags *own = &g_array_index(flags, LanguageFlags, index);
        if (languages_find(languages, own->language, NULL) == verdict->language) {
            words_add(all, own->words);
        }
    }
    words_add(all, submission->extra_flags);
    return g_strv_builder_end(all);
}

static CompileRequest make_request(const Submission *submission, const Verdict *verdict,
                                   const Bundle *files, const Bundle *included, GStrv flags)
{
    const Problem *problem = verdict->problem;
    const ProblemLimits *limits = &problem->limits;
    return (CompileRequest){
        .language = verdict->language,
        .files = files,
        .included = included,
        .libraries = problem->libraries,
        .random_seed = problem->course.random_seed,
        .entry =
            submission->entry ?: included_files_entry_point(problem, verdict->language, included),
        .flags = flags,
        .many_tests = problem->tests->len >= MANY_TESTS && !submission->extra_flags,
        .lenient = problem->course.is_plain,
        .data_bytes = limits->memory_mib * 1024 * 1024,
        .limits =
            limits_for_tool(limits->compile_seconds ?: COMPILE_SECONDS,
                            limits->compile_memory_mib ?: COMPILE_MEMORY_MIB, COMPILE_LOG_MIB),
    };
}

static Program *compile(const Submission *submission, Engine *engine, WorkerBoxes *boxes,
                        Verdict *verdict, const Bundle *files, const Bundle *included,
                        GError **error)
{
    const Problem *problem = verdict->problem;
    g_auto(GStrv) flags = list_flags(submission, engine->languages, verdict);
    CompileRequest request = make_request(submission, verdict, files, included, flags);
    Box *box = boxes->by_role[ROLE_COMPILE];
    bool by_make = submission_files_are_built_by_make(problem, verdict->language);
    bool has_driver = by_make || included_files_have_source(included, verdict->language);
    verdict->mode = has_driver ? MODE_PROGRAM : submission->mode;
    if (by_make) {
        return makefile_build(box, &request, problem->course.make, &verdict->compilation, error);
    }
    return function_compile(box, &request, problem->description, &verdict->mode,
                            &verdict->compilation, error);
}

/* Fails if this machine's tools are broken, which must not be blamed on the submission. */
static bool check_toolchain(Box *box, const Verdict *verdict, const GError *compile_error,
                            GError **error)
{
    if (!compile_error) {
        return toolchain_check_runtime(box, verdict->language, verdict->problem->limits.memory_mib,
                                       error);
    }
    if (g_error_matches(compile_error, JUDGE_ERROR, JUDGE_ERROR_SOURCE)) {
        return toolchain_check_compiler(box, verdict->language, verdict->compilation.log, error);
    }
    return true;
}

static Program *compile_as_program(const Submission *submission, Engine *engine, WorkerBoxes *boxes,
                                   Verdict *verdict, GError **error)
{
    const Problem *problem = verdict->problem;
    const Bundle *included = included_files_find(problem, engine->languages, verdict->language);
    g_autoptr(Bundle) files = submission_files_select(problem, verdict->language, submission->files,
                                                      included, submission->entry);
    if (!submission_language_check_seed(problem, engine->languages, verdict->language, files,
                                        error)) {
        return NULL;
    }
    if (included_files_have_source(included, verdict->language)) {
        verdict->limits.processes = MAX(verdict->limits.processes, DRIVER_PROCESSES);
    }

    g_autoptr(GError) cause = NULL;
    memory_quota_reserve(&engine->memory_quota, COMPILER_RESERVED_KIB);
    g_autoptr(Program) program =
        compile(submission, engine, boxes, verdict, files, included, &cause);
    bool toolchain_works = check_toolchain(boxes->by_role[ROLE_COMPILE], verdict, cause, error);
    memory_quota_release(&engine->memory_quota, COMPILER_RESERVED_KIB);
    if (!toolchain_works) {
        return NULL;
    }
    if (!program) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    program->authors_files = g_steal_pointer(&files);
    java_warm_up_add(program, problem->tests->len, boxes->by_role[ROLE_COMPILE]);
    return g_steal_pointer(&program);
}

/* suite_build or snippet_build. */
typedef Program *TestCodeBuild(const Problem *problem, Program *program, const Languages *languages,
                               Box *box, const CompileRequest *request, Compilation *compilation,
                               GError **error);

/* Takes `program`, which is NULL if nothing has been built yet. */
static Program *add_test_code(TestCodeBuild *build, const Submission *submission, Engine *engine,
                              WorkerBoxes *boxes, Verdict *verdict, Program *program,
                              GError **error)
{
    const Problem *problem = verdict->problem;
    const Bundle *included = included_files_find(problem, engine->languages, verdict->language);
    g_auto(GStrv) flags = list_flags(submission, engine->languages, verdict);
    CompileRequest request = make_request(submission, verdict, submission->files, included, flags);
    Box *box = boxes->by_role[ROLE_COMPILE];
    if (!program) {
        verdict->mode = MODE_PROGRAM;
    }

    g_autoptr(GError) cause = NULL;
    memory_quota_reserve(&engine->memory_quota, COMPILER_RESERVED_KIB);
    g_autoptr(Program) built =
        build(problem, program, engine->languages, box, &request, &verdict->compilation, &cause);
    bool toolchain_works = check_toolchain(box, verdict, cause, error);
    memory_quota_release(&engine->memory_quota, COMPILER_RESERVED_KIB);
    if (toolchain_works && cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return toolchain_works ? g_steal_pointer(&built) : NULL;
}

static bool check_seed_for_test_code(const Submission *submission, const Languages *languages,
                                     const Verdict *verdict, GError **error)
{
    if (!verdict->problem->course.random_seed) {
        return true;
    }
    g_autoptr(Bundle) own = submission_rules_select(verdict->problem, languages, verdict->language,
                                                    submission->files, NULL);
    return random_seed_check(verdict->language, own, error);
}

static bool takes_snippets(const Engine *engine, const Verdict *verdict)
{
    const Problem *problem = verdict->problem;
    return problem_has_snippets(problem) &&
           submission_language_is_allowed(problem, engine->languages, verdict->language);
}

Program *submission_compile(const Submission *submission, Engine *engine, WorkerBoxes *boxes,
                            Verdict *verdict, GError **error)
{
    bool with_snippets = takes_snippets(engine, verdict);
    Program *program = NULL;
    if (!with_snippets || problem_runs_programs(verdict->problem)) {
        program = compile_as_program(submission, engine, boxes, verdict, error);
        if (!program || !with_snippets) {
            return program;
        }
    }
    if (!program && !check_seed_for_test_code(submission, engine->languages, verdict, error)) {
        return NULL;
    }
    return add_test_code(snippet_build, submission, engine, boxes, verdict, program, error);
}

static Program *build_for_all_tests(const Submission *submission, Engine *engine,
                                    WorkerBoxes *boxes, Verdict *verdict, GError **error)
{
    const Problem *problem = verdict->problem;
    Program *program = NULL;
    if (problem_runs_programs(problem) || problem_has_snippets(problem)) {
        program = submission_compile(submission, engine, boxes, verdict, error);
        if (!program) {
            return NULL;
        }
    }
    if (!problem->suite.framework) {
        return program;
    }
    if (!program && !check_seed_for_test_code(submission, engine->languages, verdict, error)) {
        return NULL;
    }
    return add_test_code(suite_build, submission, engine, boxes, verdict, program, error);
}

static bool imports_slow_library(const Language *language, const Source *source)
{
    for (size_t index = 0; language->slow_imports && index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        if (language_claims(language, file->name) &&
            detect_in_code(language->slow_imports, file->content, detect_syntax(language))) {
            return true;
        }
    }
    return false;
}

Program *submission_build(const Submission *submission, Engine *engine, WorkerBoxes *boxes,
                          Verdict *verdict, GError **error)
{
    const Problem *problem = verdict->problem;
    Submission built = *submission;
    if (!submission->is_solver &&
        !submission_language_check(problem, engine->languages, verdict->language, error)) {
        return NULL;
    }
    if (verdict->language == &OUTPUT_FILES) {
        return output_files_runner_build(submission->files, verdict, error);
    }
    if (!check_size(submission->files, problem->limits.code_kib, error)) {
        return NULL;
    }
    if (!submission->is_solver &&
        !submission_rules_check(problem, engine->languages, verdict->language, submission->files,
                                submission->entry, error)) {
        verdict->breaks_rule = g_error_matches(*error, JUDGE_ERROR, JUDGE_ERROR_SOURCE);
        return NULL;
    }
    if (problem->course.sanitize && sanitizers_support(verdict->language)) {
        verdict->limits = sanitizers_limits(verdict->limits);
        verdict->limits.leak_check = true;
        built.extra_flags = SANITIZE_FLAGS;
    }
    Program *program = build_for_all_tests(&built, engine, boxes, verdict, error);
    if (!program && g_error_matches(*error, JUDGE_ERROR, JUDGE_ERROR_INPUT)) {
        g_prefix_error(error, "%s: ", verdict->submission);
    }
    guint64 import_us = problem->limits.import_seconds * G_USEC_PER_SEC;
    if (program && imports_slow_library(verdict->language, program->source)) {
        program->has_large_library = true;
        verdict->limits.cpu_us += import_us;
        verdict->limits.wall_us += 2 * import_us;
    }
    return program;
}
