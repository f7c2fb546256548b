#include "site/course/views/task_feedback.h"

#include <math.h>

#include "base/json.h"
#include "grading/marks/points.h"
#include "grading/pages/student_view.h"

/* A verdict that borrows all but its lists, with what the viewer may not know taken out. */
typedef struct {
    Problem problem;
    Verdict verdict;
    size_t withheld_count;
} ShownVerdict;

static size_t count_secret_tests(const Problem *problem)
{
    size_t count = 0;
    for (size_t index = 0; index < problem->tests->len; index++) {
        count += !test_shows_data(problem, problem_test(problem, index));
    }
    return count;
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
    return verdict && !verdict->refusal && verdict->code != VERDICT_JE;
}

static void keep_shown_tests(ShownVerdict *shown, const Verdict *whole)
{
    Verdict *verdict = &shown->verdict;
    verdict->code = whole->code == VERDICT_CE ? VERDICT_CE : VERDICT_AC;
    verdict->score = NAN;
    for (size_t index = 0; index < whole->tests->len; index++) {
        TestVerdict listed = g_array_index(whole->tests, TestVerdict, index);
        if (!test_shows_data(whole->problem, listed.test)) {
            continue;
        }
        g_array_append_val(verdict->tests, listed);
        if (verdict->code == VERDICT_AC) {
            verdict->code = listed.outcome->code;
        }
    }
    shown->withheld_count = count_secret_tests(whole->problem);
}

static void shown_verdict_make(ShownVerdict *shown, const Verdict *whole, FeedbackLevel level)
{
    *shown = (ShownVerdict){*whole->problem, *whole, 0};
    Verdict *verdict = &shown->verdict;
    verdict->problem = &shown->problem;
    if (level == FEEDBACK_IN_FULL) {
        shown->problem.reveal = REVEAL_ALL;
    }
    if (level != FEEDBACK_OF_SHOWN_TESTS) {
        g_array_ref(verdict->tests);
        g_array_ref(verdict->groups);
        g_ptr_array_ref(verdict->not_run);
        return;
    }
    verdict->tests = g_array_new(FALSE, FALSE, sizeof(TestVerdict));
    verdict->groups = g_array_new(FALSE, FALSE, sizeof(GroupVerdict));
    verdict->not_run = g_ptr_array_new();
    keep_shown_tests(shown, whole);
}

static void shown_verdict_clear(ShownVerdict *shown)
{
    g_array_unref(shown->verdict.tests);
    g_array_unref(shown->verdict.groups);
    g_ptr_array_unref(shown->verdict.not_run);
}

static json_t *pack_summary(const Task *task, const char *code, const char *words, double score)
{
    return json_pack("{so ss ss so}", "task", json_from_text(task->name), "code", code, "words",
                     words, "score", json_from_number(points_round(score)));
}

static json_t *summarise_shown(const Task *task, const ShownVerdict *shown)
{
    const Verdict *verdict = &shown->verdict;
    if (shown->withheld_count == 0 || verdict->code != VERDICT_AC) {
        return pack_summary(task, verdict_code_name(verdict->code), verdict_words(verdict),
                            task_scale(task, verdict->score));
    }
    if (verdict->tests->len == 0) {
        return pack_summary(task, "none", "results come with the marks", NAN);
    }
    return pack_summary(task, "AC", "passed the visible tests", NAN);
}

json_t *task_feedback_summarise(const Task *task, const StudentAnswer *answer,
                                const Verdict *verdict, FeedbackLevel level)
{
    if (!verdict) {
        return pack_summary(task, "none", answer->doubt ? "not judged" : "not handed in", NAN);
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

/* An explanation is of the first test that failed in the verdict's way. */
bool task_feedback_takes_explanation(const Verdict *verdict, FeedbackLevel level)
{
    if (!was_judged(verdict) || !verdict_code_is_failed_test(verdict->code)) {
        return false;
    }
    for (size_t index = 0; level == FEEDBACK_OF_SHOWN_TESTS && index < verdict->tests->len;
         index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        if (listed->outcome->code == verdict->code) {
            return test_shows_data(verdict->problem, listed->test);
        }
    }
    return level != FEEDBACK_OF_SHOWN_TESTS;
}

static char *make_note(const StudentAnswer *answer, const Verdict *verdict, FeedbackLevel level)
{
    if (verdict && !was_judged(verdict)) {
        const char *cause = verdict->refusal ?: verdict->judge_message ?: verdict->message;
        return g_strconcat("the judge could not run it, through no fault of its author",
                           level == FEEDBACK_IN_FULL && cause ? ": " : NULL, cause, NULL);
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
        json_object_set_new(feedback, "view", student_view_verdict(&shown.verdict));
        json_object_set_new(feedback, "withheld_count", json_integer((int)shown.withheld_count));
        shown_verdict_clear(&shown);
    }
    return feedback;
}
