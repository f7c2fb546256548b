#include "site/course/marks/course_class.h"

#include <math.h>

#include "grading/marks/final_marks.h"
#include "grading/marks/late_penalty.h"
#include "grading/marks/points.h"
#include "site/course/work/attempt.h"

#define WAITING_DOUBT "it has not been judged yet"

typedef struct {
    CourseClass *course_class;
    const Student *student;
    bool is_waiting;
} WorkMarking;

static void override_free(void *override)
{
    g_free(((Override *) override)->comment);
    g_free(override);
}

void course_class_free(CourseClass *course_class)
{
    g_clear_pointer(&course_class->class_list, class_list_free);
    g_array_unref(course_class->members);
    g_ptr_array_unref(course_class->overrides);
    g_string_chunk_free(course_class->texts);
    assignment_version_unref(course_class->version);
    g_free(course_class);
}

ClassMember *course_class_member(const CourseClass *course_class, size_t index)
{
    return &g_array_index(course_class->members, ClassMember, index);
}

int course_class_find(const CourseClass *course_class, gint64 member)
{
    for (size_t index = 0; index < course_class->members->len; index++) {
        if (course_class_member(course_class, index)->member == member) {
            return (int)index;
        }
    }
    return -1;
}

static char *keep_text(const CourseClass *course_class, const char *text)
{
    return text ? g_string_chunk_insert(course_class->texts, text) : NULL;
}

/* Only their names are needed, to send feedback back to the platform. */
static void add_uploads(Download *download, Submitter *submitter, SubmittedAttempt *attempt,
                        const json_t *uploads)
{
    for (size_t index = 0; index < json_array_size(uploads); index++) {
        const json_t *stored = json_array_get(uploads, index);
        Upload *upload = g_new0(Upload, 1);
        upload->name = g_strdup(json_string_value(json_object_get(stored, "name")) ?: "");
        upload->feedback_prefix =
            g_strdup(json_string_value(json_object_get(stored, "feedback_prefix")) ?: "");
        g_ptr_array_add(download->uploads, upload);
        g_ptr_array_add(submitter->uploads, upload);
        g_ptr_array_add(attempt->uploads, upload);
    }
}

/* NULL also if there is no attempt. `author` gets the member who handed in the last, or 0. */
static const Submitter *read_submitter(CourseClass *course_class, Person person, gint64 work,
                                       gint64 *author, GError **error)
{
    Download *download = course_class->class_list->download;
    g_autoptr(StoreRows) rows = store_select(
        course_class->access->site->store, error,
        "SELECT id, time_ms, is_late, uploads, member FROM attempts WHERE work = ? ORDER BY number",
        "i", work);
    Submitter *submitter = NULL;
    while (store_next(rows, error)) {
        if (!submitter) {
            submitter = submitter_new_empty((Person){g_strdup(person.id), g_strdup(person.name)});
            g_ptr_array_add(download->submitters, submitter);
        }
        SubmittedAttempt *attempt = submitter_add_attempt(submitter);
        attempt->store = &course_class->store;
        attempt->id = store_integer(rows, 0);
        attempt->time = store_integer(rows, 1) / 1000;
        if (!store_is_null(rows, 2)) {
            attempt->flagged = store_integer(rows, 2) ? LATE_YES : LATE_NO;
        } else if (attempt->time) {
            /* The time decides, and without a due date nothing is late. */
            attempt->flagged = LATE_NO;
        }
        json_auto_t *uploads = store_json(rows, 3);
        add_uploads(download, submitter, attempt, uploads);
        *author = store_integer(rows, 4);
    }
    return submitter;
}

static const StudentGroup *add_group(const ClassList *class_list, const char *name)
{
    StudentGroup *group = g_new(StudentGroup, 1);
    *group = (StudentGroup){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(int))};
    g_ptr_array_add(class_list->groups->list, group);
    return group;
}

