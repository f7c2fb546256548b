#include "site/course/marks/regrades.h"

#include "site/course/course_log.h"
#include "site/course/work/student_work.h"

enum { MAX_REGRADE_CHARS = 5000 };

json_t *regrades_list(const CourseAccess *access, gint64 member, bool for_staff, GError **error)
{
    json_t *regrades = store_select_json(
        access->site->store, error,
        "SELECT r.id, text, time_ms, answer, answered_ms, member, s.name, a.name AS answered_by"
        " FROM regrades r JOIN members s ON s.id = member LEFT JOIN members a ON a.id = answered_by"
        " WHERE assignment = ?1 AND (?2 IN (0, member) OR (?3 AND member IN"
        "  (SELECT mate.member FROM assignment_students own JOIN assignment_students mate"
        "   USING (work) WHERE own.assignment = ?1 AND own.member = ?2)))"
        " ORDER BY answer IS NOT NULL, r.id",
        "iid", access->assignment->key, member, for_staff);
    for (size_t index = 0; index < json_array_size(regrades); index++) {
        json_t *regrade = json_array_get(regrades, index);
        if (for_staff) {
            json_object_set_new(regrade, "student",
                                json_pack("{sO sO}", "id", json_object_get(regrade, "member"),
                                          "name", json_object_get(regrade, "name")));
        } else {
            json_object_del(regrade, "answered_by");
        }
        json_object_del(regrade, "member");
        json_object_del(regrade, "name");
    }
    return regrades;
}

static bool ask(const CourseAccess *access, const char *text, GError **error)
{
    Store *store = access->site->store;
    gint64 key = access->assignment->key;
    g_auto(StudentWork) work = {0};
    if (!student_work_read(&work, access, access->assignment, access->viewer->id, error)) {
        return false;
    }
    if (work.is_trial) {
        return refusal_set(error, REFUSED_CONFLICT, "only a student can ask for a regrade");
    }
    if (!student_work_is_released(&work, access->assignment, access->now_ms)) {
        return refusal_set(error, REFUSED_CONFLICT, "your marks are not out yet");
    }
    if (store_select_number(store, error,
                            "SELECT count(*) FROM regrades"
                            " WHERE assignment = ? AND member = ? AND answer IS NULL",
                            "ii", key, work.member) != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "your last request has no answer yet");
    }
    return store_change(store, error,
                        "INSERT INTO regrades (assignment, member, text, time_ms)"
                        " VALUES (?, ?, ?, ?)",
                        "iisi", key, work.member, text, access->now_ms);
}

bool regrades_ask(const CourseAccess *access, const char *text, GError **error)
{
    Store *store = access->site->store;
    return course_check_text("the request", text, MAX_REGRADE_CHARS, error) &&
           store_begin(store, error) && store_end(store, ask(access, text, error), error);
}

static bool store_answer(const CourseAccess *access, gint64 id, const char *answer, GError **error)
{
    Store *store = access->site->store;
    gint64 member = store_select_number(
        store, error,
        "SELECT member FROM regrades WHERE id = ? AND assignment = ? AND answer IS NULL", "ii", id,
        access->assignment->key);
    if (member <= 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "that request has been answered, or does not exist");
    }
    return store_change(store, error,
                        "UPDATE regrades SET answer = ?, answered_by = ?, answered_ms = ?"
                        " WHERE id = ?",
                        "siii", answer, access->viewer->id, access->now_ms, id) &&
           course_log_add(access, member, error, "answered a request for a regrade: \"%s\"",
                          answer);
}

bool regrades_answer(const CourseAccess *access, gint64 id, const char *answer, GError **error)
{
    Store *store = access->site->store;
    return course_check_text("the answer", answer, MAX_REGRADE_CHARS, error) &&
           store_begin(store, error) &&
           store_end(store, store_answer(access, id, answer, error), error);
}
