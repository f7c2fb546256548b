#include "base/text.h"
#include "cli/cluster_option.h"
#include "cli/judging.h"
#include "report/json.h"
#include "report/verdict_table.h"

enum { MAX_NAME_WIDTH = 64 };

static const Flag ALL_FLAG = {.name = "all", .help = "Go on after a failure"};
static const Flag SAMPLES_FLAG = {.name = "samples", .help = "Run only the samples"};
static const Flag VERBOSE_FLAG = {.name = "verbose", .letter = 'v', .help = "Show each test"};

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
} RunBatch;

static bool check_samples(const Problem *problem, GError **error)
{
    if (problem_has_samples(problem)) {
        return true;
    }
    return error_input(error, "%s: %s", problem->folder, problem_describe_no_samples(problem));
}

static Status report(RunBatch *batch, const Verdict *verdict, size_t index)
{
    if (batch->json) {
        json_write_line(stdout, json_from_verdict(verdict));
    } else if (!verdict->refusal && batch->in_full) {
        fputs(index > 0 ? "\n" : "", stdout);
        verdict_table_print_full(verdict, batch->each_test);
    } else if (!verdict->refusal) {
        verdict_table_print_row(verdict, batch->name_width);
    }
    fflush(stdout);
    if (verdict->refusal) {
        terminal_message("error", "%s", verdict->refusal);
        batch->refused++;
        return STATUS_UNUSABLE;
    }
    batch->counts[verdict->code]++;
    if (!batch->explainable && verdict_code_is_failed_test(verdict->code)) {
        batch->explainable = batch->paths[index];
    }
    return cli_status_of(verdict->code);
}

static void print_heading(RunBatch *batch)
{
    verdict_table_print_problem(batch->problem);
    batch->name_width = terminal_width("submission");
    for (size_t index = 0; index < batch->count; index++) {
        batch->name_width = MAX(batch->name_width, terminal_width(batch->paths[index]));
    }
    batch->name_width = MIN(batch->name_width, MAX_NAME_WIDTH);
    if (!batch->in_full) {
        verdict_table_print_heading(batch->name_width);
    }
    fflush(stdout);
}

static Status judge_all(Engine *engine, RunBatch *batch, JobOptions options)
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
static void point_to_explain(const Invocation *invocation, const char *path)
{
    const Flag *deciding[] = {&LANGUAGE_FLAG, &TIME_LIMIT_FLAG, &MEMORY_LIMIT_FLAG, &MODE_FLAG};
    g_autofree char *problem_word = text_shell_word(invocation->operands[0]);
    g_autofree char *path_word = text_shell_word(path);
    terminal_print(stdout, STYLE_PLAIN, "\nTo see why: judge explain %s %s", problem_word,
                   path_word);
    for (size_t index = 0; index < G_N_ELEMENTS(deciding); index++) {
        const char *value = invocation_text(invocation, deciding[index]);
        if (value) {
            terminal_print(stdout, STYLE_PLAIN, " --%s %s", deciding[index]->name, value);
        }
    }
    putchar('\n');
}

static Status run(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    JobOptions options = {
        .all = invocation_has(invocation, &ALL_FLAG),
        .samples = invocation_has(invocation, &SAMPLES_FLAG),
    };
    g_autoptr(Problem) problem = judging_load(invocation, &options, &error);
    if (!problem) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = cluster_option_start_engine(invocation, CLUSTER_USE_RUN, &error);
    if (!engine || !judging_prepare_tests(engine, problem, &error)) {
        return cli_fail(error);
    }
    if ((options.samples && !check_samples(problem, &error)) ||
        !judging_prepare_limit(engine, problem, &error)) {
        return cli_fail(error);
    }
    RunBatch batch = {
        .problem = problem,
        .paths = invocation->operands + 1,
        .count = g_strv_length(invocation->operands + 1),
        .json = invocation->json,
        .each_test = invocation_has(invocation, &VERBOSE_FLAG),
    };
    batch.in_full = batch.count == 1 || batch.each_test;
    if (batch.json) {
        return judge_all(engine, &batch, options);
    }
    print_heading(&batch);
    Status status = judge_all(engine, &batch, options);
    if (batch.count > 1) {
        verdict_table_print_totals(batch.counts, batch.refused);
    }
    if (batch.explainable) {
        point_to_explain(invocation, batch.explainable);
    }
    return status;
}

const Command RUN_COMMAND = {
    .name = "run",
    .summary = "Judge submissions: source files, folders or archives",
    .example = "judge run jump-game solution.c",
    .operands = {{.name = "PROBLEM", .kind = ARGUMENT_PROBLEM},
                 {.name = "SUBMISSION...", .kind = ARGUMENT_FILE}},
    .flags = {&LANGUAGE_FLAG, &TIME_LIMIT_FLAG, &MEMORY_LIMIT_FLAG, &MODE_FLAG, &ALL_FLAG,
              &SAMPLES_FLAG, &VERBOSE_FLAG, &CLUSTER_FLAG, &CLUSTER_WAIT_FLAG, &JSON_FLAG,
              &JOBS_FLAG, &ISOLATION_FLAG},
    .main = run,
};
