#include "grading/students/deadlines.h"

#include "grading/gradebook/submission_times.h"

/* The first of the students who are marked on the same work as the one at `index`. */
static int first_sharer_of(const ClassList *class_list, int index)
{
    while (class_list_shares_with_previous(class_list, index)) {
        index--;
    }
    return index;
}

static int index_of(const ClassList *class_list, const Student *student)
{
    return (int)(student - class_list_student(class_list, 0));
}

/* `extensions` is indexed by the first student of each submission, and keeps the latest date. */
static void extend(const ClassList *class_list, int person, gint64 due, gint64 *extensions)
{
    g_autoptr(GPtrArray) students = class_list_find_students(class_list, person);
    for (size_t index = 0; index < students->len; index++) {
        int first = first_sharer_of(class_list, index_of(class_list, students->pdata[index]));
        extensions[first] = MAX(extensions[first], due);
    }
}

static bool read_sheet_extensions(const ClassList *class_list, gint64 *extensions, GError **error)
{
    for (size_t index = 0; class_list->sheet && index < class_list->students->len; index++) {
        int row = class_list_student(class_list, index)->row;
        gint64 due = 0;
        g_autoptr(GError) cause = NULL;
        /* Without a due date no mark depends on this one, so it may be unreadable. */
        if (row >= 0 &&
            !sheet_due(class_list->sheet, row, class_list->assignment->zone, &due, &cause) &&
            class_list->assignment->due) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        if (due > class_list->assignment->due) {
            extend(class_list, (int)index, due, extensions);
        }
    }
    return true;
}

/* One who has an extension may not have handed in yet, so an unknown name is no error. */
static bool read_listed_extensions(const ClassList *class_list, const PersonDirectory *directory,
                                   gint64 *dues, GError **error)
{
    const Assignment *assignment = class_list->assignment;
    const Node *extensions = node_get(assignment->document, "extensions");
    for (size_t index = 0; index < node_length(extensions); index++) {
        const Node *node = node_item(extensions, index);
        const char *who = node_key(extensions, index);
        int found = person_directory_find_either(directory, who);
        gint64 due = 0;
        if (!assignment_read_time(assignment, node, "an extension", &due, error)) {
            return false;
        }
        if (found == PERSON_AMBIGUOUS) {
            return node_error(node, error,
                              "more than one student or group is called %s; give an id or a name "
                              "that only one has",
                              who);
        }
        if (found < 0) {
            class_list_warn(class_list,
                            "%s:%d: the extension for \"%s\" is for nobody in this class",
                            node->file, node->line, who);
            continue;
        }
        if (due < assignment->due) {
            class_list_warn(class_list,
                            "%s:%d: the extension for \"%s\" ends before the due date, and so "
                            "shortens their time",
                            node->file, node->line, who);
        }
        extend(class_list, found, due, dues);
    }
    return true;
}

static bool grant_extensions(const ClassList *class_list, const PersonDirectory *directory,
                             GError **error)
{
    g_autofree gint64 *extensions = g_new0(gint64, class_list->students->len);
    if (!read_listed_extensions(class_list, directory, extensions, error)) {
        return false;
    }
    if (!read_sheet_extensions(class_list, extensions, error)) {
        return false;
    }
    for (int index = 0; index < (int)class_list->students->len; index++) {
        Student *student = class_list_student(class_list, index);
        student->due = extensions[first_sharer_of(class_list, index)] ?: student->due;
    }
    return true;
}

/* As first_sharer_of, for a student or a group: see class_list_is_group. */
static int first_sharer(const ClassList *class_list, int person)
{
    g_autoptr(GPtrArray) students = class_list_find_students(class_list, person);
    return first_sharer_of(class_list, index_of(class_list, students->pdata[0]));
}

/* By person, and then the latest first. */
static int compare_times(const void *a, const void *b)
{
    const SubmissionTime *first = a;
    const SubmissionTime *second = b;
    if (first->person != second->person) {
        return first->person - second->person;
    }
    return (first->time < second->time) - (first->time > second->time);
}

