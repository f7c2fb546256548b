#include "grading/reports/grades_csv.h"

#include "base/csv.h"
#include "grading/marks/final_marks.h"
#include "grading/marks/points.h"
#include "grading/marks/teacher_marks.h"

#include <math.h>

static const char *name_lateness(Lateness late)
{
    static const char *const WORDS[] = {[LATE_UNKNOWN] = "", [LATE_NO] = "no", [LATE_YES] = "yes"};
    return WORDS[late];
}

static void add_cells(GPtrArray *row, const char *const *cells, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        g_ptr_array_add(row, g_utf8_make_valid(cells[index], -1));
    }
}

/* What the teacher added to the sum of the problems' marks, so that a row adds up. */
static char *format_adjustment(const Assignment *assignment, const Student *student)
{
    double adjustment = student->score;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        double score = student->marks[task].score;
        adjustment -= isnan(score) ? 0 : score;
    }
    return points_format(teacher_marks_is_overridden(student->teacher) ? adjustment : NAN);
}

static void add_remarks(GPtrArray *row, const Assignment *assignment, const Student *student)
{
    g_autofree char *adjustment = format_adjustment(assignment, student);
    g_autofree char *overrides = teacher_marks_join_overrides(assignment, student);
    g_autofree char *comments = teacher_marks_join_comments(assignment, student);
    g_autofree char *not_compiled = final_marks_name_not_compiled(assignment, student);
    const char *const cells[] = {adjustment, overrides ?: "", comments ?: "", not_compiled,
                                 student->group ? student->group->name : ""};
    add_cells(row, cells, G_N_ELEMENTS(cells));
}

GBytes *grades_csv_make(const ClassList *class_list)
{
    static const char *const HEADER[] = {"student", "id", "score", "max_score", "late", "status"};
    static const char *const REMARKS[] = {"teacher_adjustment", "teacher_override",
                                          "teacher_comment", "not_compiled", "student_group"};
    const Assignment *assignment = class_list->assignment;
    GString *table = g_string_new(NULL);
    g_autoptr(GPtrArray) row = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *max_score = points_format(assignment_max_score(assignment));
    add_cells(row, HEADER, G_N_ELEMENTS(HEADER));
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        g_ptr_array_add(row, g_utf8_make_valid(assignment_task(assignment, task)->name, -1));
    }
    add_cells(row, REMARKS, G_N_ELEMENTS(REMARKS));
    csv_flush_row(table, row);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        g_autofree char *score = points_format(student->is_excused ? NAN : student->score);
        const char *status = student->is_excused ? "excused" : mark_status_name(student->status);
        const char *const cells[] = {student->person.name,
                                     student->person.id,
                                     score,
                                     max_score,
                                     name_lateness(student->late),
                                     status};
        add_cells(row, cells, G_N_ELEMENTS(cells));
        for (size_t task = 0; task < assignment->tasks->len; task++) {
            g_ptr_array_add(row, points_format(student->marks[task].score));
        }
        add_remarks(row, assignment, student);
        csv_flush_row(table, row);
    }
    return g_string_free_to_bytes(table);
}
