#include "grading/marks/attempt_choice.h"

#include "grading/marks/late_penalty.h"
#include "grading/marks/points.h"

static const Mark MISSING = {.status = MARK_MISSING, .attempt = -1};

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

static const char *describe_judge_error(const Verdict *verdict)
{
    if (verdict->refusal) {
        return verdict->refusal;
    }
    return verdict->judge_message ?: verdict->message;
}

/* `mark` comes in as one that needs a look, and stays so unless nothing is in doubt. */
static void assess_verdict(const Task *task, const Verdict *verdict, const char *doubt, Mark *mark)
{
    mark->is_remembered = verdict->is_remembered;
    mark->codes = verdict->tests->len > 0 ? list_codes(verdict) : NULL;
    if (verdict_is_undecided(verdict)) {
        mark->doubt = g_strdup(JUDGE_ERROR_DOUBT);
        mark->judge_error = g_strdup(describe_judge_error(verdict));
        return;
    }
    mark->suggestion = g_strdup(verdict->suggestion);
    if (doubt) {
        mark->doubt = g_strdup(doubt);
        return;
    }
    mark->earned = task_scale(task, verdict->score);
    if (isnan(mark->penalty) && mark->earned > 0) {
        mark->doubt = g_strdup(UNKNOWN_TIME_DOUBT);
        return;
    }
    mark->breaks_rule = verdict->breaks_rule;
    mark->status =
        verdict->code == VERDICT_CE && !mark->breaks_rule ? MARK_NOT_COMPILED : MARK_GRADED;
    mark->penalty = mark->earned > 0 ? mark->penalty : 0;
    mark->score = points_round(mark->earned * (1 - mark->penalty));
}

/* `verdict` is NULL if the answer was not judged. */
static Mark assess(const Assignment *assignment, const Task *task, const Student *student,
                   size_t attempt, const StudentAnswer *answer, const Verdict *verdict)
{
    const char *doubt = student_answer_find_doubt(answer, verdict);
    if (!answer->files && !doubt) {
        return MISSING;
    }
    LatePenalty penalty =
        late_penalty_find(assignment, student->due, student_attempt(student, attempt));
    Mark mark = {
        .status = MARK_NEEDS_A_LOOK,
        .earned = NAN,
        .penalty = penalty.share,
        .score = NAN,
        .late = penalty.late,
        .attempt = (int)attempt,
    };
    if (verdict) {
        assess_verdict(task, verdict, doubt, &mark);
    } else {
        mark.doubt = g_strdup(doubt);
    }
    return mark;
}

/* The most that an attempt can come to, once any doubt about it is settled. */
static double find_best_case(const Task *task, const Mark *mark)
{
    if (!isnan(mark->score)) {
        return mark->score;
    }
    return points_round(isnan(mark->earned) ? task_max_score(task) : mark->earned);
}

/* An attempt in doubt is chosen, and so shown to the teacher, whenever it might be the best. */
bool attempt_choice_prefers(const Task *task, const Mark *mark, const Mark *chosen)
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

bool attempt_choice_make(const Student *student, SubmissionAnswers *answers, size_t task_index,
                         AttemptJudge *judge, void *context, Mark *chosen, GError **error)
{
    const Assignment *assignment = answers->assignment;
    const Task *task = assignment_task(assignment, task_index);
    *chosen = MISSING;
    for (size_t attempt = answers->attempt_count; attempt-- > 0;) {
        const StudentAnswer *answer = submission_answers_get(answers, attempt, task_index);
        const Verdict *verdict = NULL;
        if (judge && student_answer_can_be_judged(answer)) {
            verdict = judge(attempt, answer, context, error);
            if (!verdict) {
                return false;
            }
        }
        Mark mark = {.status = MARK_GRADED, .attempt = (int)attempt};
        bool is_sound_in_dry_run =
            !judge && answer->files && !student_answer_find_doubt(answer, NULL);
        if (!is_sound_in_dry_run) {
            mark = assess(assignment, task, student, attempt, answer, verdict);
        }
        if (attempt_choice_prefers(task, &mark, chosen)) {
            mark_clear(chosen);
            *chosen = mark;
        } else {
            mark_clear(&mark);
        }
        if (chosen->status != MARK_MISSING && !assignment->best_counts) {
            break;
        }
    }
    return true;
}
