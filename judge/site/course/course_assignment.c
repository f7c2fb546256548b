#include "site/course/course_assignment.h"

#include <math.h>

#define SELECT_ASSIGNMENT                                                                   \
    "SELECT a.key, id, version, correction, platform, max_score + hand_points, title, due," \
    " flat_share, daily_share, max_days, grace_seconds, best_counts, hand_points, opens,"   \
    " max_attempts, group_size, is_published, shows_tests, is_released, shows_solution"     \
    " FROM assignments a JOIN assignment_versions v ON v.key = a.version WHERE course = ?"

void course_assignment_free(CourseAssignment *assignment)
{
    g_free(assignment->id);
    g_free(assignment->platform);
    g_free(assignment->rules.title);
    g_free(assignment);
}

static double read_bound(StoreRows *rows, int column)
{
    return store_is_null(rows, column) ? INFINITY : store_real(rows, column);
}

static CourseAssignment *read_row(StoreRows *rows)
{
    CourseAssignment *assignment = g_new(CourseAssignment, 1);
    *assignment = (CourseAssignment){
        .key = store_integer(rows, 0),
        .id = g_strdup(store_text(rows, 1)),
        .version = store_integer(rows, 2),
        .correction = store_integer(rows, 3),
        .platform = g_strdup(store_text(rows, 4)),
        .max_score = read_bound(rows, 5),
        .rules.title = g_strdup(store_text(rows, 6)),
        .rules.due = store_integer(rows, 7),
        .rules.late = {store_real(rows, 8), store_real(rows, 9), read_bound(rows, 10),
                       store_real(rows, 11)},
        .rules.best_counts = store_integer(rows, 12),
        .rules.hand_points = store_real(rows, 13),
        .opens = store_integer(rows, 14),
        .max_attempts = store_integer(rows, 15),
        .group_size = store_integer(rows, 16),
        .is_published = store_integer(rows, 17),
        .shows_tests = store_integer(rows, 18),
        .is_released = store_integer(rows, 19),
        .shows_solution = store_integer(rows, 20),
    };
    return assignment;
}

CourseAssignment *course_assignment_find(Site *site, const Course *course, const char *id,
                                         GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, SELECT_ASSIGNMENT " AND id = ?", "is", course->key, id);
    return store_next(rows, error) ? read_row(rows) : NULL;
}

GPtrArray *course_assignment_list(Site *site, const Course *course, GError **error)
{
    g_autoptr(GPtrArray) assignments =
        g_ptr_array_new_with_free_func((GDestroyNotify)course_assignment_free);
    g_autoptr(StoreRows) rows = store_select(
        site->store, error, SELECT_ASSIGNMENT " ORDER BY due = 0, due, a.key", "i", course->key);
    while (store_next(rows, error)) {
        g_ptr_array_add(assignments, read_row(rows));
    }
    return *error ? NULL : g_steal_pointer(&assignments);
}

bool course_assignment_has_opened(const CourseAssignment *assignment, gint64 now_ms)
{
    return assignment->is_published && now_ms / 1000 >= assignment->opens;
}
