#include "grading/pages/class_table.h"

#include "grading/marks/final_marks.h"
#include "grading/marks/teacher_marks.h"
#include "grading/pages/page.h"
#include "report/json.h"
#include "report/reveal.h"

enum {
    MAX_COLUMNS = 120,
    /* A task's width in columns: some for its mark, and one for each test, within bounds. */
    MARK_WIDTH = 5,
    MIN_TESTS_WIDTH = 7,
    MAX_TESTS_WIDTH = 20,
    RULER_STEPS = 4,
};

/* The tests from `first` to before `end`. Where there are too many, a column stands for several. */
typedef struct {
    size_t first;
    size_t end;
} TestColumn;

static size_t tests_per_column(const Task *task)
{
    return MAX((task->problem->tests->len + MAX_COLUMNS - 1) / MAX_COLUMNS, 1);
}

static size_t count_columns(const Task *task)
{
    size_t step = tests_per_column(task);
    return (task->problem->tests->len + step - 1) / step;
}

static TestColumn column_at(const Task *task, size_t index)
{
    size_t step = tests_per_column(task);
    return (TestColumn){index * step, MIN((index + 1) * step, task->problem->tests->len)};
}

static bool is_failure(VerdictCode code)
{
    return code != VERDICT_AC && code != VERDICT_NOT_RUN;
}

/* The first failure, if there is one. */
static VerdictCode column_code(const Mark *mark, TestColumn column)
{
    VerdictCode code = VERDICT_NOT_RUN;
    for (size_t test = column.first; mark->codes && test < column.end; test++) {
        if (is_failure(mark->codes[test])) {
            return mark->codes[test];
        }
        if (mark->codes[test] == VERDICT_AC) {
            code = VERDICT_AC;
        }
    }
    return code;
}

static json_t *title_column(const Task *task, TestColumn column)
{
    const char *first = reveal_title(problem_test(task->problem, column.first));
    if (column.end - column.first == 1) {
        return json_from_text(first);
    }
    const char *last = reveal_title(problem_test(task->problem, column.end - 1));
    g_autofree char *range = g_strdup_printf("%s to %s", first, last);
    return json_from_text(range);
}

static int count_failures(const ClassList *class_list, size_t task, TestColumn column)
{
    int count = 0;
    for (size_t index = 0; index < class_list->students->len; index++) {
        count +=
            is_failure(column_code(&class_list_student(class_list, index)->marks[task], column));
    }
    return count;
}

/* Columns that are too narrow for their titles are numbered, but only those on the ruler. */
static json_t *list_columns(const ClassList *class_list, size_t task_index)
{
    const Task *task = assignment_task(class_list->assignment, task_index);
    size_t count = count_columns(task);
    size_t ruler_step = (count / RULER_STEPS / 5 + 1) * 5;
    json_t *columns = json_array();
    for (size_t index = 0; index < count; index++) {
        TestColumn column = column_at(task, index);
        json_t *view = json_object();
        page_put(view, "number", json_integer((json_int_t)index + 1));
        page_put(view, "title", title_column(task, column));
        page_put(view, "on_ruler", json_boolean(index == 0 || (index + 1) % ruler_step == 0));
        page_put(view, "failed", json_integer(count_failures(class_list, task_index, column)));
        json_array_append_new(columns, view);
    }
    return columns;
}

static double task_width(const Task *task)
{
    return (double)(MARK_WIDTH + CLAMP(count_columns(task), MIN_TESTS_WIDTH, MAX_TESTS_WIDTH));
}

json_t *class_table_tasks(const ClassList *class_list)
{
    const Assignment *assignment = class_list->assignment;
    double whole_width = 0;
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        whole_width += task_width(assignment_task(assignment, index));
    }
    json_t *tasks = json_array();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        json_t *view = json_object();
        page_put(view, "name", json_from_text(task->name));
        page_put(view, "most", page_score(task_max_score(task)));
        page_put(view, "share", json_real(task_width(task) / whole_width));
        page_put(view, "column_count", json_integer((json_int_t)count_columns(task)));
        page_put(view, "columns", list_columns(class_list, index));
        json_array_append_new(tasks, view);
    }
    return tasks;
}

/* There are none if no test was run. All the cells of a class share the codes' `names`. */
static json_t *list_cells(const Task *task, const Mark *mark, const json_t *names)
{
    json_t *cells = json_array();
    for (size_t index = 0; mark->codes && index < count_columns(task); index++) {
        json_array_append(cells, json_array_get(names, column_code(mark, column_at(task, index))));
    }
    return cells;
}

static json_t *view_mark(const Task *task, const Mark *mark, const json_t *names)
{
    json_t *view = json_object();
    page_put(view, "problem", json_from_text(task->name));
    page_put(view, "mark", page_score(mark->score));
    page_put(view, "overridden", json_boolean(teacher_marks_is_overridden(mark->teacher)));
    page_put(view, "is_graded", json_boolean(mark->status == MARK_GRADED));
    page_put(view, "status", page_status(mark->status));
    page_put(view, "column_count", json_integer((json_int_t)count_columns(task)));
    page_put(view, "cells", list_cells(task, mark, names));
    return view;
}

static json_t *view_student(const ClassList *class_list, const Student *student,
                            const json_t *names)
{
    const Assignment *assignment = class_list->assignment;
    json_t *marks = json_array();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        json_array_append_new(
            marks, view_mark(assignment_task(assignment, index), &student->marks[index], names));
    }
    g_autofree char *reason = final_marks_reason(assignment, student);
    g_autofree char *overrides = teacher_marks_join_overrides(assignment, student);
    g_autofree char *comments = teacher_marks_join_comments(assignment, student);
    json_t *view = page_student(student);
    page_put(view, "score", page_score(student->score));
    page_put(view, "group", json_from_text(student->group ? student->group->name : NULL));
    page_put(view, "total_is_overridden",
             json_boolean(teacher_marks_is_overridden(student->teacher)));
    page_put(view, "overrides", json_from_text(overrides));
    page_put(view, "comments", json_from_text(comments));
    page_put(view, "excused", json_boolean(class_list_is_excused(class_list, student)));
    page_put(view, "unused_files", json_from_text(student->unused_files));
    page_put(view, "late", json_boolean(student->late == LATE_YES));
    page_put(view, "status", page_status(student->status));
    page_put(view, "reason", json_from_text(reason));
    page_put(view, "unlisted", json_boolean(class_list_is_unlisted(class_list, student)));
    page_put(view, "marks", marks);
    return view;
}

json_t *class_table_students(const ClassList *class_list)
{
    json_auto_t *names = json_array();
    for (VerdictCode code = VERDICT_AC; code <= VERDICT_NOT_RUN; code++) {
        json_array_append_new(names, json_string(verdict_code_name(code) ?: "none"));
    }
    json_t *students = json_array();
    for (size_t index = 0; index < class_list->students->len; index++) {
        json_array_append_new(
            students, view_student(class_list, class_list_student(class_list, index), names));
    }
    return students;
}
