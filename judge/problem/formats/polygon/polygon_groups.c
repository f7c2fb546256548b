#include "problem/formats/polygon/polygon_groups.h"

#include "problem/formats/package_parts.h"
#include "problem/formats/subtasks.h"

enum { MAX_GROUPS = 1000 };

enum { EACH_TEST, COMPLETE_GROUP };

typedef struct {
    const char *name;
    const XmlElement *element; /* NULL if only tests name it */
    GPtrArray *entries;        /* of PolygonEntry, borrowed */
    int policy;
    double points;
    bool is_begun;
    Group *placed;
} PolygonSubtask;

typedef struct {
    const PolygonPackage *polygon;
    GHashTable *subtasks; /* name -> PolygonSubtask */
} PolygonGrouping;

static void subtask_free(void *data)
{
    PolygonSubtask *subtask = data;
    g_ptr_array_unref(subtask->entries);
    g_free(subtask);
}

static PolygonSubtask *subtask_named(const PolygonGrouping *grouping, const char *name)
{
    PolygonSubtask *subtask = g_hash_table_lookup(grouping->subtasks, name);
    if (!subtask) {
        subtask = g_new(PolygonSubtask, 1);
        *subtask = (PolygonSubtask){.name = name, .entries = g_ptr_array_new()};
        g_hash_table_insert(grouping->subtasks, (void *)name, subtask);
    }
    return subtask;
}

/* A complete group is worth its own points, or else those of its tests together. */
static bool read_group(const PolygonGrouping *grouping, const XmlElement *element, GError **error)
{
    static const char *const POLICIES[] = {"each-test", "complete-group", NULL};
    static const char *const FEEDBACK[] = {"none", "points", "icpc", "complete", NULL};
    const char *name = xml_require_attribute(element, "name", error);
    if (!name) {
        return false;
    }
    PolygonSubtask *subtask = subtask_named(grouping, name);
    if (subtask->element) {
        return xml_error(element, error, "the group \"%s\" is already defined on line %d", name,
                         subtask->element->line);
    }
    subtask->element = element;
    int feedback = 0;
    if (!xml_choice(element, "points-policy", POLICIES, &subtask->policy, error) ||
        !xml_choice(element, "feedback-policy", FEEDBACK, &feedback, error)) {
        return false;
    }
    if (subtask->policy == COMPLETE_GROUP) {
        return xml_number(element, "points", PACKAGE_POINTS, &subtask->points, error);
    }
    return true;
}

static bool read_groups(const PolygonGrouping *grouping, GError **error)
{
    const PolygonPackage *polygon = grouping->polygon;
    for (size_t index = 0; index < polygon->entries->len; index++) {
        PolygonEntry *entry = polygon->entries->pdata[index];
        PolygonSubtask *subtask = subtask_named(grouping, entry->group);
        g_ptr_array_add(subtask->entries, entry);
        subtask->points += entry->points;
    }
    g_autoptr(GPtrArray) elements = xml_all(polygon->testset, "groups/group");
    for (size_t index = 0; index < elements->len; index++) {
        if (!read_group(grouping, elements->pdata[index], error)) {
            return false;
        }
    }
    if (g_hash_table_size(grouping->subtasks) > MAX_GROUPS) {
        return xml_error(polygon->testset, error, "more than the limit of %d groups", MAX_GROUPS);
    }
    return true;
}

/* What the checker's points are out of: the test's own, or else its complete group's. */
static double find_full_award(const PolygonPackage *polygon, const PolygonEntry *entry,
                              const Test *test)
{
    if (xml_attribute_is(polygon->judging, "treat-points-from-checker-as-percent", "true")) {
        return 100;
    }
    if (entry->points > 0) {
        return entry->points;
    }
    return test->points > 0 ? test->points : 1;
}

/* In a complete group each test is worth the whole, and the group takes the least score. */
static void place_test(const PolygonGrouping *grouping, const PolygonSubtask *subtask,
                       PolygonEntry *entry)
{
    Test *test = g_steal_pointer(&entry->test);
    double points = subtask->policy == EACH_TEST ? entry->points : subtask->points;
    subtasks_add_test(grouping->polygon->loading->problem, subtask->placed, test, points);
    test->full_award = find_full_award(grouping->polygon, entry, test);
}

static void add_group(const PolygonGrouping *grouping, PolygonSubtask *subtask, GPtrArray *required)
{
    Problem *problem = grouping->polygon->loading->problem;
    subtask->placed =
        subtasks_add(problem, subtask->name, subtask->policy == EACH_TEST ? SCORE_SUM : SCORE_MIN);
    Scoring *scoring = &subtask->placed->scoring;
    if (xml_attribute_is(subtask->element, "feedback-policy", "complete")) {
        scoring->stops_at_failure = false;
    }
    g_ptr_array_extend(scoring->required, required, NULL, NULL);
    for (size_t index = 0; index < subtask->entries->len; index++) {
        place_test(grouping, subtask, subtask->entries->pdata[index]);
    }
}

static PolygonSubtask *find_needed(const PolygonGrouping *grouping, const XmlElement *dependency,
                                   GError **error)
{
    const char *name = xml_require_attribute(dependency, "group", error);
    if (!name) {
        return NULL;
    }
    PolygonSubtask *needed = g_hash_table_lookup(grouping->subtasks, name);
    if (!needed) {
        xml_error(dependency, error, "there is no group \"%s\" to depend on", name);
        return NULL;
    }
    if (needed->is_begun && !needed->placed) {
        xml_error(dependency, error, "the group \"%s\" depends on itself", name);
        return NULL;
    }
    return needed;
}

/* A group without tests cannot fail, so nothing waits for it. */
static bool place(const PolygonGrouping *grouping, PolygonSubtask *subtask, GError **error)
{
    if (subtask->placed || subtask->entries->len == 0) {
        return true;
    }
    subtask->is_begun = true;
    g_autoptr(GPtrArray) dependencies = xml_all(subtask->element, "dependencies/dependency");
    g_autoptr(GPtrArray) required = g_ptr_array_new();
    for (size_t index = 0; index < dependencies->len; index++) {
        PolygonSubtask *needed = find_needed(grouping, dependencies->pdata[index], error);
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

static bool has_points(const PolygonGrouping *grouping)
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

bool polygon_groups_load(PolygonPackage *polygon, GError **error)
{
    Problem *problem = polygon->loading->problem;
    g_autoptr(GHashTable) subtasks =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, subtask_free);
    PolygonGrouping grouping = {polygon, subtasks};
    if (!read_groups(&grouping, error)) {
        return false;
    }
    problem->root->scoring.validator_score = VALIDATOR_SCORE_FORBIDDEN;
    if (has_points(&grouping)) {
        subtasks_begin(problem);
    }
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
