#include "grading/pages/student_view.h"

#include "base/file.h"
#include "base/text.h"
#include "grading/marks/points.h"
#include "report/explain/excerpt.h"
#include "report/explain/explain_text.h"
#include "report/json.h"
#include "report/reveal.h"

enum { FEW_TESTS = 20, DETAILED_FAILURES = 6, DETAILED_PASSES = 2 };
enum { MAX_QUOTED_BYTES = 256 * 1024, QUOTED_FILES = 3 };

/* An explanation's input is shown whole, can be run, or is shown in part, up to these sizes. */
enum {
    WHOLE_INPUT_BYTES = 2048,
    RUNNABLE_INPUT_BYTES = 64 * 1024,
    MAX_INPUT_BYTES = 64 * 1024 * 1024
};

static void put_text(json_t *view, const char *key, const char *text)
{
    json_object_set_new(view, key, json_from_text(text));
}

static void add_field(json_t *fields, const char *label, const char *text)
{
    json_array_append_new(fields, json_pack("{so so}", "label", json_from_text(label), "text",
                                            json_from_text(*text ? text : "(nothing)")));
}

static void add_content(json_t *fields, const char *label, GBytes *content)
{
    g_autofree char *excerpt = excerpt_make(content);
    add_field(fields, label, excerpt);
}

static void add_test_file(json_t *fields, const char *label, Blob *file)
{
    g_autoptr(GBytes) content = blob_read(file, MAX_QUOTED_BYTES);
    if (content) {
        add_content(fields, label, content);
    } else {
        add_field(fields, label, "(too large to show)");
    }
}

static void add_arguments(json_t *fields, const Test *test)
{
    if (test && test->arguments && *test->arguments) {
        g_autofree char *words = g_strjoinv(" ", test->arguments);
        add_field(fields, "Command line", words);
    }
}

static void add_expected(json_t *fields, const Test *test)
{
    if (output_rule_is_set(&test->rule)) {
        g_autofree char *words = output_rule_describe(&test->rule);
        add_field(fields, "Expected", g_strchomp(words));
    } else {
        add_test_file(fields, "Expected", test->answer);
    }
}

static void add_code(json_t *fields, const Test *test)
{
    if (test_code(test)) {
        add_field(fields, "Code", test_code(test));
    }
}

static void add_dialogue(json_t *fields, const Outcome *outcome)
{
    if (outcome->dialogue) {
        add_field(fields, "At a terminal", outcome->dialogue);
    }
}

static json_t *list_data(const Problem *problem, const TestVerdict *listed)
{
    const Test *test = listed->test;
    json_t *fields = json_array();
    g_autofree char *evidence = reveal_evidence(problem, listed);
    g_autoptr(Bundle) files = test_gather_files(test, NULL);
    add_arguments(fields, test);
    for (size_t index = 0; files && index < MIN(files->len, QUOTED_FILES); index++) {
        add_content(fields, bundle_file(files, index)->name, bundle_file(files, index)->content);
    }
    if (!problem->interactor) {
        add_code(fields, test);
        if (!test_code(test) || blob_size(test->input) > 0) {
            add_test_file(fields, "Input", test->input);
        }
        add_expected(fields, test);
    }
    add_dialogue(fields, listed->outcome);
    if (evidence) {
        g_autofree char *text = excerpt_of_message(evidence);
        add_field(fields, listed->outcome->code == VERDICT_WA ? "Difference" : "Messages", text);
    }
    return fields;
}

json_t *student_view_unit_message(const Outcome *outcome)
{
    json_t *fields = json_array();
    if (outcome->judge_message && *outcome->judge_message && outcome->code != VERDICT_JE) {
        g_autofree char *text = text_inert(outcome->judge_message, -1);
        add_field(fields, "Message", text);
    }
    return fields;
}

static json_t *view_points(double earned, double most, double scale)
{
    return json_pack("{so so}", "earned", json_from_number(points_round(earned * scale)), "most",
                     json_from_number(points_round(most * scale)));
}

static json_t *view_test(const Test *test, VerdictCode code, double score, double scale)
{
    double most = test_full_score(test);
    bool has_points = !isnan(score) && isfinite(most) && most > 0;
    json_t *view = json_object();
    put_text(view, "title", reveal_title(test));
    put_text(view, "code", verdict_code_name(code) ?: "none");
    put_text(view, "words", verdict_code_words(code));
    json_object_set_new(view, "passed", json_boolean(code == VERDICT_AC));
    json_object_set_new(view, "points",
                        has_points ? view_points(score, most, scale) : json_false());
    return view;
}

