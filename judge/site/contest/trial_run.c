#include "site/contest/trial_run.h"

#include "base/json.h"
#include "engine/job.h"
#include "engine/runner/timed_run.h"
#include "problem/snapshot/snapshot.h"
#include "problem/statement/samples.h"
#include "report/reveal.h"

/* What really went wrong may name the problem's files, or quote them. */
#define JUDGES_FAULT "the judge could not run this; tell the host"

static json_t *reply(const char *code, const char *words, const char *message, const char *log,
                     json_t *runs)
{
    return json_pack("{ss? ss so so so}", "code", code, "words", words, "message",
                     json_from_text(message), "log", json_from_text(log), "runs",
                     runs ? json_incref(runs) : json_array());
}

static json_t *refuse(const char *message)
{
    return reply(NULL, "not run", message, NULL, NULL);
}

static const char *words_for(const RunSetup *setup, VerdictCode code)
{
    return setup->skips_check && code == VERDICT_AC ? "finished" : verdict_code_words(code);
}

/* For a crash, the evidence is the standard error, which is shown anyway. */
static char *word_detail(const Problem *problem, const Test *test, const Outcome *outcome)
{
    if (outcome->code == VERDICT_JE) {
        return g_strdup(JUDGES_FAULT);
    }
    TestVerdict listed = {.test = test, .outcome = outcome};
    g_autofree char *evidence =
        outcome->code == VERDICT_WA ? reveal_evidence(problem, &listed) : NULL;
    const char *detail = outcome->detail ?: "";
    return g_strstrip(g_strconcat(detail, "\n", evidence, NULL));
}

/* It has no input, answer or output, only the framework's message. */
static json_t *describe_unit_run(const TestResult *result)
{
    const Outcome *outcome = &result->outcome;
    bool is_judges_fault = outcome->code == VERDICT_JE;
    return json_pack(
        "{so ss ss so ss sn sn so so sI}", "name", json_from_text(reveal_title(result->test)),
        "code", verdict_code_name(outcome->code), "words", verdict_code_words(outcome->code),
        "detail", json_from_text(is_judges_fault ? JUDGES_FAULT : outcome->detail), "input", "",
        "expected", "output", "errors",
        json_from_text(is_judges_fault ? NULL : outcome->judge_message), "cpu_ms",
        json_from_number(outcome->cpu_ms), "memory_kib", (json_int_t)outcome->memory_kib);
}

/* An interactor's own files are not shown. */
static json_t *describe_run(const RunSetup *setup, const TestResult *result)
{
    const Problem *problem = setup->problem;
    const Test *test = result->test;
    const Outcome *outcome = &result->outcome;
    if (test->unit.id) {
        return describe_unit_run(result);
    }
    json_t *input = NULL;
    json_t *expected = NULL;
    if (!problem->interactor) {
        input = samples_show_blob(test->input);
        expected = setup->skips_check ? NULL : samples_show_blob(test->answer);
    }
    json_t *output = json_null();
    if (outcome->dialogue) {
        output = json_from_text(outcome->dialogue);
    } else if (result->output) {
        output = samples_show_bytes(result->output);
    }
    g_autofree char *detail = word_detail(problem, test, outcome);
    json_t *run =
        json_pack("{so ss ss so so so? so so so sI}", "name", json_from_text(test->name), "code",
                  verdict_code_name(outcome->code), "words", words_for(setup, outcome->code),
                  "detail", json_from_text(detail), "input", input ?: json_string(""), "expected",
                  expected, "output", output, "errors", json_from_text(result->errors), "cpu_ms",
                  json_from_number(outcome->cpu_ms), "memory_kib", (json_int_t)outcome->memory_kib);
    if (test_code(test)) {
        json_object_set_new(run, "test_code", json_from_text(test_code(test)));
    }
    return run;
}

