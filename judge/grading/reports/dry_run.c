#include "grading/reports/dry_run.h"

#include "base/terminal.h"
#include "grading/marks/attempt_choice.h"
#include "grading/marks/final_marks.h"
#include "grading/reports/summary.h"
#include "grading/reports/summary_json.h"
#include "report/json.h"

static void print_answer(const Task *task, size_t attempt, size_t attempt_count,
                         const StudentAnswer *answer)
{
    terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", task->name);
    if (attempt_count > 1) {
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
                           SubmissionAnswers *answers)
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
    for (size_t attempt = 0; attempt < answers->attempt_count; attempt++) {
        for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
            print_answer(assignment_task(class_list->assignment, task), attempt,
                         answers->attempt_count, submission_answers_get(answers, attempt, task));
        }
    }
}

static bool task_needs_a_look(const ClassList *class_list, const Student *student,
                              SubmissionAnswers *answers, size_t task)
{
    Mark chosen;
    attempt_choice_make(student, answers, task, NULL, NULL, &chosen, NULL);
    bool needs_a_look = final_marks_find_doubt(class_list, student, &chosen) != NULL;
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
        g_auto(SubmissionAnswers) answers =
            submission_answers_make(class_list->assignment, languages, student->submitter);
        for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
            needs_a_look |= task_needs_a_look(class_list, student, &answers, task);
        }
        if (json) {
            json_write_line(stdout, summary_json_matches(class_list, student, &answers));
        } else if (student->submitter) {
            print_attempts(class_list, student, &answers);
        }
    }
    if (!json) {
        summary_print_unmatched(class_list);
    }
    return needs_a_look;
}
