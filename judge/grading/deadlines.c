#include "grading/deadlines.h"

#include "grading/gradebook/times.h"

/* The first of the students who are marked on the same work as the one at `index`. */
static int first_sharer_of(const ClassList *roll, int index)
{
    while (class_list_shares_with_previous(roll, index)) {
        index--;
    }
    return index;
}

static int index_of(const ClassList *roll, const Student *student)
{
    return (int)(student - class_list_student(roll, 0));
}

/* `extensions` is indexed by the first student of each submission, and keeps the latest date. */
static void extend(const ClassList *roll, int person, gint64 due, gint64 *extensions)
{
    g_autoptr(GPtrArray) students = class_list_find_students(roll, person);
    for (size_t index = 0; index < students->len; index++) {
        int first = first_sharer_of(roll, index_of(roll, students->pdata[index]));
        extensions[first] = MAX(extensions[first], due);
    }
}

static bool read_sheet_extensions(const ClassList *roll, gint64 *extensions, GError **error)
{
    for (size_t index = 0; roll->sheet && index < roll->students->len; index++) {
        int row = class_list_student(roll, index)->row;
        gint64 due = 0;
        g_autoptr(GError) cause = NULL;
        /* Without a due date no mark depends on this one, so it may be unreadable. */
        if (row >= 0 && !sheet_due(roll->sheet, row, roll->assignment->zone, &due, &cause) &&
            roll->assignment->due) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        if (due > roll->assignment->due) {
            extend(roll, (int)index, due, extensions);
        }
    }
    return true;
}

/* One who has an extension may not have handed in yet, so an unknown name is no error. */
static bool read_listed_extensions(const ClassList *roll, const Directory *directory, gint64 *dues,
                                   GError **error)
{
    const Assignment *assignment = roll->assignment;
    const Node *extensions = node_get(assignment->document, "extensions");
    for (size_t index = 0; index < node_length(extensions); index++) {
        const Node *node = node_item(extensions, index);
        const char *who = node_key(extensions, index);
        int found = directory_find_either(directory, who);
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
        if (due < assignment->due) {
            class_list_warn(roll,
                            "%s:%d: the extension for \"%s\" ends before the due date, and so "
                            "shortens their time",
                            node->file, node->line, who);
        }
        if (found >= 0) {
            extend(roll, found, due, dues);
        } else {
            class_list_warn(roll, "%s:%d: the extension for \"%s\" is for nobody in this class",
                            node->file, node->line, who);
        }
    }
    return true;
}

static bool grant_extensions(const ClassList *roll, const Directory *directory, GError **error)
{
    g_autofree gint64 *extensions = g_new0(gint64, roll->students->len);
    if (!read_listed_extensions(roll, directory, extensions, error)) {
        return false;
    }
    if (!read_sheet_extensions(roll, extensions, error)) {
        return false;
    }
    for (int index = 0; index < (int)roll->students->len; index++) {
        Student *student = class_list_student(roll, index);
        student->due = extensions[first_sharer_of(roll, index)] ?: student->due;
    }
    return true;
}

/* As first_sharer_of, for a student or a group: see class_list_is_group. */
static int first_sharer(const ClassList *roll, int person)
{
    g_autoptr(GPtrArray) students = class_list_find_students(roll, person);
    return first_sharer_of(roll, index_of(roll, students->pdata[0]));
}

/* By person, and then the latest first. */
static int compare_times(const void *a, const void *b)
{
    const Submitted *first = a;
    const Submitted *second = b;
    if (first->person != second->person) {
        return first->person - second->person;
    }
    return (first->time < second->time) - (first->time > second->time);
}

/* Of those who share a submission, only the times of the one who was done first are kept. */
static void keep_earliest_sharers(const ClassList *roll, GArray *times)
{
    g_autofree Submitted *earliest = g_new0(Submitted, roll->students->len);
    g_array_sort(times, compare_times);
    for (size_t index = 0; index < times->len; index++) {
        Submitted each = g_array_index(times, Submitted, index);
        Submitted *best = &earliest[first_sharer(roll, each.person)];
        bool is_latest_of_person =
            index == 0 || g_array_index(times, Submitted, index - 1).person != each.person;
        if (is_latest_of_person && each.time && (!best->time || each.time < best->time)) {
            *best = each;
        }
    }
    size_t kept = 0;
    for (size_t index = 0; index < times->len; index++) {
        Submitted each = g_array_index(times, Submitted, index);
        int first = first_sharer(roll, each.person);
        if (earliest[first].person == each.person) {
            g_array_index(times, Submitted, kept++) = (Submitted){first, each.time};
        }
    }
    g_array_set_size(times, kept);
}

/*
 * A person's latest time is that of their last attempt. Their other times are used only if there is
 * exactly one for each attempt.
 */
static void apply_times(const ClassList *roll, GArray *times)
{
    keep_earliest_sharers(roll, times);
    for (size_t first = 0, end = 0; first < times->len; first = end) {
        int person = g_array_index(times, Submitted, first).person;
        while (end < times->len && g_array_index(times, Submitted, end).person == person) {
            end++;
        }
        const Student *student = class_list_student(roll, person);
        size_t handins = student_handin_count(student);
        size_t matched = end - first == handins ? handins : MIN(handins, 1);
        for (size_t back = 0; back < matched; back++) {
            Handin *handin = student_handin(student, handins - 1 - back);
            handin->time = handin->time ?: g_array_index(times, Submitted, first + back).time;
        }
    }
}

static bool read_listed_times(const ClassList *roll, const char *path, const Directory *directory,
                              GError **error)
{
    g_autoptr(GArray) times = times_read(path, directory, roll->assignment->zone, error);
    if (times) {
        apply_times(roll, times);
    }
    return times != NULL;
}

static bool read_sheet_times(const ClassList *roll, GError **error)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(Submitted));
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        Submitted submitted = {(int)index, 0};
        bool has_handed_in = student->own || student->sharing == SHARING_NAMED;
        if (student->row >= 0 && has_handed_in &&
            !sheet_submitted(roll->sheet, student->row, roll->assignment->zone, &submitted.time,
                             error)) {
            return false;
        }
        g_array_append_val(times, submitted);
    }
    apply_times(roll, times);
    return true;
}

/* A time from the download beats one from the list at `path`, which beats the sheet's. */
bool deadlines_read(const ClassList *roll, const char *path, const Directory *directory,
                    GError **error)
{
    if (!grant_extensions(roll, directory, error)) {
        return false;
    }
    if (path && !read_listed_times(roll, path, directory, error)) {
        return false;
    }
    if (roll->assignment->due && roll->sheet) {
        return read_sheet_times(roll, error);
    }
    return true;
}
