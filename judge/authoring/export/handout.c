/* Files are taken by name, one kind at a time, so that nothing gets in by merely lying nearby. */
#include "authoring/export/handout.h"

#include "authoring/export/handout_suite.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/json.h"
#include "base/notebook.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "base/yaml/yaml_writer.h"
#include "engine/function/starter.h"
#include "engine/prepare.h"
#include "engine/time_limit.h"
#include "problem/constants.h"
#include "problem/description/description_yaml.h"
#include "problem/statement/statement.h"

FILE_EMBED(HANDOUT_GUIDE, "judge/authoring/export/handout.md");

enum { MAX_PDF_BYTES = 100 * 1024 * 1024 };

#define CHECKER_FOLDER "checker"

typedef struct {
    const Engine *engine;
    Problem *problem;
    ArchiveWriter *writer;
    const GPtrArray *solutions; /* of Bundle */
    const Bundle *suite_files;  /* may be empty */
} Handout;

/* Why a plain problem could not judge the samples in the same way, or NULL. */
static char *find_obstacle(const Problem *problem)
{
    if (problem_has_rounds(problem)) {
        return g_strdup("it is interactive or has several passes");
    }
    if (problem->snippets.are_one_source) {
        return g_strdup_printf("judge.yaml cannot say how a %s question is marked",
                               problem->format->name);
    }
    /* Besides, its graders may have secrets in them. */
    if (problem->format->is_foreign) {
        return g_strdup_printf("it is a %s package", problem->format->name);
    }
    if (problem->checkers->len > 1) {
        return g_strdup("it has more than one output validator");
    }
    return NULL;
}

static void add_solution(GPtrArray *solutions, const char *path)
{
    Bundle *files = path ? gather(path, GATHER_TRUSTED, NULL) : NULL;
    if (files) {
        g_ptr_array_add(solutions, files);
    }
}

GPtrArray *handout_read_solutions(const GPtrArray *problems)
{
    GPtrArray *solutions = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (size_t each = 0; each < problems->len; each++) {
        const Problem *problem = problems->pdata[each];
        add_solution(solutions, problem->solver);
        for (size_t index = 0; index < problem->examples->len; index++) {
            const Example *example = problem->examples->pdata[index];
            if (example_is_accepted(example)) {
                add_solution(solutions, example->path);
            }
        }
    }
    return solutions;
}

static const BundleFile *find_content(const Bundle *files, GBytes *content)
{
    for (size_t index = 0; index < files->len; index++) {
        if (g_bytes_equal(bundle_file(files, index)->content, content)) {
            return bundle_file(files, index);
        }
    }
    return NULL;
}

/* One of `files` if they hold all of `solution`; a part may be a header that the students share. */
static const BundleFile *find_solution(const Bundle *files, const Bundle *solution)
{
    const BundleFile *found = NULL;
    for (size_t index = 0; index < solution->len; index++) {
        found = find_content(files, bundle_file(solution, index)->content);
        if (!found) {
            return NULL;
        }
    }
    return found;
}

static bool add_bundle(const Handout *handout, const char *folder, const Bundle *files,
                       GError **error)
{
    g_autoptr(Bundle) sources = bundle_new();
    bundle_put_all(sources, files);
    notebook_convert_all(sources);
    for (size_t index = 0; index < handout->solutions->len; index++) {
        const BundleFile *file = find_solution(sources, handout->solutions->pdata[index]);
        if (file) {
            return error_input(error,
                               "%s: %s/%s is the solver itself, or an accepted submission; take it "
                               "out, since a handout must not hold it",
                               handout->problem->name, folder, file->name);
        }
    }
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name = g_build_filename(folder, file->name, NULL);
        archive_writer_add(handout->writer, name, file->content);
    }
    return true;
}

static void put_words(json_t *map, const char *key, char *const *words)
{
    if (words && *words) {
        json_object_set_new(map, key, yaml_writer_words(words));
    }
}

static json_t *describe_exit_status(int status)
{
    switch (status) {
    case EXIT_ANY:
        return json_string("any");
    case EXIT_NONZERO:
        return json_string("nonzero");
    default:
        return json_integer(status);
    }
}