/* How many tests have been shown with their data so far. */
typedef struct {
    unsigned failures;
    unsigned dialogues; /* of tests that passed */
} ShownDetails;

static json_t *view_run(const Problem *problem, const TestVerdict *listed, double scale,
                        ShownDetails *shown)
{
    const Outcome *outcome = listed->outcome;
    json_t *view = view_test(listed->test, outcome->code, listed->score, scale);
    g_autofree char *words = reveal_outcome(problem, listed);
    const char *colon = strstr(words, ": ");
    json_object_set_new(view, "cpu_ms", json_from_number(ceil(outcome->cpu_ms)));
    if (outcome->code == VERDICT_AC) {
        if (outcome->dialogue && test_shows_data(problem, listed->test) &&
            ++shown->dialogues <= DETAILED_PASSES) {
            json_t *fields = json_array();
            add_dialogue(fields, outcome);
            json_object_set_new(view, "fields", fields);
        }
        return view;
    }
    put_text(view, "detail", colon ? colon + 2 : "");
    put_text(view, "hint", listed->test->hint);
    if (!test_shows_data(problem, listed->test)) {
        return view;
    }
    if (listed->test->unit.id) {
        json_object_set_new(view, "fields", student_view_unit_message(outcome));
    } else if (++shown->failures <= DETAILED_FAILURES) {
        json_object_set_new(view, "fields", list_data(problem, listed));
    }
    return view;
}

static json_t *list_groups(const Verdict *verdict, double scale)
{
    json_t *groups = json_array();
    for (size_t index = 0; index < verdict->groups->len; index++) {
        const GroupVerdict *graded = &g_array_index(verdict->groups, GroupVerdict, index);
        const char *slash = strrchr(graded->group->name, '/');
        json_t *view = view_points(graded->score, graded->group->scoring.max_score, scale);
        put_text(view, "title", slash ? slash + 1 : graded->group->name);
        put_text(view, "code", verdict_code_name(graded->code) ?: "none");
        json_array_append_new(groups, view);
    }
    return groups;
}

static json_t *list_tests(const Verdict *verdict, double scale)
{
    const Problem *problem = verdict->problem;
    json_t *tests = json_array();
    ShownDetails shown = {0};
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        if (reveal_shows_name(problem, listed->test)) {
            json_array_append_new(tests, view_run(problem, listed, scale, &shown));
        }
    }
    for (size_t index = 0; index < verdict->not_run->len; index++) {
        const Test *test = verdict->not_run->pdata[index];
        if (reveal_shows_name(problem, test)) {
            json_array_append_new(tests, view_test(test, VERDICT_NOT_RUN,
                                                   problem->course.has_marks ? 0 : NAN, scale));
        }
    }
    return tests;
}

static void count_unnamed_tests(json_t *view, const Verdict *verdict)
{
    int all = 0;
    int passed = 0;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        if (!reveal_shows_name(verdict->problem, listed->test)) {
            all++;
            passed += listed->outcome->code == VERDICT_AC;
        }
    }
    if (all > 0) {
        json_object_set_new(view, "secret", json_pack("{si si}", "good", passed, "all", all));
    }
}

json_t *student_view_verdict(const Verdict *verdict)
{
    return student_view_scaled_verdict(verdict, 1);
}

json_t *student_view_scaled_verdict(const Verdict *verdict, double scale)
{
    bool shows_groups = verdict->problem->reveal != REVEAL_SAMPLES;
    g_autofree char *message = reveal_message(verdict);
    json_t *tests = list_tests(verdict, scale);
    json_t *view = json_object();
    put_text(view, "code", verdict_code_name(verdict->code));
    put_text(view, "words", verdict_words(verdict));
    json_object_set_new(view, "tests", tests);
    json_object_set_new(view, "groups", shows_groups ? list_groups(verdict, scale) : json_array());
    count_unnamed_tests(view, verdict);
    json_object_set_new(view, "is_long", json_boolean(json_array_size(tests) > FEW_TESTS));
    put_text(view, "message", message);
    put_text(view, "log", verdict->compilation.log);
    return view;
}

static void add_failing_input(json_t *fields, const char *label, GBytes *input)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(input, &size);
    if (size > WHOLE_INPUT_BYTES) {
        add_content(fields, label, input);
        return;
    }
    g_autofree char *text = text_inert(data ?: "", (gssize)size);
    add_field(fields, label, g_strchomp(text));
}