/* `author` is kept from one row of a work to the next. */
static void add_student(CourseClass *course_class, StoreRows *rows, gint64 *author, GError **error)
{
    ClassList *class_list = course_class->class_list;
    ClassMember member = {
        .member = store_integer(rows, 0),
        .work = store_integer(rows, 3),
        .set_score = store_is_null(rows, 5) ? NAN : store_real(rows, 5),
        .extension = store_integer(rows, 8),
        .is_marked = store_integer(rows, 9),
        .marked_by = keep_text(course_class, store_text(rows, 10)),
        .has_open_regrade = store_integer(rows, 11),
    };
    size_t index = course_class->members->len;
    g_array_append_val(course_class->members, member);
    Person person = {keep_text(course_class, store_text(rows, 1)),
                     keep_text(course_class, store_text(rows, 2))};
    Student *student = class_list_add_student(class_list, person, -1);
    student->is_excused = store_integer(rows, 6);
    student->doubt = keep_text(course_class, store_text(rows, 12));
    student->doubt_if_missing = keep_text(course_class, store_text(rows, 13));
    student->due = student->due ? MAX(student->due, store_integer(rows, 7)) : 0;
    if (member.work && index > 0 &&
        course_class_member(course_class, index - 1)->work == member.work) {
        student->submitter = student[-1].submitter;
        student->group = student[-1].group;
    } else {
        student->submitter = read_submitter(course_class, person, member.work, author, error);
        student->group = store_is_null(rows, 4) ? NULL : add_group(class_list, store_text(rows, 4));
    }
    if (student->submitter && student->group) {
        student->sharing = *author ? SHARING_BY_ONE : SHARING_NAMED;
    }
    if (!student->group || *author == member.member) {
        student->own = student->submitter;
    }
}

static bool read_students(CourseClass *course_class, gint64 assignment, gint64 member,
                          GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        course_class->access->site->store, error,
        "WITH chosen(id) AS (SELECT member FROM course_members WHERE course = ?1 AND ?3 = 0"
        "  UNION SELECT ?3 UNION SELECT member FROM assignment_students WHERE work ="
        "  (SELECT work FROM assignment_students WHERE assignment = ?2 AND member = ?3))"
        " SELECT m.id, coalesce(nullif(student_id, ''), m.username), m.name, s.work, w.group_name,"
        " set_score, is_excused, (SELECT due FROM extensions WHERE assignment = ?2"
        "  AND member = m.id), extension,"
        " marked_by AND marked_attempts = (SELECT count(*) FROM attempts WHERE work = w.key),"
        " (SELECT name FROM members WHERE id = marked_by),"
        " EXISTS (SELECT 1 FROM regrades WHERE assignment = ?2 AND member = m.id"
        "  AND answer IS NULL), w.doubt, doubt_if_missing"
        " FROM chosen JOIN members m USING (id)"
        " LEFT JOIN course_members c ON c.member = m.id AND course = ?1"
        " LEFT JOIN assignment_students s ON s.member = m.id AND s.assignment = ?2"
        " LEFT JOIN works w ON w.key = s.work WHERE m.id = ?3 OR " IS_STUDENT_SQL
        " ORDER BY min(name_key) OVER (PARTITION BY coalesce(s.work, -m.id)), s.work, name_key",
        "iii", course_class->access->course->key, assignment, member);
    gint64 author = 0;
    while (!*error && store_next(rows, error)) {
        add_student(course_class, rows, &author, error);
    }
    return !*error;
}

CourseClass *course_class_read(const CourseAccess *access, const CourseAssignment *assignment,
                               gint64 version_key, gint64 member, GError **error)
{
    AssignmentVersion *version = assignment_version_get(access, version_key, error);
    if (!version) {
        return NULL;
    }
    g_autoptr(CourseClass) course_class = g_new(CourseClass, 1);
    *course_class = (CourseClass){
        .access = access,
        .version = version,
        .assignment = assignment->rules,
        .members = g_array_new(FALSE, FALSE, sizeof(ClassMember)),
        .store = attempt_store_of(access->site),
        .texts = g_string_chunk_new(4096),
        .overrides = g_ptr_array_new_with_free_func(override_free),
    };
    course_class->assignment.tasks = version->assignment->tasks;
    course_class->assignment.zone = access->course->zone;
    if (!assignment->rules.due) {
        course_class->assignment.late = (LatePolicy){.max_days = INFINITY};
    }
    ClassList *class_list = class_list_new(&course_class->assignment, NULL);
    class_list->download = download_new(platform_find(assignment->platform));
    class_list->groups = student_groups_new(NULL);
    class_list->overrides = g_array_new(FALSE, FALSE, sizeof(Override));
    course_class->class_list = class_list;
    if (!read_students(course_class, assignment->key, member, error)) {
        return NULL;
    }
    return g_steal_pointer(&course_class);
}

static bool recall_verdict(size_t attempt, size_t index, const StudentAnswer *answer G_GNUC_UNUSED,
                           void *context, JudgedAnswer *judged, GError **error)
{
    WorkMarking *marking = context;
    const CourseClass *course_class = marking->course_class;
    const Task *task = assignment_task(&course_class->assignment, index);
    if (!attempt_read_result(course_class->access->site,
                             student_attempt(marking->student, attempt)->id,
                             course_class->version->key, index, task, judged, error)) {
        return false;
    }
    if (!judged->verdict) {
        judged->verdict = verdict_new(task->problem, task->name);
        judged->verdict->refusal = g_strdup(WAITING_DOUBT);
        marking->is_waiting = true;
    }
    return true;
}

