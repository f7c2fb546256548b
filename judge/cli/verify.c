#include "authoring/verify/parallel_verify.h"
#include "authoring/verify/verify_json.h"
#include "authoring/verify/verify_junit.h"
#include "authoring/verify/verify_table.h"
#include "authoring/verify/verify_totals.h"
#include "base/terminal.h"
#include "cli/cluster_option.h"
#include "problem/formats/load.h"

static const Flag STRICT_FLAG = {
    .name = "strict",
    .help = "Fail on warnings and on what is skipped",
};

static const Flag JUNIT_FLAG = {
    .name = "junit",
    .value = {.name = "FILE", .kind = ARGUMENT_FILE},
    .help = "Also write a JUnit report",
};

static const Flag FRESH_FLAG = {.name = "fresh", .help = "Run everything again, changed or not"};
static const Flag PIN_FLAG = {.name = "pin", .help = "Store a derived time limit in the package"};

static const Flag MUTATE_FLAG = {
    .name = "mutate",
    .help = "Also try faulty variants of the solver",
};

static const Flag TIME_LIMIT_FLAG = {
    .name = "time-limit",
    .value = {.name = "SECONDS", .kind = ARGUMENT_NUMBER, .range = &TIME_LIMIT_RANGE},
    .help = "CPU time for each test, in place of the packages' own",
};

typedef struct {
    bool json;
    bool strict;
    Junit *junit;
    VerifyTotals totals;
    Status status;
} VerifyReport;

static Status status_of(const Verification *verification, bool strict)
{
    if (verification->judge_failed) {
        return STATUS_JUDGE_ERROR;
    }
    if (verification->unusable) {
        return STATUS_UNUSABLE;
    }
    return verification_passes(verification, strict) ? STATUS_OK : STATUS_NOT_ACCEPTED;
}

static void report_problem(const Verification *verification, void *context)
{
    VerifyReport *output = context;
    terminal_end_progress();
    if (verification->unusable) {
        const GPtrArray *errors = verification->findings.lists[FINDING_ERROR];
        terminal_message("error", "%s", (const char *)errors->pdata[errors->len - 1]);
    }
    if (output->json) {
        verify_json_write(stdout, verification, output->strict);
    } else if (!verification->unusable) {
        verify_table_print(verification);
    }
    verify_junit_add(output->junit, verification, output->strict);
    verify_totals_add(&output->totals, verification, output->strict);
    output->status = MAX(output->status, status_of(verification, output->strict));
}

static Status verify_all(const Invocation *invocation, Engine *engine, Junit *junit)
{
    bool pin = invocation_has(invocation, &PIN_FLAG);
    /* A limit that is to be stored for good is measured now. */
    g_autoptr(VerifyCache) cache =
        verify_cache_new(engine, pin || invocation_has(invocation, &FRESH_FLAG));
    VerifyOptions options = {
        .seconds = invocation_number(invocation, &TIME_LIMIT_FLAG, 0),
        .pin = pin,
        .mutate = invocation_has(invocation, &MUTATE_FLAG),
        .cache = cache,
        .generating = cli_show_generating,
        .judging = terminal_progress,
    };
    VerifyReport output = {
        .json = invocation->json,
        .strict = invocation_has(invocation, &STRICT_FLAG),
        .junit = junit,
    };
    parallel_verify_run(engine, invocation->operands, &options, report_problem, &output);
    if (!output.json) {
        verify_totals_print(&output.totals);
    }
    return output.status;
}

static Status verify(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Junit) junit = junit_new();
    const char *junit_path = invocation_text(invocation, &JUNIT_FLAG);
    /* The report is saved empty first, so that a bad path shows before the work and not after. */
    if (junit_path && !junit_save(junit, junit_path, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = cluster_option_start_engine(invocation, CLUSTER_USE_BATCH, &error);
    if (!engine) {
        return cli_fail(error);
    }
    Status status = verify_all(invocation, engine, junit);
    if (junit_path && !junit_save(junit, junit_path, &error)) {
        Status failure = cli_fail(error);
        return MAX(status, failure);
    }
    return status;
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .summary = "Check packages, and judge their submissions against what they expect",
    .example = "judge verify contest/ --junit report.xml",
    .operands = {{.name = "PROBLEM|FOLDER...", .kind = ARGUMENT_PROBLEM}},
    .flags = {&STRICT_FLAG, &JUNIT_FLAG, &FRESH_FLAG, &PIN_FLAG, &MUTATE_FLAG, &TIME_LIMIT_FLAG,
              &CLUSTER_FLAG, &CLUSTER_WAIT_FLAG, &JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = verify,
};