/* Of those who share a submission, only the times of the one who was done first are kept. */
static void keep_earliest_sharers(const ClassList *class_list, GArray *times)
{
    g_autofree SubmissionTime *earliest = g_new0(SubmissionTime, class_list->students->len);
    g_array_sort(times, compare_times);
    for (size_t index = 0; index < times->len; index++) {
        SubmissionTime each = g_array_index(times, SubmissionTime, index);
        SubmissionTime *best = &earliest[first_sharer(class_list, each.person)];
        bool is_latest_of_person =
            index == 0 || g_array_index(times, SubmissionTime, index - 1).person != each.person;
        if (is_latest_of_person && each.time && (!best->time || each.time < best->time)) {
            *best = each;
        }
    }
    size_t kept = 0;
    for (size_t index = 0; index < times->len; index++) {
        SubmissionTime each = g_array_index(times, SubmissionTime, index);
        int first = first_sharer(class_list, each.person);
        if (earliest[first].person == each.person) {
            g_array_index(times, SubmissionTime, kept++) = (SubmissionTime){first, each.time};
        }
    }
    g_array_set_size(times, kept);
}

/*
 * A person's latest time is that of their last attempt. Their other times are used only if there is
 * exactly one for each attempt.
 */
static void apply_times(const ClassList *class_list, GArray *times)
{
    keep_earliest_sharers(class_list, times);
    for (size_t first = 0, end = 0; first < times->len; first = end) {
        int person = g_array_index(times, SubmissionTime, first).person;
        while (end < times->len && g_array_index(times, SubmissionTime, end).person == person) {
            end++;
        }
        const Student *student = class_list_student(class_list, person);
        size_t attempts = student_attempt_count(student);
        size_t matched = attempts;
        if (end - first != attempts) {
            matched = MIN(attempts, 1);
        }
        for (size_t back = 0; back < matched; back++) {
            SubmittedAttempt *attempt = student_attempt(student, attempts - 1 - back);
            if (!attempt->time) {
                attempt->time = g_array_index(times, SubmissionTime, first + back).time;
            }
        }
    }
}

static bool read_listed_times(const ClassList *class_list, const char *path,
                              const PersonDirectory *directory, GError **error)
{
    g_autoptr(GArray) times =
        submission_times_read(path, directory, class_list->assignment->zone, error);
    if (!times) {
        return false;
    }
    apply_times(class_list, times);
    return true;
}

static bool read_sheet_times(const ClassList *class_list, GError **error)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(SubmissionTime));
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        SubmissionTime submitted = {(int)index, 0};
        bool has_handed_in = student->own || student->sharing == SHARING_NAMED;
        if (student->row >= 0 && has_handed_in &&
            !sheet_submitted(class_list->sheet, student->row, class_list->assignment->zone,
                             &submitted.time, error)) {
            return false;
        }
        g_array_append_val(times, submitted);
    }
    apply_times(class_list, times);
    return true;
}

/* A time from the download beats one from the list at `path`, which beats the sheet's. */
bool deadlines_read(const ClassList *class_list, const char *path, const PersonDirectory *directory,
                    GError **error)
{
    if (!grant_extensions(class_list, directory, error)) {
        return false;
    }
    if (path && !read_listed_times(class_list, path, directory, error)) {
        return false;
    }
    if (class_list->assignment->due && class_list->sheet) {
        return read_sheet_times(class_list, error);
    }
    return true;
}

void deadlines_forget_times(const ClassList *class_list)
{
    const GPtrArray *submitters = class_list->download->submitters;
    for (size_t index = 0; index < submitters->len; index++) {
        const Submitter *submitter = submitters->pdata[index];
        for (size_t at = 0; at < submitter->attempts->len; at++) {
            submitter_attempt(submitter, at)->time = 0;
        }
    }
}
