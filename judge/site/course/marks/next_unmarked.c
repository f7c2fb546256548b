#include "site/course/marks/next_unmarked.h"

static json_t *list_unmarked(const CourseAccess *access, gint64 after, GError **error)
{
    return store_select_json(
        access->site->store, error,
        "WITH unmarked AS (SELECT w.key, m.id, min(name_key) AS name_key,"
        "  max(m.id = ?3) AS is_current, claimed_by NOT IN (0, ?4) AND claimed_ms > ?5 AS is_taken"
        "  FROM works w JOIN assignment_students s ON work = w.key JOIN members m ON m.id = "
        "s.member"
        "  JOIN course_members c ON c.member = m.id AND course = ?1 AND " IS_STUDENT_SQL
        "  WHERE w.assignment = ?2 AND NOT is_excused AND"
        "  (SELECT count(*) FROM attempts WHERE work = w.key) > iif(marked_by, marked_attempts, 0)"
        "  GROUP BY w.key)"
        " SELECT key, id, is_taken FROM unmarked ORDER BY is_taken, is_current,"
        " (name_key, id) <= (coalesce((SELECT name_key FROM members WHERE id = ?3), ''), ?3),"
        " name_key, id",
        "iiiii", access->course->key, access->assignment->key, after, access->viewer->id,
        access->now_ms - CLAIM_MS);
}

static json_t *claim(const CourseAccess *access, gint64 after, GError **error)
{
    json_auto_t *works = list_unmarked(access, after, error);
    const json_t *first = json_array_get(works, 0);
    bool is_free = first && !json_is_true(json_object_get(first, "is_taken"));
    gint64 key = is_free ? json_integer_value(json_object_get(first, "key")) : 0;
    if (!works ||
        !store_change(access->site->store, error,
                      "UPDATE works SET claimed_by = iif(key = ?1, ?2, 0), claimed_ms = ?3"
                      " WHERE assignment = ?4 AND (key = ?1 OR claimed_by = ?2)",
                      "iiii", key, access->viewer->id, access->now_ms, access->assignment->key)) {
        return NULL;
    }
    return json_pack("{sO? si}", "student", is_free ? json_object_get(first, "id") : NULL, "left",
                     (int)json_array_size(works));
}

json_t *next_unmarked_claim(const CourseAccess *access, gint64 after, GError **error)
{
    if (!store_begin(access->site->store, error)) {
        return NULL;
    }
    json_auto_t *reply = claim(access, after, error);
    return store_end(access->site->store, reply != NULL, error) ? json_incref(reply) : NULL;
}
