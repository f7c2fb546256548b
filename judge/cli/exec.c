#include "cli/cli.h"
#include "engine/exec_command.h"
#include "problem/formats/load.h"
#include "report/json.h"

#include <signal.h>

enum { DEFAULT_SECONDS = 10, DEFAULT_MEMORY_MIB = 256, DEFAULT_OUTPUT_MIB = 8 };

static const Flag TIME_LIMIT_FLAG = {
    .name = "time-limit",
    .value = {.name = "SECONDS", .kind = ARGUMENT_NUMBER, .range = &TIME_LIMIT_RANGE},
    .help = "CPU time (default: 10)",
};

static const Flag MEMORY_LIMIT_FLAG = {
    .name = "memory-limit",
    .value = {.name = "MIB", .kind = ARGUMENT_NUMBER, .range = &MEMORY_LIMIT_RANGE},
    .help = "Memory (default: 256)",
};

static const Flag OUTPUT_LIMIT_FLAG = {
    .name = "output-limit",
    .value = {.name = "MIB", .kind = ARGUMENT_NUMBER, .range = &MEMORY_LIMIT_RANGE},
    .help = "Standard output (default: 8)",
};

static const Flag PROCESSES_FLAG = {
    .name = "processes",
    .value = {.name = "N", .kind = ARGUMENT_WHOLE_NUMBER, .range = &PROCESSES_RANGE},
    .help = "Allow up to N processes (default: 1)",
};

static const Flag FILE_FLAG = {
    .name = "file",
    .value = {.name = "PATH", .kind = ARGUMENT_FILE},
    .help = "Copy a file, or a folder's files, into the working folder",
};

static const Flag ENV_FLAG = {
    .name = "env",
    .value = {.name = "NAME=VALUE"},
    .help = "Set a variable",
};

static const Flag REPORT_FLAG = {
    .name = "report",
    .value = {.name = "FILE", .kind = ARGUMENT_FILE},
    .help = "Write the JSON report here (default: standard error)",
};

static Limits limits_of(const Invocation *invocation)
{
    double seconds = invocation_number(invocation, &TIME_LIMIT_FLAG, DEFAULT_SECONDS);
    double memory_mib = invocation_number(invocation, &MEMORY_LIMIT_FLAG, DEFAULT_MEMORY_MIB);
    double output_mib = invocation_number(invocation, &OUTPUT_LIMIT_FLAG, DEFAULT_OUTPUT_MIB);
    unsigned processes = (unsigned)invocation_number(invocation, &PROCESSES_FLAG, 1);
    return limits_for_submission(seconds, memory_mib, output_mib, processes);
}

static bool check_variables(char *const *variables, GError **error)
{
    for (char *const *variable = variables; variable && *variable; variable++) {
        if (**variable == '=' || !strchr(*variable, '=')) {
            return error_input(error, "--env must be NAME=VALUE, not \"%s\"", *variable);
        }
    }
    return true;
}

static Status execute_and_report(Engine *engine, const ExecCommand *execution, FILE *report)
{
    g_autoptr(GError) error = NULL;
    g_auto(Outcome) outcome = {0};
    signal(SIGPIPE, SIG_IGN);
    if (!exec_command_run(engine, execution, &outcome, &error)) {
        if (error_is_users(error)) {
            return cli_fail(error);
        }
        outcome =
            (Outcome){.code = VERDICT_JE, .exit_code = -1, .detail = g_strdup(error->message)};
    }
    json_write_line(
        report, json_from_execution(&outcome, &execution->limits, engine->box_config->isolation));
    if (fflush(report) != 0 || ferror(report)) {
        g_clear_error(&error);
        error_errno(&error, JUDGE_ERROR_SYSTEM, "cannot write the report");
        return cli_fail(error);
    }
    return cli_status_of(outcome.code);
}

static Status exec(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    GStrv variables = invocation_list(invocation, &ENV_FLAG);
    if (!check_variables(variables, &error)) {
        return cli_fail(error);
    }
    EngineOptions options = {.jobs = 1, .isolation = invocation->engine.isolation};
    g_autoptr(Engine) engine = engine_new(invocation->languages, options, &error);
    if (!engine) {
        return cli_fail(error);
    }
    const char *report_path = invocation_text(invocation, &REPORT_FLAG);
    FILE *report = report_path ? fopen(report_path, "we") : stderr;
    if (!report) {
        error_errno(&error, JUDGE_ERROR_INPUT, "%s", report_path);
        return cli_fail(error);
    }
    GStrv files = invocation_list(invocation, &FILE_FLAG);
    ExecCommand execution = {invocation->operands, files, variables, limits_of(invocation)};
    Status status = execute_and_report(engine, &execution, report);
    if (report_path) {
        fclose(report);
    }
    return status;
}

const Command EXEC_COMMAND = {
    .name = "exec",
    .summary = "Run one command in the sandbox, and report its time and memory",
    .example = "judge exec --time-limit 2 --report report.json -- ./solution < 1.in",
    .operands = {{.name = "-- COMMAND...", .kind = ARGUMENT_FILE}},
    .flags = {&TIME_LIMIT_FLAG, &MEMORY_LIMIT_FLAG, &OUTPUT_LIMIT_FLAG, &PROCESSES_FLAG, &FILE_FLAG,
              &ENV_FLAG, &REPORT_FLAG, &ISOLATION_FLAG},
    .main = exec,
};