/* The first failure is the verdict. A program that is too slow once is not waited for again. */
static json_t *run_tests(const TimedRun *timed, WorkerBoxes *boxes, const GPtrArray *tests,
                         const char *log)
{
    json_auto_t *runs = json_array();
    g_autoptr(GArray) results = run_results_new(tests);
    g_autofree char *message = NULL;
    VerdictCode code = VERDICT_AC;
    for (size_t index = 0; index < results->len; index++) {
        TestResult *result = &g_array_index(results, TestResult, index);
        const Outcome *outcome = &result->outcome;
        timed_run_first(timed, boxes, result, results->len - index);
        json_array_append_new(runs, describe_run(&timed->setup, result));
        g_clear_pointer(&result->output, g_bytes_unref); /* it may be large */
        if (!message && outcome->code != VERDICT_AC) {
            code = outcome->code;
            message = code == VERDICT_JE ? g_strdup(JUDGES_FAULT)
                                         : outcome_message(outcome, result->test->name);
        }
        if (outcome->code == VERDICT_TLE) {
            break;
        }
    }
    return reply(verdict_code_name(code), words_for(&timed->setup, code), message, log, runs);
}

static json_t *build_and_run(TimedRun timed, WorkerBoxes *boxes, const Language *language,
                             const Bundle *files, const GPtrArray *tests)
{
    JobOptions options = {.language = language, .files = files};
    g_autoptr(Verdict) verdict = NULL;
    g_autoptr(Program) program =
        job_build(timed.engine, boxes, timed.setup.problem, "your program", options, &verdict);
    if (program) {
        timed.setup.program = program;
        timed.setup.limits = verdict->limits;
        return run_tests(&timed, boxes, tests, verdict->compilation.log);
    }
    if (verdict->refusal) {
        return refuse(verdict->refusal);
    }
    const char *message = verdict->code == VERDICT_JE ? JUDGES_FAULT : verdict->message;
    return reply(verdict_code_name(verdict->code), verdict_code_words(verdict->code), message,
                 verdict->compilation.log, NULL);
}

static GPtrArray *list_samples(const Problem *problem)
{
    GPtrArray *samples = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->is_sample && (test->unit.id || samples->len < MAX_SAMPLES)) {
            g_ptr_array_add(samples, test);
        }
    }
    return samples;
}

/* It gets the arguments and files of the first sample, and nothing of any other test. */
static Test *make_own_test(const Problem *problem, const GPtrArray *samples, GBytes *input)
{
    Test *test = test_new("your input");
    test->input = snapshot_clean_bytes(problem, input);
    test->answer = blob_new_empty();
    test->compare.ignores_prompts = problem_test(problem, 0)->compare.ignores_prompts;
    const Test *model = samples->len > 0 ? samples->pdata[0] : NULL;
    if (model && !model->unit.id) {
        test->arguments = g_strdupv(model->arguments);
        test->working_files = g_ptr_array_ref(model->working_files);
    }
    return test;
}

json_t *trial_run(Engine *engine, WorkerBoxes *boxes, const Problem *problem,
                  const Language *language, const Bundle *files, GBytes *input)
{
    TimedRun timed = {
        .engine = engine,
        .setup = {.problem = problem,
                  .keeps_output = true,
                  .skips_check = input != NULL,
                  /* One byte more shows that it was cut. */
                  .kept_interaction_bytes = MAX_SHOWN_BYTES + 1},
    };
    g_autoptr(GPtrArray) samples = list_samples(problem);
    if (!input) {
        return samples->len > 0 ? build_and_run(timed, boxes, language, files, samples)
                                : refuse("this problem has no samples to run");
    }
    if (problem_has_rounds(problem)) {
        return refuse("this problem is interactive, so your program gets its input from the "
                      "judge's program, and cannot be run on your own");
    }
    if (!problem_runs_programs(problem)) {
        return refuse("this problem has only unit tests or snippets, so it takes no input");
    }
    g_autoptr(Test) test = make_own_test(problem, samples, input);
    if (!test->input) {
        return reply(verdict_code_name(VERDICT_JE), verdict_code_words(VERDICT_JE), JUDGES_FAULT,
                     NULL, NULL);
    }
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_ptr_array_add(tests, test);
    return build_and_run(timed, boxes, language, files, tests);
}
