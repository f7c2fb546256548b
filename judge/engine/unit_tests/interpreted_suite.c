#include "engine/unit_tests/interpreted_suite.h"

#include "language/detect.h"
#include "language/seed/random_seed.h"

/*
 * A slip costs only the tests that import its file. So a file is checked only if all of them must:
 * it is the author's only one, or the only one that is expected.
 */
static void add_tests(Source *source, const void *context)
{
    const SuiteBuild *build = context;
    bool is_lone = detect_count_sources(build->request.language, build->own_files) == 1;
    const UnitSuite *suite = &build->problem->suite;
    bool expects_one = suite->expected_files && g_strv_length(suite->expected_files) == 1;
    g_autoptr(GStrvBuilder) checked = g_strv_builder_new();
    for (char **name = source->sources; *name; name++) {
        if (bundle_find(build->own_files, *name) &&
            (is_lone || (expects_one && unit_suite_expects(suite, *name)))) {
            g_strv_builder_add(checked, *name);
        }
    }
    g_strfreev(source->sources);
    source->sources = g_strv_builder_end(checked);
    bundle_put_all(source->files, build->test_files);
}

/* All but the harness goes into the working folder, where a test may write beside itself. */
static void move_to_work(Program *program)
{
    g_autoptr(Bundle) all = g_steal_pointer(&program->files);
    program->files = bundle_new();
    for (size_t index = 0; index < all->len; index++) {
        const BundleFile *file = bundle_file(all, index);
        bool is_work = bundle_find(program->source->files, file->name) &&
                       !g_str_has_prefix(file->name, HARNESS_FOLDER) &&
                       !g_str_has_prefix(file->name, RANDOM_SEED_FOLDER "/");
        bundle_put(is_work ? program->data_files : program->files, file->name, file->content);
    }
}

Program *interpreted_suite_build(const SuiteBuild *build, const Bundle *harness, const char *entry,
                                 Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    for (size_t index = 0; index < build->own_files->len; index++) {
        const BundleFile *file = bundle_file(build->own_files, index);
        if (!g_str_has_prefix(file->name, "judge_harness")) {
            bundle_put(files, file->name, file->content);
        }
    }
    bundle_put_all(files, build->given_files);
    bundle_put_all(files, harness);
    CompileRequest request = build->request;
    request.files = files;
    request.entry = entry;
    request.amend = add_tests;
    request.amend_context = build;
    Program *program = compile_program(build->box, &request, compilation, error);
    if (program) {
        move_to_work(program);
    }
    return program;
}
