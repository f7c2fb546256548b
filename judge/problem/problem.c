#include "problem/problem.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "base/terminal.h"
#include "base/text.h"
#include "base/yaml/settings_name.h"
#include "problem/constants.h"

static void group_free(Group *group)
{
    g_free(group->name);
    g_array_unref(group->members);
    g_ptr_array_unref(group->scoring.required);
    g_strfreev(group->scoring.grader_flags);
    g_free(group);
}

static void language_flags_clear(void *data)
{
    LanguageFlags *flags = data;
    g_free(flags->language);
    g_strfreev(flags->words);
    g_free(flags->origin);
}

Problem *problem_new(const char *name, const char *folder)
{
    static const FormatRules NO_FORMAT = {.name = "no format"};
    Problem *problem = g_new0(Problem, 1);
    problem->format = &NO_FORMAT;
    problem->name = g_strdup(name);
    problem->folder = g_strdup(folder);
    problem->limits = (ProblemLimits){
        .accepted_margin = 1,
        .too_slow_margin = 1,
        .resolution_seconds = 1,
        .passes = 1,
        .output_mib = 8,
        .validator_seconds = 60,
        .validator_memory_mib = 2048,
        .validator_output_mib = 8,
        .processes = 1,
    };
    problem->shown_folder = g_strdup(folder);
    problem->best_score = NAN;
    problem->listed_sample_files = bundle_new();
    problem->included =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    problem->flags = g_array_new(FALSE, TRUE, sizeof(LanguageFlags));
    g_array_set_clear_func(problem->flags, language_flags_clear);
    problem->input_validators = tool_list_new();
    problem->checkers = tool_list_new();
    problem->examples = g_ptr_array_new_with_free_func((GDestroyNotify)example_free);
    problem->unchecked = g_ptr_array_new_with_free_func(g_free);
    problem->tests = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    problem->groups = g_ptr_array_new_with_free_func((GDestroyNotify)group_free);
    problem->warnings = g_ptr_array_new_with_free_func(g_free);
    problem->documents = g_ptr_array_new_with_free_func((GDestroyNotify)node_unref);
    problem->root = problem_add_group(problem, NULL, "");
    return problem;
}

void snapshot_clear(Snapshot *snapshot)
{
    g_clear_pointer(&snapshot->hash, g_free);
    g_clear_pointer(&snapshot->manifest, blob_unref);
    g_clear_pointer(&snapshot->blobs, g_hash_table_unref);
}

void problem_free(Problem *problem)
{
    g_dataset_destroy(problem);
    g_free(problem->name);
    g_free(problem->folder);
    g_free(problem->data_folder);
    g_free(problem->snippets.prelude);
    g_strfreev(problem->languages);
    g_array_unref(problem->flags);
    g_free(problem->solver);
    g_clear_pointer(&problem->course.ignore, pattern_free);
    g_clear_pointer(&problem->course.starter, g_ptr_array_unref);
    g_strfreev(problem->course.banned);
    g_strfreev(problem->course.required);
    g_free(problem->course.random_seed);
    g_clear_pointer(&problem->description, description_free);
    g_free(problem->shown_folder);
    g_clear_pointer(&problem->constants, g_hash_table_unref);
    g_hash_table_unref(problem->included);
    libraries_clear(&problem->libraries);
    unit_suite_clear(&problem->suite);
    g_ptr_array_unref(problem->listed_sample_files);
    g_free(problem->input_file);
    g_free(problem->output_file);
    g_ptr_array_unref(problem->input_validators);
    g_ptr_array_unref(problem->checkers);
    g_clear_pointer(&problem->interactor, tool_free);
    g_clear_pointer(&problem->grader, tool_free);
    g_free(problem->examples_folder);
    g_ptr_array_unref(problem->examples);
    g_ptr_array_unref(problem->unchecked);
    g_ptr_array_unref(problem->tests);
    g_ptr_array_unref(problem->groups);
    snapshot_clear(&problem->snapshot);
    g_ptr_array_unref(problem->warnings);
    g_ptr_array_unref(problem->documents);
    g_free(problem);
}

void problem_limits_set_seconds(ProblemLimits *limits, double seconds)
{
    limits->seconds = seconds;
    limits->source = TIME_LIMIT_STORED;
    limits->import_seconds = 0;
}

Group *problem_add_group(Problem *problem, Group *parent, const char *name)
{
    Group *group = g_new0(Group, 1);
    group->name = g_strdup(name);
    group->parent = parent;
    group->members = g_array_new(FALSE, FALSE, sizeof(GroupMember));
    group->first = group->end = problem->tests->len;
    group->scoring = (Scoring){
        .stops_at_failure = true,
        .score_rule = SCORE_ALL_OR_NOTHING,
        .max_score = parent ? 0 : PASS_FAIL_SCORE,
        .required = g_ptr_array_new(),
    };
    g_ptr_array_add(problem->groups, group);
    if (parent) {
        GroupMember member = {.group = group};
        g_array_append_val(parent->members, member);
    }
    return group;
}

