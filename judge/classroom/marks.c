#include "classroom/marks.h"

#include "check/suggestion.h"

enum { DAY_SECONDS = 24 * 60 * 60 };

double marks_round(double score)
{
    return round(score * 100) / 100;
}

char *marks_format(double score)
{
    return isfinite(score) ? g_strdup_printf("%.12g", marks_round(score) + 0.0) : g_strdup("");
}

/* NAN where the policy needs a time that is not known. */
static double find_penalty(const Assignment *assignment, const Student *student,
                           const Handin *handin, Lateness *late)
{
    const LatePolicy *policy = &assignment->late;
    bool counts_days =
        policy->daily_share > 0 || (isfinite(policy->max_days) && policy->max_days > 0);
    bool costs = counts_days || policy->flat_share > 0 || policy->max_days == 0;
    double days = 1;
    if (handin->time && student->due) {
        double seconds = (double)(handin->time - student->due);
        *late = seconds > policy->grace_seconds ? LATE_YES : LATE_NO;
        days = ceil(seconds / DAY_SECONDS);
    } else {
        /* The platform knows nothing of an extension or of the grace that is given here. */
        bool may_be_excused = student->due > assignment->due || policy->grace_seconds > 0;
        *late = handin->flagged == LATE_YES && may_be_excused ? LATE_UNKNOWN : handin->flagged;
        days = counts_days ? NAN : 1;
    }
    if (*late == LATE_NO || !costs) {
        return 0;
    }
    if (*late == LATE_UNKNOWN || isnan(days)) {
        return NAN;
    }
    return days > policy->max_days ? 1 : fmin(policy->flat_share + policy->daily_share * days, 1);
}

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

static void assess_verdict(const Task *task, const Verdict *verdict, Mark *mark)
{
    mark->is_remembered = verdict->is_remembered;
    mark->codes = verdict->tests->len > 0 ? list_codes(verdict) : NULL;
    if (verdict->refusal || verdict->code == VERDICT_JE) {
        mark->trouble = g_strdup("the judge could not run it, through no fault of its author");
        mark->fault = g_strdup(verdict->refusal ?: verdict->judge_message ?: verdict->message);
        return;
    }
    mark->suggestion = suggestion_at_end_of(verdict->judge_message);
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

Mark marks_assess(const Assignment *assignment, const Task *task, const Student *student,
                  int handin, const Verdict *verdict, const char *trouble)
{
    if (!verdict && !trouble) {
        return (Mark){.standing = STANDING_MISSING, .handin = -1};
    }
    Mark mark = {.standing = STANDING_DOUBTFUL, .earned = NAN, .score = NAN, .handin = handin};
    mark.penalty = find_penalty(assignment, student, student_handin(student, handin), &mark.late);
    if (verdict) {
        assess_verdict(task, verdict, &mark);
    } else {
        mark.trouble = g_strdup(trouble);
    }
    return mark;
}

/* An attempt in doubt might be the best one, unless the other has as much as it could. */
bool marks_prefer(const Task *task, const Mark *mark, const Mark *other)
{
    if (mark->standing == STANDING_MISSING || other->standing == STANDING_MISSING) {
        return other->standing == STANDING_MISSING;
    }
    if (isnan(mark->score) == isnan(other->score)) {
        return mark->score > other->score;
    }
    const Mark *doubtful = isnan(mark->score) ? mark : other;
    const Mark *sure = isnan(mark->score) ? other : mark;
    double most = isnan(doubtful->earned) ? task_max_score(task) : doubtful->earned;
    const Mark *winner = sure->score >= marks_round(most) ? sure : doubtful;
    return winner == mark;
}

/* NAN if there is none. */
static double find_override(const Student *student, int task)
{
    for (size_t index = 0; index < student->overrides->len; index++) {
        const Override *override = student->overrides->pdata[index];
        if (override->problem == task && !isnan(override->score)) {
            return override->score;
        }
    }
    return NAN;
}

void marks_conclude(const Assignment *assignment, Student *student)
{
    double whole = find_override(student, WHOLE_ASSIGNMENT);
    student->standing = STANDING_MISSING;
    student->score = 0;
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        Mark *mark = &student->marks[index];
        bool is_the_whole = assignment->tasks->len == 1 && !isnan(whole);
        double own = is_the_whole ? whole : find_override(student, (int)index);
        if (!isnan(own)) {
            mark->score = own;
            mark->standing = STANDING_GRADED;
            mark->overridden = true;
        }
        student->standing = MAX(student->standing, mark->standing);
        student->late = MAX(student->late, mark->late);
        student->score += mark->score;
    }
    student->score = marks_round(student->score);
    if (!isnan(whole)) {
        student->score = whole;
        student->standing = STANDING_GRADED;
    }
}

char *marks_comments(const Student *student, int task)
{
    g_autoptr(GString) comments = g_string_new(NULL);
    for (size_t index = 0; index < student->overrides->len; index++) {
        const Override *override = student->overrides->pdata[index];
        if (override->problem == task && override->comment) {
            g_string_append_printf(comments, "%s%s", comments->len ? "\n" : "", override->comment);
        }
    }
    return comments->len > 0 ? g_strdup(comments->str) : NULL;
}

char *marks_reason(const Assignment *assignment, const Student *student)
{
    GString *reason = g_string_new(NULL);
    for (size_t index = 0; student->standing == STANDING_DOUBTFUL && index < assignment->tasks->len;
         index++) {
        const Mark *mark = &student->marks[index];
        if (mark->standing == STANDING_DOUBTFUL &&
            (mark->fault || !strstr(reason->str, mark->trouble))) {
            g_string_append_printf(reason, "%s%s%s%s", reason->len ? "\n" : "", mark->trouble,
                                   mark->fault ? ": " : "", mark->fault ?: "");
        }
    }
    return g_string_free(reason, FALSE);
}
