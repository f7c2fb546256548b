/* The pages' routes by which staff see a class's marks, and mark by hand. */
#include "base/file.h"
#include "site/api/routes.h"
#include "site/course/marks/class_report.h"
#include "site/course/marks/hand_marks.h"
#include "site/course/marks/next_unmarked.h"
#include "site/course/marks/regrades.h"
#include "site/course/marks/rubric.h"
#include "site/course/views/attempt_view.h"
#include "site/course/views/staff_pages.h"

#define STUDENT_PATH ASSIGNMENT_PATH "/students/*"

/* A report's page has its script within it, and may fetch nothing. */
#define REPORT_POLICY                                                             \
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; " \
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

static json_t *get_marks(HttpRequest *request, GError **error)
{
    return staff_pages_marks(&request->course_access, error);
}

static json_t *get_report(HttpRequest *request, GError **error)
{
    const CourseAccess *access = &request->course_access;
    const char *name = request->captures[2];
    g_autoptr(GBytes) content = class_report_read(access, name, error);
    if (!content) {
        return NULL;
    }
    if (strcmp(file_extension(name), "html") != 0) {
        g_autofree char *saved = g_strconcat(access->assignment->id, "-", name, NULL);
        return reply_download(request, content, saved);
    }
    json_t *reply = reply_bytes(request, content, reply_type_of(name));
    MHD_add_response_header(request->response, "Content-Security-Policy", REPORT_POLICY);
    return reply;
}

static json_t *get_rubric(HttpRequest *request, GError **error)
{
    return rubric_list(&request->course_access, error);
}

static json_t *post_new_item(HttpRequest *request, GError **error)
{
    bool is_added = rubric_add(&request->course_access, request->body, error);
    return is_added ? get_rubric(request, error) : NULL;
}

static json_t *post_item(HttpRequest *request, GError **error)
{
    bool is_changed =
        rubric_change(&request->course_access, request_id(request, 2), request->body, error);
    return is_changed ? get_rubric(request, error) : NULL;
}

static json_t *post_item_delete(HttpRequest *request, GError **error)
{
    bool is_deleted =
        rubric_delete(&request->course_access, request_id(request, 2), request->body, error);
    return is_deleted ? get_rubric(request, error) : NULL;
}

static json_t *post_next(HttpRequest *request, GError **error)
{
    gint64 after = json_integer_value(json_object_get(request->body, "after"));
    return next_unmarked_claim(&request->course_access, after, error);
}

static json_t *get_marking(HttpRequest *request, GError **error)
{
    return staff_pages_marking(&request->course_access, request_id(request, 2), error);
}

static json_t *get_attempt(HttpRequest *request, GError **error)
{
    g_auto(WorkView) view = {0};
    if (!work_view_open(&view, &request->course_access, request_id(request, 2), true, error)) {
        return NULL;
    }
    return attempt_view_detail(&view, request_id(request, 3), error);
}

static json_t *change_by_hand(HttpRequest *request, HandChange *change, GError **error)
{
    gint64 id = request->captures[3] ? request_id(request, 3) : 0;
    bool is_changed = hand_marks_change(&request->course_access, request_id(request, 2), change, id,
                                        request->body, error);
    return is_changed ? get_marking(request, error) : NULL;
}

static json_t *post_applied_item(HttpRequest *request, GError **error)
{
    return change_by_hand(request, hand_marks_set_item, error);
}

static json_t *post_new_comment(HttpRequest *request, GError **error)
{
    return change_by_hand(request, hand_marks_add_comment, error);
}

static json_t *post_comment(HttpRequest *request, GError **error)
{
    return change_by_hand(request, hand_marks_change_comment, error);
}

static json_t *post_score(HttpRequest *request, GError **error)
{
    return change_by_hand(request, hand_marks_set_score, error);
}

static json_t *post_done(HttpRequest *request, GError **error)
{
    return change_by_hand(request, hand_marks_set_done, error);
}

static json_t *post_alike(HttpRequest *request, GError **error)
{
    return hand_marks_add_to_all(&request->course_access, request->body, error) ? json_object()
                                                                                : NULL;
}

static json_t *get_regrades(HttpRequest *request, GError **error)
{
    return regrades_list(&request->course_access, 0, true, error);
}

static json_t *post_answer(HttpRequest *request, GError **error)
{
    bool is_answered = regrades_answer(&request->course_access, request_id(request, 2),
                                       request_text(request, "answer"), error);
    return is_answered ? json_object() : NULL;
}

const Route MARKING_ROUTES[] = {
    {"GET", ASSIGNMENT_PATH "/marks", get_marks, FOR_STAFF, 0},
    {"GET", ASSIGNMENT_PATH "/report/**", get_report, FOR_STAFF, 0},
    {"GET", ASSIGNMENT_PATH "/rubric", get_rubric, FOR_STAFF, 0},
    {"POST", ASSIGNMENT_PATH "/rubric", post_new_item, FOR_STAFF, 0},
    {"POST", ASSIGNMENT_PATH "/rubric/*", post_item, FOR_STAFF, 0},
    {"POST", ASSIGNMENT_PATH "/rubric/*/delete", post_item_delete, FOR_STAFF, 0},
    {"POST", ASSIGNMENT_PATH "/next", post_next, FOR_STAFF, 0},
    {"GET", STUDENT_PATH, get_marking, FOR_STAFF, 0},
    {"GET", STUDENT_PATH "/attempts/*", get_attempt, FOR_STAFF, 0},
    {"POST", STUDENT_PATH "/items/*", post_applied_item, FOR_STAFF, 0},
    {"POST", STUDENT_PATH "/comments", post_new_comment, FOR_STAFF, 0},
    {"POST", STUDENT_PATH "/comments/*", post_comment, FOR_STAFF, 0},
    {"POST", STUDENT_PATH "/score", post_score, FOR_STAFF, 0},
    {"POST", STUDENT_PATH "/done", post_done, FOR_STAFF, 0},
    {"POST", ASSIGNMENT_PATH "/alike", post_alike, FOR_STAFF, 0},
    {"GET", ASSIGNMENT_PATH "/regrades", get_regrades, FOR_STAFF, 0},
    {"POST", ASSIGNMENT_PATH "/regrades/*", post_answer, FOR_STAFF, 0},
    {0},
};