void problem_add_test(Problem *problem, Group *parent, Test *test)
{
    test->group = parent;
    test->index = problem->tests->len;
    g_ptr_array_add(problem->tests, test);
    GroupMember member = {.test = test};
    g_array_append_val(parent->members, member);
    for (Group *group = parent; group; group = group->parent) {
        group->end = problem->tests->len;
    }
}

size_t problem_count_unit_tests(const Problem *problem, bool are_shown)
{
    size_t count = 0;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const UnitTest *unit = &problem_test(problem, index)->unit;
        count += unit->id && unit->is_shown == are_shown;
    }
    return count;
}

bool problem_has_snippets(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (problem_test(problem, index)->snippet.code) {
            return true;
        }
    }
    return false;
}

bool problem_runs_programs(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (!test->unit.id && !test->snippet.code) {
            return true;
        }
    }
    return problem->tests->len == 0 && !problem->suite.files;
}

double test_full_score(const Test *test)
{
    return isnan(test->points) ? test->group->scoring.accept_score : test->points;
}

bool test_shows_data(const Problem *problem, const Test *test)
{
    return problem->reveal == REVEAL_ALL || test->is_sample || test->full_feedback;
}

bool problem_has_samples(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (problem_test(problem, index)->is_sample) {
            return true;
        }
    }
    return false;
}

bool problem_has_secret_tests(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (!problem_test(problem, index)->is_sample) {
            return true;
        }
    }
    return false;
}

const char *problem_describe_no_samples(const Problem *problem)
{
    if (problem->suite.files) {
        return "has no samples: no unit test has \"sample: true\" under tests in judge.yaml";
    }
    return "has no samples: no test's name begins with \"sample\"";
}

Test *problem_test(const Problem *problem, size_t index)
{
    return problem->tests->pdata[index];
}

Group *problem_find_group(const Problem *problem, const char *name)
{
    for (size_t index = 0; index < problem->groups->len; index++) {
        Group *group = problem->groups->pdata[index];
        if (strcmp(group->name, name) == 0) {
            return group;
        }
    }
    return NULL;
}

void problem_warn(Problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *warning = problem_show(problem, text);
    if (!g_ptr_array_find_with_equal_func(problem->warnings, warning, g_str_equal, NULL)) {
        g_ptr_array_add(problem->warnings, g_steal_pointer(&warning));
    }
}

void problem_print_warnings(Problem *problem)
{
    while (problem->printed_warnings < problem->warnings->len) {
        const char *text = problem->warnings->pdata[problem->printed_warnings++];
        terminal_message("warning", "%s", text);
    }
}

const Node *problem_read_document(Problem *problem, const char *path, GError **error)
{
    g_autoptr(GBytes) content = problem->constants ? file_read(path, NODE_MAX_BYTES, NULL) : NULL;
    g_autoptr(GBytes) filled = content ? constants_fill(problem->constants, content) : NULL;
    Node *document = filled ? node_parse_map(path, filled, error) : node_read_map(path, error);
    if (document) {
        g_ptr_array_add(problem->documents, document);
    }
    return document;
}

const Node *problem_load_document(Problem *problem, const char *path, GError **error)
{
    return settings_name_check(path, error) ? problem_read_document(problem, path, error) : NULL;
}

char *problem_show(const Problem *problem, const char *text)
{
    GString *shown = g_string_new(text);
    if (problem->from_archive) {
        text_replace_all(shown, problem->folder, problem->shown_folder);
    }
    return g_string_free(shown, FALSE);
}

GPtrArray *problem_judging_tools(const Problem *problem)
{
    GPtrArray *tools = g_ptr_array_new();
    g_ptr_array_extend(tools, problem->checkers, NULL, NULL);
    Tool *const others[] = {problem->interactor, problem->grader};
    for (size_t index = 0; index < G_N_ELEMENTS(others); index++) {
        if (others[index]) {
            g_ptr_array_add(tools, others[index]);
        }
    }
    return tools;
}

bool problem_has_validator(const Problem *problem)
{
    return problem->interactor || problem->checkers->len > 0;
}

const Tool *problem_first_checker(const Problem *problem)
{
    return problem->checkers->len > 0 ? problem->checkers->pdata[0] : NULL;
}

bool problem_has_rounds(const Problem *problem)
{
    return problem->interactor || problem->limits.passes > 1;
}

int problem_open_test_file(const Problem *problem, const char *path, GError **error)
{
    return problem->exact_bytes ? file_open(path, error) : saved_text_open(path, error);
}

char *problem_attachments_folder(const Problem *problem)
{
    return g_build_filename(problem->folder, problem->format->attachments_folder ?: "attachments",
                            NULL);
}
