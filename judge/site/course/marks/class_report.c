#include "site/course/marks/class_report.h"

#include "base/file.h"
#include "base/pattern.h"
#include "grading/grade_class.h"
#include "grading/pages/page_names.h"

enum { MAX_REPORT_BYTES = 512 * 1024 * 1024 };

static char *find_folder(const Site *site, gint64 assignment_key)
{
    g_autofree char *name = g_strdup_printf("report-%" G_GINT64_FORMAT, assignment_key);
    return course_path(site, COURSE_SCRATCH_FOLDER, name);
}

bool class_report_write(CourseClass *course_class, const char *folder, GError **error)
{
    const ClassList *class_list = course_class->class_list;
    g_autoptr(OutputFolder) output = output_folder_open(folder, error);
    if (!output) {
        return false;
    }
    ClassJudge class_judge = {.engine = course_class->access->site->engine,
                              .assignment = &course_class->assignment,
                              .output = output};
    g_autoptr(FeedbackZip) zip = feedback_zip_new(class_list, output);
    ClassGrading grading = {&class_judge, class_list, zip};
    page_names_assign(class_list);
    for (size_t index = 0; index < class_list->students->len; index++) {
        g_auto(SubmissionMarks) marks = {0};
        if (class_list_shares_with_previous(class_list, index)) {
            continue;
        }
        if (!course_class_mark_work(course_class, index, &marks, error) ||
            !grade_submission_finish(&grading, &marks, error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) starters = g_ptr_array_new();
    return grade_class_finish(&grading, starters, error);
}

static bool write_anew(const CourseAccess *access, const char *folder, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    g_autoptr(CourseClass) course_class =
        course_class_read(access, assignment, assignment->version, 0, error);
    if (!course_class) {
        return false;
    }
    if (course_class->members->len == 0) {
        return refusal_set(error, REFUSED_NOT_FOUND, "the course has no students yet");
    }
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", folder);
    }
    return class_report_write(course_class, folder, error);
}

GBytes *class_report_read(const CourseAccess *access, const char *name, GError **error)
{
    static const char *const WHOLE_CLASS[] = {CLASS_PAGE, GRADES_FILE, SIMILARITY_FILE,
                                              FEEDBACK_ZIP, NULL};
    bool is_page = pattern_matches("\\A(feedback|similar)/[\\w-]+\\.html\\z", 0, name);
    if (!is_page && !g_strv_contains(WHOLE_CLASS, name)) {
        refusal_set(error, REFUSED_NOT_FOUND, "the report has no such file");
        return NULL;
    }
    Site *site = access->site;
    g_autofree char *folder = find_folder(site, access->assignment->key);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&site->report_lock);
    if ((!is_page || !file_is_folder(folder)) && !write_anew(access, folder, error)) {
        return NULL;
    }
    if (!file_is_regular(path)) {
        refusal_set(error, REFUSED_NOT_FOUND, "the report has no such file");
        return NULL;
    }
    return file_read(path, MAX_REPORT_BYTES, error);
}

void class_report_remove(Site *site, gint64 assignment_key)
{
    g_autofree char *folder = find_folder(site, assignment_key);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&site->report_lock);
    file_remove_tree(folder);
}
