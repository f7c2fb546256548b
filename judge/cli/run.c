#include "cli/cli.h"
#include "engine/job.h"
#include "engine/prepare.h"
#include "engine/timing.h"
#include "function/function.h"
#include "problem/fingerprint.h"
#include "problem/load.h"
#include "report/json.h"
#include "report/table.h"

enum { MAX_NAME_WIDTH = 64 };

typedef struct {
    char *language;
    char *time_limit;
    char *memory_limit;
    char *mode;
    gboolean all;
    gboolean samples;
    gboolean verbose;
} Flags;

static void flags_clear(Flags *flags)
{
    g_free(flags->language);
    g_free(flags->time_limit);
    g_free(flags->memory_limit);
    g_free(flags->mode);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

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
} Batch;

static bool parse(const Command *command, char **arguments, Flags *flags, Invocation *invocation,
                  GError **error)
{
    const GOptionEntry entries[] = {
        {"language", 0, 0, G_OPTION_ARG_FILENAME, &flags->language,
         "The submissions' language (default: by extension)", "ID"},
        {"time-limit", 0, 0, G_OPTION_ARG_FILENAME, &flags->time_limit,
         "CPU time for each test, in place of the problem's", "SECONDS"},
        {"memory-limit", 0, 0, G_OPTION_ARG_FILENAME, &flags->memory_limit,
         "Memory for each test, in place of the problem's", "MIB"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &flags->all, "Go on after a failure", NULL},
        {"samples", 0, 0, G_OPTION_ARG_NONE, &flags->samples, "Run only the samples", NULL},
        {"mode", 0, 0, G_OPTION_ARG_FILENAME, &flags->mode, "auto (default), program or function",
         "MODE"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &flags->verbose, "Show each test", NULL},
        G_OPTION_ENTRY_NULL,
    };
    return cli_parse(command, arguments, entries, 2, invocation, error);
}

static bool choose_mode(const char *name, const Problem *problem, Mode *mode, GError **error)
{
    static const char *const NAMES[] = {
        [MODE_AUTO] = "auto", [MODE_PROGRAM] = "program", [MODE_FUNCTION] = "function"};
    for (*mode = MODE_AUTO; *mode <= MODE_FUNCTION; ++*mode) {
        if (!name || strcmp(name, NAMES[*mode]) == 0) {
            return *mode != MODE_FUNCTION || function_check_offered(problem, error);
        }
    }
    return error_input(error, "--mode must be auto, program or function, not \"%s\"", name);
}

static bool has_samples(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (problem_test(problem, index)->is_sample) {
            return true;
        }
    }
    return false;
}

static bool apply_flags(const Flags *flags, const Languages *languages, Problem *problem,
                        JobOptions *options, GError **error)
{
    ProblemLimits *limits = &problem->limits;
    *options = (JobOptions){.all = flags->all, .samples = flags->samples};
    if (flags->samples && !has_samples(problem)) {
        return error_input(error, "%s: has no samples: no test's name begins with \"sample\"",
                           problem->folder);
    }
    limits->source = flags->time_limit ? TIME_LIMIT_STORED : limits->source;
    options->language = flags->language ? languages_find(languages, flags->language, error) : NULL;
    return (!flags->language || options->language) &&
           choose_mode(flags->mode, problem, &options->mode, error) &&
           cli_number("--time-limit", flags->time_limit, TIME_LIMIT_RANGE, &limits->seconds,
                      error) &&
           cli_number("--memory-limit", flags->memory_limit, MEMORY_LIMIT_RANGE,
                      &limits->memory_mib, error);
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

static bool prepare(Engine *engine, Problem *problem, bool needs_hash, GError **error)
{
    bool ready = prepare_problem(engine, problem, cli_show_generating, error) &&
                 (problem->limits.source != TIME_LIMIT_UNKNOWN ||
                  timing_recall_or_derive(engine, problem, terminal_progress, error)) &&
                 (!needs_hash || problem_fingerprint(problem, error));
    terminal_end_progress();
    for (size_t index = 0; index < problem->unchecked->len; index++) {
        problem_warn(problem, "%s", (const char *)problem->unchecked->pdata[index]);
    }
    cli_print_warnings(problem);
    if (ready && problem->limits.source == TIME_LIMIT_DERIVED) {
        terminal_message("note",
                         "the time limit of %.10g s was derived from the package's solutions on "
                         "this machine; `judge verify --pin` stores it",
                         problem->limits.seconds);
    }
    return ready;
}

static Status run(const Command *command, char **arguments)
{
    g_auto(Flags) flags = {0};
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    if (!parse(command, arguments, &flags, &invocation, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Problem) problem = problem_load(invocation.operands[0], LOAD_TO_JUDGE, &error);
    JobOptions options = {0};
    if (!problem || !apply_flags(&flags, invocation.languages, problem, &options, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = engine_new(invocation.languages, invocation.engine, &error);
    if (!engine || !prepare(engine, problem, invocation.json, &error)) {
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
    return status;
}

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "PROBLEM SUBMISSION...",
    .summary = "Judge submissions: source files, folders or archives",
    .example = "judge run jump-game solution.c",
    .main = run,
};
