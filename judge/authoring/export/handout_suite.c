#include "authoring/export/handout_suite.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/prepare.h"
#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/shown_files.h"
#include "problem/formats/load.h"

static bool is_handed_out(const Test *test)
{
    return test->unit.id && test->original->is_sample;
}

/* Lines before the end keep their numbers, which are those of a student's feedback. */
static GBytes *trim_end(GBytes *content)
{
    g_autofree char *text =
        g_strndup(g_bytes_get_data(content, NULL) ?: "", g_bytes_get_size(content));
    char *trimmed = g_strconcat(g_strchomp(text), "\n", NULL);
    return g_bytes_new_take(trimmed, strlen(trimmed));
}

Bundle *handout_suite_files(const Problem *problem, GError **error)
{
    if (!problem->suite.files) {
        return bundle_new();
    }
    Bundle *files = shown_files_make(problem, is_handed_out, error);
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!g_bytes_equal(file->content, bundle_find(problem->suite.files, file->name)->content)) {
            g_autofree char *name = g_strdup(file->name);
            g_autoptr(GBytes) trimmed = trim_end(file->content);
            bundle_put(files, name, trimmed);
        }
    }
    return files;
}

char *handout_suite_guide(const Problem *problem, const Bundle *files)
{
    const Framework *framework = frameworks_find(problem->suite.framework);
    GString *guide = g_string_new("\n## Unit tests\n\nThe judge runs the tests in:\n\n");
    for (size_t index = 0; index < files->len; index++) {
        if (frameworks_is_written_for(framework, bundle_file(files, index))) {
            g_string_append_printf(guide, "- `%s`\n", bundle_file(files, index)->name);
        }
    }
    g_string_append_printf(
        guide,
        "\nThey are ordinary tests for %s, so you can run them without the judge too.\n"
        "For that, copy your files into this folder, with those of `include/` and `libraries/` if\n"
        "there are any. Keep the names of the files, classes and functions that the tests use.\n",
        framework->name);
    return g_string_free(guide, FALSE);
}

static const Test *find_unit_test(const Problem *problem, const char *id)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (g_strcmp0(problem_test(problem, index)->unit.id, id) == 0) {
            return problem_test(problem, index);
        }
    }
    return NULL;
}

/* Loading the copy has shown that it lacks none, since its judge.yaml names each. */
static bool check_no_others(const Problem *problem, const Problem *copy, GError **error)
{
    for (size_t index = 0; index < copy->tests->len; index++) {
        const char *id = problem_test(copy, index)->unit.id;
        const Test *original = id ? find_unit_test(problem, id) : NULL;
        if (original && !is_handed_out(original)) {
            return error_input(error, "it would have the test %s, which is no sample", id);
        }
    }
    return true;
}

static bool try_in(Engine *engine, const Problem *problem, const ArchiveWriter *handout,
                   const char *folder, GError **error)
{
    if (!archive_writer_write_folder(handout, folder, error)) {
        return false;
    }
    g_autoptr(Problem) copy = problem_load(folder, LOAD_TO_JUDGE, error);
    return copy && prepare_tests(engine, copy, NULL, error) &&
           check_no_others(problem, copy, error);
}

bool handout_suite_check(Engine *engine, const Problem *problem, const ArchiveWriter *handout,
                         GError **error)
{
    g_autofree char *stage = g_dir_make_tmp("judge-export-XXXXXX", error);
    if (!stage) {
        return false;
    }
    g_autofree char *folder = g_build_filename(stage, "handout", NULL);
    g_autoptr(GError) cause = NULL;
    bool works = try_in(engine, problem, handout, folder, &cause);
    file_remove_tree(stage);
    if (!works) {
        g_autoptr(GString) message = g_string_new(cause->message);
        text_replace_all(message, folder, "handout");
        g_set_error(error, cause->domain, cause->code,
                    "%s: students could not use the handout, which has only starter/ to list its "
                    "unit tests with: %s",
                    problem->name, message->str);
    }
    return works;
}
