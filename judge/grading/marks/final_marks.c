#include "grading/marks/final_marks.h"

#include "grading/marks/points.h"
#include "grading/marks/teacher_marks.h"

static bool is_excused_without_work(const ClassList *class_list, const Student *student)
{
    return !student->submitter && class_list_is_excused(class_list, student);
}

const char *final_marks_find_doubt(const ClassList *class_list, const Student *student,
                                   const Mark *chosen)
{
    if (is_excused_without_work(class_list, student)) {
        return NULL;
    }
    if (student->doubt) {
        return student->doubt;
    }
    if (chosen->status == MARK_MISSING) {
        return student->doubt_if_missing;
    }
    return chosen->doubt;
}

static void finish_task(const ClassList *class_list, const Student *student, size_t task)
{
    Mark *mark = &student->marks[task];
    char *doubt = g_strdup(final_marks_find_doubt(class_list, student, mark));
    if (doubt) {
        g_free(mark->doubt);
        mark->doubt = doubt;
        mark->status = MARK_NEEDS_A_LOOK;
    }
    if (doubt || is_excused_without_work(class_list, student)) {
        mark->score = NAN;
    }
    bool is_only_task = assignment_is_one_mark(class_list->assignment);
    mark->teacher = teacher_marks_apply(student, (int)task, is_only_task, &mark->score);
    if (mark->teacher.is_set) {
        mark->status = MARK_GRADED;
    }
}

/* A total that the teacher sets settles every doubt about its parts. */
static void settle_doubts(const Assignment *assignment, Student *student)
{
    student->status = MARK_GRADED;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        Mark *mark = &student->marks[task];
        if (mark->status == MARK_NEEDS_A_LOOK) {
            mark->status = MARK_GRADED;
        }
    }
}

void final_marks_compute(const ClassList *class_list, Student *student)
{
    const Assignment *assignment = class_list->assignment;
    student->status = MARK_MISSING;
    student->score = 0;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        const Mark *mark = &student->marks[task];
        finish_task(class_list, student, task);
        student->status = MAX(student->status, mark->status);
        student->late = MAX(student->late, mark->late);
        student->score += mark->score;
    }
    student->score = points_round(student->score);
    if (!assignment_is_one_mark(assignment)) {
        student->teacher = teacher_marks_apply(student, WHOLE_ASSIGNMENT, false, &student->score);
    }
    if (student->teacher.is_set) {
        settle_doubts(assignment, student);
    }
}

char *final_marks_name_not_compiled(const Assignment *assignment, const Student *student)
{
    GString *names = g_string_new(NULL);
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        if (student->marks[task].status == MARK_NOT_COMPILED) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                                   assignment_task(assignment, task)->name);
        }
    }
    return g_string_free(names, FALSE);
}

char *final_marks_reason(const Assignment *assignment, const Student *student)
{
    GString *reason = g_string_new(NULL);
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        const Mark *mark = &student->marks[task];
        if (mark->status != MARK_NEEDS_A_LOOK) {
            continue;
        }
        bool is_repeated = !mark->judge_error && strstr(reason->str, mark->doubt);
        if (is_repeated) {
            continue;
        }
        g_string_append_printf(reason, "%s%s", reason->len > 0 ? "\n" : "", mark->doubt);
        if (mark->judge_error) {
            g_string_append_printf(reason, ": %s", mark->judge_error);
        }
    }
    return g_string_free(reason, FALSE);
}
