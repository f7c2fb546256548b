#include "engine/runner/output_check.h"

#include "base/file.h"
#include "engine/check/output_filter.h"
#include "engine/check/prompt_removal.h"
#include "engine/check/rule_check.h"
#include "engine/check/suggestion.h"

/* So many of a problem's answers are tried against the readings of a dialogue. */
enum { RIVAL_TESTS = 30 };

/* A package's format tells no more than the verdict, but a learner is told what to look for. */
static void add_suggestion(const OutputCheck *check, int output_fd, CheckResult *ruling)
{
    const Suggestion *suggestion =
        suggestion_find(output_fd, check->call.answer_fd, &check->test->compare);
    if (!suggestion) {
        return;
    }
    g_autofree char *difference = ruling->judge_message;
    g_autofree char *sentence = suggestion_sentence(suggestion);
    ruling->judge_message = g_strconcat(difference, "\n", sentence, NULL);
    if (check->call.problem->course.is_plain) {
        ruling->team_message = g_strconcat("the output differs only in ", suggestion->cause, NULL);
    }
}

static bool compare(const OutputCheck *check, int output_fd, CheckResult *ruling, GError **error)
{
    const Test *test = check->test;
    CompareResult result = output_filter_compare(output_fd, check->call.answer_fd, &test->compare,
                                                 &ruling->judge_message);
    ruling->accepted = result == COMPARE_SAME;
    if (result == COMPARE_DIFFERENT) {
        add_suggestion(check, output_fd, ruling);
    }
    return result != COMPARE_FAILED ||
           error_system(error, "%s: %s", test->answer_path ?: test->name, ruling->judge_message);
}

static bool follow_rule(const OutputCheck *check, int output_fd, CheckResult *ruling,
                        GError **error)
{
    const Test *test = check->test;
    /* A program that is meant to fail may say why on either stream. */
    const char *errors = test->exit_status != 0 ? check->errors : NULL;
    CompareResult result = rule_check(output_fd, errors, &test->rule, test->compare.case_sensitive,
                                      &ruling->judge_message);
    ruling->accepted = result == COMPARE_SAME;
    return result != COMPARE_FAILED ||
           error_system(error, "%s: %s", test->name, ruling->judge_message);
}

/* The first to reject, or else the last, has the word. */
static bool ask_validators(const OutputCheck *check, int output_fd, CheckResult *ruling,
                           GError **error)
{
    ValidatorCall call = check->call;
    const GPtrArray *checkers = call.problem->checkers;
    for (size_t index = 0; index == 0 || (index < checkers->len && ruling->accepted); index++) {
        Award earlier = ruling->award;
        check_result_clear(ruling);
        call.tool = checkers->pdata[index];
        if (!validator_check(check->boxes->by_role[ROLE_TOOL], &call, output_fd, ruling, error)) {
            return false;
        }
        if (ruling->accepted && ruling->award.kind == AWARD_NONE) {
            ruling->award = earlier;
        }
    }
    return true;
}

bool output_check_file(const OutputCheck *check, int output_fd, CheckResult *ruling, GError **error)
{
    bool has_rule = output_rule_is_set(&check->test->rule);
    if (!has_rule && check->call.problem->checkers->len > 0) {
        return ask_validators(check, output_fd, ruling, error);
    }
    check_result_clear(ruling);
    return has_rule ? follow_rule(check, output_fd, ruling, error)
                    : compare(check, output_fd, ruling, error);
}

static bool check_text(const OutputCheck *check, GBytes *output, CheckResult *ruling,
                       GError **error)
{
    auto_fd fd = file_sealed(output, error);
    return fd >= 0 && output_check_file(check, fd, ruling, error);
}

/* How far the two agree. */
static size_t measure_nearness(GBytes *output, GBytes *answer)
{
    size_t output_size = 0;
    size_t answer_size = 0;
    const char *got = g_bytes_get_data(output, &output_size);
    const char *expected = g_bytes_get_data(answer, &answer_size);
    size_t length = 0;
    while (length < MIN(output_size, answer_size) && got[length] == expected[length]) {
        length++;
    }
    /* A part of a word is chance. */
    while (length > 0 && !g_ascii_isspace(got[length - 1])) {
        length--;
    }
    return length;
}

