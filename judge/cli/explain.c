#include "cli/judging.h"
#include "report/explain/explain_json.h"
#include "report/explain/explain_pooled.h"
#include "report/explain/explain_text.h"
#include "report/json.h"
#include "report/verdict_table.h"

static const Flag BUDGET_FLAG = {
    .name = "budget",
    .value = {.name = "SECONDS", .kind = ARGUMENT_NUMBER, .range = &BUDGET_RANGE},
    .help = "How long to look for the cause (default: 10)",
};

static const Flag SAVE_FLAG = {
    .name = "save",
    .value = {.name = "FILE", .kind = ARGUMENT_FILE},
    .help = "Write the failing input to a file",
};

static bool save_input(const Explanation *explanation, const char *path, GError **error)
{
    if (!explanation->counterexample) {
        terminal_message("note", "%s was not written: no failing input was found", path);
        return true;
    }
    size_t size = 0;
    const char *input = g_bytes_get_data(explanation->counterexample->input, &size);
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents(path, input ?: "", (gssize)size, &cause)) {
        return error_input(error, "--save: %s", cause->message);
    }
    return true;
}

static Status report(const Verdict *verdict, const Explanation *explanation, bool json)
{
    if (json) {
        json_t *line = json_from_verdict(verdict);
        if (!verdict->refusal) {
            json_object_set_new(line, "explanation", explain_json(explanation));
        }
        json_write_line(stdout, line);
    } else if (!verdict->refusal) {
        explain_text_print(explanation, verdict);
    }
    if (verdict->refusal) {
        terminal_message("error", "%s", verdict->refusal);
        return STATUS_UNUSABLE;
    }
    return cli_status_of(verdict->code);
}

static Status judge_and_explain(Engine *engine, Problem *problem, const Invocation *invocation,
                                JobOptions options)
{
    const char *path = invocation->operands[1];
    const char *save = invocation_text(invocation, &SAVE_FLAG);
    double budget = invocation_number(invocation, &BUDGET_FLAG, EXPLAIN_SECONDS);
    g_autoptr(Verdict) verdict =
        job_finish(job_start(engine, problem, path, options), terminal_progress, 0, 1);
    terminal_end_progress();
    if (!invocation->json && !verdict->refusal) {
        verdict_table_print_summary(verdict,
                                    verdict->code == VERDICT_CE || verdict->code == VERDICT_JE);
        fflush(stdout);
    }
    g_autoptr(Explanation) explanation = explain_pooled(engine, problem, path, verdict, budget);
    g_autoptr(GError) error = NULL;
    Status status = report(verdict, explanation, invocation->json);
    if (save && !save_input(explanation, save, &error)) {
        Status failure = cli_fail(error);
        return MAX(status, failure);
    }
    return status;
}

static Status explain(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    JobOptions options = {.timeouts = 1};
    g_autoptr(Problem) problem = judging_load(invocation, &options, &error);
    if (!problem) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, &error);
    if (!engine || !judging_prepare(engine, problem, &error)) {
        return cli_fail(error);
    }
    return judge_and_explain(engine, problem, invocation, options);
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .summary = "Say why a submission fails: a small input, the faulty line, or its growth",
    .example = "judge explain jump-game solution.c",
    .operands = {{.name = "PROBLEM", .kind = ARGUMENT_PROBLEM},
                 {.name = "SUBMISSION", .kind = ARGUMENT_FILE}},
    .takes = "one submission",
    .flags = {&LANGUAGE_FLAG, &TIME_LIMIT_FLAG, &MEMORY_LIMIT_FLAG, &MODE_FLAG, &BUDGET_FLAG,
              &SAVE_FLAG, &JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = explain,
};
