#include "grading/reports/dry_run.h"

#include "base/terminal.h"
#include "grading/marks/marks.h"
#include "grading/reports/summary.h"
#include "grading/reports/summary_json.h"
#include "report/json.h"

static void print_answer(const Task *task, size_t attempt, size_t attempts,
                         const StudentAnswer *answer)
{
    terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", task->name);
    if (attempts > 1) {
        printf(", attempt %zu", attempt + 1);
    }
    if (answer->doubt) {
        terminal_cell(stdout, STYLE_NOTICE, 0, ": needs a look: %s", answer->doubt);
    } else {
        g_autofree char *files = answer->files ? student_answer_name_files(answer->files) : NULL;
        terminal_cell(stdout, STYLE_PLAIN, 0, ": %s", files ?: "nothing");
    }
    putchar('\n');
}

static void print_attempts(const ClassList *class_list, const Student *student,
                           const GPtrArray *attempts)
{
    g_autofree char *name = student_name_with_id(student);
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", name);
    if (student->group) {
        terminal_cell(stdout, STYLE_PLAIN, 0, ", in %s", student->group->name);
    }
    if (student->doubt) {
        terminal_cell(stdout, STYLE_NOTICE, 0, ": needs a look: %s", student->doubt);
    }
    putchar('\n');
    for (size_t attempt = 0; attempt < attempts->len; attempt++) {
        const GArray *answers = attempts->pdata[attempt];
        for (size_t task = 0; task < answers->len; task++) {
            print_answer(assignment_task(class_list->assignment, task), attempt, attempts->len,
                         &g_array_index(answers, StudentAnswer, task));
        }
    }
}

/* For each attempt, an array of Pile by task. */
static GPtrArray *sort_attempts(const ClassList *class_list, const Student *student,
                                const Languages *languages)
{
    GPtrArray *attempts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t index = 0; index < student_attempt_count(student); index++) {
        g_ptr_array_add(attempts, student_answer_read_all(class_list->assignment, languages,
                                                          student_attempt(student, index), NULL));
    }
    return attempts;
}

static bool task_needs_a_look(const ClassList *class_list, const Student *student,
                              const GPtrArray *attempts, size_t task)
{
    Mark chosen = marks_missing();
    size_t attempt = attempts->len;
    while (attempt-- > 0 && marks_earlier_attempt_may_count(class_list->assignment, &chosen)) {
        const StudentAnswer *answer =
            &g_array_index((GArray *)attempts->pdata[attempt], StudentAnswer, task);
        Mark mark = marks_assess_unjudged((int)attempt, answer);
        if (marks_prefer(assignment_task(class_list->assignment, task), &mark, &chosen)) {
            mark_clear(&chosen);
            chosen = mark;
        } else {
            mark_clear(&mark);
        }
    }
    bool needs_a_look = marks_find_doubt(class_list, student, &chosen) != NULL;
    mark_clear(&chosen);
    return needs_a_look;
}

bool dry_run_print(const ClassList *class_list, const Languages *languages, bool json)
{
    bool needs_a_look = false;
    if (!json) {
        summary_print_heading(class_list);
    }
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        g_autoptr(GPtrArray) attempts = sort_attempts(class_list, student, languages);
        for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
            needs_a_look |= task_needs_a_look(class_list, student, attempts, task);
        }
        if (json) {
            json_write_line(stdout, summary_json_matches(class_list, student, attempts));
        } else if (student->submitter) {
            print_attempts(class_list, student, attempts);
        }
    }
    if (!json) {
        summary_print_unmatched(class_list);
    }
    return needs_a_look;
}
