#include "problem/formats/cms/cms_tests.h"

#include "base/digest.h"
#include "base/file.h"
#include "problem/formats/cms/cms_gen.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/subtasks.h"

static const Range TEST_COUNT = {1, PACKAGE_MAX_TESTS, "a number"};

typedef struct {
    Loading *loading;
    const Node *task;
    CmsGen gen;
    unsigned count;
    GPtrArray *added; /* of Test, borrowed, by its number; NULL until a subtask has it */
} CmsTests;

static void cms_tests_clear(CmsTests *tests)
{
    cms_gen_clear(&tests->gen);
    g_ptr_array_unref(tests->added);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CmsTests, cms_tests_clear)

static const CmsGenTest *find_gen_line(const CmsTests *tests, unsigned number)
{
    const GArray *lines = tests->gen.tests;
    return number < lines->len ? &g_array_index(lines, CmsGenTest, number) : NULL;
}

static bool set_input_source(const CmsTests *tests, const CmsGenTest *line, Recipe *recipe,
                             GError **error)
{
    if (line->is_copy) {
        g_autofree char *path = loading_path(tests->loading, line->text);
        recipe->input = file_read(path, PACKAGE_MAX_TEST_BYTES, error);
        return recipe->input != NULL;
    }
    recipe->generator = package_parts_find_source(
        tests->loading, (const char *const[]){"gen/generator", "gen/generatore", NULL});
    if (!recipe->generator) {
        return error_input(error, "%s: this test's input is missing, and so is gen/generator.py",
                           recipe->origin);
    }
    recipe->parts = lone_source_with_headers(recipe->generator);
    recipe->arguments = setting_split(line->text);
    return true;
}

static bool add_recipe_if_missing(const CmsTests *tests, unsigned number, Test *test,
                                  GError **error)
{
    const Problem *problem = tests->loading->problem;
    const CmsGenTest *line = find_gen_line(tests, number);
    bool has_input = file_is_regular(test->input_path);
    if (has_input && file_is_regular(test->answer_path)) {
        return true;
    }
    if (!line || !problem->solver) {
        return error_input(error, "%s: is missing, and there is no %s to make it",
                           has_input ? test->answer_path : test->input_path,
                           line ? "sol/solution.cpp" : "line in " CMS_GEN_FILE);
    }
    g_autoptr(Recipe) recipe = recipe_new("%s:%d", tests->gen.path, line->line);
    recipe->solver = g_strdup(problem->solver);
    if (!has_input && !set_input_source(tests, line, recipe, error)) {
        return false;
    }
    return package_parts_set_recipe(tests->loading, test, g_steal_pointer(&recipe), error);
}

/* Only a test that is copied from what contestants are given anyway. */
static bool is_sample(const Loading *loading, const CmsGenTest *line, const Test *test)
{
    if (!line || !line->is_copy || strstr(line->text, "..") ||
        !pattern_matches("\\A(statement|testo|att)/", 0, line->text)) {
        return false;
    }
    g_autofree char *path = loading_path(loading, line->text);
    g_autofree char *given = digest_file(path, NULL);
    g_autofree char *stored = digest_file(test->input_path, NULL);
    return given && (!file_is_regular(test->input_path) || g_strcmp0(given, stored) == 0);
}

static bool add_test(CmsTests *tests, Group *subtask, unsigned number, double points,
                     GError **error)
{
    Problem *problem = tests->loading->problem;
    if (problem->tests->len == PACKAGE_MAX_TESTS) {
        return node_error(tests->task, error, "more than the limit of %d tests", PACKAGE_MAX_TESTS);
    }
    g_autofree char *name = g_strdup_printf("%03u", number);
    const Test *earlier = tests->added->pdata[number];
    if (earlier) {
        subtasks_add_test(problem, subtask, subtasks_repeat_test(subtask, name, earlier), points);
        return true;
    }
    g_autofree char *input = g_strdup_printf("input/input%u.txt", number);
    g_autofree char *answer = g_strdup_printf("output/output%u.txt", number);
    Test *test = subtasks_new_test(subtask, name);
    test->input_path = loading_path(tests->loading, input);
    test->answer_path = loading_path(tests->loading, answer);
    test->is_sample = is_sample(tests->loading, find_gen_line(tests, number), test);
    tests->added->pdata[number] = test;
    subtasks_add_test(problem, subtask, test, points);
    return add_recipe_if_missing(tests, number, test, error);
}

static bool add_range(CmsTests *tests, Group *subtask, unsigned *next, unsigned count,
                      double points, GError **error)
{
    if (count == 0 || count > tests->count - *next) {
        return node_error(tests->task, error, "%s has %u tests, but %u of the task's are left",
                          subtask->name, count, tests->count - *next);
    }
    for (unsigned end = *next + count; *next < end; (*next)++) {
        if (!add_test(tests, subtask, *next, points, error)) {
            return false;
        }
    }
    return true;
}

static bool add_sum(CmsTests *tests, double points_each, GError **error)
{
    Group *all = subtasks_add(tests->loading->problem, "", SCORE_SUM);
    all->is_subtask = false;
    unsigned next = 0;
    return add_range(tests, all, &next, tests->count, points_each, error);
}

static Group *add_subtask(const CmsTests *tests, size_t index)
{
    g_autofree char *name = g_strdup_printf("%zu", index + 1);
    return subtasks_add(tests->loading->problem, name, SCORE_MIN);
}

