#include "site/course/marks/rubric.h"

#include <math.h>

#include "grading/marks/points.h"
#include "site/course/course_log.h"

enum { MAX_ITEMS = 200, MAX_ITEM_CHARS = 500, MAX_ITEM_POINTS = 100 * 1000 };

json_t *rubric_list(const CourseAccess *access, GError **error)
{
    return store_select_json(access->site->store, error,
                             "SELECT id, text, points, revision,"
                             " (SELECT count(*) FROM applied_items WHERE item = id) AS uses"
                             " FROM rubric_items WHERE assignment = ? ORDER BY id",
                             "i", access->assignment->key);
}

char *rubric_describe(const CourseAccess *access, gint64 id, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT printf('\"%s\" (%+g)', text, points) FROM rubric_items"
                     " WHERE assignment = ? AND id = ?",
                     "ii", access->assignment->key, id);
    if (!store_next(rows, error)) {
        refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                  "that item is not in the rubric any more");
        return NULL;
    }
    return g_strdup(store_text(rows, 0));
}

static bool read_fields(const json_t *fields, const char **text, double *points, GError **error)
{
    const json_t *number = json_object_get(fields, "points");
    *text = json_string_value(json_object_get(fields, "text"));
    *points = points_round(json_number_value(number));
    if (!json_is_number(number) || fabs(*points) > MAX_ITEM_POINTS) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the points must be a number from -%d to %d",
                           MAX_ITEM_POINTS, MAX_ITEM_POINTS);
    }
    return course_check_text("the item's text", *text, MAX_ITEM_CHARS, error);
}

static bool add(const CourseAccess *access, const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    const char *text = NULL;
    double points = 0;
    if (!read_fields(fields, &text, &points, error)) {
        return false;
    }
    if (store_select_number(store, error,
                            "SELECT count(*) >= ? FROM rubric_items WHERE assignment = ?", "di",
                            MAX_ITEMS, access->assignment->key) != 0) {
        return *error ? false
                      : refusal_set(error, REFUSED_CONFLICT, "a rubric can have up to %d items",
                                    MAX_ITEMS);
    }
    gint64 id = store_insert(store, error,
                             "INSERT INTO rubric_items (assignment, text, points) VALUES (?, ?, ?)",
                             "isf", access->assignment->key, text, points);
    g_autofree char *words = id ? rubric_describe(access, id, error) : NULL;
    return words && course_log_add(access, 0, error, "added %s to the rubric", words);
}

bool rubric_add(const CourseAccess *access, const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) && store_end(store, add(access, fields, error), error);
}

static char *describe_if_unchanged(const CourseAccess *access, gint64 id, const json_t *fields,
                                   GError **error)
{
    g_autofree char *words = rubric_describe(access, id, error);
    gint64 revision =
        words ? store_select_number(access->site->store, error,
                                    "SELECT revision FROM rubric_items WHERE id = ?", "i", id)
              : -1;
    if (revision < 0) {
        return NULL;
    }
    const json_t *seen = json_object_get(fields, "revision");
    if (!json_is_integer(seen) || json_integer_value(seen) != revision) {
        refusal_set(error, REFUSED_CONFLICT, "somebody has just changed that item to %s", words);
        return NULL;
    }
    return g_steal_pointer(&words);
}

/* Once for the rubric, and once for each student whose mark has the item. */
static bool log_for_users(const CourseAccess *access, gint64 id, const char *text, GError **error)
{
    json_auto_t *users = store_select_json(
        access->site->store, error,
        "SELECT 0 AS member UNION ALL"
        " SELECT member FROM applied_items JOIN assignment_students USING (work) WHERE item = ?",
        "i", id);
    for (size_t index = 0; index < json_array_size(users) && !*error; index++) {
        gint64 member = json_integer_value(json_object_get(json_array_get(users, index), "member"));
        course_log_add(access, member, error, "%s", text);
    }
    return !*error;
}

static bool change(const CourseAccess *access, gint64 id, const json_t *fields, GError **error)
{
    const char *text = NULL;
    double points = 0;
    g_autofree char *before = describe_if_unchanged(access, id, fields, error);
    if (!before || !read_fields(fields, &text, &points, error) ||
        !store_change(access->site->store, error,
                      "UPDATE rubric_items SET text = ?, points = ?, revision = revision + 1"
                      " WHERE id = ?",
                      "sfi", text, points, id)) {
        return false;
    }
    g_autofree char *after = rubric_describe(access, id, error);
    if (!after) {
        return false;
    }
    g_autofree char *entry = g_strdup_printf("changed the rubric's %s to %s", before, after);
    return log_for_users(access, id, entry, error);
}

bool rubric_change(const CourseAccess *access, gint64 id, const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) && store_end(store, change(access, id, fields, error), error);
}

static bool drop(const CourseAccess *access, gint64 id, const json_t *fields, GError **error)
{
    g_autofree char *words = describe_if_unchanged(access, id, fields, error);
    if (!words) {
        return false;
    }
    g_autofree char *entry = g_strdup_printf("deleted %s from the rubric", words);
    return log_for_users(access, id, entry, error) &&
           store_change(access->site->store, error, "DELETE FROM rubric_items WHERE id = ?", "i",
                        id);
}

bool rubric_delete(const CourseAccess *access, gint64 id, const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) && store_end(store, drop(access, id, fields, error), error);
}
