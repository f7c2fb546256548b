/*
 * A Polygon package's groups and points. Without points the tests run in the order of their
 * numbers. With them each group is a subtask, placed at its first test but after those it needs.
 */
#include "problem/formats/polygon/polygon.h"

enum { MAX_GROUPS = 1000 };

enum { EACH_TEST, COMPLETE_GROUP };

typedef struct {
    const char *name;
    const Element *element; /* NULL if only tests name it */
    GPtrArray *entries;     /* of PolygonEntry, borrowed */
    int policy;
    double points;
    bool is_begun;
    Group *placed;
} Subtask;

typedef struct {
    const Polygon *polygon;
    GHashTable *subtasks; /* name -> Subtask */
} Grouping;

static void subtask_free(void *data)
{
    Subtask *subtask = data;
    g_ptr_array_unref(subtask->entries);
    g_free(subtask);
}

static Subtask *subtask_named(const Grouping *grouping, const char *name)
{
    Subtask *subtask = g_hash_table_lookup(grouping->subtasks, name);
    if (!subtask) {
        subtask = g_new(Subtask, 1);
        *subtask = (Subtask){.name = name, .entries = g_ptr_array_new()};
        g_hash_table_insert(grouping->subtasks, (void *)name, subtask);
    }
    return subtask;
}

/* A complete group is worth its own points, or else those of its tests together. */
static bool read_group(const Grouping *grouping, const Element *element, GError **error)
{
    static const char *const POLICIES[] = {"each-test", "complete-group", NULL};
    static const char *const FEEDBACK[] = {"none", "points", "icpc", "complete", NULL};
    const char *name = xml_require_attribute(element, "name", error);
    if (!name) {
        return false;
    }
    Subtask *subtask = subtask_named(grouping, name);
    if (subtask->element) {
        return xml_error(element, error, "the group \"%s\" is already defined on line %d", name,
                         subtask->element->line);
    }
    subtask->element = element;
    int feedback = 0;
    return xml_choice(element, "points-policy", POLICIES, &subtask->policy, error) &&
           xml_choice(element, "feedback-policy", FEEDBACK, &feedback, error) &&
           (subtask->policy == EACH_TEST ||
            xml_number(element, "points", POLYGON_POINTS, &subtask->points, error));
}

static bool read_groups(const Grouping *grouping, GError **error)
{
    const Polygon *polygon = grouping->polygon;
    for (size_t index = 0; index < polygon->entries->len; index++) {
        PolygonEntry *entry = polygon->entries->pdata[index];
        Subtask *subtask = subtask_named(grouping, entry->group);
        g_ptr_array_add(subtask->entries, entry);
        subtask->points += entry->points;
    }
    g_autoptr(GPtrArray) elements = xml_all(polygon->testset, "groups/group");
    for (size_t index = 0; index < elements->len; index++) {
        if (!read_group(grouping, elements->pdata[index], error)) {
            return false;
        }
    }
    return g_hash_table_size(grouping->subtasks) <= MAX_GROUPS ||
           xml_error(polygon->testset, error, "more than the limit of %d groups", MAX_GROUPS);
}

/* A checker's points are out of the test's own; a complete group takes the least such share. */
static void place_test(const Grouping *grouping, const Subtask *subtask, PolygonEntry *entry)
{
    const Polygon *polygon = grouping->polygon;
    Test *test = g_steal_pointer(&entry->test);
    test->points = subtask->policy == EACH_TEST ? entry->points : subtask->points;
    bool in_percent =
        xml_attribute_is(polygon->judging, "treat-points-from-checker-as-percent", "true");
    double own_points = entry->points ?: test->points;
    test->full_award = in_percent ? 100 : (own_points ?: 1);
    problem_add_test(polygon->loading->problem, subtask->placed, test);
}

static void add_group(const Grouping *grouping, Subtask *subtask, GPtrArray *required)
{
    Problem *problem = grouping->polygon->loading->problem;
    g_autofree char *name = polygon_group_name(subtask->name);
    subtask->placed = problem_add_group(problem, problem->root, name);
    subtask->placed->is_subtask = true;
    Scoring *scoring = &subtask->placed->scoring;
    scoring->score_rule = subtask->policy == EACH_TEST ? SCORE_SUM : SCORE_MIN;
    scoring->stops_at_failure = subtask->policy == COMPLETE_GROUP &&
                                !xml_attribute_is(subtask->element, "feedback-policy", "complete");
    scoring->max_score = subtask->points;
    scoring->validator_score = VALIDATOR_SCORE_OPTIONAL;
    g_ptr_array_extend(scoring->required, required, NULL, NULL);
    for (size_t index = 0; index < subtask->entries->len; index++) {
        place_test(grouping, subtask, subtask->entries->pdata[index]);
    }
    problem->root->scoring.max_score += subtask->points;
}

static Subtask *find_needed(const Grouping *grouping, const Element *dependency, GError **error)
{
    const char *name = xml_require_attribute(dependency, "group", error);
    Subtask *needed = name ? g_hash_table_lookup(grouping->subtasks, name) : NULL;
    if (name && !needed) {
        xml_error(dependency, error, "there is no group \"%s\" to depend on", name);
    } else if (needed && needed->is_begun && !needed->placed) {
        xml_error(dependency, error, "the group \"%s\" depends on itself", name);
        return NULL;
    }
    return needed;
}

/* A group without tests cannot fail, so nothing waits for it. */
static bool place(const Grouping *grouping, Subtask *subtask, GError **error)
{
    if (subtask->placed || subtask->entries->len == 0) {
        return true;
    }
    subtask->is_begun = true;
    g_autoptr(GPtrArray) dependencies = xml_all(subtask->element, "dependencies/dependency");
    g_autoptr(GPtrArray) required = g_ptr_array_new();
    for (size_t index = 0; index < dependencies->len; index++) {
        Subtask *needed = find_needed(grouping, dependencies->pdata[index], error);
        if (!needed || !place(grouping, needed, error)) {
            return false;
        }
        if (needed->placed) {
            g_ptr_array_add(required, needed->placed);
        }
    }
    add_group(grouping, subtask, required);
    return true;
}

static bool has_points(const Grouping *grouping)
{
    const GPtrArray *entries = grouping->polygon->entries;
    for (size_t index = 0; index < entries->len; index++) {
        const PolygonEntry *entry = entries->pdata[index];
        if (subtask_named(grouping, entry->group)->points > 0) {
            return true;
        }
    }
    return false;
}

static void set_root_scoring(Problem *problem)
{
    Scoring *scoring = &problem->root->scoring;
    scoring->validator_score = VALIDATOR_SCORE_FORBIDDEN;
    if (problem->is_scored) {
        scoring->stops_at_failure = false;
        scoring->score_rule = SCORE_SUM;
        scoring->max_score = 0;
    }
}

bool polygon_load_groups(Polygon *polygon, GError **error)
{
    Problem *problem = polygon->loading->problem;
    g_autoptr(GHashTable) subtasks =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, subtask_free);
    Grouping grouping = {polygon, subtasks};
    if (!read_groups(&grouping, error)) {
        return false;
    }
    problem->is_scored = has_points(&grouping);
    set_root_scoring(problem);
    for (size_t index = 0; index < polygon->entries->len; index++) {
        PolygonEntry *entry = polygon->entries->pdata[index];
        if (!problem->is_scored) {
            problem_add_test(problem, problem->root, g_steal_pointer(&entry->test));
        } else if (!place(&grouping, subtask_named(&grouping, entry->group), error)) {
            return false;
        }
    }
    return true;
}
