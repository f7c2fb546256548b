#include "grading/marks.h"

#include "engine/check/suggestion.h"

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

Mark marks_assess(const Assignment *assignment, const Task *task, const Student *student,
                  int handin, const Verdict *verdict, const char *trouble)
{
    if (!verdict && !trouble) {
        return (Mark){.standing = STANDING_MISSING, .handin = -1};
    }
    Mark mark = {.standing = STANDING_DOUBTFUL, .earned = NAN, .score = NAN, .handin = handin};
    mark.penalty = find_penalty(assignment, student, student_handin(student, handin), &mark.late);
    if (verdict) {
        assess_verdict(task, verdict, trouble, &mark);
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

/*
 * A student's own score comes after their group's, and so replaces it; a score for the whole
 * outranks one for its only task. Changes add up.
 */
static TeacherMark apply_overrides(const Student *student, int task, bool with_whole, double *score)
{
    TeacherMark teacher = {.before = *score};
    const Override *setter = NULL;
    for (size_t index = 0; index < student->overrides->len; index++) {
        const Override *override = student->overrides->pdata[index];
        if (override->problem != task && !(with_whole && override->problem == WHOLE_ASSIGNMENT)) {
            continue;
        }
        teacher.change += override->change;
        bool is_outranked =
            setter && setter->person == override->person && setter->problem == WHOLE_ASSIGNMENT;
        if (!isnan(override->score) && !is_outranked) {
            setter = override;
            *score = override->score;
        }
    }
    teacher.is_set = setter != NULL;
    teacher.set_to = *score;
    if (isnan(*score)) {
        teacher.change = 0;
    } else if (teacher.change != 0) {
        *score = marks_round(fmax(*score + teacher.change, 0));
    }
    return teacher;
}

static void put_in_doubt(Mark *mark, const char *trouble)
{
    g_free(mark->trouble);
    mark->trouble = g_strdup(trouble);
    mark->standing = STANDING_DOUBTFUL;
    mark->score = NAN;
}

static void conclude_task(const ClassList *roll, const Student *student, size_t task)
{
    Mark *mark = &student->marks[task];
    if (!student->sender && class_list_is_excused(roll, student)) {
        mark->score = NAN;
    } else if (student->trouble) {
        put_in_doubt(mark, student->trouble);
    } else if (mark->standing == STANDING_MISSING && student->missing_trouble) {
        put_in_doubt(mark, student->missing_trouble);
    }
    bool is_the_whole = roll->assignment->tasks->len == 1;
    mark->teacher = apply_overrides(student, (int)task, is_the_whole, &mark->score);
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
        student->teacher = apply_overrides(student, WHOLE_ASSIGNMENT, false, &student->score);
    }
    if (student->teacher.is_set) {
        settle(assignment, student);
    }
}

bool marks_is_teachers(TeacherMark teacher)
{
    return teacher.is_set || teacher.change != 0;
}

char *marks_describe_override(TeacherMark teacher)
{
    g_autofree char *before = marks_format(teacher.before);
    g_autofree char *change = marks_format(fabs(teacher.change));
    if (teacher.is_set && teacher.change != 0) {
        g_autofree char *set_to = marks_format(teacher.set_to);
        return g_strdup_printf("set by the teacher to %s, %s %s", set_to,
                               teacher.change > 0 ? "plus" : "less", change);
    }
    if (teacher.is_set && *before) {
        return g_strdup_printf("set by the teacher, in place of %s", before);
    }
    if (teacher.is_set) {
        return g_strdup("set by the teacher");
    }
    if (teacher.change > 0) {
        return g_strdup_printf("%s added by the teacher to %s", change, before);
    }
    if (teacher.change < 0) {
        return g_strdup_printf("%s taken by the teacher from %s", change, before);
    }
    return NULL;
}

/* Takes `text`, which may be NULL. */
static void add_line(GString *lines, const char *task_name, char *text)
{
    if (text) {
        g_string_append_printf(lines, "%s%s%s%s", lines->len > 0 ? "\n" : "", task_name ?: "",
                               task_name ? ": " : "", text);
    }
    g_free(text);
}

char *marks_join_overrides(const Assignment *assignment, const Student *student)
{
    GString *lines = g_string_new(NULL);
    add_line(lines, NULL, marks_describe_override(student->teacher));
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        const char *name =
            assignment->tasks->len > 1 ? assignment_task(assignment, task)->name : NULL;
        add_line(lines, name, marks_describe_override(student->marks[task].teacher));
    }
    return g_string_free(lines, lines->len == 0);
}

char *marks_join_comments(const Assignment *assignment, const Student *student)
{
    GString *lines = g_string_new(NULL);
    add_line(lines, NULL, marks_comments(student, WHOLE_ASSIGNMENT));
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        add_line(lines, assignment_task(assignment, task)->name,
                 marks_comments(student, (int)task));
    }
    return g_string_free(lines, lines->len == 0);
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
