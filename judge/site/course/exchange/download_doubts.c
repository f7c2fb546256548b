#include "site/course/exchange/download_doubts.h"

#include "grading/students/unclaimed_work.h"
#include "site/course/exchange/class_sheet.h"
#include "site/course/work/student_work.h"

#define DIVIDED_DOUBT "a later download has different work from members of the group"

typedef struct {
    const CourseAccess *access;
    const DownloadClass *read;
    GHashTable *divided;
    bool is_partial;  /* it lacks the work of somebody who has some stored */
    GString *settled; /* names */
} DoubtStoring;

static bool lacks_stored_work(const CourseAccess *access, const DownloadClass *read, GError **error)
{
    for (size_t index = 0; !*error && index < read->class_list->students->len; index++) {
        const Student *student = class_list_student(read->class_list, index);
        gint64 member = student->submitter ? 0 : download_class_student(read, student);
        g_auto(StudentWork) work = {0};
        if (member && student_work_read(&work, access, access->assignment, member, error) &&
            work.attempt_count > 0) {
            return true;
        }
    }
    return false;
}

/* Those who share a work share the doubt about any one of them. */
static const char *find_work_doubt(const DoubtStoring *storing, const Student *student)
{
    const ClassList *class_list = storing->read->class_list;
    const char *doubt = student->doubt;
    for (size_t index = 0; student->submitter && index < class_list->students->len; index++) {
        const Student *other = class_list_student(class_list, index);
        if (!doubt && other->submitter == student->submitter) {
            doubt = other->doubt;
        }
    }
    if (!doubt && g_hash_table_contains(storing->divided, student->group)) {
        return DIVIDED_DOUBT;
    }
    return doubt;
}

/* Only their work answers a worksheet, and only a whole download shows that no file is unowned. */
static const char *choose_doubt_if_missing(const DoubtStoring *storing, const Student *student,
                                           const char *earlier)
{
    if (g_strcmp0(earlier, SHEET_SHOWS_WORK_DOUBT) == 0) {
        return student->submitter ? student->doubt_if_missing : earlier;
    }
    if (student->doubt_if_missing) {
        return student->doubt_if_missing;
    }
    return storing->is_partial ? earlier : NULL;
}

/* A doubt about which work is theirs stays until a download has work that settles it. */
static bool store_doubts(const DoubtStoring *storing, const Student *student, gint64 member,
                         GError **error)
{
    Store *store = storing->access->site->store;
    gint64 assignment = storing->access->assignment->key;
    g_autoptr(StoreRows) rows =
        store_select(store, error,
                     "SELECT work, doubt, doubt_if_missing FROM assignment_students s"
                     " JOIN works ON key = work WHERE s.assignment = ? AND member = ?",
                     "ii", assignment, member);
    if (!store_next(rows, error)) {
        return !*error;
    }
    gint64 work = store_integer(rows, 0);
    g_autofree char *earlier = g_strdup(store_text(rows, 1));
    g_autofree char *earlier_if_missing = g_strdup(store_text(rows, 2));
    const char *doubt = find_work_doubt(storing, student);
    if (!doubt && !student->submitter) {
        doubt = earlier;
    }
    const char *if_missing = choose_doubt_if_missing(storing, student, earlier_if_missing);
    bool may_lack_work =
        !student->submitter || storing->read->class_list->assignment->tasks->len > 1;
    if (!doubt && (earlier || (earlier_if_missing && !if_missing && may_lack_work))) {
        student_append_name(storing->settled, student);
    }
    return store_change(store, error, "UPDATE works SET doubt = ? WHERE key = ?", "si", doubt,
                        work) &&
           store_change(store, error,
                        "UPDATE assignment_students SET doubt_if_missing = ?"
                        " WHERE assignment = ? AND member = ?",
                        "sii", if_missing, assignment, member);
}

bool download_doubts_store(const CourseAccess *access, const DownloadClass *read,
                           GHashTable *divided, GError **error)
{
    const ClassList *class_list = read->class_list;
    g_autoptr(GString) settled = g_string_new(NULL);
    DoubtStoring storing = {access, read, divided, lacks_stored_work(access, read, error), settled};
    for (size_t index = 0; !*error && index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        gint64 member = download_class_student(read, student);
        if (member) {
            store_doubts(&storing, student, member, error);
        }
    }
    class_sheet_warn(
        class_list, "the work of these is no longer in doubt, and what is missing gets 0", settled);
    return !*error;
}
