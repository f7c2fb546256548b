#include "problem/formats/judge_yaml/listed_groups.h"

#include "problem/formats/group_totals.h"
#include "problem/formats/judge_yaml/test_settings.h"
#include "problem/test_links.h"

/* Each group may repeat every unit test. */
enum { MAX_PLACES = 100 * 1000 };

/* `tests` is one text, whatever spaces it has, or a list of them. */
static size_t count_globs(const Node *group)
{
    const Node *globs = node_get(group, "tests");
    return globs && globs->kind != NODE_LIST ? 1 : node_length(globs);
}

static const Node *find_glob(const Node *group, size_t index)
{
    const Node *globs = node_get(group, "tests");
    return globs->kind == NODE_LIST ? node_item(globs, index) : globs;
}

static bool check_regex(const Node *group, GError **error)
{
    const char *regex = NULL;
    if (!setting_text(group, "regex", &regex, error)) {
        return false;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(Pattern) pattern = pattern_compile_timed(regex ?: "", true, &cause);
    return pattern || node_error(node_get(group, "regex"), error, "%s", cause->message);
}

static bool check_group(const char *name, const Node *group, GError **error)
{
    static const char *const KEYS[] = {"points", "tests", "regex", NULL};
    if (group->kind != NODE_MAP) {
        return node_mismatch(group, name, "a map with points and tests", error);
    }
    double points = NAN;
    if (!setting_check_keys(group, KEYS, error) ||
        !setting_number(group, "points", POINTS_RANGE, &points, error)) {
        return false;
    }
    if (!*name || isnan(points) || (count_globs(group) == 0 && !node_get(group, "regex"))) {
        return node_error(group, error, "the group \"%s\" needs a name, points and tests", name);
    }
    for (size_t index = 0; index < count_globs(group); index++) {
        if (find_glob(group, index)->kind != NODE_TEXT) {
            return node_mismatch(find_glob(group, index), "tests", "a list of names", error);
        }
    }
    return check_regex(group, error);
}

bool listed_groups_check(const Loading *loading, const Node *settings, GError **error)
{
    Problem *problem = loading->problem;
    const Node *groups = NULL;
    if (!setting_map(settings, "groups", &groups, error)) {
        return false;
    }
    if (groups && !problem->course.is_plain) {
        return node_error(groups, error, "groups needs a plain problem, and this is a %s package",
                          problem->format->name);
    }
    for (size_t index = 0; index < node_length(groups); index++) {
        if (!check_group(node_key(groups, index), node_item(groups, index), error)) {
            return false;
        }
        problem->course.has_marks = true;
    }
    return true;
}

static bool choose_by_glob(const Problem *problem, const Node *glob, bool *chosen, GError **error)
{
    bool is_used = false;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (pattern_glob_matches(glob->text, test->name) ||
            (test->unit.id && pattern_glob_matches(glob->text, test->unit.id))) {
            chosen[index] = is_used = true;
        }
    }
    return is_used || node_error(glob, error, "\"%s\" matches no test", glob->text);
}

/* The error names the suite, since a converted problem's judge.yaml is no file of the user's. */
static bool choose_by_regex(const Problem *problem, const char *name, const Node *regex,
                            bool *chosen, GError **error)
{
    g_autoptr(Pattern) pattern = pattern_compile_timed(regex->text, true, NULL);
    bool is_used = false;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const char *id = problem_test(problem, index)->unit.id;
        g_autoptr(GBytes) text = id ? g_bytes_new(id, strlen(id)) : NULL;
        bool is_found = false;
        if (text && !pattern_search(pattern, text, &is_found, NULL)) {
            return node_error(regex, error, "the regex of \"%s\" takes too long to match", name);
        }
        chosen[index] |= is_found;
        is_used |= is_found;
    }
    return is_used || error_input(error, "%s: \"%s\" selects none of the unit tests",
                                  problem->suite.origin ?: regex->file, name);
}

/* The group's tests, borrowed, in the problem's order. */
static GPtrArray *choose_members(const Problem *problem, const char *name, const Node *group,
                                 GError **error)
{
    g_autofree bool *chosen = g_new0(bool, problem->tests->len);
    for (size_t index = 0; index < count_globs(group); index++) {
        if (!choose_by_glob(problem, find_glob(group, index), chosen, error)) {
            return NULL;
        }
    }
    const Node *regex = node_get(group, "regex");
    if (regex && !choose_by_regex(problem, name, regex, chosen, error)) {
        return NULL;
    }
    GPtrArray *members = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (chosen[index]) {
            g_ptr_array_add(members, problem_test(problem, index));
        }
    }
    return members;
}

