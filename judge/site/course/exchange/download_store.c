#include "site/course/exchange/download_store.h"

#include "site/course/course_log.h"
#include "site/course/exchange/download_attempts.h"
#include "site/course/exchange/download_doubts.h"
#include "site/course/work/student_work.h"

enum { MAX_DOWNLOAD_MIB = 1024 };

typedef struct {
    CourseAccess *access;
    const DownloadClass *read;
    GHashTable *attempts; /* Submitter -> DownloadAttempts */
    GHashTable *divided;  /* a set of StudentGroup of whose several works none is stored */
    int new_count;
} DownloadStoring;

bool download_store_check(const CourseAccess *access, Platform platform, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    if (assignment->platform && platform_find(assignment->platform) != platform) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the work so far is from %s, and this is from %s", assignment->platform,
                           platform_name(platform));
    }
    if (store_select_number(access->site->store, error,
                            "SELECT count(*) FROM attempts JOIN works ON key = work"
                            " JOIN course_members USING (member) JOIN members m ON m.id = member"
                            " WHERE assignment = ? AND course = ? AND uploads IS NULL"
                            " AND " IS_STUDENT_SQL,
                            "ii", assignment->key, access->course->key) != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "students have handed in on this site; to mark a "
                                         "download, make another assignment");
    }
    return true;
}

/*
 * One who is marked on work of their own leaves their group, unless that has work already. One who
 * is in doubt stays, so that the next download is read with the same groups.
 */
static bool separate(DownloadStoring *storing, const Student *student, GError **error)
{
    const CourseAccess *access = storing->access;
    gint64 member = download_class_student(storing->read, student);
    g_auto(StudentWork) work = {0};
    if (!member || !student->group || !student->submitter || student_shared_group(student)) {
        return true;
    }
    if (!student_work_read(&work, access, access->assignment, member, error)) {
        return false;
    }
    if (work.attempt_count > 0 || student->doubt) {
        g_hash_table_add(storing->divided, (void *)student->group);
        return true;
    }
    return store_change(access->site->store, error,
                        "UPDATE assignment_students SET work = NULL"
                        " WHERE assignment = ? AND member = ?",
                        "ii", access->assignment->key, member) &&
           course_log_add(access, member, error,
                          "left the group \"%s\", since the download has work of their own",
                          work.group_name);
}

/* Canvas sends feedback for a group's copies to the whole group, as for work under its name. */
static gint64 find_author(const DownloadClass *read, size_t first)
{
    const ClassList *class_list = read->class_list;
    bool is_canvas = class_list->download->platform == PLATFORM_CANVAS;
    for (size_t at = 0; at < class_list_count_sharers(class_list, first); at++) {
        const Student *student = class_list_student(class_list, first + at);
        if (student->own == student->submitter &&
            !(is_canvas && student->sharing == SHARING_COPIES)) {
            return download_class_student(read, student);
        }
    }
    return 0;
}

static bool store_attempts(DownloadStoring *storing, size_t index, const StudentWork *work,
                           GError **error)
{
    const ClassList *class_list = storing->read->class_list;
    const Student *student = class_list_student(class_list, index);
    bool is_stale = false;
    int count = download_attempts_store(g_hash_table_lookup(storing->attempts, student->submitter),
                                        storing->access->site, work->key,
                                        find_author(storing->read, index), &is_stale, error);
    if (is_stale) {
        class_list_warn(class_list,
                        "%s: the download's work is older than their last attempt here, or the "
                        "same as an earlier one, and so adds nothing",
                        work->group_name ?: work->name);
    }
    storing->new_count += count;
    return count >= 0;
}

static bool remember_submitter(const DownloadStoring *storing, const Student *student,
                               gint64 member, GError **error)
{
    Platform platform = storing->read->class_list->download->platform;
    if (!student->own || platform == PLATFORM_NONE) {
        return true;
    }
    g_autoptr(ListedStudent) listed = listed_student_new(platform, student->own->person);
    if (platform == PLATFORM_CANVAS) {
        *listed->name = '\0';
    }
    return known_people_remember(storing->access, member, listed, error);
}

static bool store_student(DownloadStoring *storing, size_t index, GError **error)
{
    const CourseAccess *access = storing->access;
    const ClassList *class_list = storing->read->class_list;
    const Student *student = class_list_student(class_list, index);
    gint64 member = download_class_student(storing->read, student);
    g_auto(StudentWork) work = {0};
    if (!member) {
        return true;
    }
    bool is_divided = g_hash_table_contains(storing->divided, student->group);
    if (!student_work_provide(&work, access, member, error) ||
        !remember_submitter(storing, student, member, error)) {
        return false;
    }
    if (!student->submitter || is_divided || class_list_shares_with_previous(class_list, index)) {
        return true;
    }
    return store_attempts(storing, index, &work, error);
}

static bool store_all(DownloadStoring *storing, GError **error)
{
    CourseAccess *access = storing->access;
    const ClassList *class_list = storing->read->class_list;
    Platform platform = class_list->download->platform;
    if (!course_access_refresh_assignment(access, error) ||
        !download_store_check(access, platform, error) ||
        !store_change(access->site->store, error,
                      "UPDATE assignments SET platform = ? WHERE key = ?", "si",
                      platform_name(platform), access->assignment->key)) {
        return false;
    }
    for (size_t index = 0; index < class_list->students->len; index++) {
        if (!separate(storing, class_list_student(class_list, index), error)) {
            return false;
        }
    }
    for (size_t index = 0; index < class_list->students->len; index++) {
        if (!store_student(storing, index, error)) {
            return false;
        }
    }
    return download_doubts_store(access, storing->read, storing->divided, error) &&
           course_log_add(access, 0, error, "took in a download from %s; new attempts: %d",
                          platform_name(platform), storing->new_count);
}

int download_store_run(CourseAccess *access, const DownloadClass *read, GError **error)
{
    const ClassList *class_list = read->class_list;
    g_autoptr(GHashTable) attempts =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)download_attempts_free);
    size_t bytes = 0;
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Submitter *submitter = class_list_student(class_list, index)->submitter;
        if (submitter && !class_list_shares_with_previous(class_list, index)) {
            g_hash_table_insert(attempts, (void *)submitter,
                                download_attempts_read(class_list->assignment, submitter, &bytes));
        }
        if (bytes > (size_t)MAX_DOWNLOAD_MIB << 20) {
            refusal_set(error, REFUSED_TOO_LARGE,
                        "the download unpacks to more than %d MiB; send it in parts",
                        MAX_DOWNLOAD_MIB);
            return -1;
        }
    }
    g_autoptr(GHashTable) divided = g_hash_table_new(NULL, NULL);
    DownloadStoring storing = {access, read, attempts, divided, 0};
    Store *store = access->site->store;
    bool is_stored =
        store_begin(store, error) && store_end(store, store_all(&storing, error), error);
    return is_stored ? storing.new_count : -1;
}
