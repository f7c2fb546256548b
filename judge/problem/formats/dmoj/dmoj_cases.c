#include "problem/formats/dmoj/dmoj_cases.h"

#include "problem/formats/dmoj/dmoj_checker.h"
#include "problem/formats/dmoj/dmoj_files.h"
#include "problem/formats/dmoj/dmoj_patterns.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/subtasks.h"

typedef struct {
    DmojPackage *dmoj;
    GPtrArray *batches;   /* of Group */
    Group *single_tests;  /* the group that the next test outside a batch may join, or NULL */
    Group *last_unscored; /* the last that is worth nothing: after a failure there, DMOJ stops */
    unsigned parts;       /* groups of tests outside a batch, so far */
} DmojCases;

static bool read_points(DmojCase settings, double *points, GError **error)
{
    *points = 1;
    return setting_number(dmoj_package_map_with(settings, "points"), "points", PACKAGE_POINTS,
                          points, error);
}

static bool add_test(DmojCases *cases, Group *group, DmojCase settings, double points,
                     GError **error)
{
    Problem *problem = cases->dmoj->loading->problem;
    if (settings.own->kind != NODE_MAP) {
        return node_mismatch(settings.own, "a test", "a map", error);
    }
    if (problem->tests->len == PACKAGE_MAX_TESTS) {
        return node_error(settings.own, error, "more than the limit of %d tests",
                          PACKAGE_MAX_TESTS);
    }
    g_autofree char *name = g_strdup_printf("%02u", problem->tests->len + 1);
    Test *test = subtasks_new_test(group, name);
    subtasks_add_test(problem, group, test, points);
    unsigned batch_number = settings.batch ? cases->batches->len : 0;
    return dmoj_package_check_keys(settings.own, DMOJ_CASE_KEYS, NULL, error) &&
           dmoj_files_set(cases->dmoj, settings, test, error) &&
           dmoj_checker_apply(cases->dmoj, settings, batch_number, test, error);
}

static Group *add_group(DmojCases *cases, const char *kind, unsigned number, ScoreRule rule)
{
    g_autofree char *name = g_strdup_printf("%s%u", kind, number);
    Group *group = subtasks_add(cases->dmoj->loading->problem, name, rule);
    if (cases->last_unscored) {
        g_ptr_array_add(group->scoring.required, cases->last_unscored);
    }
    return group;
}

static bool add_single_test(DmojCases *cases, const Node *node, bool is_pretest, GError **error)
{
    DmojCase settings = {node, NULL, cases->dmoj->root};
    double points = 0;
    if (!is_pretest && !read_points(settings, &points, error)) {
        return false;
    }
    /* Tests in a row share a group, if all or none of them are worth nothing. */
    bool earns_nothing = points == 0;
    if (!cases->single_tests || (cases->single_tests == cases->last_unscored) != earns_nothing) {
        cases->single_tests =
            add_group(cases, "part", ++cases->parts, earns_nothing ? SCORE_MIN : SCORE_SUM);
        cases->single_tests->is_subtask = false;
    }
    if (earns_nothing) {
        cases->last_unscored = cases->single_tests;
    }
    return add_test(cases, cases->single_tests, settings, points, error);
}

static bool add_dependencies(const DmojCases *cases, Group *batch, const Node *list, GError **error)
{
    if (list && list->kind != NODE_LIST) {
        return node_mismatch(list, "dependencies", "a list of the numbers of batches", error);
    }
    for (size_t index = 0; index < node_length(list); index++) {
        guint64 number = 0;
        if (cases->batches->len == 0 ||
            !g_ascii_string_to_unsigned(node_item(list, index)->text ?: "", 10, 1,
                                        cases->batches->len, &number, NULL)) {
            return node_mismatch(node_item(list, index), "a dependency",
                                 "the number of an earlier batch", error);
        }
        Group *needed = cases->batches->pdata[number - 1];
        if (!g_ptr_array_find(batch->scoring.required, needed, NULL)) {
            g_ptr_array_add(batch->scoring.required, needed);
        }
    }
    return true;
}

static bool add_batch(DmojCases *cases, const Node *node, GError **error)
{
    const Node *members = node_get(node, "batched");
    if (!members || members->kind != NODE_LIST || node_length(members) == 0) {
        return node_error(node, error, "batched must be a list of tests");
    }
    Group *batch = add_group(cases, "", cases->batches->len + 1, SCORE_MIN);
    if (!dmoj_package_check_keys(node, DMOJ_CASE_KEYS, "batched dependencies", error) ||
        !add_dependencies(cases, batch, node_get(node, "dependencies"), error)) {
        return false;
    }
    g_ptr_array_add(cases->batches, batch);
    cases->single_tests = NULL;
    double points = 0;
    for (size_t index = 0; index < node_length(members); index++) {
        DmojCase settings = {node_item(members, index), node, cases->dmoj->root};
        if (!read_points(settings, &points, error)) {
            return false;
        }
        if (index > 0 && points != batch->scoring.max_score) {
            return node_error(settings.own, error,
                              "the judge cannot honour points that differ within a batch");
        }
        if (!add_test(cases, batch, settings, points, error)) {
            return false;
        }
    }
    /* DMOJ stops only at a test that was run, but this would also stop where none is. */
    if (points == 0 && node_length(node_get(node, "dependencies")) > 0) {
        return node_error(node, error,
                          "the judge cannot honour dependencies of a batch of 0 points");
    }
    cases->last_unscored = points == 0 ? batch : cases->last_unscored;
    return true;
}

static bool add_cases(DmojCases *cases, const Node *list, bool are_pretests, GError **error)
{
    if (list && list->kind != NODE_LIST) {
        return node_mismatch(list, "pretest_test_cases", "a list", error);
    }
    for (size_t index = 0; index < node_length(list); index++) {
        const Node *node = node_item(list, index);
        bool is_batch = node->kind == NODE_MAP && g_hash_table_contains(node->by_key, "batched");
        if (is_batch ? !add_batch(cases, node, error)
                     : !add_single_test(cases, node, are_pretests, error)) {
            return false;
        }
    }
    return true;
}

bool dmoj_cases_load(DmojPackage *dmoj, GError **error)
{
    const Node *list = node_get(dmoj->root, "test_cases");
    if (!list || list->kind != NODE_LIST) {
        list = dmoj_patterns_list_cases(dmoj, error);
    }
    if (!list) {
        return false;
    }
    if (node_length(list) == 0) {
        return node_error(dmoj->root, error, "the problem has no tests");
    }
    subtasks_begin(dmoj->loading->problem);
    g_autoptr(GPtrArray) batches = g_ptr_array_new();
    DmojCases cases = {.dmoj = dmoj, .batches = batches};
    return add_cases(&cases, node_get(dmoj->root, "pretest_test_cases"), true, error) &&
           add_cases(&cases, list, false, error);
}
