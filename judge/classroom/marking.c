#include "classroom/marking.h"

#include "classroom/feedback.h"
#include "classroom/marks.h"
#include "report/json.h"

typedef struct {
    Examiner *examiner;
    Crew *crew;
    const Roll *roll;
    Student *student;
    GPtrArray *piles; /* by attempt: of Pile by task, or NULL until it is read */
    json_t *lines;    /* for verdicts.jsonl */
} Marking;

static const Pile *find_pile(const Marking *marking, size_t handin, size_t task)
{
    const Roll *roll = marking->roll;
    if (!marking->piles->pdata[handin]) {
        marking->piles->pdata[handin] =
            sorting_sort(roll->assignment, marking->examiner->engine->languages,
                         student_handin(marking->student, handin));
    }
    return &g_array_index((GArray *)marking->piles->pdata[handin], Pile, task);
}

static json_t *note_verdict(const Marking *marking, size_t task, size_t handin,
                            const Verdict *verdict)
{
    json_t *line = json_from_verdict(verdict);
    Person person = marking->student->person;
    const char *task_name = assignment_task(marking->roll->assignment, task)->name;
    json_object_set_new(line, "student", json_from_text(person.name));
    json_object_set_new(line, "student_id", json_from_text(person.id));
    json_object_set_new(line, "task", json_from_text(task_name));
    json_object_set_new(line, "attempt", json_integer((int)handin + 1));
    json_object_set_new(line, "counts", json_false());
    json_array_append_new(marking->lines, line);
    return line;
}

/* From the latest attempt back, to the first that has the task or, for the best, through all. */
static bool choose_attempt(const Marking *marking, size_t index, Work *work, GError **error)
{
    const Assignment *assignment = marking->roll->assignment;
    const Task *task = assignment_task(assignment, index);
    Mark *chosen = &marking->student->marks[index];
    json_t *chosen_line = NULL;
    *chosen = marks_assess(assignment, task, marking->student, -1, NULL, NULL);
    for (size_t handin = marking->piles->len;
         handin-- > 0 && (assignment->best_counts || chosen->standing == STANDING_MISSING);) {
        const Pile *pile = find_pile(marking, handin, index);
        g_auto(Exam) exam = {0};
        if (pile_can_be_judged(pile) &&
            !exam_judge(marking->examiner, marking->crew, index, pile, &exam, error)) {
            return false;
        }
        json_t *line = exam.verdict ? note_verdict(marking, index, handin, exam.verdict) : NULL;
        Mark mark = marks_assess(assignment, task, marking->student, (int)handin, exam.verdict,
                                 pile->trouble);
        bool is_better = marks_prefer(task, &mark, chosen);
        mark_clear(is_better ? chosen : &mark);
        if (is_better) {
            exam_clear(&work->exam);
            *work = (Work){pile, exam};
            *chosen = mark;
            chosen_line = line;
            exam = (Exam){0};
        }
    }
    json_object_set_new(chosen_line, "counts", json_true());
    return true;
}

static bool mark_task(const Marking *marking, size_t task, Work *work, GError **error)
{
    if (!choose_attempt(marking, task, work, error)) {
        return false;
    }
    const Pile *pile = work->pile;
    if (pile && pile->language) {
        marking->student->marks[task].prints = prints_take(pile->files, pile->language);
    }
    return !work->exam.verdict ||
           exam_explain(marking->examiner, marking->crew, task, pile, &work->exam, error);
}

static void free_piles(void *piles)
{
    if (piles) {
        g_array_unref(piles);
    }
}

bool marking_mark(Examiner *examiner, Crew *crew, const Roll *roll, Student *student,
                  GString *verdicts, GError **error)
{
    size_t tasks = roll->assignment->tasks->len;
    g_autoptr(GPtrArray) piles = g_ptr_array_new_with_free_func(free_piles);
    g_ptr_array_set_size(piles, (int)student_handin_count(student));
    json_auto_t *lines = json_array();
    g_autofree Work *works = g_new0(Work, tasks);
    Marking marking = {examiner, crew, roll, student, piles, lines};
    bool marked = true;
    for (size_t task = 0; task < tasks && marked; task++) {
        marked = mark_task(&marking, task, &works[task], error);
    }
    if (marked) {
        marks_conclude(roll->assignment, student);
        g_autoptr(GBytes) page = page_feedback(roll, student, works);
        marked = shelf_write(examiner->shelf, student->page, page, error);
    }
    for (size_t index = 0; index < json_array_size(lines); index++) {
        json_append_line(verdicts, json_array_get(lines, index));
    }
    for (size_t task = 0; task < tasks; task++) {
        exam_clear(&works[task].exam);
    }
    return marked;
}