static bool fits_some_answer(const OutputCheck *check, GBytes *output)
{
    const Problem *problem = check->call.problem;
    auto_fd output_fd = file_sealed(output, NULL);
    for (size_t index = 0; output_fd >= 0 && index < MIN(problem->tests->len, RIVAL_TESTS);
         index++) {
        auto_fd answer_fd = blob_open(problem_test(problem, index)->answer, NULL);
        g_autofree char *message = NULL;
        if (answer_fd >= 0 &&
            compare_files(output_fd, answer_fd, &check->test->compare, &message) == COMPARE_SAME) {
            return true;
        }
    }
    return false;
}

static bool is_same_text(GBytes *one, GBytes *other)
{
    static const CompareOptions TOKENS = {.absolute_tolerance = -1, .relative_tolerance = -1};
    auto_fd one_fd = file_sealed(one, NULL);
    auto_fd other_fd = file_sealed(other, NULL);
    g_autofree char *message = NULL;
    return compare_files(one_fd, other_fd, &TOKENS, &message) == COMPARE_SAME;
}

/*
 * With "not " as its prompt, a program that always prints "prime" would be right either way. So a
 * reading that is some test's answer rules out the shorter ones.
 */
static void drop_rival_readings(const OutputCheck *check, GPtrArray *readings)
{
    for (size_t index = readings->len; output_check_is_strict(check) && index-- > 1;) {
        if (fits_some_answer(check, readings->pdata[index])) {
            /* The one before it may differ only in empty lines. */
            size_t kept = index - is_same_text(readings->pdata[index], readings->pdata[index - 1]);
            g_ptr_array_remove_range(readings, 0, kept);
            return;
        }
    }
}

static bool try_readings(const OutputCheck *check, const Transcript *transcript, GBytes **judged,
                         CheckResult *ruling, GError **error)
{
    g_autoptr(GBytes) answer = file_read_fd(check->call.answer_fd, "the answer", G_MAXSSIZE, error);
    if (!answer) {
        return false;
    }
    g_autoptr(GPtrArray) readings = prompt_removal_candidates(transcript, answer);
    drop_rival_readings(check, readings);
    GBytes *nearest = readings->pdata[0];
    for (size_t index = 0; index < readings->len; index++) {
        GBytes *reading = readings->pdata[index];
        if (!check_text(check, reading, ruling, error)) {
            return false;
        }
        if (ruling->accepted) {
            *judged = g_bytes_ref(reading);
            return true;
        }
        if (measure_nearness(reading, answer) > measure_nearness(nearest, answer)) {
            nearest = reading;
        }
    }
    *judged = g_bytes_ref(nearest);
    return check_text(check, nearest, ruling, error);
}

bool output_check_dialogue(const OutputCheck *check, const Transcript *transcript, GBytes **judged,
                           CheckResult *ruling, GError **error)
{
    if (!output_rule_is_set(&check->test->rule)) {
        return try_readings(check, transcript, judged, ruling, error);
    }
    /* "Even or odd? " contains both. */
    *judged = prompt_removal_certain(transcript);
    bool was_found = ruling->accepted;
    if (!check_text(check, *judged, ruling, error)) {
        return false;
    }
    if (was_found && !ruling->accepted) {
        g_autofree char *missing = ruling->judge_message;
        ruling->judge_message =
            g_strconcat(missing, ", except in a prompt or before the first one", NULL);
    }
    return true;
}

bool output_check_is_strict(const OutputCheck *check)
{
    const Test *test = check->test;
    return check->call.problem->checkers->len == 0 && !test->compare.ignore &&
           !test->compare.numbers_only;
}

void output_check_set_outcome(const CheckResult *ruling, Outcome *outcome)
{
    outcome_clear(outcome);
    outcome->code = ruling->accepted ? VERDICT_AC : VERDICT_WA;
    outcome->award = ruling->award;
    outcome->judge_message = g_strdup(ruling->judge_message);
    if (ruling->team_message && *ruling->team_message) {
        outcome->detail = g_strdup(ruling->team_message);
    }
}

bool output_check_given_file(const Problem *problem, const Test *test, WorkerBoxes *boxes,
                             int output_fd, Outcome *outcome, GError **error)
{
    auto_fd input = blob_open_sealed(test->input, error);
    if (input < 0) {
        return false;
    }
    auto_fd answer = blob_open(test->answer, error);
    if (answer < 0) {
        return false;
    }
    OutputCheck check = {test, boxes, validator_call_for(problem, test, input, answer), NULL};
    g_auto(CheckResult) ruling = {0};
    if (!output_check_file(&check, output_fd, &ruling, error)) {
        return false;
    }
    output_check_set_outcome(&ruling, outcome);
    return true;
}
