/* The pages' routes by which a teacher sets an assignment, corrects it and releases its marks. */
#include "problem/formats/judge_yaml/test_settings.h"
#include "site/api/routes.h"
#include "site/course/assignment_settings.h"
#include "site/course/marks/correction.h"
#include "site/course/versions/course_folders.h"
#include "site/course/versions/exercise_form.h"
#include "site/course/views/staff_pages.h"
#include "site/course/work/attempt_judging.h"
#include "site/course/work/student_work.h"
#include "site/course/work/work_groups.h"

static json_t *get_assignment(HttpRequest *request, GError **error)
{
    return staff_pages_assignment(&request->course_access, error);
}

static IntakeTarget read_target(const HttpRequest *request)
{
    return (IntakeTarget){request->captures[1], .may_replace = request_switch(request, "replace")};
}

static json_t *post_upload(HttpRequest *request, GError **error)
{
    g_autofree char *name = request_file_name(request);
    IntakeTarget target = read_target(request);
    const char *points = request_argument(request, "points") ?: "";
    if (*points &&
        (!setting_parse_number(points, POINTS_RANGE, &target.points) || target.points == 0)) {
        refusal_set(error, REFUSED_BAD_REQUEST, "the points must be a number above 0");
        return NULL;
    }
    bool is_taken = assignment_intake_take_upload(&request->course_access, target, name,
                                                  request->archive, error);
    return is_taken ? get_assignment(request, error) : NULL;
}

static json_t *post_library(HttpRequest *request, GError **error)
{
    bool is_taken =
        assignment_intake_take_library(&request->course_access, read_target(request),
                                       json_object_get(request->body, "problems"), error);
    return is_taken ? get_assignment(request, error) : NULL;
}

static json_t *post_form(HttpRequest *request, GError **error)
{
    bool is_taken =
        exercise_form_take(&request->course_access, read_target(request), request->body, error);
    return is_taken ? get_assignment(request, error) : NULL;
}

static json_t *post_answers(HttpRequest *request, GError **error)
{
    return exercise_form_make_answers(request->access.site, request->body, error);
}

static json_t *post_reload(HttpRequest *request, GError **error)
{
    bool is_taken = course_folders_reload(&request->course_access, error);
    return is_taken ? get_assignment(request, error) : NULL;
}

static json_t *post_settings(HttpRequest *request, GError **error)
{
    bool is_changed = assignment_settings_change(&request->course_access, request->body, error);
    return is_changed ? get_assignment(request, error) : NULL;
}

static json_t *post_release(HttpRequest *request, GError **error)
{
    bool is_changed =
        assignment_settings_release(&request->course_access, request_flag(request, "is_released"),
                                    request_flag(request, "shows_solution"), error);
    return is_changed ? get_assignment(request, error) : NULL;
}

static json_t *post_extension(HttpRequest *request, GError **error)
{
    bool is_given = student_work_extend(&request->course_access, request_id(request, 2),
                                        request_text(request, "due"), error);
    return is_given ? json_object() : NULL;
}

static json_t *post_group(HttpRequest *request, GError **error)
{
    gint64 teammate = json_integer_value(json_object_get(request->body, "with"));
    bool is_moved =
        work_groups_move(&request->course_access, request_id(request, 2), teammate, error);
    return is_moved ? json_object() : NULL;
}

static json_t *post_rejudge(HttpRequest *request, GError **error)
{
    gint64 count = attempt_judging_retry(&request->course_access, error);
    return count >= 0 ? json_pack("{sI}", "count", (json_int_t)count) : NULL;
}

static json_t *get_correction(HttpRequest *request, GError **error)
{
    return correction_view(&request->course_access, error);
}

static json_t *post_correction(HttpRequest *request, GError **error)
{
    CourseAccess *access = &request->course_access;
    if (!json_is_boolean(json_object_get(request->body, "accept"))) {
        refusal_set(error, REFUSED_BAD_REQUEST, "accept must be true or false");
        return NULL;
    }
    bool is_settled = request_flag(request, "accept")
                          ? correction_accept(access, request_text(request, "digest"), error)
                          : correction_discard(access, error);
    return is_settled ? get_assignment(request, error) : NULL;
}

const Route ASSIGNMENT_ROUTES[] = {
    {"GET", ASSIGNMENT_PATH "/staff", get_assignment, FOR_STAFF, 0},
    {"POST", ASSIGNMENT_PATH "/upload", post_upload, FOR_TEACHERS,
     ROUTE_MAKES_ASSIGNMENT | ROUTE_TAKES_ARCHIVE},
    {"POST", ASSIGNMENT_PATH "/library", post_library, FOR_TEACHERS, ROUTE_MAKES_ASSIGNMENT},
    {"POST", ASSIGNMENT_PATH "/form", post_form, FOR_TEACHERS,
     ROUTE_MAKES_ASSIGNMENT | ROUTE_TAKES_FILES},
    {"POST", COURSE_PATH "/answers", post_answers, FOR_TEACHERS, ROUTE_TAKES_FILES},
    {"POST", ASSIGNMENT_PATH "/reload", post_reload, FOR_TEACHERS, 0},
    {"POST", ASSIGNMENT_PATH "/settings", post_settings, FOR_TEACHERS, 0},
    {"POST", ASSIGNMENT_PATH "/release", post_release, FOR_TEACHERS, 0},
    {"POST", ASSIGNMENT_PATH "/students/*/extension", post_extension, FOR_TEACHERS, 0},
    {"POST", ASSIGNMENT_PATH "/students/*/group", post_group, FOR_TEACHERS, 0},
    {"POST", ASSIGNMENT_PATH "/rejudge", post_rejudge, FOR_TEACHERS, 0},
    {"GET", ASSIGNMENT_PATH "/correction", get_correction, FOR_TEACHERS, 0},
    {"POST", ASSIGNMENT_PATH "/correction", post_correction, FOR_TEACHERS, 0},
    {0},
};
