#include "grading/marks/marks.h"

#include "engine/check/suggestion.h"
#include "grading/marks/late_penalty.h"
#include "grading/marks/score_format.h"
#include "grading/marks/teacher_marks.h"

static guint8 *list_codes(const Verdict *verdict)
{
    size_t count = verdict->problem->tests->len;
    guint8 *codes = memset(g_malloc(count), VERDICT_NOT_RUN, count);
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        codes[listed->test->index] = listed->outcome->code;
    }
    return codes;
}

static void assess_verdict(const Task *task, const Verdict *verdict, const char *doubt, Mark *mark)
{
    mark->is_remembered = verdict->is_remembered;
    mark->codes = verdict->tests->len > 0 ? list_codes(verdict) : NULL;
    if (verdict->refusal || verdict->code == VERDICT_JE) {
        mark->doubt = g_strdup("the judge could not run it, through no fault of its author");
        mark->judge_error = g_strdup(verdict->refusal ?: verdict->judge_message ?: verdict->message);
        return;
    }
    mark->suggestion = suggestion_at_end_of(verdict->judge_message);
    if (doubt) {
        mark->doubt = g_strdup(doubt);
        return;
    }
    mark->earned = task_scale(task, verdict->score);
    if (isnan(mark->penalty) && mark->earned > 0) {
        mark->doubt =
            g_strdup("it may be late, and the time at which it was handed in is not known");
        return;
    }
    mark->status = verdict->code == VERDICT_CE ? MARK_NOT_COMPILED : MARK_GRADED;
    mark->penalty = mark->earned > 0 ? mark->penalty : 0;
    mark->score = score_round(mark->earned * (1 - mark->penalty));
}

Mark marks_missing(void)
{
    return (Mark){.status = MARK_MISSING, .attempt = -1};
}

Mark marks_assess_unjudged(int attempt, const StudentAnswer *answer)
{
    if (answer->doubt) {
        return (Mark){
            .status = MARK_NEEDS_A_LOOK,
            .earned = NAN,
            .score = NAN,
            .attempt = attempt,
            .doubt = g_strdup(answer->doubt),
        };
    }
    if (!answer->files) {
        return marks_missing();
    }
    return (Mark){.status = MARK_GRADED, .attempt = attempt};
}

Mark marks_assess(const Assignment *assignment, const Task *task, const Student *student,
                  int attempt, const StudentAnswer *answer, const Verdict *verdict)
{
    const char *doubt = student_answer_find_doubt(answer, verdict);
    if (!verdict && !doubt) {
        return marks_missing();
    }
    LatePenalty penalty =
        late_penalty_find(assignment, student->due, student_attempt(student, attempt));
    Mark mark = {
        .status = MARK_NEEDS_A_LOOK,
        .earned = NAN,
        .penalty = penalty.share,
        .score = NAN,
        .late = penalty.late,
        .attempt = attempt,
    };
    if (verdict) {
        assess_verdict(task, verdict, doubt, &mark);
    } else {
        mark.doubt = g_strdup(doubt);
    }
    return mark;
}

bool marks_earlier_attempt_may_count(const Assignment *assignment, const Mark *chosen)
{
    return assignment->best_counts || chosen->status == MARK_MISSING;
}

/* The most that an attempt can come to, once any doubt about it is settled. */
static double find_best_case(const Task *task, const Mark *mark)
{
    if (!isnan(mark->score)) {
        return mark->score;
    }
    return score_round(isnan(mark->earned) ? task_max_score(task) : mark->earned);
}

/* An attempt in doubt is chosen, and so shown to the teacher, whenever it might be the best. */
bool marks_prefer(const Task *task, const Mark *mark, const Mark *chosen)
{
    if (chosen->status == MARK_MISSING) {
        return true;
    }
    if (mark->status == MARK_MISSING) {
        return false;
    }
    double best_case = find_best_case(task, mark);
    double chosen_best_case = find_best_case(task, chosen);
    if (best_case != chosen_best_case) {
        return best_case > chosen_best_case;
    }
    /* In a tie, a sure mark beats one in doubt, and otherwise the later attempt stays. */
    return isnan(chosen->score) && !isnan(mark->score);
}

static bool is_excused_without_work(const ClassList *class_list, const Student *student)
{
    return !student->submitter && class_list_is_excused(class_list, student);
}

const char *marks_find_doubt(const ClassList *class_list, const Student *student,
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

static void conclude_task(const ClassList *class_list, const Student *student, size_t task)
{
    Mark *mark = &student->marks[task];
    char *doubt = g_strdup(marks_find_doubt(class_list, student, mark));
    if (doubt) {
        g_free(mark->doubt);
        mark->doubt = doubt;
        mark->status = MARK_NEEDS_A_LOOK;
    }
    if (doubt || is_excused_without_work(class_list, student)) {
        mark->score = NAN;
    }
    bool is_only_task = class_list->assignment->tasks->len == 1;
    mark->teacher = teacher_marks_apply(student, (int)task, is_only_task, &mark->score);
    if (mark->teacher.is_set) {
        mark->status = MARK_GRADED;
    }
}

/* A total that the teacher sets settles every doubt about its parts. */
static void settle(const Assignment *assignment, Student *student)
{
    student->status = MARK_GRADED;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        Mark *mark = &student->marks[task];
        if (mark->status == MARK_NEEDS_A_LOOK) {
            mark->status = MARK_GRADED;
        }
    }
}

void marks_conclude(const ClassList *class_list, Student *student)
{
    const Assignment *assignment = class_list->assignment;
    student->status = MARK_MISSING;
    student->score = 0;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        const Mark *mark = &student->marks[task];
        conclude_task(class_list, student, task);
        student->status = MAX(student->status, mark->status);
        student->late = MAX(student->late, mark->late);
        student->score += mark->score;
    }
    student->score = score_round(student->score);
    if (assignment->tasks->len > 1) {
        student->teacher = teacher_marks_apply(student, WHOLE_ASSIGNMENT, false, &student->score);
    }
    if (student->teacher.is_set) {
        settle(assignment, student);
    }
}

char *marks_name_not_compiled(const Assignment *assignment, const Student *student)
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

char *marks_reason(const Assignment *assignment, const Student *student)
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
