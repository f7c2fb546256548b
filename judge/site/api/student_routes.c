/* The pages' routes by which a student reads an assignment, hands in, and gets feedback. */
#include "site/api/routes.h"
#include "site/course/marks/regrades.h"
#include "site/course/views/attempt_view.h"
#include "site/course/views/student_page.h"
#include "site/course/work/attempt.h"
#include "site/course/work/attempt_judging.h"
#include "site/course/work/work_groups.h"

enum { MAX_SENT_FILES = 1000 };

/* The viewer, or whom staff ask for. 0 after a refusal. */
static gint64 choose_student(const HttpRequest *request, GError **error)
{
    const CourseAccess *access = &request->course_access;
    const char *asked = request_argument(request, "student");
    if (!asked) {
        return access->viewer->id;
    }
    if (!course_access_is_staff(access)) {
        refusal_set(error, REFUSED_FORBIDDEN, "that is for the teacher and assistants");
        return 0;
    }
    return MAX(g_ascii_strtoll(asked, NULL, 10), 0) ?: -1;
}

static json_t *get_assignment(HttpRequest *request, GError **error)
{
    gint64 member = choose_student(request, error);
    return member ? student_page_make(&request->course_access, member, error) : NULL;
}

static json_t *reply_task_file(HttpRequest *request, bool is_attachment, GError **error)
{
    const CourseAccess *access = &request->course_access;
    g_autoptr(AssignmentVersion) version =
        assignment_version_get(access, access->assignment->version, error);
    if (!version) {
        return NULL;
    }
    guint64 place = 0;
    const Bundle *files = NULL;
    if (g_ascii_string_to_unsigned(request->captures[2], 10, 0, version->public_problems->len - 1,
                                   &place, NULL)) {
        const PublicProblem *shown = version->public_problems->pdata[place];
        files = is_attachment ? shown->attachments : shown->files;
    }
    return reply_one_of(request, files, request->captures[3], error);
}

static json_t *get_statement_file(HttpRequest *request, GError **error)
{
    return reply_task_file(request, false, error);
}

static json_t *get_attachment(HttpRequest *request, GError **error)
{
    return reply_task_file(request, true, error);
}

static GBytes *read_content(const json_t *file)
{
    const json_t *text = json_object_get(file, "text");
    const char *encoded = json_string_value(json_object_get(file, "base64"));
    if (json_is_string(text)) {
        return g_bytes_new(json_string_value(text), json_string_length(text));
    }
    size_t size = 0;
    guchar *data = encoded ? g_base64_decode(encoded, &size) : NULL;
    return encoded ? g_bytes_new_take(data, size) : NULL;
}

static Bundle *read_files(const json_t *files, GError **error)
{
    if (json_array_size(files) == 0 || json_array_size(files) > MAX_SENT_FILES) {
        refusal_set(error, REFUSED_BAD_REQUEST, "hand in from 1 to %d files", MAX_SENT_FILES);
        return NULL;
    }
    g_autoptr(Bundle) sent = bundle_new();
    for (size_t index = 0; index < json_array_size(files); index++) {
        const json_t *file = json_array_get(files, index);
        const char *name = json_string_value(json_object_get(file, "name"));
        g_autoptr(GBytes) content = read_content(file);
        if (!name || !content) {
            refusal_set(error, REFUSED_BAD_REQUEST, "each file needs a name, and text or base64");
            return NULL;
        }
        if (bundle_find(sent, name)) {
            refusal_set(error, REFUSED_BAD_REQUEST, "two files are named %s; rename one", name);
            return NULL;
        }
        bundle_put(sent, name, content);
    }
    return g_steal_pointer(&sent);
}

static json_t *post_attempt(HttpRequest *request, GError **error)
{
    CourseAccess *access = &request->course_access;
    g_autoptr(Bundle) sent = read_files(json_object_get(request->body, "files"), error);
    g_auto(StudentWork) work = {0};
    unsigned number = 0;
    if (!sent || !attempt_hand_in(access, sent, request_text(request, "token"), &number, error) ||
        !student_work_read(&work, access, access->assignment, access->viewer->id, error) ||
        !attempt_judging_queue_waiting(access, work.key, error)) {
        return NULL;
    }
    return attempt_view_receipt(access, &work, number, error);
}

static json_t *get_attempt(HttpRequest *request, GError **error)
{
    gint64 member = choose_student(request, error);
    g_auto(WorkView) view = {0};
    if (!member || !work_view_open(&view, &request->course_access, member, false, error)) {
        return NULL;
    }
    return attempt_view_detail(&view, request_id(request, 2), error);
}

static json_t *get_attempt_file(HttpRequest *request, GError **error)
{
    const CourseAccess *access = &request->course_access;
    const char *name = request->captures[3];
    gint64 member = choose_student(request, error);
    g_auto(StudentWork) work = {0};
    if (!member || !student_work_read(&work, access, access->assignment, member, error)) {
        return NULL;
    }
    g_autoptr(GBytes) content =
        attempt_view_file(access, &work, request_id(request, 2), name, error);
    return content ? reply_file(request, content, name) : NULL;
}

static json_t *post_group(HttpRequest *request, GError **error)
{
    const char *text = request_text(request, "name") ?: request_text(request, "code");
    bool is_changed = work_groups_change_own(
        &request->course_access, request_text(request, "action") ?: "", text ?: "", error);
    return is_changed ? json_object() : NULL;
}

static json_t *post_regrade(HttpRequest *request, GError **error)
{
    bool is_asked = regrades_ask(&request->course_access, request_text(request, "text"), error);
    return is_asked ? json_object() : NULL;
}

const Route STUDENT_ROUTES[] = {
    {"GET", ASSIGNMENT_PATH, get_assignment, FOR_COURSE, 0},
    {"GET", ASSIGNMENT_PATH "/tasks/*/files/**", get_statement_file, FOR_COURSE, 0},
    {"GET", ASSIGNMENT_PATH "/tasks/*/attachments/**", get_attachment, FOR_COURSE, 0},
    {"POST", ASSIGNMENT_PATH "/attempts", post_attempt, FOR_COURSE, ROUTE_TAKES_LARGE_FILES},
    {"GET", ASSIGNMENT_PATH "/attempts/*", get_attempt, FOR_COURSE, 0},
    {"GET", ASSIGNMENT_PATH "/attempts/*/files/**", get_attempt_file, FOR_COURSE, 0},
    {"POST", ASSIGNMENT_PATH "/group", post_group, FOR_COURSE, 0},
    {"POST", ASSIGNMENT_PATH "/regrades", post_regrade, FOR_COURSE, 0},
    {0},
};
