#include "site/contest/public_problem.h"

#include "authoring/export/handout_suite.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/json.h"
#include "base/saved_text.h"
#include "engine/function/starter.h"
#include "engine/picture_renderer.h"
#include "engine/submission_language.h"
#include "language/project/c_includes.h"
#include "problem/output_only.h"
#include "problem/statement/sample_files.h"
#include "problem/statement/samples.h"
#include "problem/statement/statement_html.h"

void public_problem_free(PublicProblem *public_problem)
{
    g_free(public_problem->title);
    json_decref(public_problem->page);
    json_decref(public_problem->editorial);
    g_ptr_array_unref(public_problem->files);
    g_ptr_array_unref(public_problem->editorial_files);
    g_ptr_array_unref(public_problem->attachments);
    g_free(public_problem);
}

static bool is_copy_of(const char *path, GBytes *content)
{
    g_autoptr(Bundle) files = path ? gather(path, GATHER_TRUSTED, NULL) : NULL;
    return files && files->len == 1 && g_bytes_equal(bundle_file(files, 0)->content, content);
}

static bool is_solution(const Problem *problem, GBytes *content)
{
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Example *example = problem->examples->pdata[index];
        if (strstr(example->path, "submissions/accepted/") && is_copy_of(example->path, content)) {
            return true;
        }
    }
    return is_copy_of(problem->solver, content);
}

/* NULL if there is none. */
static json_t *describe_starter(const Problem *problem, const Language *language)
{
    const Bundle *own = problem->course.starter;
    for (size_t index = 0; own && index < own->len; index++) {
        const BundleFile *file = bundle_file(own, index);
        if (language_claims(language, file->name) && !c_includes_is_header(file->name) &&
            g_bytes_get_size(file->content) <= MAX_SHOWN_BYTES &&
            !is_solution(problem, file->content)) {
            g_autofree char *name = g_path_get_basename(file->name);
            g_autoptr(GBytes) code = saved_text_clean(file->content);
            return json_pack("{so so}", "file", json_from_text(name), "code",
                             samples_show_bytes(code));
        }
    }
    g_autofree char *code = starter_code(problem->description, language);
    if (!code) {
        return NULL;
    }
    return json_pack("{ss so sb}", "file", starter_file_name(language), "code",
                     json_from_text(code), "or_program", true);
}

/* A package may name a language that the contest leaves out, so it takes the whole table. */
static bool add_languages(json_t *page, const Problem *problem, const GPtrArray *languages,
                          GError **error)
{
    g_autoptr(Languages) table = languages_load(error);
    if (!table) {
        return false;
    }
    json_auto_t *ids = json_array();
    json_auto_t *starters = json_object();
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        if (submission_language_is_allowed(problem, table,
                                           languages_find(table, language->id, NULL) ?: language)) {
            json_array_append_new(ids, json_string(language->id));
            json_object_set_new(starters, language->id, describe_starter(problem, language));
        }
    }
    json_object_set(page, "languages", ids);
    json_object_set(page, "starters", starters);
    return true;
}

char *public_problem_read_title(const Problem *problem)
{
    g_autoptr(StatementHtml) statement = statement_html_read(problem, NULL, NULL);
    return statement ? statement_html_choose_title(problem, statement) : NULL;
}

/* NULL if there is nothing to read. */
static json_t *describe_document(const StatementHtml *document)
{
    if (!document->html && !document->pdf) {
        return NULL;
    }
    return json_pack("{ss? ss?}", "html", document->html, "pdf", document->pdf);
}

/* In a plain folder of tests, any subfolder may hold some. */
static bool check_holds_no_secret(const Problem *problem, const char *folder, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        g_autofree char *path = test->unit.id
                                    ? g_build_filename(problem->folder, test->unit.file, NULL)
                                    : g_strdup(test->input_path);
        g_autofree char *input = g_canonicalize_filename(path, NULL);
        if (!test->is_sample && file_is_within(input, absolute)) {
            return error_input(error,
                               "%s: teams can download all of attachments/, but %s is a secret "
                               "test; move or rename it",
                               problem->shown_folder, test->name);
        }
    }
    return true;
}

