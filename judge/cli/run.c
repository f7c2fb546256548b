#include "cli/clustering.h"
#include "cli/judging.h"
#include "problem/load.h"
#include "report/json.h"
#include "report/table.h"

enum { MAX_NAME_WIDTH = 64 };

typedef struct {
    gboolean all;
    gboolean samples;
    gboolean verbose;
} Flags;

typedef struct {
    const Problem *problem;
    char **paths;
    size_t count;
    bool json;
    bool in_full;
    bool each_test;
    int name_width;
    unsigned counts[VERDICT_JE + 1];
    unsigned refused;
    const char *explainable; /* the first that ran and failed */
} Batch;

static bool parse(const Command *command, char **arguments, JudgingFlags *shared, Flags *flags,
                  Invocation *invocation, GError **error)
{
    const GOptionEntry own[] = {
        {"all", 0, 0, G_OPTION_ARG_NONE, &flags->all, "Go on after a failure", NULL},
        {"samples", 0, 0, G_OPTION_ARG_NONE, &flags->samples, "Run only the samples", NULL},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &flags->verbose, "Show each test", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree GOptionEntry *entries = judging_entries(shared, own);
    return cli_parse(command, arguments, entries, 2, invocation, error);
}

static bool check_samples(const Problem *problem, GError **error)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (problem_test(problem, index)->is_sample) {
            return true;
        }
    }
    return error_input(error, "%s: has no samples: no test's name begins with \"sample\"",
                       problem->folder);
}

static Status report(Batch *batch, const Verdict *verdict, size_t index)
{
    if (batch->json) {
        json_write_line(stdout, json_from_verdict(verdict));
    } else if (!verdict->refusal && batch->in_full) {
        fputs(index > 0 ? "\n" : "", stdout);
        table_print_full(verdict, batch->each_test);
    } else if (!verdict->refusal) {
        table_print_row(verdict, batch->name_width);
    }
    fflush(stdout);
    if (verdict->refusal) {
        terminal_message("error", "%s", verdict->refusal);
        batch->refused++;
        return STATUS_UNUSABLE;
    }
    batch->counts[verdict->code]++;
    if (!batch->explainable && verdict->code != VERDICT_AC && verdict->code < VERDICT_CE) {
        batch->explainable = batch->paths[index];
    }
    return cli_status_of(verdict->code);
}

static void print_top(Batch *batch)
{
    table_print_problem(batch->problem);
    batch->name_width = terminal_width("submission");
    for (size_t index = 0; index < batch->count; index++) {
        batch->name_width = MAX(batch->name_width, terminal_width(batch->paths[index]));
    }
    batch->name_width = MIN(batch->name_width, MAX_NAME_WIDTH);
    if (!batch->in_full) {
        table_print_heading(batch->name_width);
    }
    fflush(stdout);
}

static Status judge_all(Engine *engine, Batch *batch, JobOptions options)
{
    g_autofree Job **jobs = g_new0(Job *, batch->count);
    for (size_t index = 0; index < batch->count; index++) {
        jobs[index] = job_start(engine, batch->problem, batch->paths[index], options);
    }
    Status status = STATUS_OK;
    for (size_t index = 0; index < batch->count; index++) {
        g_autoptr(Verdict) verdict =
            job_finish(jobs[index], terminal_progress, index, batch->count);
        terminal_end_progress();
        Status own = report(batch, verdict, index);
        status = MAX(status, own);
    }
    return status;
}

/* The flags that decide a verdict are repeated, so that the command explains this one. */
static void point_to_explain(const char *problem, const char *path, const JudgingFlags *flags)
{
    const char *const given[][2] = {
        {"--language", flags->language},
        {"--time-limit", flags->time_limit},
        {"--memory-limit", flags->memory_limit},
        {"--mode", flags->mode},
    };
    g_autofree char *problem_word = cli_shell_word(problem);
    g_autofree char *path_word = cli_shell_word(path);
    terminal_print(stdout, STYLE_PLAIN, "\nTo see why: judge explain %s %s", problem_word,
                   path_word);
    for (size_t index = 0; index < G_N_ELEMENTS(given); index++) {
        if (given[index][1]) {
            terminal_print(stdout, STYLE_PLAIN, " %s %s", given[index][0], given[index][1]);
        }
    }
    putchar('\n');
}

static Status run(const Command *command, char **arguments)
{
    g_auto(JudgingFlags) shared = {0};
    Flags flags = {0};
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    if (!parse(command, arguments, &shared, &flags, &invocation, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Problem) problem = problem_load(invocation.operands[0], LOAD_TO_JUDGE, &error);
    JobOptions options = {.all = flags.all, .samples = flags.samples};
    if (!problem || (flags.samples && !check_samples(problem, &error)) ||
        !judging_apply(&shared, invocation.languages, problem, &options, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = clustering_start_engine(&invocation, &error);
    if (!engine || !judging_prepare(engine, problem, invocation.json, &error)) {
        return cli_fail(error);
    }
    char **paths = invocation.operands + 1;
    Batch batch = {problem,
                   paths,
                   g_strv_length(paths),
                   invocation.json,
                   .in_full = !paths[1] || flags.verbose,
                   .each_test = flags.verbose};
    if (!batch.json) {
        print_top(&batch);
    }
    Status status = judge_all(engine, &batch, options);
    if (!batch.json && batch.count > 1) {
        table_print_totals(batch.counts, batch.refused);
    }
    if (!batch.json && batch.explainable) {
        point_to_explain(invocation.operands[0], batch.explainable, &shared);
    }
    return status;
}

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "PROBLEM SUBMISSION...",
    .summary = "Judge submissions: source files, folders or archives",
    .example = "judge run jump-game solution.c",
    .cluster_wait_seconds = CLUSTERING_WAIT_SECONDS,
    .main = run,
};
