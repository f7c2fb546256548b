#include "site/course/work/work_groups.h"

#include "site/contest/team.h"
#include "site/course/course_log.h"
#include "site/course/work/student_work.h"

enum { GROUP_CHANGES_PER_MINUTE = 20 };

/* Of a row `w` of works. */
#define IS_IN_USE_SQL                                             \
    "(EXISTS (SELECT 1 FROM attempts WHERE work = w.key)"         \
    " OR EXISTS (SELECT 1 FROM applied_items WHERE work = w.key)" \
    " OR EXISTS (SELECT 1 FROM mark_comments WHERE work = w.key))"

static gint64 count_members(const CourseAccess *access, gint64 work, GError **error)
{
    return store_select_number(access->site->store, error,
                               "SELECT count(*) FROM assignment_students WHERE work = ?", "i",
                               work);
}

static bool check_unused(const CourseAccess *access, gint64 work, const char *refusal,
                         GError **error)
{
    if (store_select_number(access->site->store, error,
                            "SELECT " IS_IN_USE_SQL " FROM works w WHERE key = ?", "i",
                            work) != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT, refusal);
    }
    return true;
}

static bool drop_empty_works(const CourseAccess *access, GError **error)
{
    return store_change(access->site->store, error,
                        "DELETE FROM works AS w WHERE assignment IN"
                        " (SELECT key FROM assignments WHERE course = ?) AND NOT EXISTS"
                        " (SELECT 1 FROM assignment_students WHERE work = w.key)"
                        " AND NOT " IS_IN_USE_SQL,
                        "i", access->course->key);
}

/* The group that they leave gets a new code, so that they cannot come back once it has handed in.
 */
static bool put_in(const CourseAccess *access, const StudentWork *own, gint64 work, GError **error)
{
    Store *store = access->site->store;
    g_autofree char *code = team_make_join_code();
    return store_change(store, error,
                        "UPDATE works SET join_code = ? WHERE key = ? AND join_code IS NOT NULL",
                        "si", code, own->key) &&
           store_change(store, error,
                        "INSERT INTO assignment_students (assignment, member, work)"
                        " VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET work = ?3",
                        "iii", access->assignment->key, own->member, work) &&
           drop_empty_works(access, error);
}

static bool put_alone(const CourseAccess *access, const StudentWork *own, GError **error)
{
    gint64 work =
        store_insert(access->site->store, error, "INSERT INTO works (assignment) VALUES (?)", "i",
                     access->assignment->key);
    return work && put_in(access, own, work, error) &&
           course_log_add(access, own->member, error, "now works alone");
}

static bool name_group(const CourseAccess *access, gint64 work, const char *name, GError **error)
{
    g_autofree char *code = team_make_join_code();
    return store_change(access->site->store, error,
                        "UPDATE works SET group_name = ?, join_code = ? WHERE key = ?", "ssi", name,
                        code, work);
}

static bool create(const CourseAccess *access, const StudentWork *own, const char *name,
                   GError **error)
{
    if (own->group_name) {
        return refusal_set(error, REFUSED_CONFLICT, "you are in a group already");
    }
    if (!config_is_name(name)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "a group's name must be one line of up to %d characters",
                           MAX_NAME_CHARS);
    }
    return name_group(access, own->key, name, error) &&
           course_log_add(access, own->member, error, "formed the group \"%s\"", name);
}

static bool check_in_time(const CourseAccess *access, gint64 due, GError **error)
{
    if (access->assignment->is_released || (due && access->now_ms / 1000 > due)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "after the due date, only the teacher can change a group");
    }
    return true;
}

static bool join(const CourseAccess *access, const StudentWork *own, const char *typed,
                 GError **error)
{
    g_autofree char *code = g_strstrip(g_ascii_strdown(typed, -1));
    gint64 member = store_select_number(
        access->site->store, error,
        "SELECT s.member FROM works w JOIN assignment_students s ON work = w.key"
        " JOIN course_members c ON c.member = s.member AND course = ? AND role = 'student'"
        " WHERE w.assignment = ? AND join_code = ?",
        "iis", access->course->key, access->assignment->key, code);
    if (member <= 0) {
        return refusal_set_unless_failed(error, REFUSED_NOT_FOUND,
                                         "no group for this assignment has that code");
    }
    g_auto(StudentWork) group = {0};
    if (!student_work_read(&group, access, access->assignment, member, error)) {
        return false;
    }
    if (group.key == own->key) {
        return true;
    }
    if (!check_in_time(access, group.due, error) ||
        !check_unused(access, own->key,
                      "you have handed in already, so the others must join your group", error)) {
        return false;
    }
    if (count_members(access, group.key, error) >= access->assignment->group_size || *error) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT, "that group is full");
    }
    return put_in(access, own, group.key, error) &&
           course_log_add(access, own->member, error, "joined the group \"%s\"", group.group_name);
}

static bool change_own(CourseAccess *access, const char *action, const char *text, GError **error)
{
    g_auto(StudentWork) own = {0};
    if (!course_access_refresh_assignment(access, error) ||
        !student_work_provide(&own, access, access->viewer->id, error)) {
        return false;
    }
    if (own.is_trial || access->assignment->group_size < 2) {
        return refusal_set(error, REFUSED_CONFLICT,
                           own.is_trial ? "staff cannot be in a group" : "this work is done alone");
    }
    if (own.group_name && !own.join_code) {
        return refusal_set(error, REFUSED_CONFLICT, "the teacher has chosen your group");
    }
    if (!check_in_time(access, own.due, error)) {
        return false;
    }
    if (strcmp(action, "create") == 0) {
        return create(access, &own, text, error);
    }
    if (strcmp(action, "join") == 0) {
        return join(access, &own, text, error);
    }
    if (strcmp(action, "leave") != 0) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the action must be create, join or leave");
    }
    return check_unused(access, own.key,
                        "the group has handed in, so only the teacher can take you out of it",
                        error) &&
           put_alone(access, &own, error);
}