/* Its entry under `tests` in judge.yaml. */
static json_t *describe_test(const Problem *problem, const Test *test)
{
    json_t *entry = json_pack("{ss* ss*}", "description", test->description, "hint", test->hint);
    if (test->snippet.code) {
        json_object_set_new(entry, "code", json_string(test->snippet.code));
    }
    put_words(entry, "args", test->arguments);
    put_words(entry, "output_validator_args", test->validator_flags);
    put_words(entry, "contains", test->rule.contains);
    put_words(entry, "regex", test->rule.regex);
    if (output_rule_is_trimmed(&test->rule)) {
        const TrimmedRule *rule = &test->rule.trimmed;
        json_object_set_new(entry, "trimmed_output",
                            json_pack("{ss* ss* ss*}", "equals", rule->equals, "includes",
                                      rule->includes, "matches", rule->matches));
    }
    if (test->rule.any_output) {
        json_object_set_new(entry, "any_output", json_true());
    }
    /* A share would tell how many secret tests there are. */
    if (problem->course.has_marks && !problem->course.shares_marks) {
        json_object_set_new(entry, "points", yaml_writer_number(test_full_score(test)));
    }
    if (!test->checks_leaks) {
        json_object_set_new(entry, "check_leaks", json_false());
    }
    json_object_set_new(entry, "sample", json_true());
    if (test->exit_status != 0) {
        json_object_set_new(entry, "exit_status", describe_exit_status(test->exit_status));
    }
    return entry;
}

static bool add_test(const Handout *handout, const Test *test, GError **error)
{
    g_autofree char *input = g_strconcat("tests/", test->name, ".in", NULL);
    g_autofree char *answer = g_strconcat("tests/", test->name, ".ans", NULL);
    g_autofree char *folder = g_strconcat("tests/", test->name, ".files", NULL);
    archive_writer_add_file(handout->writer, input, test->input_path);
    if (!output_rule_is_set(&test->rule)) {
        archive_writer_add_file(handout->writer, answer, test->answer_path);
    }
    for (size_t index = 0; index < test->expected_files->len; index++) {
        const ExpectedFile *file = &g_array_index(test->expected_files, ExpectedFile, index);
        g_autofree char *name =
            g_strconcat("tests/", test->name, EXPECTED_FOLDER "/", file->name, NULL);
        archive_writer_add_file(handout->writer, name, file->path);
    }
    g_autoptr(Bundle) files = test_gather_files(test, error);
    return files && add_bundle(handout, folder, files, error);
}

/* A handout is a plain problem, whose defaults differ. Flags given as words are with each test. */
static void keep_package_comparison(json_t *settings)
{
    json_t *compare = json_pack("{sb sb sb}", "case_sensitive", false, "space_change_sensitive",
                                false, "prompt_sensitive", true);
    json_object_update(compare, json_object_get(settings, "compare"));
    json_object_set_new(settings, "compare", compare);
}

static bool has_sample_with_input(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (problem_test(problem, index)->is_sample && !problem_test(problem, index)->unit.id) {
            return true;
        }
    }
    return false;
}

static json_t *describe_places(const Handout *handout)
{
    json_t *settings = json_object();
    if (has_sample_with_input(handout->problem)) {
        json_object_set_new(settings, "testdata", json_string("tests"));
    }
    json_auto_t *names = json_array();
    for (size_t index = 0; index < handout->suite_files->len; index++) {
        json_array_append_new(names,
                              json_from_text(bundle_file(handout->suite_files, index)->name));
    }
    if (json_array_size(names) > 0) {
        json_object_set(settings, "unit_tests", names);
        const UnitSuite *suite = &handout->problem->suite;
        if (suite->runs_disabled) {
            json_object_set_new(settings, "run_disabled", json_true());
        }
        if (suite->accepts_skipped) {
            json_object_set_new(settings, "accept_skipped", json_true());
        }
    }
    return settings;
}

static void add_settings(const Handout *handout, json_t *tests)
{
    static const char *const KEPT[] = {
        "flags",       "compare",      "sanitize",      "make",     "entrypoint",
        "exact_bytes", "max_timeouts", "banned",        "required", "random_seed",
        "input_file",  "output_file",  DESCRIPTION_KEYS};
    const Problem *problem = handout->problem;
    const ProblemLimits *limits = &problem->limits;
    json_auto_t *settings = describe_places(handout);
    /* A limit with an allowance for imports is the default, and stating it would lose that. */
    if (limits->import_seconds == 0 || (problem->suite.files && handout->suite_files->len == 0)) {
        json_object_set_new(settings, "time_limit", yaml_writer_number(limits->seconds));
    }
    json_object_set_new(settings, "memory_limit", yaml_writer_number(limits->memory_mib));
    json_object_set_new(settings, "output_limit", yaml_writer_number(limits->output_mib));
    json_object_set_new(settings, "processes", json_integer(limits->processes));
    if (problem->languages) {
        json_object_set_new(settings, "languages", yaml_writer_words(problem->languages));
    }
    if (problem->libraries.files) {
        json_object_set_new(settings, "libraries", json_pack("[s]", "libraries"));
    }
    if (problem->description) {
        json_object_set_new(settings, "random_tests", json_integer(0));
    }
    for (size_t index = 0; index < G_N_ELEMENTS(KEPT); index++) {
        json_object_set_new(settings, KEPT[index],
                            yaml_writer_node(node_get(problem->settings, KEPT[index])));
    }
    if (node_get(problem->settings, "checker")) {
        g_autofree char *name =
            g_path_get_basename(((const Tool *)problem->checkers->pdata[0])->path);
        json_object_set_new(settings, "checker", json_sprintf(CHECKER_FOLDER "/%s", name));
    } else if (!problem->course.is_plain) {
        keep_package_comparison(settings);
    }
    json_object_set(settings, "tests", tests);
    g_autoptr(GBytes) content = yaml_writer_emit(settings);
    archive_writer_add(handout->writer, "judge.yaml", content);
}

