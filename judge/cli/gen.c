#include "base/terminal.h"
#include "cli/cli.h"
#include "problem/formats/load.h"
#include "problem/generated_record.h"
#include "report/json.h"

static const Flag CHECK_FLAG = {
    .name = "check",
    .help = "Generate everything afresh and compare with " CHECKSUM_FILE,
};

static void print_result(const Problem *problem, const GenerateResult *generated, GenerateMode mode)
{
    const GPtrArray *differences = generated->differences;
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", problem->name);
    if (!problem_runs_programs(problem)) {
        puts(": nothing to generate: it has only unit tests");
    } else if (generated->tests == 0) {
        puts(": nothing to generate: every test is stored with its answer");
    } else if (mode != GENERATE_AND_CHECK) {
        terminal_print(stdout, STYLE_PLAIN, ": %zu generated, %zu up to date, in %s\n",
                       generated->made, generated->tests - generated->made, generated->folder);
    } else if (differences->len == 0) {
        printf(": all %zu tests match " CHECKSUM_FILE "\n", generated->tests);
    } else {
        terminal_print(stdout, STYLE_BAD, ": the tests do not match " CHECKSUM_FILE "\n");
        for (size_t index = 0; index < differences->len; index++) {
            terminal_block(stdout, 2, differences->pdata[index], 1);
        }
    }
    fflush(stdout);
}

static Status generate_one(Engine *engine, const char *argument, GenerateMode mode, bool json)
{
    g_autoptr(GError) error = NULL;
    g_auto(GenerateResult) generated = {0};
    g_autoptr(Problem) problem = problem_load(argument, LOAD_TO_GENERATE, &error);
    if (problem) {
        generate_tests(engine, problem, mode, cli_show_generating, &generated, &error);
        terminal_end_progress();
        problem_print_warnings(problem);
    }
    if (!problem || error) {
        if (json) {
            json_write_line(stdout, json_from_error("problem", argument, error->message));
        }
        return cli_fail(error);
    }
    if (json) {
        json_write_line(stdout, json_from_generated(problem, &generated));
    } else {
        print_result(problem, &generated, mode);
    }
    bool differs = mode == GENERATE_AND_CHECK && generated.differences->len > 0;
    return differs ? STATUS_NOT_ACCEPTED : STATUS_OK;
}

static Status gen(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, &error);
    if (!engine) {
        return cli_fail(error);
    }
    GenerateMode mode =
        invocation_has(invocation, &CHECK_FLAG) ? GENERATE_AND_CHECK : GENERATE_AND_LIST;
    Status status = STATUS_OK;
    for (char **argument = invocation->operands; *argument; argument++) {
        Status own = generate_one(engine, *argument, mode, invocation->json);
        status = MAX(status, own);
    }
    return status;
}

const Command GEN_COMMAND = {
    .name = "gen",
    .summary = "Generate a problem's tests and answers",
    .example = "judge gen jump-game --check",
    .operands = {{.name = "PROBLEM...", .kind = ARGUMENT_PROBLEM}},
    .flags = {&CHECK_FLAG, &JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = gen,
};
