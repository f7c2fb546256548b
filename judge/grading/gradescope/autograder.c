#include "grading/gradescope/autograder.h"

#include "base/file.h"
#include "base/yaml/yaml_writer.h"
#include "engine/prepare.h"
#include "grading/gradescope/needed_toolchains.h"
#include "grading/gradescope/problem_copy.h"
#include "grading/gradescope/runtime_files.h"
#include "grading/judging/class_judge.h"
#include "language/user_table.h"
#include "report/json.h"

#include <sys/utsname.h>

FILE_EMBED(SETUP_SCRIPT, "judge/grading/gradescope/scripts/setup.sh");
FILE_EMBED(RUN_SCRIPT, "judge/grading/gradescope/scripts/run_autograder");

bool autograder_check_target(const char *out, GError **error)
{
    if (g_ascii_strcasecmp(file_extension(out), "zip") != 0) {
        return error_input(error, "%s: Gradescope takes a zip, so --out must end in .zip", out);
    }
    return archive_writer_check_target(out, true, error);
}

static bool check_solvers(Engine *engine, const Assignment *assignment, GError **error)
{
    g_auto(ClassJudge) class_judge = {.engine = engine, .assignment = assignment};
    return class_judge_prepare(&class_judge, error);
}

static json_t *describe_task(const Task *task, const char *problem)
{
    return json_pack("{so so so* so*}", "problem", json_from_text(problem), "name",
                     json_from_text(task->name), "points",
                     isnan(task->points) ? NULL : yaml_writer_number(task->points), "files",
                     task->files ? yaml_writer_words(task->files) : NULL);
}

/* Dates and extensions are left out, since Gradescope applies its own. */
static bool copy_assignment(const Assignment *assignment, const char *stage, const char *out,
                            GError **error)
{
    json_t *tasks = json_array();
    json_auto_t *document =
        json_pack("{so so}", "title", json_from_text(assignment->title), "problems", tasks);
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        g_autofree char *target = g_strdup_printf("%s/%zu", stage, index + 1);
        g_autofree char *copy = problem_copy_make(task->problem, target, out, error);
        if (!copy) {
            return false;
        }
        json_array_append_new(tasks, describe_task(task, copy + strlen(stage) + 1));
    }
    g_autofree char *path = g_build_filename(stage, ASSIGNMENT_FILE, NULL);
    g_autoptr(GBytes) text = yaml_writer_emit(document);
    return g_file_set_contents(path, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
                               error);
}

static bool check_same_problem(Engine *engine, const Task *task, Problem *copy, GError **error)
{
    if (!prepare_problem(engine, copy, NULL, error)) {
        return false;
    }
    if (strcmp(copy->snapshot.hash, task->problem->snapshot.hash) != 0) {
        return error_input(error, "%s has other tests or rules there", task->name);
    }
    return true;
}

/* This also generates, in the copy, the tests that a read-only original has in the cache. */
static bool check_copy(Engine *engine, const Assignment *assignment, const char *stage,
                       GError **error)
{
    g_autoptr(Assignment) copy = assignment_load(stage, error);
    bool same = copy != NULL;
    for (size_t index = 0; same && index < assignment->tasks->len; index++) {
        same = check_same_problem(engine, assignment_task(assignment, index),
                                  assignment_task(copy, index)->problem, error);
    }
    if (!same) {
        g_prefix_error(error, "a copy does not judge as the original does; move what the problem "
                              "needs into its folder: ");
    }
    return same;
}

static bool add_tree(ArchiveWriter *archive, const char *name, const char *path, GError **error)
{
    if (!file_is_folder(path)) {
        archive_writer_add_file(archive, name, path);
        return true;
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder) {
        return false;
    }
    for (const char *entry = NULL; (entry = g_dir_read_name(folder));) {
        g_autofree char *inner_name = g_build_filename(name, entry, NULL);
        g_autofree char *inner_path = g_build_filename(path, entry, NULL);
        if (!add_tree(archive, inner_name, inner_path, error)) {
            return false;
        }
    }
    return true;
}

static void add_scripts(ArchiveWriter *archive, const Engine *engine, const Assignment *assignment)
{
    g_autofree char *needs = needed_toolchains_list(engine, assignment);
    g_autofree char *quoted = g_shell_quote(needs);
    g_autoptr(GString) setup = g_string_new(SETUP_SCRIPT);
    g_string_replace(setup, "@PATH@", BOX_CONFIG_PATH, 1);
    g_string_replace(setup, "@NEEDS@", quoted, 1);
    archive_writer_add_text(archive, "setup.sh", setup->str);
    archive_writer_add_text(archive, "run_autograder", RUN_SCRIPT);
}

static void add_own_languages(ArchiveWriter *archive)
{
    g_autofree char *path = user_table_path();
    if (file_is_regular(path)) {
        archive_writer_add_file(archive, "languages.yaml", path);
    } else {
        archive_writer_add_text(archive, "languages.yaml",
                                "# Changes to the built-in languages go here.\n");
    }
}

static void warn_of_limitations(const Assignment *assignment)
{
    Problem *first = assignment_task(assignment, 0)->problem;
    struct utsname system;
    if (uname(&system) == 0 && strcmp(system.machine, "x86_64") != 0) {
        problem_warn(first, "the judge in the zip runs only on %s; for x86-64, export on x86-64",
                     system.machine);
    }
    if (assignment->due) {
        problem_warn(first, "the due date and the rules on lateness are left out; set them in "
                            "Gradescope");
    }
}

static bool write_zip(const Engine *engine, const Assignment *assignment, const char *stage,
                      const char *out, GError **error)
{
    g_autoptr(ArchiveWriter) archive = archive_writer_new(file_open);
    add_scripts(archive, engine, assignment);
    add_own_languages(archive);
    if (!runtime_files_add(archive, error) || !add_tree(archive, "course", stage, error)) {
        return false;
    }
    return archive_writer_write_zip(archive, out, "", error);
}

bool autograder_write(Engine *engine, const Assignment *assignment, const char *out, GError **error)
{
    g_autofree char *stage = NULL;
    if (check_solvers(engine, assignment, error)) {
        stage = g_dir_make_tmp("judge-export-XXXXXX", error);
    }
    if (!stage) {
        g_prefix_error(error, "%s was not written: ", out);
        return false;
    }
    bool written = copy_assignment(assignment, stage, out, error) &&
                   check_copy(engine, assignment, stage, error) &&
                   write_zip(engine, assignment, stage, out, error);
    file_remove_tree(stage);
    warn_of_limitations(assignment);
    return written;
}
