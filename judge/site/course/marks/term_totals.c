#include "site/course/marks/term_totals.h"

#include <math.h>

#include "base/csv.h"
#include "base/json.h"
#include "grading/marks/points.h"
#include "site/course/marks/course_class.h"
#include "site/course/work/student_work.h"

static double read_bound(const json_t *row, const char *key)
{
    const json_t *value = json_object_get(row, key);
    return json_is_null(value) ? NAN : json_number_value(value);
}

static void add_to(json_t *row, const char *key, double points)
{
    json_object_set_new(row, key, json_from_number(points_round(read_bound(row, key) + points)));
}

static void add_mark(json_t *row, double score, const char *status)
{
    json_array_append_new(json_object_get(row, "marks"),
                          json_pack("{so ss}", "score", json_from_number(score), "status", status));
}

static bool add_assignment(const CourseAccess *access, const CourseAssignment *assignment,
                           const json_t *rows, GError **error)
{
    gint64 only = course_access_is_staff(access) ? 0 : access->viewer->id;
    g_autoptr(CourseClass) course_class =
        course_class_read(access, assignment, assignment->version, only, error);
    if (!course_class || !course_class_mark_all(course_class, error)) {
        return false;
    }
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_t *row = json_array_get(rows, index);
        int found = course_class_find(course_class, json_integer_value(json_object_get(row, "id")));
        if (found < 0) {
            return refusal_set(error, REFUSED_UNAVAILABLE,
                               "the roster has just changed; try again");
        }
        double score = course_class_total(course_class, found);
        bool is_excused = class_list_student(course_class->class_list, found)->is_excused;
        add_mark(row, score, course_class_status(course_class, found));
        if (!is_excused) {
            add_to(row, "total", score);
            add_to(row, "max_total", assignment->max_score);
        }
    }
    return true;
}

static bool find_release(const CourseAccess *access, const CourseAssignment *assignment,
                         bool *is_released, GError **error)
{
    *is_released = assignment->is_released;
    if (course_access_is_staff(access)) {
        return true;
    }
    g_auto(StudentWork) work = {0};
    if (!student_work_read(&work, access, assignment, access->viewer->id, error)) {
        return false;
    }
    *is_released = student_work_is_released(&work, assignment, access->now_ms);
    return true;
}

json_t *term_totals_view(const CourseAccess *access, GError **error)
{
    bool is_staff = course_access_is_staff(access);
    g_autoptr(GPtrArray) assignments = course_assignment_list(access->site, access->course, error);
    if (!assignments) {
        return NULL;
    }
    json_auto_t *rows = store_select_json(
        access->site->store, error,
        "SELECT id, name, student_id, 0 AS total, 0 AS max_total"
        " FROM course_members JOIN members ON id = member"
        " WHERE course = ? AND ? IN (0, id) AND " IS_STUDENT_SQL " ORDER BY name_key, id",
        "ii", access->course->key, is_staff ? (gint64)0 : access->viewer->id);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_object_set_new(json_array_get(rows, index), "marks", json_array());
    }
    json_auto_t *columns = json_array();
    for (size_t index = 0; !*error && index < assignments->len; index++) {
        const CourseAssignment *assignment = assignments->pdata[index];
        bool is_released = false;
        bool is_listed = course_assignment_has_opened(assignment, access->now_ms) ||
                         (is_staff && assignment->platform);
        if (!is_listed || !find_release(access, assignment, &is_released, error)) {
            continue;
        }
        json_array_append_new(columns, json_pack("{ss ss so sb}", "id", assignment->id, "title",
                                                 assignment->rules.title, "max_score",
                                                 json_from_number(assignment->max_score),
                                                 "is_released", is_released));
        if (is_staff || is_released) {
            add_assignment(access, assignment, rows, error);
        } else {
            add_mark(json_array_get(rows, 0), NAN, "not released");
        }
    }
    return *error ? NULL : json_pack("{sO sO}", "assignments", columns, "rows", rows);
}

static void add_text(GPtrArray *cells, const json_t *object, const char *key)
{
    g_ptr_array_add(cells, g_strdup(json_string_value(json_object_get(object, key))));
}

GBytes *term_totals_to_csv(const json_t *totals)
{
    const json_t *columns = json_object_get(totals, "assignments");
    const json_t *rows = json_object_get(totals, "rows");
    GString *table = g_string_new(NULL);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(cells, g_strdup("student"));
    g_ptr_array_add(cells, g_strdup("id"));
    for (size_t index = 0; index < json_array_size(columns); index++) {
        add_text(cells, json_array_get(columns, index), "title");
    }
    g_ptr_array_add(cells, g_strdup("total"));
    g_ptr_array_add(cells, g_strdup("max_total"));
    csv_flush_row(table, cells);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        add_text(cells, row, "name");
        add_text(cells, row, "student_id");
        for (size_t column = 0; column < json_array_size(columns); column++) {
            const json_t *mark = json_array_get(json_object_get(row, "marks"), column);
            if (json_is_null(json_object_get(mark, "score"))) {
                add_text(cells, mark, "status");
            } else {
                g_ptr_array_add(cells, points_format(read_bound(mark, "score")));
            }
        }
        g_ptr_array_add(cells, points_format(read_bound(row, "total")));
        g_ptr_array_add(cells, points_format(read_bound(row, "max_total")));
        csv_flush_row(table, cells);
    }
    return g_string_free_to_bytes(table);
}