/* That of the latest attempt that counts. */
static double find_penalty(const Assignment *assignment, const Student *student)
{
    int latest = -1;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        latest = MAX(latest, student->marks[task].attempt);
    }
    if (latest < 0) {
        return 0;
    }
    return late_penalty_find(assignment, student->due, student_attempt(student, latest)).share;
}

/* Takes its comment. */
static void add_override(const CourseClass *course_class, Student *student, Override override)
{
    override.problem = WHOLE_ASSIGNMENT;
    Override *kept = g_memdup2(&override, sizeof override);
    g_ptr_array_add(course_class->overrides, kept);
    g_ptr_array_add(student->overrides, kept);
}

/* As class_list_is_group counts them. */
static int find_person(const ClassList *class_list, size_t index)
{
    guint place = 0;
    if (g_ptr_array_find(class_list->groups->list, class_list_student(class_list, index)->group,
                         &place)) {
        return (int)(class_list->students->len + place);
    }
    return (int)index;
}

/* A total that is set by hand is final, so the rubric then only comments. */
static bool add_overrides(const CourseClass *course_class, size_t index, GError **error)
{
    Student *student = class_list_student(course_class->class_list, index);
    const ClassMember *member = course_class_member(course_class, index);
    int person = find_person(course_class->class_list, index);
    g_autoptr(StoreRows) rows = store_select(
        course_class->access->site->store, error,
        "SELECT 0 AS kind, id, points, printf('%s (%+g)', text, points) FROM applied_items"
        "  JOIN rubric_items ON id = item WHERE work = ?1"
        " UNION ALL SELECT 1, id, 0, coalesce(file || ':' || line || ': ', '') || text"
        "  FROM mark_comments WHERE work = ?1 ORDER BY kind, id",
        "i", member->work);
    double change = 0;
    while (store_next(rows, error)) {
        change += store_real(rows, 2);
        add_override(course_class, student,
                     (Override){person, .score = NAN, .comment = g_strdup(store_text(rows, 3))});
    }
    change = points_round(change);
    if (!isnan(member->set_score)) {
        add_override(course_class, student, (Override){(int)index, .score = member->set_score});
    } else if (change != 0 && isnan(member->penalty)) {
        student->doubt = UNKNOWN_TIME_DOUBT;
    } else if (change != 0) {
        add_override(course_class, student,
                     (Override){person, .score = NAN,
                                .change = points_round(change * (1 - member->penalty))});
    }
    return !*error;
}

bool course_class_mark_work(CourseClass *course_class, size_t first, SubmissionMarks *marks,
                            GError **error)
{
    const ClassList *class_list = course_class->class_list;
    WorkMarking marking = {course_class, class_list_student(class_list, first), false};
    if (!submission_marks_make(marks, class_list, first,
                               course_class->access->site->engine->languages, recall_verdict,
                               &marking, error)) {
        return false;
    }
    for (size_t index = first; index < first + marks->student_count; index++) {
        Student *student = class_list_student(class_list, index);
        ClassMember *member = course_class_member(course_class, index);
        member->is_waiting = marking.is_waiting;
        member->penalty = find_penalty(&course_class->assignment, student);
        student->doubt = marking.is_waiting ? WAITING_DOUBT : student->doubt;
        for (size_t task = 0; marking.is_waiting && task < marks->answers.assignment->tasks->len;
             task++) {
            g_clear_pointer(&student->marks[task].judge_error, g_free);
        }
        if (!add_overrides(course_class, index, error)) {
            return false;
        }
    }
    return true;
}

bool course_class_mark_all(CourseClass *course_class, GError **error)
{
    const ClassList *class_list = course_class->class_list;
    for (size_t index = 0; index < class_list->students->len; index++) {
        g_auto(SubmissionMarks) marks = {0};
        if (!class_list_shares_with_previous(class_list, index) &&
            !course_class_mark_work(course_class, index, &marks, error)) {
            return false;
        }
        final_marks_compute(class_list, class_list_student(class_list, index));
    }
    return true;
}

double course_class_total(const CourseClass *course_class, size_t index)
{
    const Student *student = class_list_student(course_class->class_list, index);
    return student->is_excused ? NAN : student->score;
}

const char *course_class_status(const CourseClass *course_class, size_t index)
{
    const Student *student = class_list_student(course_class->class_list, index);
    if (student->is_excused) {
        return "excused";
    }
    if (student->status == MARK_NEEDS_A_LOOK &&
        course_class_member(course_class, index)->is_waiting) {
        return "waiting";
    }
    return mark_status_name(student->status);
}