static bool add_samples(const Handout *handout, size_t *count, GError **error)
{
    const Problem *problem = handout->problem;
    json_auto_t *tests = json_object();
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (!test->is_sample) {
            continue;
        }
        if (!test->unit.id && !add_test(handout, test, error)) {
            return false;
        }
        json_object_set_new(tests, test->name, describe_test(problem, test));
    }
    add_settings(handout, tests);
    *count += json_object_size(tests);
    if (json_object_size(tests) > 0) {
        return add_bundle(handout, "", handout->suite_files, error);
    }
    if (problem->suite.files) {
        return error_input(error, "%s: %s, so there is nothing to hand out", problem->name,
                           problem_describe_no_samples(problem));
    }
    return error_input(error,
                       "%s: has no samples to hand out; begin a test's name with \"sample\", "
                       "or give it \"sample: true\" under tests in judge.yaml",
                       problem->name);
}

static bool is_allowed(const Handout *handout, const Language *language)
{
    for (char **name = handout->problem->languages; name && *name; name++) {
        if (languages_is_named(handout->engine->languages, language, *name)) {
            return true;
        }
    }
    return !handout->problem->languages;
}

static bool add_starters(const Handout *handout, GError **error)
{
    const Problem *problem = handout->problem;
    if (problem->course.starter) {
        /* The model has only the code of a notebook. */
        g_autofree char *folder = g_build_filename(problem->folder, "starter", NULL);
        g_autoptr(Bundle) written = file_is_folder(folder)
                                        ? gather_folder(folder, error)
                                        : g_ptr_array_ref(problem->course.starter);
        return written && add_bundle(handout, "starter", written, error);
    }
    const Languages *languages = handout->engine->languages;
    g_autoptr(Bundle) made = bundle_new();
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        g_autofree char *code = starter_code(problem->description, language);
        if (code && is_allowed(handout, language)) {
            g_autoptr(GBytes) content = g_bytes_new(code, strlen(code));
            bundle_put(made, starter_file_name(language), content);
        }
    }
    return add_bundle(handout, "starter", made, error);
}

static bool add_included(const Handout *handout, GError **error)
{
    Problem *problem = handout->problem;
    g_autoptr(GList) languages = text_sorted_keys(problem->included);
    for (const GList *language = languages; language; language = language->next) {
        bool is_only = !languages->next && strcmp(language->data, "default") == 0;
        const Bundle *files = g_hash_table_lookup(problem->included, language->data);
        bool is_flat = is_only && files->len > 0 && !strchr(bundle_file(files, 0)->name, '/');
        g_autofree char *folder =
            g_build_filename("include", is_flat ? NULL : language->data, NULL);
        if (!add_bundle(handout, folder, files, error)) {
            return false;
        }
    }
    const Bundle *libraries = problem->libraries.files;
    return !libraries || add_bundle(handout, "libraries", libraries, error);
}

static bool add_checker(const Handout *handout, GError **error)
{
    Problem *problem = handout->problem;
    if (problem->checkers->len == 0) {
        return true;
    }
    const Tool *checker = problem->checkers->pdata[0];
    problem_warn(problem,
                 "%s: is in the handout, since the samples are judged with it; see "
                 "that it gives no solution away",
                 checker->path);
    bool is_named = node_get(problem->settings, "checker") != NULL;
    return add_bundle(handout, is_named ? CHECKER_FOLDER : "output_validator", checker->files,
                      error);
}

