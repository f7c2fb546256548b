/* The pages' routes for a course as a whole: its settings, its people, its totals and its log. */
#include "site/api/routes.h"
#include "site/course/course_log.h"
#include "site/course/course_people.h"
#include "site/course/course_removal.h"
#include "site/course/marks/term_totals.h"
#include "site/course/versions/course_folders.h"
#include "site/course/views/course_view.h"
#include "site/course/work/work_groups.h"
#include "site/host_log.h"

enum { LOG_PAGE_ENTRIES = 200 };

static json_t *get_courses(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    return course_view_list(access->site, access->viewer, access->now_ms, error);
}

static json_t *view_anew(const HttpRequest *request, const char *id, GError **error)
{
    g_auto(CourseAccess)
        access = {request->access.site, request->access.now_ms, .viewer = request->access.viewer};
    return course_access_enter(&access, id, error) ? course_view_make(&access, error) : NULL;
}

static json_t *post_course(HttpRequest *request, GError **error)
{
    g_autoptr(Course) course = course_add(request->access.site, request_text(request, "id") ?: "",
                                          request_text(request, "name") ?: "",
                                          request_text(request, "time_zone") ?: "", error);
    return course ? view_anew(request, course->id, error) : NULL;
}

static json_t *post_join(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    g_autoptr(Course) course = course_people_check_code(access->site, access->viewer->username,
                                                        request_text(request, "code") ?: "", error);
    if (!course || !course_people_join(access->site, access->viewer, course, error)) {
        return NULL;
    }
    return json_pack("{ss}", "id", course->id);
}

static json_t *get_course(HttpRequest *request, GError **error)
{
    return course_view_make(&request->course_access, error);
}

static json_t *post_settings(HttpRequest *request, GError **error)
{
    const CourseAccess *access = &request->course_access;
    const Course *course = access->course;
    const char *zone_name = request_text(request, "time_zone") ?: course->zone_name;
    if (!store_begin(access->site->store, error)) {
        return NULL;
    }
    bool is_changed = course_change(access->site, course, request_text(request, "name"),
                                    request_text(request, "time_zone"),
                                    request_text(request, "join_code"), error);
    if (is_changed && strcmp(zone_name, course->zone_name) != 0) {
        is_changed = course_log_add(access, 0, error, "changed the time zone from %s to %s",
                                    course->zone_name, zone_name);
    }
    return store_end(access->site->store, is_changed, error) ? view_anew(request, course->id, error)
                                                             : NULL;
}

static json_t *post_folders(HttpRequest *request, GError **error)
{
    json_auto_t *warnings = course_folders_take_in(&request->course_access, error);
    json_t *view = warnings ? course_view_make(&request->course_access, error) : NULL;
    json_object_set(view, "warnings", warnings);
    return view;
}

static json_t *get_people(HttpRequest *request, GError **error)
{
    return course_people_list(&request->course_access, error);
}

static json_t *post_person(HttpRequest *request, GError **error)
{
    const CourseAccess *access = &request->course_access;
    Store *store = access->site->store;
    g_autofree char *username = g_strstrip(g_strdup(request_text(request, "username") ?: ""));
    g_autoptr(Member) member = member_find(access->site, username, error);
    if (!member) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND,
                                  "no account has that username; add one under Accounts");
        return NULL;
    }
    CoursePlace place = {request_text(request, "role"), request_text(request, "student_id"),
                         request_text(request, "group")};
    if (!store_begin(store, error)) {
        return NULL;
    }
    bool is_set =
        course_people_set(access, member, place, error) && work_groups_follow_roster(access, error);
    return store_end(store, is_set, error) ? course_people_list(access, error) : NULL;
}

static json_t *get_totals(HttpRequest *request, GError **error)
{
    return term_totals_view(&request->course_access, error);
}

static json_t *get_totals_csv(HttpRequest *request, GError **error)
{
    json_auto_t *totals = term_totals_view(&request->course_access, error);
    g_autoptr(GBytes) table = totals ? term_totals_to_csv(totals) : NULL;
    g_autofree char *name = g_strconcat(request->course_access.course->id, "-totals.csv", NULL);
    return table ? reply_download(request, table, name) : NULL;
}

static json_t *get_log(HttpRequest *request, GError **error)
{
    gint64 before = g_ascii_strtoll(request_argument(request, "before") ?: "0", NULL, 10);
    return course_log_list(&request->course_access, before, LOG_PAGE_ENTRIES, error);
}

/* Of the course, or of the assignment that the path names. */
static json_t *post_delete(HttpRequest *request, GError **error)
{
    const CourseAccess *access = &request->course_access;
    const char *id = access->assignment ? access->assignment->id : access->course->id;
    if (g_strcmp0(request_text(request, "id"), id) != 0) {
        refusal_set(error, REFUSED_BAD_REQUEST, "to delete it, type its id, which is %s", id);
        return NULL;
    }
    if (!course_removal_remove(access, error)) {
        return NULL;
    }
    if (!access->assignment) {
        json_auto_t *fields = json_pack("{ss ss}", "id", id, "name", access->course->name);
        host_log_add(&request->access, "courses/delete", fields);
    }
    return json_object();
}

const Route COURSE_ROUTES[] = {
    {"GET", "/ui/courses", get_courses, FOR_ACCOUNTS, ROUTE_FOR_SITES},
    {"POST", "/ui/courses", post_course, FOR_HOSTS, ROUTE_FOR_SITES},
    {"POST", "/ui/course-join", post_join, FOR_ACCOUNTS, ROUTE_FOR_SITES},
    {"GET", COURSE_PATH, get_course, FOR_COURSE, 0},
    {"GET", COURSE_PATH "/totals", get_totals, FOR_COURSE, 0},
    {"GET", COURSE_PATH "/totals.csv", get_totals_csv, FOR_STAFF, 0},
    {"GET", COURSE_PATH "/people", get_people, FOR_STAFF, 0},
    {"GET", COURSE_PATH "/log", get_log, FOR_STAFF, 0},
    {"POST", COURSE_PATH "/people", post_person, FOR_TEACHERS, 0},
    {"POST", COURSE_PATH "/settings", post_settings, FOR_TEACHERS, 0},
    {"POST", COURSE_PATH "/folders", post_folders, FOR_TEACHERS, 0},
    {"POST", COURSE_PATH "/delete", post_delete, FOR_TEACHERS, 0},
    {"POST", ASSIGNMENT_PATH "/delete", post_delete, FOR_TEACHERS, 0},
    {0},
};