/* Only if a trial run on it is the same run. `test` is NULL for a new input. */
static void put_runnable_input(json_t *view, const Problem *problem, const Test *test,
                               GBytes *input)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(input, &size) ?: "";
    if (problem_has_rounds(problem) ||
        (test && (test_has_arguments_or_files(test) || test->snippet.code))) {
        return;
    }
    if (size <= RUNNABLE_INPUT_BYTES && g_utf8_validate_len(data, size, NULL)) {
        json_object_set_new(view, "input", json_stringn(data, size));
    }
}

static void put_failing_test(json_t *view, const Problem *problem, const Test *test)
{
    json_t *fields = json_array();
    g_autoptr(GBytes) input = blob_read(test->input, MAX_INPUT_BYTES);
    add_arguments(fields, test);
    add_code(fields, test);
    if (input) {
        add_failing_input(fields, "Input", input);
        put_runnable_input(view, problem, test, input);
    } else {
        add_field(fields, "Input", "(too large to show)");
    }
    add_expected(fields, test);
    put_text(view, "test", reveal_title(test));
    json_object_set_new(view, "fields", fields);
}

static void add_call(json_t *fields, const CallView *call)
{
    add_field(fields, call->is_class ? "Calls" : "Arguments", call->input);
    if (call->expected) {
        add_field(fields, "Expected", call->expected);
    }
    if (call->actual) {
        add_field(fields, "Your result", call->actual);
    }
}

static json_t *view_counterexample(const Explanation *explanation, const Verdict *verdict)
{
    const RecordedRun *run = explanation->counterexample;
    json_t *fields = json_array();
    add_arguments(fields, run->test);
    if (explanation->call) {
        add_call(fields, explanation->call);
    } else if (verdict->mode == MODE_FUNCTION && explanation->arguments) {
        g_autoptr(GBytes) text =
            g_bytes_new(explanation->arguments, strlen(explanation->arguments));
        add_failing_input(fields, "Arguments", text);
    } else {
        add_failing_input(fields, "Input", run->input);
    }
    if (run->actual && !explanation->call) {
        add_content(fields, "Expected", run->expected);
        add_content(fields, "Your output", run->actual);
    }
    add_dialogue(fields, &run->outcome);
    if (run->outcome.detail) {
        add_field(fields, "Result", run->outcome.detail);
    }
    return fields;
}

static json_t *view_fault(const Fault *fault)
{
    g_autofree char *headline = fault_headline(fault);
    json_t *view = json_object();
    put_text(view, "headline", headline);
    put_text(view, "file", fault->file);
    json_object_set_new(view, "line", json_integer(fault->line));
    put_text(view, "source", fault->source);
    put_text(view, "detail", fault->detail);
    put_text(view, "meaning", fault->words);
    return view;
}

static json_t *view_growth(const Growth *growth)
{
    g_autofree char *words = explain_text_describe_growth(growth);
    const GArray *points = growth->own.points;
    json_t *list = json_array();
    for (size_t index = explain_text_first_point(&growth->own); index < points->len; index++) {
        CurvePoint point = g_array_index(points, CurvePoint, index);
        json_array_append_new(list,
                              json_pack("{so so sb}", "size", json_from_number(point.size),
                                        "cpu_ms", json_from_number(round(point.cpu_ms * 10) / 10),
                                        "stopped", point.stopped));
    }
    return json_pack("{so so so sb}", "summary", json_from_text(words), "measure",
                     json_from_text(growth->measure), "times", list, "is_bare",
                     json_array_size(list) < 2);
}

json_t *student_view_explanation(const Explanation *explanation, const Verdict *verdict)
{
    json_t *view = json_object();
    const RecordedRun *run = explanation->counterexample;
    if (run) {
        json_object_set_new(view, "fields", view_counterexample(explanation, verdict));
        put_runnable_input(view, verdict->problem, run->test, run->input);
    } else if (explanation->failing_test) {
        put_failing_test(view, verdict->problem, explanation->failing_test);
    } else if (explanation->unit_failure) {
        const TestVerdict *failure = explanation->unit_failure;
        put_text(view, "test", reveal_title(failure->test));
        json_object_set_new(view, "fields", student_view_unit_message(failure->outcome));
    }
    if (explanation->fault) {
        json_object_set_new(view, "fault", view_fault(explanation->fault));
    }
    if (explanation->growth) {
        json_object_set_new(view, "growth", view_growth(explanation->growth));
    }
    json_object_set_new(view, "notes", json_from_texts(explanation->notes));
    return view;
}
