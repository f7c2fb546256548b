#include "site/course/course_people.h"

#include "site/course/course_log.h"
#include "site/course/work/attempt.h"

enum { WRONG_CODES_PER_MINUTE = 60 };

#define WRONG_CODES "wrong join codes"

json_t *course_people_list(const CourseAccess *access, GError **error)
{
    const Site *site = access->site;
    json_t *people = store_select_json(
        site->store, error,
        "SELECT id, username, username_key, name, role, student_id, group_name AS \"group\","
        " password_hash IS NOT NULL AS has_password"
        " FROM course_members JOIN members ON id = member WHERE course = ? ORDER BY name_key, id",
        "i", access->course->key);
    for (size_t index = 0; index < json_array_size(people); index++) {
        json_t *person = json_array_get(people, index);
        const char *key = json_string_value(json_object_get(person, "username_key"));
        if (g_hash_table_lookup(site->listed_passwords, key)) {
            json_object_set_new(person, "has_password", json_true());
        }
        json_object_del(person, "username_key");
    }
    return people;
}

PersonDirectory *course_people_make_directory(const CourseAccess *access, GError **error)
{
    g_autoptr(PersonDirectory) directory = person_directory_new();
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT id, student_id, name, username FROM course_members"
                     " JOIN members ON id = member WHERE course = ? AND " IS_STUDENT_SQL,
                     "i", access->course->key);
    while (store_next(rows, error)) {
        int member = (int)store_integer(rows, 0);
        person_directory_add(
            directory, (Person){(char *)store_text(rows, 1), (char *)store_text(rows, 2)}, member);
        person_directory_add_other_id(directory, store_text(rows, 3), member);
    }
    return *error ? NULL : g_steal_pointer(&directory);
}

static bool check_place(const CourseAccess *access, const Member *member, CoursePlace place,
                        GError **error)
{
    static const char *const ROLES[] = {"student", "assistant", "removed", NULL};
    if (place.role && !g_strv_contains(ROLES, place.role)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "the role must be student, assistant or removed");
    }
    if (member->is_host && g_strcmp0(place.role, "removed") != 0) {
        return refusal_set(error, REFUSED_CONFLICT, "%s is a host, and so teaches every course",
                           member->name);
    }
    return course_people_check_place(access, member->id, place, error);
}

bool course_people_check_place(const CourseAccess *access, gint64 member, CoursePlace place,
                               GError **error)
{
    const char *const texts[] = {place.student_id, place.group};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
        if (texts[index] && *texts[index] && !config_is_name(texts[index])) {
            return refusal_set(error, REFUSED_BAD_REQUEST,
                               "an id or a group must be one line of up to %d characters",
                               MAX_NAME_CHARS);
        }
    }
    if (store_select_number(access->site->store, error,
                            "SELECT count(*) FROM course_members other"
                            " LEFT JOIN course_members own ON own.course = ?1 AND own.member = ?2"
                            " WHERE other.course = ?1 AND other.member != ?2"
                            " AND other.student_id = nullif(coalesce(?3, own.student_id), '')"
                            " AND 'removed' NOT IN (other.role, coalesce(?4, own.role, ''))",
                            "iiss", access->course->key, member, place.student_id,
                            place.role) != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT, "another student has that id");
    }
    return true;
}

/* "" if they have none. */
static char *describe_place(const CourseAccess *access, const Member *member, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT role || iif(student_id = '', '', ', id ' || student_id)"
                     " || iif(group_name = '', '', ', group ' || group_name)"
                     " FROM course_members WHERE course = ? AND member = ?",
                     "ii", access->course->key, member->id);
    if (store_next(rows, error)) {
        return g_strdup(store_text(rows, 0));
    }
    return *error ? NULL : g_strdup("");
}

bool course_people_set(const CourseAccess *access, const Member *member, CoursePlace place,
                       GError **error)
{
    if (!check_place(access, member, place, error)) {
        return false;
    }
    g_autofree char *before = describe_place(access, member, error);
    if (!before ||
        !store_change(access->site->store, error,
                      "INSERT INTO course_members VALUES"
                      " (?1, ?2, coalesce(?3, 'student'), coalesce(?4, ''), coalesce(?5, ''))"
                      " ON CONFLICT DO UPDATE SET role = coalesce(?3, role),"
                      " student_id = coalesce(?4, student_id),"
                      " group_name = coalesce(?5, group_name)",
                      "iisss", access->course->key, member->id, place.role, place.student_id,
                      place.group)) {
        return false;
    }
    g_autofree char *after = describe_place(access, member, error);
    if (!after || strcmp(before, after) == 0) {
        return after != NULL;
    }
    if (!attempt_drop_trials(access, member->id, error)) {
        return false;
    }
    if (!*before) {
        return course_log_add(access, member->id, error, "added to the course as %s", after);
    }
    return course_log_add(access, member->id, error, "changed from %s to %s", before, after);
}

/* A right code never counts, since a whole class may send it at once from one address. */
Course *course_people_check_code(Site *site, const char *who, const char *code, GError **error)
{
    g_autoptr(Course) course = course_find_by_code(site, code, error);
    if (course) {
        bool is_allowed =
            rate_limit_check(site->rate_limits, WRONG_CODES, who, WRONG_CODES_PER_MINUTE, error);
        return is_allowed ? g_steal_pointer(&course) : NULL;
    }
    if (!*error &&
        rate_limit_take(site->rate_limits, WRONG_CODES, who, WRONG_CODES_PER_MINUTE, error)) {
        refusal_set(error, REFUSED_NOT_FOUND, "no course has that code");
    }
    return NULL;
}

static bool enrol(const CourseAccess *access, GError **error)
{
    g_autofree char *place = describe_place(access, access->viewer, error);
    if (!place) {
        return false;
    }
    if (g_str_has_prefix(place, "removed")) {
        return refusal_set(error, REFUSED_FORBIDDEN,
                           "the teacher has removed you from that course, and can add you again");
    }
    if (*place || access->viewer->is_host) {
        return true;
    }
    return course_people_set(access, access->viewer, (CoursePlace){0}, error);
}

bool course_people_join(Site *site, const Member *member, const Course *course, GError **error)
{
    CourseAccess access = {site, site_now_ms(), member, COURSE_STUDENT, (Course *)course, NULL};
    return store_begin(site->store, error) && store_end(site->store, enrol(&access, error), error);
}
