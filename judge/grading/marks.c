#include "grading/marks.h"

#include "engine/check/suggestion.h"
#include "grading/marks/late_penalty.h"
#include "grading/marks/rounding.h"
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

static void assess_verdict(const Task *task, const Verdict *verdict, const char *trouble,
                           Mark *mark)
{
    mark->is_remembered = verdict->is_remembered;
    mark->codes = verdict->tests->len > 0 ? list_codes(verdict) : NULL;
    if (verdict->refusal || verdict->code == VERDICT_JE) {
        mark->trouble = g_strdup("the judge could not run it, through no fault of its author");
        mark->fault = g_strdup(verdict->refusal ?: verdict->judge_message ?: verdict->message);
        return;
    }
    mark->suggestion = suggestion_at_end_of(verdict->judge_message);
    if (trouble) {
        mark->trouble = g_strdup(trouble);
        return;
    }
    mark->earned = task_scale(task, verdict->score);
    if (isnan(mark->penalty) && mark->earned > 0) {
        mark->trouble =
            g_strdup("it may be late, and the time at which it was handed in is not known");
        return;
    }
    mark->standing = verdict->code == VERDICT_CE ? STANDING_NOT_COMPILED : STANDING_GRADED;
    mark->penalty = mark->earned > 0 ? mark->penalty : 0;
    mark->score = marks_round(mark->earned * (1 - mark->penalty));
}

Mark marks_missing(void)
{
    return (Mark){.standing = STANDING_MISSING, .handin = -1};
}

Mark marks_assess_unjudged(int handin, const Pile *pile)
{
    if (pile->trouble) {
        return (Mark){
            .standing = STANDING_DOUBTFUL,
            .earned = NAN,
            .score = NAN,
            .handin = handin,
            .trouble = g_strdup(pile->trouble),
        };
    }
    if (!pile->files) {
        return marks_missing();
    }
    return (Mark){.standing = STANDING_GRADED, .handin = handin};
}

Mark marks_assess(const Assignment *assignment, const Task *task, const Student *student,
                  int handin, const Pile *pile, const Verdict *verdict)
{
    const char *trouble = pile_find_trouble(pile, verdict);
    if (!verdict && !trouble) {
        return marks_missing();
    }
    LatePenalty penalty =
        late_penalty_find(assignment, student->due, student_handin(student, handin));
    Mark mark = {
        .standing = STANDING_DOUBTFUL,
        .earned = NAN,
        .penalty = penalty.share,
        .score = NAN,
        .late = penalty.late,
        .handin = handin,
    };
    if (verdict) {
        assess_verdict(task, verdict, trouble, &mark);
    } else {
        mark.trouble = g_strdup(trouble);
    }
    return mark;
}

bool marks_earlier_attempt_may_count(const Assignment *assignment, const Mark *chosen)
{
    return assignment->best_counts || chosen->standing == STANDING_MISSING;
}

/* The most that an attempt can come to, once any doubt about it is settled. */
static double find_best_case(const Task *task, const Mark *mark)
{
    if (!isnan(mark->score)) {
        return mark->score;
    }
    return marks_round(isnan(mark->earned) ? task_max_score(task) : mark->earned);
}

/* An attempt in doubt is chosen, and so shown to the teacher, whenever it might be the best. */
bool marks_prefer(const Task *task, const Mark *mark, const Mark *chosen)
{
    if (chosen->standing == STANDING_MISSING) {
        return true;
    }
    if (mark->standing == STANDING_MISSING) {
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

static bool is_excused_without_work(const ClassList *roll, const Student *student)
{
    return !student->sender && class_list_is_excused(roll, student);
}

const char *marks_find_doubt(const ClassList *roll, const Student *student, const Mark *chosen)
{
    if (is_excused_without_work(roll, student)) {
        return NULL;
    }
    if (student->trouble) {
        return student->trouble;
    }
    if (chosen->standing == STANDING_MISSING) {
        return student->missing_trouble;
    }
    return chosen->trouble;
}

static void conclude_task(const ClassList *roll, const Student *student, size_t task)
{
    Mark *mark = &student->marks[task];
    char *trouble = g_strdup(marks_find_doubt(roll, student, mark));
    if (trouble) {
        g_free(mark->trouble);
        mark->trouble = trouble;
        mark->standing = STANDING_DOUBTFUL;
    }
    if (trouble || is_excused_without_work(roll, student)) {
        mark->score = NAN;
    }
    bool is_only_task = roll->assignment->tasks->len == 1;
    mark->teacher = teacher_marks_apply(student, (int)task, is_only_task, &mark->score);
    if (mark->teacher.is_set) {
        mark->standing = STANDING_GRADED;
    }
}

/* A total that the teacher sets settles every doubt about its parts. */
static void settle(const Assignment *assignment, Student *student)
{
    student->standing = STANDING_GRADED;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        Mark *mark = &student->marks[task];
        if (mark->standing == STANDING_DOUBTFUL) {
            mark->standing = STANDING_GRADED;
        }
    }
}

void marks_conclude(const ClassList *roll, Student *student)
{
    const Assignment *assignment = roll->assignment;
    student->standing = STANDING_MISSING;
    student->score = 0;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        const Mark *mark = &student->marks[task];
        conclude_task(roll, student, task);
        student->standing = MAX(student->standing, mark->standing);
        student->late = MAX(student->late, mark->late);
        student->score += mark->score;
    }
    student->score = marks_round(student->score);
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
        if (student->marks[task].standing == STANDING_NOT_COMPILED) {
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
        if (mark->standing != STANDING_DOUBTFUL) {
            continue;
        }
        bool is_repeated = !mark->fault && strstr(reason->str, mark->trouble);
        if (is_repeated) {
            continue;
        }
        g_string_append_printf(reason, "%s%s", reason->len > 0 ? "\n" : "", mark->trouble);
        if (mark->fault) {
            g_string_append_printf(reason, ": %s", mark->fault);
        }
    }
    return g_string_free(reason, FALSE);
}
