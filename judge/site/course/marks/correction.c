#include "site/course/marks/correction.h"

#include <math.h>

#include "base/json.h"
#include "grading/marks/points.h"
#include "site/course/course_log.h"
#include "site/course/marks/course_class.h"
#include "site/course/work/attempt_judging.h"

static CourseClass *mark_on(const CourseAccess *access, gint64 version, GError **error)
{
    g_autoptr(CourseClass) course_class =
        course_class_read(access, access->assignment, version, 0, error);
    if (!course_class || !course_class_mark_all(course_class, error)) {
        return NULL;
    }
    return g_steal_pointer(&course_class);
}

static json_t *list_changes(const CourseClass *before, const CourseClass *after)
{
    json_t *changes = json_array();
    for (size_t index = 0; index < before->members->len; index++) {
        gint64 member = course_class_member(before, index)->member;
        int other = course_class_find(after, member);
        if (other < 0 || course_class_member(after, other)->is_waiting) {
            continue;
        }
        json_auto_t *from = json_from_number(course_class_total(before, index));
        json_auto_t *to = json_from_number(course_class_total(after, other));
        if (!json_equal(from, to)) {
            json_array_append_new(
                changes, json_pack("{sI ss sO sO}", "id", (json_int_t)member, "name",
                                   class_list_student(before->class_list, index)->person.name,
                                   "before", from, "after", to));
        }
    }
    return changes;
}

json_t *correction_view(const CourseAccess *access, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    if (!assignment->correction) {
        refusal_set(error, REFUSED_NOT_FOUND, "no corrected tests wait");
        return NULL;
    }
    gint64 waiting =
        attempt_judging_queue_waiting(access, 0, error)
            ? attempt_judging_count_waiting(access, assignment, assignment->correction, error)
            : -1;
    g_autoptr(CourseClass) before =
        waiting >= 0 ? mark_on(access, assignment->version, error) : NULL;
    g_autoptr(CourseClass) after = before ? mark_on(access, assignment->correction, error) : NULL;
    json_t *warnings =
        after ? assignment_version_list_warnings(access, after->version, error) : NULL;
    if (!warnings) {
        return NULL;
    }
    if (after->version->trouble) {
        json_array_append_new(warnings, json_from_text(after->version->trouble));
    }
    json_t *changes = list_changes(before, after);
    json_auto_t *subject = json_pack("[IO]", (json_int_t)assignment->correction, changes);
    g_autofree char *text = json_dumps(subject, JSON_COMPACT);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return json_pack("{ss sI so so so so}", "digest", digest, "waiting", (json_int_t)waiting,
                     "max_before", json_from_number(assignment_max_score(&before->assignment)),
                     "max_after", json_from_number(assignment_max_score(&after->assignment)),
                     "changes", changes, "warnings", warnings);
}

static char *describe_total(const json_t *total)
{
    return json_is_null(total) ? g_strdup("no mark") : points_format(json_number_value(total));
}

static bool swap(CourseAccess *access, const json_t *changes, gint64 last_attempt, GError **error)
{
    Store *store = access->site->store;
    gint64 correction = access->assignment->correction;
    if (!course_access_refresh_assignment(access, error)) {
        return false;
    }
    gint64 newer = store_select_number(store, error,
                                       "SELECT count(*) FROM attempts a JOIN works w ON key = work"
                                       " WHERE a.id > ? AND assignment = ?",
                                       "ii", last_attempt, access->assignment->key);
    if (newer != 0 || access->assignment->correction != correction) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "something has just changed; look at the list again");
    }
    if (!store_change(store, error,
                      "UPDATE assignments SET version = correction, correction = 0 WHERE key = ?",
                      "i", access->assignment->key) ||
        !course_log_add(access, 0, error, "accepted the corrected tests")) {
        return false;
    }
    for (size_t index = 0; index < json_array_size(changes) && !*error; index++) {
        const json_t *change = json_array_get(changes, index);
        g_autofree char *from = describe_total(json_object_get(change, "before"));
        g_autofree char *to = describe_total(json_object_get(change, "after"));
        course_log_add(access, json_integer_value(json_object_get(change, "id")), error,
                       "changed the mark from %s to %s, by corrected tests", from, to);
    }
    return !*error && course_access_refresh_assignment(access, error);
}

bool correction_accept(CourseAccess *access, const char *digest, GError **error)
{
    Store *store = access->site->store;
    gint64 old_version = access->assignment->version;
    gint64 last_attempt = store_select_number(store, error, "SELECT max(id) FROM attempts", "");
    json_auto_t *view = last_attempt >= 0 ? correction_view(access, error) : NULL;
    if (!view) {
        return false;
    }
    if (json_integer_value(json_object_get(view, "waiting")) > 0) {
        return refusal_set(error, REFUSED_CONFLICT, "some attempts are still being judged");
    }
    if (g_strcmp0(json_string_value(json_object_get(view, "digest")), digest) != 0) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the changes are no longer those that you saw; look at the list again");
    }
    if (!store_begin(store, error) ||
        !store_end(store, swap(access, json_object_get(view, "changes"), last_attempt, error),
                   error)) {
        return false;
    }
    assignment_version_forget(access->site, old_version);
    return true;
}

static bool discard(CourseAccess *access, GError **error)
{
    return store_change(access->site->store, error,
                        "UPDATE assignments SET correction = 0 WHERE key = ?", "i",
                        access->assignment->key) &&
           course_log_add(access, 0, error, "discarded the corrected tests") &&
           course_access_refresh_assignment(access, error);
}

bool correction_discard(CourseAccess *access, GError **error)
{
    Store *store = access->site->store;
    gint64 correction = access->assignment->correction;
    if (!correction) {
        return refusal_set(error, REFUSED_NOT_FOUND, "no corrected tests wait");
    }
    if (!store_begin(store, error) || !store_end(store, discard(access, error), error)) {
        return false;
    }
    assignment_version_forget(access->site, correction);
    return true;
}