/* It must match at the start of a test's number, written with three digits. */
static bool add_matching(CmsTests *tests, Group *subtask, const Node *regex, double points,
                         GError **error)
{
    g_autofree char *anchored = g_strconcat("\\A(?:", regex->text, ")", NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Pattern) pattern = pattern_compile(anchored, 0, &cause);
    if (!pattern) {
        return node_error(regex, error, "%s", cause->message);
    }
    for (unsigned number = 0; number < tests->count; number++) {
        g_autofree char *name = g_strdup_printf("%03u", number);
        if (pattern_is_in(pattern, name, -1) && !add_test(tests, subtask, number, points, error)) {
            return false;
        }
    }
    return subtask->members->len > 0 || node_error(regex, error, "this matches no test");
}

static bool add_stated_subtasks(CmsTests *tests, const Node *list, GError **error)
{
    unsigned next = 0;
    for (size_t index = 0; index < MAX(node_length(list), 1); index++) {
        const Node *item =
            list->kind == NODE_LIST && node_length(list) ? node_item(list, index) : list;
        double points = 0;
        double count = 0;
        if (item->kind != NODE_LIST || node_length(item) < 2 || !node_item(item, 1)->text ||
            !setting_parse_number(node_item(item, 0)->text ?: "", PACKAGE_POINTS, &points)) {
            return node_mismatch(item, "each subtask", "a list of its points and its tests", error);
        }
        const Node *which = node_item(item, 1);
        Group *subtask = add_subtask(tests, index);
        bool is_count =
            which->text[0] != '0' && setting_parse_number(which->text, TEST_COUNT, &count);
        if (is_count ? !add_range(tests, subtask, &next, (unsigned)count, points, error)
                     : !add_matching(tests, subtask, which, points, error)) {
            return false;
        }
    }
    return true;
}

static bool add_as_stated(CmsTests *tests, GError **error)
{
    const Node *type = node_get(tests->task, "score_type");
    const char *name = type->text ?: "";
    if (strcmp(name, "Sum") == 0) {
        double each = 0;
        return setting_number(tests->task, "score_type_parameters", PACKAGE_POINTS, &each, error) &&
               add_sum(tests, each, error);
    }
    /* Without a checker each outcome is 0 or 1, and their product is their least. */
    bool has_checker = tests->loading->problem->checkers->len > 0;
    if (strcmp(name, "GroupMin") != 0 && (strcmp(name, "GroupMul") != 0 || has_checker)) {
        return node_error(type, error, "the judge cannot honour the score_type %.40s%s", name,
                          strcmp(name, "GroupMul") == 0 ? " with a checker" : "");
    }
    return add_stated_subtasks(tests, node_get(tests->task, "score_type_parameters"), error);
}

static bool add_as_in_gen(CmsTests *tests, GError **error)
{
    const GArray *subtasks = tests->gen.subtasks;
    double total = PASS_FAIL_SCORE;
    if (subtasks->len == 0) {
        return setting_number(tests->task, "total_value", PACKAGE_POINTS, &total, error) &&
               add_sum(tests, total / tests->count, error);
    }
    unsigned next = 0;
    for (size_t index = 0; index < subtasks->len; index++) {
        const CmsGenSubtask *subtask = &g_array_index(subtasks, CmsGenSubtask, index);
        if (!add_range(tests, add_subtask(tests, index), &next, subtask->tests, subtask->points,
                       error)) {
            return false;
        }
    }
    return true;
}

static bool count_tests(CmsTests *tests, bool is_stated, GError **error)
{
    const Node *stated = node_get(tests->task, "n_input");
    unsigned in_gen = tests->gen.tests->len;
    if (!setting_count(tests->task, "n_input", TEST_COUNT, &tests->count, error)) {
        return false;
    }
    if (stated && !is_stated && tests->gen.subtasks->len > 0 && tests->count != in_gen) {
        return node_error(stated, error, "n_input is %u, but " CMS_GEN_FILE " has %u tests",
                          tests->count, in_gen);
    }
    if (!is_stated && in_gen > 0) {
        tests->count = in_gen;
    } else if (!is_stated && tests->gen.path && file_is_regular(tests->gen.path)) {
        return error_input(error, "%s: lists no test", tests->gen.path);
    }
    if (tests->count == 0) {
        return node_error(tests->task, error, "there is no n_input, and no test in " CMS_GEN_FILE);
    }
    g_ptr_array_set_size(tests->added, (int)tests->count);
    return true;
}

bool cms_tests_load(Loading *loading, const Node *task, GError **error)
{
    Problem *problem = loading->problem;
    g_auto(CmsTests) tests = {.loading = loading, .task = task, .added = g_ptr_array_new()};
    const Node *type = node_get(task, "score_type");
    bool is_stated = type && node_get(task, "score_type_parameters") && node_get(task, "n_input");
    if (type && !is_stated) {
        problem_warn(problem,
                     "%s:%d: as in CMS, score_type counts only with score_type_parameters and "
                     "n_input",
                     type->file, type->line);
    }
    subtasks_begin(problem);
    if (!cms_gen_read(loading, &tests.gen, error) || !count_tests(&tests, is_stated, error)) {
        return false;
    }
    if (is_stated ? !add_as_stated(&tests, error) : !add_as_in_gen(&tests, error)) {
        return false;
    }
    problem->data_folder = problem->data_folder ?: g_strdup(problem->folder);
    return true;
}