/* Adds the members to the set `grouped`. */
static bool note_members(Problem *problem, const Node *group, const GPtrArray *members,
                         GHashTable *grouped, GError **error)
{
    for (size_t index = 0; index < members->len; index++) {
        Test *test = members->pdata[index];
        if (!g_hash_table_add(grouped, test) && !test->unit.id) {
            return node_error(group, error, "%s is in two groups, which only a unit test may be",
                              test->name);
        }
        if (test->points > 0) {
            problem_warn(problem, "%s:%d: %s is in a group, so its own points do not count",
                         group->file, group->line, test->name);
        }
        test->points = NAN;
    }
    return true;
}

/* For each group, an array of its tests. */
static GPtrArray *choose_all(Problem *problem, const Node *groups, GHashTable *grouped,
                             GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    size_t places = 0;
    for (size_t index = 0; index < node_length(groups); index++) {
        const Node *group = node_item(groups, index);
        GPtrArray *members = choose_members(problem, node_key(groups, index), group, error);
        if (!members) {
            return NULL;
        }
        g_ptr_array_add(all, members);
        places += members->len;
        if (places > MAX_PLACES) {
            node_error(group, error, "the groups have more than %d tests in all", MAX_PLACES);
            return NULL;
        }
        if (!note_members(problem, group, members, grouped, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&all);
}

/* Leaves the problem with a bare root, and returns its tests, which the caller then owns. */
static GPtrArray *take_tests(Problem *problem)
{
    size_t count = 0;
    void **tests = g_ptr_array_steal(problem->tests, &count);
    GPtrArray *taken = g_ptr_array_new();
    for (size_t index = 0; index < count; index++) {
        ((Test *)tests[index])->group = NULL;
        g_ptr_array_add(taken, tests[index]);
    }
    g_free(tests);
    g_ptr_array_set_size(problem->groups, 1);
    g_array_set_size(problem->root->members, 0);
    problem->root->end = 0;
    return taken;
}

/*
 * A shown unit test that is worth nothing beside the groups is not run. A secret one stays, since
 * only the problem's tests are taken out of the source that authors may see.
 */
static void add_ungrouped(const Loading *loading, const GPtrArray *tests, GHashTable *grouped)
{
    Problem *problem = loading->problem;
    g_autofree char *first = NULL;
    size_t left_out = 0;
    for (size_t index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        if (g_hash_table_contains(grouped, test)) {
            continue;
        }
        if (!test->unit.is_shown || !isnan(test->points) || loading->usual_points > 0) {
            problem_add_test(problem, problem->root, test);
            continue;
        }
        if (left_out++ == 0) {
            first = g_strdup(test->name);
        }
        test_free(test);
    }
    if (left_out > 0) {
        problem_warn(problem, "%s: unit tests that earn no points are not run: %s%s",
                     problem->suite.origin, first, left_out > 1 ? " and others" : "");
    }
}

/* test_links_set makes the first its original, so that it is run only once. */
static Test *repeat_unit_test(const Test *first, const Group *group)
{
    g_autofree char *name = g_strdup_printf("%s (%s)", first->name, group->name);
    Test *test = test_new(name);
    const UnitTest *unit = &first->unit;
    test->unit = (UnitTest){g_strdup(unit->id),    g_strdup(unit->file), g_strdup(unit->place),
                            g_strdup(unit->title), unit->is_shown,       unit->withheld};
    test->description = first->description;
    test->hint = first->hint;
    test->full_feedback = first->full_feedback;
    return test;
}

static void add_group(Problem *problem, const char *name, const Node *settings,
                      const GPtrArray *members)
{
    Group *group = problem_add_group(problem, problem->root, name);
    group->is_subtask = true;
    group->scoring.stops_at_failure = false;
    setting_number(settings, "points", POINTS_RANGE, &group->scoring.max_score, NULL);
    problem->root->scoring.max_score += group->scoring.max_score;
    for (size_t index = 0; index < members->len; index++) {
        Test *test = members->pdata[index];
        problem_add_test(problem, group, test->group ? repeat_unit_test(test, group) : test);
    }
}

bool listed_groups_apply(const Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    const Node *groups = node_get(problem->settings, "groups");
    if (node_length(groups) == 0) {
        return true;
    }
    g_autoptr(GHashTable) grouped = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) members = choose_all(problem, groups, grouped, error);
    if (!members) {
        return false;
    }
    g_autoptr(GPtrArray) tests = take_tests(problem);
    add_ungrouped(loading, tests, grouped);
    problem->root->scoring.max_score = group_totals_best_score(problem->root);
    for (size_t index = 0; index < members->len; index++) {
        add_group(problem, node_key(groups, index), node_item(groups, index),
                  members->pdata[index]);
    }
    return true;
}