bool work_groups_change_own(CourseAccess *access, const char *action, const char *text,
                            GError **error)
{
    Site *site = access->site;
    return rate_limit_take(site->rate_limits, "changes of group", access->viewer->username,
                           GROUP_CHANGES_PER_MINUTE, error) &&
           store_begin(site->store, error) &&
           store_end(site->store, change_own(access, action, text, error), error);
}

/* A group that has used an extension keeps it when the student who had it is moved out. */
static bool keep_extension(const CourseAccess *access, const StudentWork *left, GError **error)
{
    json_auto_t *rows = store_select_json(
        access->site->store, error,
        "SELECT member FROM assignment_students JOIN extensions e USING (assignment, member)"
        " WHERE ?1 AND work = ?2 AND e.due < ?3 AND max(e.due, ?4) <"
        " (SELECT max(time_ms) / 1000 FROM attempts WHERE work = ?2)",
        "diii", left->is_extended, left->key, left->due, access->assignment->rules.due);
    for (size_t index = 0; index < json_array_size(rows) && !*error; index++) {
        gint64 member = json_integer_value(json_object_get(json_array_get(rows, index), "member"));
        student_work_store_extension(access, member, left->due, error);
    }
    return !*error;
}

static bool move(const CourseAccess *access, gint64 member, gint64 teammate, GError **error)
{
    g_auto(StudentWork) own = {0};
    g_auto(StudentWork) other = {0};
    if (!student_work_provide(&own, access, member, error) ||
        (teammate && !student_work_provide(&other, access, teammate, error))) {
        return false;
    }
    if (own.is_trial || other.is_trial) {
        return refusal_set(error, REFUSED_CONFLICT, "staff cannot be in a group");
    }
    gint64 count = count_members(access, own.key, error);
    if (count < 0 || own.key == other.key || (count == 1 && !teammate)) {
        return count >= 0;
    }
    if (count == 1 &&
        !check_unused(access, own.key,
                      "that student has work of their own, which would be lost; move the others "
                      "to them instead",
                      error)) {
        return false;
    }
    if (!teammate) {
        return put_alone(access, &own, error) && keep_extension(access, &own, error);
    }
    if (!other.group_name && !name_group(access, other.key, other.name, error)) {
        return false;
    }
    return put_in(access, &own, other.key, error) &&
           course_log_add(access, member, error, "now works with %s", other.name) &&
           keep_extension(access, &own, error);
}

bool work_groups_move(const CourseAccess *access, gint64 member, gint64 teammate, GError **error)
{
    Store *store = access->site->store;
    if (!store_begin(store, error)) {
        return false;
    }
    bool is_moved = move(access, member, teammate, error) &&
                    store_change(store, error,
                                 "UPDATE assignment_students SET is_moved = 1"
                                 " WHERE assignment = ? AND member IN (?, ?)",
                                 "iii", access->assignment->key, member, teammate);
    return store_end(store, is_moved, error);
}

/* ?1 is the course, ?2 the time and ?3 an assignment. */
#define WITH_LISTED                                                                         \
    "WITH listed AS (SELECT a.key AS assignment, member, group_name,"                       \
    " nullif(text_key(group_name), '') AS roster_key"                                       \
    " FROM assignments a JOIN course_members c ON c.course = a.course AND role = 'student'" \
    " WHERE a.course = ?1 AND group_size > 1"                                               \
    " AND (a.key = ?3 OR (NOT is_released AND (due = 0 OR due >= ?2)))) "

bool work_groups_follow_roster(const CourseAccess *access, GError **error)
{
    static const char *const STATEMENTS[] = {
        WITH_LISTED "INSERT OR IGNORE INTO works (assignment, group_name, roster_key)"
                    " SELECT assignment, group_name, roster_key FROM listed"
                    " WHERE roster_key IS NOT NULL",
        WITH_LISTED "INSERT OR IGNORE INTO assignment_students (assignment, member)"
                    " SELECT assignment, member FROM listed WHERE roster_key IS NOT NULL",
        WITH_LISTED "UPDATE assignment_students AS s SET work = (SELECT key FROM works"
                    "  WHERE assignment = l.assignment AND roster_key = l.roster_key)"
                    " FROM listed l WHERE l.assignment = s.assignment AND l.member = s.member"
                    " AND NOT is_moved"
                    " AND NOT EXISTS (SELECT 1 FROM works w WHERE key = s.work AND (" IS_IN_USE_SQL
                    "  OR (w.roster_key IS NULL AND l.roster_key IS NULL)))",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(STATEMENTS); index++) {
        if (!store_change(access->site->store, error, STATEMENTS[index], "iii", access->course->key,
                          access->now_ms / 1000,
                          access->assignment ? access->assignment->key : (gint64)0)) {
            return false;
        }
    }
    return drop_empty_works(access, error);
}

bool work_groups_dissolve(const CourseAccess *access, GError **error)
{
    Store *store = access->site->store;
    gint64 key = access->assignment->key;
    if (store_select_number(store, error,
                            "SELECT count(*) FROM works w WHERE assignment = ?"
                            " AND group_name IS NOT NULL AND " IS_IN_USE_SQL,
                            "i", key) != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "a group has handed in, so groups must stay allowed");
    }
    return store_change(store, error,
                        "UPDATE assignment_students SET work = NULL, is_moved = 0 WHERE work IN"
                        " (SELECT key FROM works WHERE assignment = ? AND group_name IS NOT NULL)",
                        "i", key) &&
           drop_empty_works(access, error);
}
