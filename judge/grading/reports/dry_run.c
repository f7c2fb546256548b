#include "grading/reports/dry_run.h"

#include "base/terminal.h"
#include "grading/marks.h"
#include "grading/summary.h"
#include "grading/summary_json.h"
#include "report/json.h"

static void print_pile(const Task *task, size_t handin, size_t handins, const Pile *pile)
{
    terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", task->name);
    if (handins > 1) {
        printf(", attempt %zu", handin + 1);
    }
    if (pile->trouble) {
        terminal_cell(stdout, STYLE_NOTICE, 0, ": needs a look: %s", pile->trouble);
    } else {
        g_autofree char *files = pile->files ? sorting_name_files(pile->files) : NULL;
        terminal_cell(stdout, STYLE_PLAIN, 0, ": %s", files ?: "nothing");
    }
    putchar('\n');
}

static void print_attempts(const ClassList *roll, const Student *student, const GPtrArray *attempts)
{
    g_autofree char *name = student_name_with_id(student);
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", name);
    if (student->group) {
        terminal_cell(stdout, STYLE_PLAIN, 0, ", in %s", student->group->name);
    }
    if (student->trouble) {
        terminal_cell(stdout, STYLE_NOTICE, 0, ": needs a look: %s", student->trouble);
    }
    putchar('\n');
    for (size_t attempt = 0; attempt < attempts->len; attempt++) {
        const GArray *piles = attempts->pdata[attempt];
        for (size_t task = 0; task < piles->len; task++) {
            print_pile(assignment_task(roll->assignment, task), attempt, attempts->len,
                       &g_array_index(piles, Pile, task));
        }
    }
}

/* For each attempt, an array of Pile by task. */
static GPtrArray *sort_attempts(const ClassList *roll, const Student *student,
                                const Languages *languages)
{
    GPtrArray *attempts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t index = 0; index < student_handin_count(student); index++) {
        g_ptr_array_add(attempts, sorting_sort(roll->assignment, languages,
                                               student_handin(student, index), NULL));
    }
    return attempts;
}

static bool task_needs_a_look(const ClassList *roll, const Student *student,
                              const GPtrArray *attempts, size_t task)
{
    Mark chosen = marks_missing();
    size_t attempt = attempts->len;
    while (attempt-- > 0 && marks_earlier_attempt_may_count(roll->assignment, &chosen)) {
        const Pile *pile = &g_array_index((GArray *)attempts->pdata[attempt], Pile, task);
        Mark mark = marks_assess_unjudged((int)attempt, pile);
        if (marks_prefer(assignment_task(roll->assignment, task), &mark, &chosen)) {
            mark_clear(&chosen);
            chosen = mark;
        } else {
            mark_clear(&mark);
        }
    }
    bool needs_a_look = marks_find_doubt(roll, student, &chosen) != NULL;
    mark_clear(&chosen);
    return needs_a_look;
}

bool dry_run_print(const ClassList *roll, const Languages *languages, bool json)
{
    bool needs_a_look = false;
    if (!json) {
        summary_print_heading(roll);
    }
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        g_autoptr(GPtrArray) attempts = sort_attempts(roll, student, languages);
        for (size_t task = 0; task < roll->assignment->tasks->len; task++) {
            needs_a_look |= task_needs_a_look(roll, student, attempts, task);
        }
        if (json) {
            json_write_line(stdout, summary_json_matches(roll, student, attempts));
        } else if (student->sender) {
            print_attempts(roll, student, attempts);
        }
    }
    if (!json) {
        summary_print_unmatched(roll);
    }
    return needs_a_look;
}