static bool holds_solver(const Problem *problem, const Bundle *files)
{
    const char *path = problem->suite.solver;
    g_autoptr(Bundle) solver = path ? gather(path, GATHER_TRUSTED, NULL) : NULL;
    size_t found = 0;
    for (size_t own = 0; solver && own < solver->len; own++) {
        for (size_t index = 0; index < files->len; index++) {
            if (g_bytes_equal(bundle_file(files, index)->content,
                              bundle_file(solver, own)->content)) {
                found++;
                break;
            }
        }
    }
    return solver && found == solver->len;
}

/* The sample unit tests, and a starter that has more files than the editor can hold. */
static bool add_suite_files(Bundle *files, const Problem *problem, GError **error)
{
    g_autoptr(Bundle) tests = handout_suite_files(problem, error);
    if (!tests) {
        return false;
    }
    const Bundle *starter = problem->course.starter;
    if (problem->suite.files && starter && starter->len > 1 && !holds_solver(problem, starter)) {
        bundle_put_all(files, starter);
    }
    bundle_put_all(files, tests);
    return true;
}

static bool add_inputs(Bundle *files, const Problem *problem, GError **error)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        g_autofree char *name = output_only_name(problem, test);
        g_autofree char *file_name = g_strconcat(name, ".in", NULL);
        g_autoptr(GBytes) input = blob_read(test->input, blob_size(test->input));
        if (!input) {
            return error_system(error, "%s: cannot be read from the cache", test->input_path);
        }
        bundle_put(files, file_name, input);
    }
    return true;
}

static bool add_attachments(PublicProblem *public_problem, const Problem *problem, GError **error)
{
    g_autofree char *folder = problem_attachments_folder(problem);
    g_autoptr(Bundle) files = file_is_folder(folder) ? gather_folder(folder, error) : bundle_new();
    if (!files || (files->len > 0 && !check_holds_no_secret(problem, folder, error))) {
        return false;
    }
    if (!add_suite_files(files, problem, error) ||
        !sample_files_add_downloads(problem, files, error)) {
        return false;
    }
    if (problem->is_output_only && !add_inputs(files, problem, error)) {
        return false;
    }
    json_t *names = json_array();
    for (size_t index = 0; index < files->len; index++) {
        json_array_append_new(names, json_from_text(bundle_file(files, index)->name));
    }
    json_object_set_new(public_problem->page, "attachments", names);
    bundle_put_all(public_problem->attachments, files);
    return true;
}

PublicProblem *public_problem_new(const Engine *engine, Problem *problem,
                                  const GPtrArray *languages, GError **error)
{
    PictureRenderer renderer = picture_renderer_of(engine);
    g_autoptr(StatementHtml) statement = statement_html_read(problem, &renderer, error);
    if (!statement) {
        return NULL;
    }
    statement_html_warn_of_losses(statement, problem);
    g_autoptr(StatementHtml) editorial = statement_html_read_editorial(problem, &renderer, error);
    if (!editorial) {
        return NULL;
    }
    statement_html_warn_of_losses(editorial, problem);
    problem_print_warnings(problem);
    json_t *samples = samples_describe(problem, error);
    if (!samples) {
        return NULL;
    }
    g_autoptr(PublicProblem) public_problem = g_new(PublicProblem, 1);
    *public_problem = (PublicProblem){
        .title = statement_html_choose_title(problem, statement),
        .page = json_pack("{so so sb so? so}", "seconds", json_from_number(problem->limits.seconds),
                          "memory_mib", json_from_number(problem->limits.memory_mib),
                          "is_interactive", problem_has_rounds(problem), "statement",
                          describe_document(statement), "samples", samples),
        .files = g_ptr_array_ref(statement->files),
        .editorial = describe_document(editorial),
        .editorial_files = g_ptr_array_ref(editorial->files),
        .attachments = bundle_new(),
    };
    json_object_set_new(
        public_problem->page, "takes_input",
        json_boolean(problem_runs_programs(problem) && !problem_has_rounds(problem)));
    if (problem->must_use_files) {
        json_object_update_new(public_problem->page,
                               json_pack("{ss* ss*}", "input_file", problem->input_file,
                                         "output_file", problem->output_file));
    }
    json_object_set_new(public_problem->page, "is_output_only",
                        json_boolean(problem->is_output_only));
    if (!add_languages(public_problem->page, problem, languages, error) ||
        !add_attachments(public_problem, problem, error)) {
        return NULL;
    }
    return g_steal_pointer(&public_problem);
}
