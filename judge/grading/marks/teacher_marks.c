#include "grading/marks/teacher_marks.h"

#include "grading/marks/points.h"

#include <math.h>

/*
 * A student's own score comes after their group's, and so replaces it; a score for the whole
 * outranks one for its only task. Changes add up.
 */
TeacherMark teacher_marks_apply(const Student *student, int task, bool with_whole, double *score)
{
    TeacherMark teacher = {.before = *score};
    const Override *setter = NULL;
    for (size_t index = 0; index < student->overrides->len; index++) {
        const Override *override = student->overrides->pdata[index];
        if (override->problem != task && !(with_whole && override->problem == WHOLE_ASSIGNMENT)) {
            continue;
        }
        teacher.change += override->change;
        bool is_outranked =
            setter && setter->person == override->person && setter->problem == WHOLE_ASSIGNMENT;
        if (!isnan(override->score) && !is_outranked) {
            setter = override;
            *score = override->score;
        }
    }
    teacher.is_set = setter != NULL;
    teacher.set_to = *score;
    if (isnan(*score)) {
        teacher.change = 0;
    } else if (teacher.change != 0) {
        *score = points_round(fmax(*score + teacher.change, 0));
    }
    return teacher;
}

bool teacher_marks_is_overridden(TeacherMark teacher)
{
    return teacher.is_set || teacher.change != 0;
}

char *teacher_marks_describe(TeacherMark teacher)
{
    g_autofree char *before = points_format(teacher.before);
    g_autofree char *change = points_format(fabs(teacher.change));
    if (teacher.is_set && teacher.change != 0) {
        g_autofree char *set_to = points_format(teacher.set_to);
        return g_strdup_printf("set by the teacher to %s, %s %s", set_to,
                               teacher.change > 0 ? "plus" : "less", change);
    }
    if (teacher.is_set && *before) {
        return g_strdup_printf("set by the teacher, in place of %s", before);
    }
    if (teacher.is_set) {
        return g_strdup("set by the teacher");
    }
    if (teacher.change > 0) {
        return g_strdup_printf("%s added by the teacher to %s", change, before);
    }
    if (teacher.change < 0) {
        return g_strdup_printf("%s taken by the teacher from %s", change, before);
    }
    return NULL;
}

char *teacher_marks_comments(const Student *student, int task)
{
    g_autoptr(GString) comments = g_string_new(NULL);
    for (size_t index = 0; index < student->overrides->len; index++) {
        const Override *override = student->overrides->pdata[index];
        if (override->problem == task && override->comment) {
            g_string_append_printf(comments, "%s%s", comments->len ? "\n" : "", override->comment);
        }
    }
    return comments->len > 0 ? g_strdup(comments->str) : NULL;
}

/* Takes `text`. Either it or `task_name` may be NULL. */
static void add_line(GString *lines, const char *task_name, char *text)
{
    if (!text) {
        return;
    }
    if (lines->len > 0) {
        g_string_append_c(lines, '\n');
    }
    if (task_name) {
        g_string_append_printf(lines, "%s: ", task_name);
    }
    g_string_append(lines, text);
    g_free(text);
}

char *teacher_marks_join_overrides(const Assignment *assignment, const Student *student)
{
    GString *lines = g_string_new(NULL);
    add_line(lines, NULL, teacher_marks_describe(student->teacher));
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        const char *name =
            assignment->tasks->len > 1 ? assignment_task(assignment, task)->name : NULL;
        add_line(lines, name, teacher_marks_describe(student->marks[task].teacher));
    }
    return g_string_free(lines, lines->len == 0);
}

char *teacher_marks_join_comments(const Assignment *assignment, const Student *student)
{
    GString *lines = g_string_new(NULL);
    add_line(lines, NULL, teacher_marks_comments(student, WHOLE_ASSIGNMENT));
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        add_line(lines, assignment_task(assignment, task)->name,
                 teacher_marks_comments(student, (int)task));
    }
    return g_string_free(lines, lines->len == 0);
}
