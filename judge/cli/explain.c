#include "cli/judging.h"
#include "explain/explain_json.h"
#include "explain/explain_text.h"
#include "problem/load.h"
#include "report/json.h"
#include "report/table.h"

typedef struct {
    const Reference *reference;
    const char *path;
    const Verdict *verdict;
    ExplainOptions options;
    Explanation *explanation;
} Request;

static bool explain_on(Crew *crew, size_t index G_GNUC_UNUSED, void *context,
                       GError **error G_GNUC_UNUSED)
{
    Request *request = context;
    request->explanation = explain_verdict(request->reference, crew, request->path,
                                           request->verdict, request->options);
    return true;
}

/* Waiting for a test to time out is the submission's doing, so up to half the budget pays for it.
 */
static double seconds_left(double budget, const Verdict *verdict)
{
    double waited = verdict->code == VERDICT_TLE ? verdict->wall_ms / 1000 : 0;
    return fmax(budget - waited, budget / 2);
}

static Explanation *find_out(Engine *engine, Problem *problem, const char *path,
                             const Verdict *verdict, double budget)
{
    bool has_runs = verdict->tests->len > 0 && verdict->score != problem->best_score;
    g_autoptr(Reference) reference = has_runs ? reference_new(engine, problem) : NULL;
    Request request = {
        reference, path, verdict, {seconds_left(budget, verdict), .use_secrets = true}, NULL};
    if (!has_runs) {
        return explanation_new();
    }
    terminal_progress("looking for the cause", 0);
    pool_for_each(engine->pool, 1, explain_on, &request, NULL);
    terminal_end_progress();
    return request.explanation;
}

static bool save_input(const Explanation *explanation, const char *path, GError **error)
{
    size_t size = 0;
    const Probe *probe = explanation->counterexample;
    const char *input = probe ? g_bytes_get_data(probe->input, &size) : NULL;
    g_autoptr(GError) cause = NULL;
    if (path && !probe) {
        terminal_message("note", "%s was not written: no failing input was found", path);
    }
    return !path || !probe || g_file_set_contents(path, input ?: "", (gssize)size, &cause) ||
           error_input(error, "--save: %s", cause->message);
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
        explain_print(explanation, verdict);
    }
    if (verdict->refusal) {
        terminal_message("error", "%s", verdict->refusal);
        return STATUS_UNUSABLE;
    }
    return cli_status_of(verdict->code);
}

static Status judge_and_explain(Engine *engine, Problem *problem, const Invocation *invocation,
                                JobOptions options, double budget, const char *save)
{
    const char *path = invocation->operands[1];
    options.timeouts = 1;
    g_autoptr(Verdict) verdict =
        job_finish(job_start(engine, problem, path, options), terminal_progress, 0, 1);
    terminal_end_progress();
    if (!invocation->json && !verdict->refusal) {
        table_print_summary(verdict, verdict->code == VERDICT_CE || verdict->code == VERDICT_JE);
        fflush(stdout);
    }
    g_autoptr(Explanation) explanation = find_out(engine, problem, path, verdict, budget);
    g_autoptr(GError) error = NULL;
    Status status = report(verdict, explanation, invocation->json);
    Status saved = save_input(explanation, save, &error) ? STATUS_OK : cli_fail(error);
    return MAX(status, saved);
}

static Status explain(const Command *command, char **arguments)
{
    g_auto(JudgingFlags) flags = {0};
    g_autofree char *budget_text = NULL;
    g_autofree char *save = NULL;
    const GOptionEntry own[] = {
        {"budget", 0, 0, G_OPTION_ARG_FILENAME, &budget_text,
         "How long to look for the cause (default: 10)", "SECONDS"},
        {"save", 0, 0, G_OPTION_ARG_FILENAME, &save, "Write the failing input to a file", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree GOptionEntry *entries = judging_entries(&flags, own);
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    double budget = EXPLAIN_SECONDS;
    if (!cli_parse(command, arguments, entries, 2, &invocation, &error) ||
        !cli_number("--budget", budget_text, BUDGET_RANGE, &budget, &error) ||
        (invocation.operands[2] && !error_input(&error, "explain takes one submission"))) {
        return cli_fail(error);
    }
    g_autoptr(Problem) problem = problem_load(invocation.operands[0], LOAD_TO_JUDGE, &error);
    JobOptions options = {0};
    if (!problem || !judging_apply(&flags, invocation.languages, problem, &options, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = engine_new(invocation.languages, invocation.engine, &error);
    if (!engine || !judging_prepare(engine, problem, invocation.json, &error)) {
        return cli_fail(error);
    }
    return judge_and_explain(engine, problem, &invocation, options, budget, save);
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .operands = "PROBLEM SUBMISSION",
    .summary = "Say why a submission fails: a small input, the faulty line, or its growth",
    .example = "judge explain jump-game solution.c",
    .main = explain,
};
