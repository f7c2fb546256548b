#include "engine/runner/output_check.h"

#include "base/file.h"
#include "engine/check/exact_results.h"
#include "engine/check/output_filter.h"
#include "engine/check/prompt_removal.h"
#include "engine/check/result_difference.h"
#include "engine/check/rule_check.h"
#include "engine/check/suggestion.h"

/* So many of a problem's answers are compared with the candidates of prompt_removal.h. */
enum { MAX_ANSWERS_TRIED = 30 };

/* A package's format tells no more than the verdict, but a learner is told what to look for. */
static void add_suggestion(const OutputCheck *check, int output_fd, CheckResult *check_result)
{
    const Suggestion *suggestion =
        suggestion_find(output_fd, check->call.answer_fd, &check->test->compare);
    if (!suggestion) {
        return;
    }
    g_autofree char *difference = check_result->judge_message;
    check_result->suggestion = suggestion_sentence(suggestion);
    check_result->judge_message = g_strconcat(difference, "\n", check_result->suggestion, NULL);
    if (check->call.problem->course.is_plain) {
        check_result->team_message =
            g_strconcat("the output differs only in ", suggestion->cause, NULL);
    }
}

static void describe_as_result(const OutputCheck *check, int output_fd, CheckResult *check_result)
{
    const ValidatorCall *call = &check->call;
    if (!output_check_is_strict(check) || !check->test->compare.case_sensitive) {
        return;
    }
    char *message = result_difference_describe(call->problem->description, call->input_fd,
                                               output_fd, call->answer_fd);
    if (message) {
        g_free(check_result->judge_message);
        check_result->judge_message = message;
    }
}

static bool compare(const OutputCheck *check, int output_fd, CheckResult *check_result,
                    GError **error)
{
    const Test *test = check->test;
    CompareResult result = output_filter_compare(output_fd, check->call.answer_fd, &test->compare,
                                                 &check_result->judge_message);
    if (result == COMPARE_SAME) {
        const ValidatorCall *call = &check->call;
        check_result->judge_message = exact_results_find_difference(
            call->problem->description, &test->compare, call->input_fd, output_fd, call->answer_fd);
        check_result->accepted = !check_result->judge_message;
        return true;
    }
    check_result->accepted = false;
    if (result == COMPARE_DIFFERENT && test->compare.equality == EQUALITY_NONE) {
        describe_as_result(check, output_fd, check_result);
        add_suggestion(check, output_fd, check_result);
    }
    if (result == COMPARE_FAILED) {
        return error_system(error, "%s: %s", test->answer_path ?: test->name,
                            check_result->judge_message);
    }
    return true;
}

static bool check_by_rule(const OutputCheck *check, int output_fd, CheckResult *check_result,
                          GError **error)
{
    const Test *test = check->test;
    /* A program that is meant to fail may say why on either stream. */
    const char *errors = test->exit_status != 0 ? check->errors : NULL;
    CompareResult result = rule_check(output_fd, errors, &test->rule, test->compare.case_sensitive,
                                      &check_result->judge_message);
    check_result->accepted = result == COMPARE_SAME;
    if (result == COMPARE_FAILED) {
        return error_system(error, "%s: %s", test->name, check_result->judge_message);
    }
    return true;
}

/* The result is that of the first to reject, or else of the last. */
static bool check_by_validators(const OutputCheck *check, int output_fd, CheckResult *check_result,
                                GError **error)
{
    ValidatorCall call = check->call;
    const GPtrArray *checkers = call.problem->checkers;
    for (size_t index = 0; index < checkers->len; index++) {
        Award earlier = check_result->award;
        check_result_clear(check_result);
        call.tool = checkers->pdata[index];
        if (!output_validator_check(check->boxes->by_role[ROLE_TOOL], &call, output_fd,
                                    check_result, error)) {
            return false;
        }
        if (!check_result->accepted) {
            break;
        }
        if (check_result->award.kind == AWARD_NONE) {
            check_result->award = earlier;
        }
    }
    return true;
}

/* A driver writes this line in place of a list or a tree that it cannot write. */
static bool reports_cycle(const Description *description, int output_fd)
{
    static const char LINE[] = "\ncycle\n";
    if (!description || !description->function ||
        !(description_returns(description, TYPE_LIST) ||
          description_returns(description, TYPE_TREE))) {
        return false;
    }
    g_autoptr(GBytes) output = file_read_start(output_fd, G_MAXSSIZE);
    size_t size = 0;
    const char *data = output ? g_bytes_get_data(output, &size) : NULL;
    size_t length = strlen(LINE);
    if (size < length - 1) {
        return false;
    }
    return memcmp(data, LINE + 1, length - 1) == 0 || memmem(data, size, LINE, length);
}

