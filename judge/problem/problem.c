#include "problem/problem.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "base/terminal.h"
#include "base/text.h"
#include "base/yaml/settings_name.h"
#include "problem/constants.h"

Recipe *recipe_new(const char *origin, ...)
{
    Recipe *recipe = g_new0(Recipe, 1);
    va_list arguments;
    va_start(arguments, origin);
    recipe->origin = g_strdup_vprintf(origin, arguments);
    va_end(arguments);
    return recipe;
}

void recipe_free(Recipe *recipe)
{
    g_free(recipe->origin);
    g_free(recipe->generator);
    g_strfreev(recipe->parts);
    g_strfreev(recipe->arguments);
    g_bytes_unref(recipe->input);
    g_bytes_unref(recipe->answer);
    g_free(recipe->solver);
    g_strfreev(recipe->solver_parts);
    g_free(recipe->written_file);
    g_free(recipe->seed);
    g_strfreev(recipe->bounds);
    g_strfreev(recipe->includers_bounds);
    g_strfreev(recipe->draw);
    g_bytes_unref(recipe->generator_input);
    g_bytes_unref(recipe->header);
    g_bytes_unref(recipe->footer);
    g_clear_pointer(&recipe->input_patterns, g_ptr_array_unref);
    g_clear_pointer(&recipe->answer_patterns, g_ptr_array_unref);
    g_free(recipe);
}

bool recipe_makes_input(const Recipe *recipe)
{
    return recipe->generator || recipe->input || recipe->draw || recipe->drawn_count > 0;
}

static void expected_file_clear(void *data)
{
    ExpectedFile *file = data;
    g_free(file->name);
    g_free(file->path);
    blob_unref(file->content);
}

Test *test_new(const char *name)
{
    Test *test = g_new0(Test, 1);
    test->name = g_strdup(name);
    test->points = NAN;
    test->checks_leaks = true;
    test->files = bundle_new();
    test->expected_files = g_array_new(FALSE, TRUE, sizeof(ExpectedFile));
    g_array_set_clear_func(test->expected_files, expected_file_clear);
    return test;
}

void test_free(Test *test)
{
    g_free(test->name);
    g_free(test->input_path);
    g_free(test->answer_path);
    g_strfreev(test->arguments);
    g_free(test->files_folder);
    g_clear_pointer(&test->recipe, recipe_free);
    unit_test_clear(&test->unit);
    g_free(test->snippet.code);
    g_free(test->snippet.setup);
    g_strfreev(test->validator_flags);
    output_rule_clear(&test->rule);
    g_ptr_array_unref(test->files);
    g_array_unref(test->expected_files);
    blob_unref(test->input);
    blob_unref(test->answer);
    g_clear_pointer(&test->working_files, g_ptr_array_unref);
    g_free(test);
}

Bundle *test_gather_files(const Test *test, GError **error)
{
    if (test->working_files) {
        Bundle *copy = bundle_new();
        bundle_put_all(copy, test->working_files);
        return copy;
    }
    Bundle *files = test->files_folder ? gather_folder(test->files_folder, error) : bundle_new();
    if (files) {
        bundle_put_all(files, test->files);
    }
    return files;
}

double test_full_score(const Test *test)
{
    return isnan(test->points) ? test->group->scoring.accept_score : test->points;
}

const char *test_code(const Test *test)
{
    return test->snippet.code && *test->snippet.code ? test->snippet.code : NULL;
}

bool test_has_arguments_or_files(const Test *test)
{
    if (test->arguments && *test->arguments) {
        return true;
    }
    if (test->working_files) {
        return test->working_files->len > 0;
    }
    return test->files_folder || test->files->len > 0;
}

bool test_allows_exit(const Test *test, int status)
{
    return test->exit_status == status || test->exit_status == EXIT_ANY ||
           (test->exit_status == EXIT_NONZERO && status != 0);
}

void test_add_to_digest(const Test *test, GChecksum *digest)
{
    g_autoptr(Bundle) files = test_gather_files(test, NULL);
    digest_add_list(digest, test->arguments);
    digest_add_number(digest, test->exit_status);
    if (test->snippet.code) {
        digest_add_text(digest, test->snippet.code);
    }
    if (files) {
        bundle_add_to_digest(files, digest);
    }
}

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

static size_t find_after_failure(const Test *test)
{
    size_t next = test->index + 1;
    for (const Group *group = test->group; group && group->scoring.stops_at_failure;
         group = group->parent) {
        const Scoring *scoring = &group->scoring;
        next = group->end;
        if (scoring->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT || scoring->accepts_if_any ||
            scoring->verdict_ignored || scoring->grader_flags) {
            break;
        }
    }
    return next;
}

/* Links of either kind give one inode. Files that are yet to be generated go by their path. */
static void append_identity(GString *key, const char *path, bool generated)
{
    struct stat status;
    if (!generated && path && stat(path, &status) == 0) {
        g_string_append_printf(key, "%lx:%lx\n", (gulong)status.st_dev, (gulong)status.st_ino);
    } else {
        g_string_append_printf(key, "%s\n", path ? path : "");
    }
}

static void append_words(GString *key, char *const *words)
{
    for (char *const *word = words; word && *word; word++) {
        g_string_append_printf(key, "%zu:%s", strlen(*word), *word);
    }
    g_string_append_c(key, '\n');
}

static char *identify(const Test *test)
{
    if (test->unit.id) {
        return g_strconcat("unit test ", test->unit.id, NULL);
    }
    GString *key = g_string_new(NULL);
    append_identity(key, test->input_path, test->recipe || test->files_of);
    append_identity(key, test->answer_path, test->recipe || test->files_of);
    append_identity(key, test->files_folder, false);
    append_words(key, test->validator_flags);
    append_words(key, test->arguments);
    bool has_own = test->unit.id || test->snippet.code || test->files->len > 0 ||
                   test->expected_files->len > 0 || output_rule_is_set(&test->rule);
    g_string_append_printf(key, "%d %d %s", test->exit_status, test->checks_leaks,
                           has_own ? test->name : "");
    return g_string_free(key, FALSE);
}

void problem_link_tests(Problem *problem)
{
    g_autoptr(GHashTable) originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        g_autofree char *key = identify(test);
        test->after_failure = find_after_failure(test);
        Test *original = g_hash_table_lookup(originals, key);
        test->original = original ?: test;
        if (original) {
            original->is_repeated = test->is_repeated = true;
        } else {
            g_hash_table_insert(originals, g_steal_pointer(&key), test);
        }
    }
    if (isnan(problem->best_score)) {
        problem->best_score = problem->root->scoring.max_score;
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
