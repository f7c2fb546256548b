#include "authoring/export/kattis/export_groups.h"

#include "problem/formats/subtasks.h"
#include "problem/test_links.h"

typedef struct {
    KattisPackage *package;
    Group *secret;
    GHashTable *replacements; /* an old Group -> GPtrArray of the new ones */
} Rearrangement;

static Test *test_at(const Group *group, size_t index)
{
    return g_array_index(group->members, GroupMember, index).test;
}

static bool has_equal_points(const Group *group)
{
    for (size_t index = 1; index < group->members->len; index++) {
        if (test_at(group, index)->points != test_at(group, 0)->points) {
            return false;
        }
    }
    return true;
}

static void copy_scoring(const Rearrangement *work, Group *group, const Group *old, double points)
{
    Scoring *scoring = &group->scoring;
    scoring->stops_at_failure = old->scoring.stops_at_failure;
    scoring->score_rule = old->scoring.score_rule;
    scoring->max_score = old->scoring.max_score;
    scoring->accept_score = points;
    /* The problem's own checker must still be able to judge it, and may give no score. */
    const KattisPackage *package = work->package;
    bool is_adapted_for_legacy = package->legacy && package->adapter_gives_scores;
    bool has_shares = package->adapter_gives_scores ||
                      kattis_package_validator_mentions(package, "score_multiplier.txt");
    scoring->validator_score =
        has_shares && !is_adapted_for_legacy ? VALIDATOR_SCORE_BOUNDED : VALIDATOR_SCORE_OPTIONAL;
    for (size_t index = 0; index < old->scoring.required->len; index++) {
        GPtrArray *needed =
            g_hash_table_lookup(work->replacements, old->scoring.required->pdata[index]);
        g_ptr_array_extend(scoring->required, needed, NULL, NULL);
    }
}

static Group *add_group(const Rearrangement *work, const Group *old, const char *name,
                        double points)
{
    Group *group = problem_add_group(work->package->problem, work->secret, name);
    group->is_subtask = true;
    copy_scoring(work, group, old, points);
    g_ptr_array_add(g_hash_table_lookup(work->replacements, old), group);
    return group;
}

/* Tests of different worth each become a group. */
static void move_tests(const Rearrangement *work, const Group *old, bool is_alone)
{
    bool stays_whole = has_equal_points(old);
    const char *name = strchr(old->name, '/') ? old->name : "secret/other";
    Group *group = NULL;
    g_hash_table_insert(work->replacements, (void *)old, g_ptr_array_new());
    if (stays_whole && is_alone) {
        group = work->secret;
        copy_scoring(work, group, old, test_at(old, 0)->points);
    } else if (stays_whole) {
        group = add_group(work, old, name, test_at(old, 0)->points);
    }
    for (size_t index = 0; index < old->members->len; index++) {
        Test *test = test_at(old, index);
        if (!stays_whole) {
            g_autofree char *own_name =
                g_strdup_printf("%s-%s", name, strrchr(test->name, '/') + 1);
            group = add_group(work, old, own_name, test->points);
            group->scoring.max_score = test->points;
        }
        test->is_sample = false;
        problem_add_test(work->package->problem, group, test);
    }
}

/* A sample stays in its subtask too. */
static void add_samples(Problem *problem, Test *const *tests, size_t count)
{
    Group *group = NULL;
    for (size_t index = 0; index < count; index++) {
        if (!tests[index]->is_sample) {
            continue;
        }
        if (!group) {
            group = problem_add_group(problem, problem->root, "sample");
            group->scoring.score_ignored = true;
        }
        Test *copy =
            subtasks_repeat_test(group, strrchr(tests[index]->name, '/') + 1, tests[index]);
        copy->compare = tests[index]->compare;
        copy->is_sample = true;
        problem_add_test(problem, group, copy);
    }
}

void export_groups_rearrange(KattisPackage *package)
{
    Problem *problem = package->problem;
    if (!problem->is_scored || !problem->format->is_foreign) {
        return;
    }
    size_t count = 0;
    g_autofree Test **tests = (Test **)g_ptr_array_steal(problem->tests, &count);
    guint old_groups = problem->groups->len;
    const Group *old_root = problem->root;
    problem->root = problem_add_group(problem, NULL, "");
    subtasks_begin(problem);
    problem->root->scoring.max_score = old_root->scoring.max_score;
    add_samples(problem, tests, count);

    g_autoptr(GHashTable) replacements =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Rearrangement work = {package, problem_add_group(problem, problem->root, "secret"),
                          replacements};
    work.secret->scoring.stops_at_failure = false;
    work.secret->scoring.score_rule = SCORE_SUM;
    work.secret->scoring.max_score = old_root->scoring.max_score;
    for (size_t index = 0; index < old_root->members->len; index++) {
        move_tests(&work, g_array_index(old_root->members, GroupMember, index).group,
                   old_root->members->len == 1);
    }
    g_ptr_array_remove_range(problem->groups, 0, old_groups);
    test_links_set(problem);
}