/* Packages often keep solution.tex beside the statement. */
static Bundle *without_editorials(Problem *problem, const Bundle *files)
{
    Bundle *shown = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (pattern_matches("(^|[/_. -])(solution|editorial|answer)s?([/_. -]|$)", PATTERN_CASELESS,
                            file->name)) {
            problem_warn(problem,
                         "%s: the statement's %s is left out, since its name suggests a solution; "
                         "rename it if students should have it",
                         problem->name, file->name);
        } else {
            bundle_put(shown, file->name, file->content);
        }
    }
    return shown;
}

/* Such as fuel/fuel.pdf. A README.md is not taken, since it may be meant for other teachers. */
static void add_pdf_named_for_problem(const Problem *problem, Bundle *files)
{
    g_autofree char *name = g_strconcat(problem->name, ".pdf", NULL);
    g_autofree char *path = g_build_filename(problem->folder, name, NULL);
    g_autoptr(GBytes) content = file_read(path, MAX_PDF_BYTES, NULL);
    if (content) {
        bundle_put(files, name, content);
    }
}

static bool add_statement(const Handout *handout, GError **error)
{
    Problem *problem = handout->problem;
    g_autoptr(Bundle) files = statement_read_files(problem, error);
    if (!files) {
        return false;
    }
    if (files->len == 0) {
        add_pdf_named_for_problem(problem, files);
    }
    g_autoptr(Bundle) filled = constants_fill_bundle(problem->constants, files);
    g_autoptr(Bundle) shown = without_editorials(problem, filled);
    g_autoptr(GString) guide = g_string_new(HANDOUT_GUIDE);
    if (shown->len == 0) {
        problem_warn(problem,
                     "%s: has no statement; put one in statement/, or if README.md is the task, "
                     "rename it to problem.md",
                     problem->name);
        g_string_replace(guide, "The task is in `statement/`. ", "", 1);
    }
    if (problem->description && problem->description->function) {
        g_string_append_printf(
            guide,
            "\nYou may hand in just `%s`, as in `starter/`, and the judge reads the input for it.\n"
            "A whole program that reads the input and prints the result is accepted too.\n",
            problem->description->function);
    }
    if (handout->suite_files->len > 0) {
        g_autofree char *more = handout_suite_guide(problem, handout->suite_files);
        g_string_replace(guide, " in tests/", "", 1);
        g_string_append(guide, more);
    }
    archive_writer_add_text(handout->writer, "README.md", guide->str);
    return statement_check_files(problem, shown, error) &&
           add_bundle(handout, "statement", shown, error);
}

ArchiveWriter *handout_make(Engine *engine, Problem *problem, const GPtrArray *solutions,
                            ExportOptions options, ExportResult *exported, GError **error)
{
    g_autofree char *obstacle = find_obstacle(problem);
    if (obstacle) {
        error_input(error, "%s: cannot be made a handout: %s", problem->name, obstacle);
        return NULL;
    }
    if (!prepare_problem(engine, problem, options.generating, error)) {
        return NULL;
    }
    if (problem->limits.source == TIME_LIMIT_UNKNOWN &&
        !time_limit_recall_or_derive(engine, problem, options.judging, error)) {
        return NULL;
    }
    g_autoptr(ArchiveWriter) writer =
        archive_writer_new(problem->exact_bytes ? file_open : saved_text_open);
    g_autoptr(Bundle) suite_files = handout_suite_files(problem, error);
    if (!suite_files) {
        return NULL;
    }
    Handout handout = {engine, problem, writer, solutions, suite_files};
    if (!add_samples(&handout, &exported->tests, error) || !add_statement(&handout, error) ||
        !add_starters(&handout, error)) {
        return NULL;
    }
    if (!add_included(&handout, error) || !add_checker(&handout, error)) {
        return NULL;
    }
    if (suite_files->len > 0 && !handout_suite_check(engine, problem, writer, error)) {
        return NULL;
    }
    return g_steal_pointer(&writer);
}

bool handout_write(Engine *engine, Problem *problem, ExportOptions options, ExportResult *exported,
                   GError **error)
{
    bool as_zip = archive_writer_is_zip(options.out);
    if (!archive_writer_check_target(options.out, as_zip, error)) {
        return false;
    }
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    g_ptr_array_add(problems, problem);
    g_autoptr(GPtrArray) solutions = handout_read_solutions(problems);
    g_autoptr(ArchiveWriter) writer =
        handout_make(engine, problem, solutions, options, exported, error);
    if (!writer) {
        return false;
    }
    exported->package_name = g_strdup(problem->name);
    if (as_zip) {
        return archive_writer_write_zip(writer, options.out, problem->name, error);
    }
    return archive_writer_write_folder(writer, options.out, error);
}
