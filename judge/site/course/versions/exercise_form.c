#include "site/course/versions/exercise_form.h"

#include "base/file.h"
#include "base/json.h"
#include "problem/formats/load.h"
#include "problem/statement/samples.h"
#include "site/course/versions/version_folder.h"

enum { MAX_INPUTS = 100, MAX_TEXT_CHARS = 200 * 1000 };

#define PROBLEM_NAME "exercise"

static const char *read_text(const json_t *form, const char *key)
{
    return json_string_value(json_object_get(form, key));
}

static char *name_test(const json_t *inputs, size_t index)
{
    bool is_example = json_is_true(json_object_get(json_array_get(inputs, index), "is_example"));
    return g_strdup_printf("%s-%zu", is_example ? "sample" : "test", index + 1);
}

/* A line that is typed into a form often lacks its end, which a program may count on. */
static bool write_inputs(const char *folder, const json_t *inputs, GError **error)
{
    if (json_array_size(inputs) == 0 || json_array_size(inputs) > MAX_INPUTS) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "give from 1 to %d inputs", MAX_INPUTS);
    }
    for (size_t index = 0; index < json_array_size(inputs) && !*error; index++) {
        const char *typed = read_text(json_array_get(inputs, index), "text") ?: "";
        bool is_ended = !*typed || g_str_has_suffix(typed, "\n");
        g_autofree char *text = g_strconcat(typed, is_ended ? "" : "\n", NULL);
        g_autofree char *test = name_test(inputs, index);
        g_autofree char *name = g_strconcat(test, ".in", NULL);
        version_folder_write_text(folder, name, text, error);
    }
    return !*error;
}

/* Every input is worth the same, the examples too. */
static json_t *make_settings(const char *solver, const json_t *inputs)
{
    json_t *tests = json_object();
    for (size_t index = 0; index < json_array_size(inputs); index++) {
        g_autofree char *name = name_test(inputs, index);
        json_object_set_new(tests, name, json_pack("{si}", "points", 1));
    }
    return json_pack("{ss so}", "solver", solver, "tests", tests);
}

static bool write_problem(const Site *site, const char *folder, const json_t *form, GError **error)
{
    const Language *language =
        languages_find(site->engine->languages, read_text(form, "language") ?: "", error);
    const char *solution = read_text(form, "solution");
    if (!language || !course_check_text("the solution", solution, MAX_TEXT_CHARS, error)) {
        return false;
    }
    const json_t *inputs = json_object_get(form, "inputs");
    g_autofree char *solver = g_strconcat("solution.", language->extensions[0], NULL);
    json_auto_t *settings = make_settings(solver, inputs);
    g_autofree char *settings_text = json_dumps(settings, JSON_INDENT(2));
    return write_inputs(folder, inputs, error) &&
           version_folder_write_text(folder, solver, solution, error) &&
           version_folder_write_text(folder, "judge.yaml", settings_text, error);
}

static json_t *solve(Site *site, const char *folder, const json_t *form, GError **error)
{
    g_autoptr(Problem) problem = write_problem(site, folder, form, error)
                                     ? problem_load(folder, LOAD_TO_GRADE, error)
                                     : NULL;
    if (!problem || !site->prepare(site->engine, problem, json_null(), error)) {
        g_autofree char *prefix = g_strconcat(folder, "/", NULL);
        error_replace(error, prefix, "");
        return NULL;
    }
    const json_t *inputs = json_object_get(form, "inputs");
    json_auto_t *answers = json_array();
    for (size_t index = 0; index < json_array_size(inputs); index++) {
        g_autofree char *name = name_test(inputs, index);
        for (size_t place = 0; place < problem->tests->len; place++) {
            const Test *test = problem_test(problem, place);
            if (g_str_has_suffix(test->name, name)) {
                json_array_append_new(answers, samples_show_blob(test->answer));
            }
        }
    }
    return json_pack("{sO}", "answers", answers);
}

json_t *exercise_form_make_answers(Site *site, const json_t *form, GError **error)
{
    g_autofree char *scratch = course_make_folder(site, COURSE_SCRATCH_FOLDER, error);
    if (!scratch) {
        return NULL;
    }
    g_autofree char *folder = g_build_filename(scratch, PROBLEM_NAME, NULL);
    json_t *reply = solve(site, folder, form, error);
    file_remove_tree(scratch);
    return reply;
}

static bool write_assignment(Site *site, const char *scratch, const json_t *form, GError **error)
{
    const char *title = read_text(form, "title");
    const char *statement = read_text(form, "statement");
    json_t *points = json_object_get(form, "points");
    if (!course_check_text("the title", title, MAX_NAME_CHARS, error) ||
        !course_check_text("the statement", statement, MAX_TEXT_CHARS, error)) {
        return false;
    }
    if (json_number_value(points) <= 0) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the points must be a number above 0");
    }
    json_auto_t *document =
        json_pack("{s[{ss sO}]}", "problems", "problem", PROBLEM_NAME, "points", points);
    g_autofree char *list = json_dumps(document, JSON_COMPACT);
    g_autofree char *page = g_strdup_printf("# %s\n\n%s\n", title, statement);
    g_autofree char *folder = g_build_filename(scratch, PROBLEM_NAME, NULL);
    return write_problem(site, folder, form, error) &&
           version_folder_write_text(folder, "problem.md", page, error) &&
           version_folder_write_text(scratch, ASSIGNMENT_FILE, list, error);
}

bool exercise_form_take(CourseAccess *access, IntakeTarget target, const json_t *form,
                        GError **error)
{
    g_autofree char *scratch = course_make_folder(access->site, COURSE_SCRATCH_FOLDER, error);
    if (!scratch) {
        return false;
    }
    IntakeSource source = {"form", scratch, "the form", .form = form,
                           .title = read_text(form, "title")};
    bool is_taken = write_assignment(access->site, scratch, form, error) &&
                    assignment_intake_take(access, target, &source, error);
    file_remove_tree(scratch);
    return is_taken;
}
