#include "site/course/views/task_feedback.h"

#include <math.h>

#include "base/json.h"
#include "grading/marks/mark.h"
#include "grading/marks/points.h"
#include "grading/pages/student_view.h"
#include "site/course/work/shown_tests.h"

/* A verdict that is borrowed, with what the viewer may not know taken out. */
typedef struct {
    Problem problem;
    Verdict verdict;
    FeedbackLevel level;
    size_t withheld_count;
} ShownVerdict;

static size_t count_secret_tests(const Problem *problem)
{
    return problem->tests->len - shown_tests_count(problem);
}

/* Such a test's own annotation says that its result is to wait. */
static bool has_withheld_unit_test(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->unit.withheld && !test_shows_data(problem, test)) {
            return true;
        }
    }
    return false;
}

FeedbackLevel task_feedback_choose_level(const Problem *problem, bool shows_tests, bool is_released)
{
    if (is_released || count_secret_tests(problem) == 0) {
        return FEEDBACK_BY_REVEAL;
    }
    return shows_tests && !has_withheld_unit_test(problem) ? FEEDBACK_BY_REVEAL
                                                           : FEEDBACK_OF_SHOWN_TESTS;
}

static bool was_judged(const Verdict *verdict)
{
    return verdict && !verdict_is_undecided(verdict);
}

static void shown_verdict_make(ShownVerdict *shown, const Verdict *whole, FeedbackLevel level)
{
    *shown = (ShownVerdict){*whole->problem, *whole, level, 0};
    if (level == FEEDBACK_IN_FULL) {
        shown->problem.reveal = REVEAL_ALL;
    }
    if (level == FEEDBACK_OF_SHOWN_TESTS) {
        shown->verdict = shown_tests_select(whole);
        shown->withheld_count = count_secret_tests(whole->problem);
    }
    shown->verdict.problem = &shown->problem;
}

static void shown_verdict_clear(ShownVerdict *shown)
{
    if (shown->level == FEEDBACK_OF_SHOWN_TESTS) {
        shown_tests_clear(&shown->verdict);
    }
}

static json_t *pack_summary(const Task *task, const char *code, const char *words, double score)
{
    return json_pack("{so ss ss so sb}", "task", json_from_text(task->name), "code", code, "words",
                     words, "score", json_from_number(points_round(score)), "is_absent", false);
}

static json_t *summarise_shown(const Task *task, const ShownVerdict *shown)
{
    const Verdict *verdict = &shown->verdict;
    if (shown->withheld_count == 0 || verdict->code != VERDICT_AC) {
        return pack_summary(task, verdict_code_name(verdict->code), verdict_words(verdict),
                            task_scale(task, verdict->score));
    }
    if (verdict->not_run->len > 0) {
        return pack_summary(task, "none", "some visible tests were not run", NAN);
    }
    if (verdict->tests->len == 0) {
        return pack_summary(task, "none", "results come with the marks", NAN);
    }
    return pack_summary(task, "AC", "passed the visible tests", NAN);
}

json_t *task_feedback_summarise(const Task *task, const StudentAnswer *answer,
                                const Verdict *verdict, FeedbackLevel level)
{
    if (!verdict && answer->doubt) {
        return pack_summary(task, "none", "not judged", NAN);
    }
    if (!verdict) {
        json_t *absence = pack_summary(task, "none", "not in this attempt", NAN);
        json_object_set_new(absence, "is_absent", json_true());
        return absence;
    }
    if (!was_judged(verdict)) {
        return pack_summary(task, "JE", verdict_code_words(VERDICT_JE), NAN);
    }
    ShownVerdict shown;
    shown_verdict_make(&shown, verdict, level);
    json_t *summary = summarise_shown(task, &shown);
    shown_verdict_clear(&shown);
    return summary;
}

/* If a test that is shown has failed, the explanation is of that one. */
bool task_feedback_takes_explanation(const Verdict *verdict, FeedbackLevel level)
{
    if (!was_judged(verdict)) {
        return false;
    }
    if (level == FEEDBACK_OF_SHOWN_TESTS) {
        return shown_tests_have_failure(verdict);
    }
    return verdict_code_is_failed_test(verdict->code);
}

static char *make_note(const StudentAnswer *answer, const Verdict *verdict, FeedbackLevel level)
{
    if (verdict && !was_judged(verdict)) {
        const char *cause = verdict->refusal ?: verdict->judge_message ?: verdict->message;
        return g_strconcat(JUDGE_ERROR_DOUBT, level == FEEDBACK_IN_FULL && cause ? ": " : NULL,
                           cause, NULL);
    }
    bool uses_verdict =
        level != FEEDBACK_OF_SHOWN_TESTS || (verdict && verdict->code == VERDICT_CE);
    return g_strdup(student_answer_find_doubt(answer, uses_verdict ? verdict : NULL));
}

json_t *task_feedback_make(const Task *task, const StudentAnswer *answer,
                           const JudgedAnswer *judged, FeedbackLevel level)
{
    const Verdict *verdict = judged->verdict;
    g_autofree char *note = make_note(answer, verdict, level);
    bool is_explained = task_feedback_takes_explanation(verdict, level);
    json_t *feedback = task_feedback_summarise(task, answer, verdict, level);
    json_object_update_new(feedback,
                           json_pack("{so so? sn si sO?}", "max_score",
                                     json_from_number(task_max_score(task)), "note",
                                     note ? json_from_text(note) : NULL, "view", "withheld_count",
                                     0, "explanation", is_explained ? judged->explanation : NULL));
    if (was_judged(verdict)) {
        ShownVerdict shown;
        shown_verdict_make(&shown, verdict, level);
        json_object_set_new(feedback, "view",
                            student_view_scaled_verdict(&shown.verdict, task_scale(task, 1)));
        json_object_set_new(feedback, "withheld_count", json_integer((int)shown.withheld_count));
        shown_verdict_clear(&shown);
    }
    return feedback;
}