bool output_check_file(const OutputCheck *check, int output_fd, CheckResult *check_result,
                       GError **error)
{
    if (reports_cycle(check->call.problem->description, output_fd)) {
        check_result_clear(check_result);
        check_result->team_message = g_strdup("the result has a cycle");
        check_result->judge_message = g_strdup("the links of the result reach one node twice");
        return true;
    }
    bool has_rule = output_rule_is_set(&check->test->rule);
    if (!has_rule && check->call.problem->checkers->len > 0) {
        return check_by_validators(check, output_fd, check_result, error);
    }
    check_result_clear(check_result);
    if (has_rule) {
        return check_by_rule(check, output_fd, check_result, error);
    }
    return compare(check, output_fd, check_result, error);
}

static bool check_text(const OutputCheck *check, GBytes *output, CheckResult *check_result,
                       GError **error)
{
    auto_fd fd = file_sealed(output, error);
    return fd >= 0 && output_check_file(check, fd, check_result, error);
}

/* In bytes, but of whole words only. */
static size_t common_prefix_length(GBytes *output, GBytes *answer)
{
    size_t output_size = 0;
    size_t answer_size = 0;
    const char *got = g_bytes_get_data(output, &output_size);
    const char *expected = g_bytes_get_data(answer, &answer_size);
    size_t length = 0;
    while (length < MIN(output_size, answer_size) && got[length] == expected[length]) {
        length++;
    }

    while (length > 0 && !g_ascii_isspace(got[length - 1])) {
        length--;
    }
    return length;
}

static bool fits_some_answer(const OutputCheck *check, GBytes *output)
{
    const Problem *problem = check->call.problem;
    auto_fd output_fd = file_sealed(output, NULL);
    if (output_fd < 0) {
        return false;
    }
    for (size_t index = 0; index < MIN(problem->tests->len, MAX_ANSWERS_TRIED); index++) {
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
 * candidate that is some test's answer rules out the shorter ones.
 */
static void drop_ambiguous_candidates(const OutputCheck *check, GPtrArray *candidates)
{
    if (!output_check_is_strict(check)) {
        return;
    }
    for (size_t index = candidates->len; index-- > 1;) {
        if (fits_some_answer(check, candidates->pdata[index])) {
            /* The one before it may differ only in empty lines. */
            bool keeps_previous =
                is_same_text(candidates->pdata[index], candidates->pdata[index - 1]);
            g_ptr_array_remove_range(candidates, 0, keeps_previous ? index - 1 : index);
            return;
        }
    }
}

static bool try_candidates(const OutputCheck *check, const Transcript *transcript, GBytes **judged,
                           CheckResult *check_result, GError **error)
{
    g_autoptr(GBytes) answer = file_read_fd(check->call.answer_fd, "the answer", G_MAXSSIZE, error);
    if (!answer) {
        return false;
    }
    g_autoptr(GPtrArray) candidates = prompt_removal_candidates(transcript, answer);
    drop_ambiguous_candidates(check, candidates);
    GBytes *nearest = candidates->pdata[0];
    for (size_t index = 0; index < candidates->len; index++) {
        GBytes *candidate = candidates->pdata[index];
        if (!check_text(check, candidate, check_result, error)) {
            return false;
        }
        if (check_result->accepted) {
            *judged = g_bytes_ref(candidate);
            return true;
        }
        if (common_prefix_length(candidate, answer) > common_prefix_length(nearest, answer)) {
            nearest = candidate;
        }
    }
    *judged = g_bytes_ref(nearest);
    return check_text(check, nearest, check_result, error);
}

bool output_check_dialogue(const OutputCheck *check, const Transcript *transcript, GBytes **judged,
                           CheckResult *check_result, GError **error)
{
    if (!output_rule_is_set(&check->test->rule)) {
        return try_candidates(check, transcript, judged, check_result, error);
    }
    /* A rule must not find its text in a prompt: "Even or odd? " contains both answers. */
    *judged = prompt_removal_certain(transcript);
    bool was_found = check_result->accepted;
    if (!check_text(check, *judged, check_result, error)) {
        return false;
    }
    if (was_found && !check_result->accepted) {
        g_autofree char *missing = check_result->judge_message;
        check_result->judge_message =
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

void output_check_set_outcome(const CheckResult *check_result, Outcome *outcome)
{
    outcome_clear(outcome);
    outcome->code = check_result->accepted ? VERDICT_AC : VERDICT_WA;
    outcome->award = check_result->award;
    outcome->judge_message = g_strdup(check_result->judge_message);
    outcome->suggestion = g_strdup(check_result->suggestion);
    if (check_result->team_message && *check_result->team_message) {
        outcome->detail = g_strdup(check_result->team_message);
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
    OutputCheck check = {test, boxes, output_validator_call_for(problem, test, input, answer),
                         NULL};
    g_auto(CheckResult) check_result = {0};
    if (!output_check_file(&check, output_fd, &check_result, error)) {
        return false;
    }
    output_check_set_outcome(&check_result, outcome);
    return true;
}
