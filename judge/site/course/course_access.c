#include "site/course/course_access.h"

void course_access_clear(CourseAccess *access)
{
    g_clear_pointer(&access->course, course_free);
    g_clear_pointer(&access->assignment, course_assignment_free);
}

static CourseRole read_role(const CourseAccess *access, GError **error)
{
    if (!access->viewer || access->viewer->is_host) {
        return COURSE_TEACHER;
    }
    gint64 role = store_select_number(
        access->site->store, error,
        "SELECT CASE role WHEN 'student' THEN ? WHEN 'assistant' THEN ? ELSE 0 END"
        " FROM course_members WHERE course = ? AND member = ?",
        "ddii", COURSE_STUDENT, COURSE_ASSISTANT, access->course->key, access->viewer->id);
    return role > 0 ? (CourseRole)role : COURSE_OUTSIDER;
}

bool course_access_enter(CourseAccess *access, const char *course_id, GError **error)
{
    Course *course = course_find(access->site, course_id, error);
    course_access_clear(access);
    access->course = course;
    access->role = course ? read_role(access, error) : COURSE_OUTSIDER;
    if (access->role == COURSE_OUTSIDER) {
        return refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "you are in no such course");
    }
    return true;
}

bool course_access_enter_assignment(CourseAccess *access, const char *id, GError **error)
{
    g_autoptr(CourseAssignment) found =
        course_assignment_find(access->site, access->course, id, error);
    if (!found ||
        !(course_access_is_staff(access) || course_assignment_has_opened(found, access->now_ms))) {
        return refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such assignment");
    }
    g_clear_pointer(&access->assignment, course_assignment_free);
    access->assignment = g_steal_pointer(&found);
    return true;
}

bool course_access_refresh_assignment(CourseAccess *access, GError **error)
{
    gint64 key = access->assignment->key;
    if (!course_access_enter_assignment(access, access->assignment->id, error)) {
        return false;
    }
    if (access->assignment->key != key) {
        return refusal_set(error, REFUSED_NOT_FOUND, "the assignment has been deleted");
    }
    return true;
}

bool course_access_is_staff(const CourseAccess *access)
{
    return access->role >= COURSE_ASSISTANT;
}

const char *course_access_role_name(const CourseAccess *access)
{
    static const char *const NAMES[] = {"outsider", "student", "assistant", "teacher"};
    return NAMES[access->role];
}
