#include "grading/marking.h"

#include "grading/marks.h"
#include "grading/pages/feedback.h"
#include "report/json.h"

typedef struct {
    Examiner *examiner;
    WorkerBoxes *boxes;
    const ClassList *roll;
    Student *student;
    GPtrArray *piles; /* by attempt: of Pile by task, or NULL until it is read */
    json_t *lines;    /* for verdicts.jsonl */
} Marking;

static const Pile *find_pile(const Marking *marking, size_t handin, size_t task)
{
    const ClassList *roll = marking->roll;
    if (!marking->piles->pdata[handin]) {
        bool is_last = handin + 1 == marking->piles->len;
        marking->piles->pdata[handin] =
            sorting_sort(roll->assignment, marking->examiner->engine->languages,
                         student_handin(marking->student, handin),
                         is_last ? &marking->student->unused_files : NULL);
    }
    return &g_array_index((GArray *)marking->piles->pdata[handin], Pile, task);
}

static json_t *note_verdict(const Marking *marking, size_t task, size_t handin,
                            const Verdict *verdict)
{
    json_t *line = json_from_verdict(verdict);
    const char *task_name = assignment_task(marking->roll->assignment, task)->name;
    json_object_set_new(line, "task", json_from_text(task_name));
    json_object_set_new(line, "attempt", json_integer((int)handin + 1));
    json_object_set_new(line, "counts", json_false());
    json_array_append_new(marking->lines, line);
    return line;
}

/* Judges the attempts at a task that may count, and sets the mark from the one that does. */
static bool choose_attempt(const Marking *marking, size_t index, Work *work, GError **error)
{
    const Assignment *assignment = marking->roll->assignment;
    const Task *task = assignment_task(assignment, index);
    Mark *chosen = &marking->student->marks[index];
    json_t *chosen_line = NULL;
    *chosen = marks_missing();
    size_t handin = marking->piles->len;
    while (handin-- > 0 && marks_earlier_attempt_may_count(assignment, chosen)) {
        const Pile *pile = find_pile(marking, handin, index);
        g_auto(Exam) exam = {0};
        json_t *line = NULL;
        if (pile_can_be_judged(pile)) {
            if (!exam_judge(marking->examiner, marking->boxes, index, pile, &exam, error)) {
                return false;
            }
            line = note_verdict(marking, index, handin, exam.verdict);
        }
        Mark mark =
            marks_assess(assignment, task, marking->student, (int)handin, pile, exam.verdict);
        if (!marks_prefer(task, &mark, chosen)) {
            mark_clear(&mark);
            continue;
        }
        mark_clear(chosen);
        *chosen = mark;
        chosen_line = line;
        exam_clear(&work->exam);
        *work = (Work){pile, exam};
        exam = (Exam){0}; /* now owned by the caller */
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
    if (!work->exam.verdict) {
        return true;
    }
    return
           exam_explain(marking->examiner, marking->boxes, task, pile, &work->exam, error);
}

static void free_piles(void *piles)
{
    if (piles) {
        g_array_unref(piles);
    }
}

static void copy_marks(const Assignment *assignment, const Student *from, Student *to)
{
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        size_t tests = assignment_task(assignment, task)->problem->tests->len;
        to->marks[task] = mark_copy(&from->marks[task], tests);
    }
}

/* Feedback that a whole group receives leaves out the overrides and comments for one member. */
static bool send_to_group(const Marker *marker, const Student *member, const Work *works,
                          GError **error)
{
    const ClassList *roll = marker->roll;
    size_t tasks = roll->assignment->tasks->len;
    Student group = *member;
    group.person = student_shared_group(member) ? student_author(member) : member->sender->person;
    group.row = -1;
    group.page = NULL;
    group.unused_files = NULL;
    group.marks = g_new0(Mark, tasks);
    group.overrides = g_ptr_array_new();
    for (size_t index = 0; index < member->overrides->len; index++) {
        Override *override = member->overrides->pdata[index];
        if (student_shared_group(member) && class_list_is_group(roll, override->person)) {
            g_ptr_array_add(group.overrides, override);
        }
    }
    copy_marks(roll->assignment, member, &group);
    marks_conclude(roll, &group);
    json_auto_t *view = feedback_view_of_group(roll, &group, works);
    bool sent = feedback_zip_add(marker->zip, &group, view, error);
    student_clear(&group, tasks);
    return sent;
}

static bool conclude(const Marker *marker, Student *student, const Work *works, GError **error)
{
    marks_conclude(marker->roll, student);
    json_auto_t *view = feedback_view(marker->roll, student, works);
    g_autoptr(GBytes) page = feedback_as_page(view);
    if (!output_folder_write(marker->examiner->shelf, student->page, page, error)) {
        return false;
    }
    if (feedback_zip_goes_to_group(marker->roll, student)) {
        return true;
    }
    return
           feedback_zip_add(marker->zip, student, view, error);
}

/* `students` are the `count` who share the work, of whom the first has been judged. */
static bool conclude_all(const Marker *marker, Student *students, size_t count, const Work *works,
                         GError **error)
{
    for (size_t index = 1; index < count; index++) {
        copy_marks(marker->roll->assignment, students, &students[index]);
    }
    for (size_t index = 0; index < count; index++) {
        const Student *member = &students[index];
        /* Work under a group's name is answered once, and a member's own copy once each. */
        bool has_place = member->sharing == SHARING_NAMED ? index == 0 : member->own != NULL;
        if (has_place && feedback_zip_goes_to_group(marker->roll, member) &&
            !send_to_group(marker, member, works, error)) {
            return false;
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (!conclude(marker, &students[index], works, error)) {
            return false;
        }
    }
    return true;
}

static void append_lines(GString *verdicts, const json_t *lines, Person person)
{
    for (size_t index = 0; index < json_array_size(lines); index++) {
        json_t *line = json_array_get(lines, index);
        json_object_set_new(line, "student", json_from_text(person.name));
        json_object_set_new(line, "student_id", json_from_text(person.id));
        json_append_line(verdicts, line);
    }
}

bool marking_mark(const Marker *marker, WorkerBoxes *boxes, size_t first, GString *verdicts,
                  GError **error)
{
    const ClassList *roll = marker->roll;
    Student *students = class_list_student(roll, first);
    size_t count = class_list_count_sharers(roll, first);
    size_t tasks = roll->assignment->tasks->len;
    g_autoptr(GPtrArray) piles = g_ptr_array_new_with_free_func(free_piles);
    g_ptr_array_set_size(piles, (int)student_handin_count(students));
    json_auto_t *lines = json_array();
    g_autofree Work *works = g_new0(Work, tasks);
    Marking marking = {marker->examiner, boxes, roll, students, piles, lines};
    bool marked = true;
    for (size_t task = 0; task < tasks && marked; task++) {
        marked = mark_task(&marking, task, &works[task], error);
    }
    if (marked) {
        marked = conclude_all(marker, students, count, works, error);
    }
    for (size_t index = 0; index < count; index++) {
        append_lines(verdicts, lines, students[index].person);
    }
    for (size_t task = 0; task < tasks; task++) {
        exam_clear(&works[task].exam);
    }
    return marked;
}
