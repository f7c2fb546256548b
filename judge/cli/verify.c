#include "authoring/lineup.h"
#include "authoring/verify_json.h"
#include "authoring/verify_junit.h"
#include "authoring/verify_table.h"
#include "cli/clustering.h"
#include "problem/load.h"
#include "report/terminal.h"

typedef struct {
    Engine *engine;
    VerifyOptions options;
    gboolean json;
    gboolean strict;
    gboolean fresh;
    Junit *junit;
    VerifyTotals totals;
    Status status;
} Batch;

static Status status_of(const Verification *verification, bool strict)
{
    if (verification->judge_failed || verification->unusable) {
        return verification->judge_failed ? STATUS_JUDGE_ERROR : STATUS_UNUSABLE;
    }
    return verification_passes(verification, strict) ? STATUS_OK : STATUS_NOT_ACCEPTED;
}

static void report(const Verification *verification, void *context)
{
    Batch *batch = context;
    terminal_end_progress();
    if (verification->unusable) {
        const GPtrArray *errors = verification->findings.lists[FINDING_ERROR];
        terminal_message("error", "%s", (const char *)errors->pdata[errors->len - 1]);
    }
    if (batch->json) {
        verify_json_write(stdout, verification, batch->strict);
    } else if (!verification->unusable) {
        verify_table_print(verification);
    }
    verify_junit_add(batch->junit, verification, batch->strict);
    verify_totals_add(&batch->totals, verification, batch->strict);
    batch->status = MAX(batch->status, status_of(verification, batch->strict));
}

static void verify_all(Batch *batch, char *const *arguments)
{
    /* A limit that is to be stored for good is measured now. */
    g_autoptr(Memory) memory = memory_new(batch->engine, batch->fresh || batch->options.pin);
    batch->options.memory = memory;
    lineup_verify(batch->engine, arguments, &batch->options, report, batch);
    if (!batch->json) {
        verify_totals_print(&batch->totals);
    }
}

static Status verify(const Command *command, char **arguments)
{
    g_autoptr(Junit) junit = junit_new();
    Batch batch = {.options = {.generating = cli_show_generating, .judging = terminal_progress},
                   .junit = junit};
    g_autofree char *junit_path = NULL;
    g_autofree char *time_limit = NULL;
    gboolean pin = FALSE;
    gboolean mutate = FALSE;
    const GOptionEntry entries[] = {
        {"strict", 0, 0, G_OPTION_ARG_NONE, &batch.strict,
         "Fail on warnings and on what is skipped", NULL},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit_path, "Also write a JUnit report", "FILE"},
        {"fresh", 0, 0, G_OPTION_ARG_NONE, &batch.fresh, "Run everything again, changed or not",
         NULL},
        {"pin", 0, 0, G_OPTION_ARG_NONE, &pin, "Store a derived time limit in the package", NULL},
        {"mutate", 0, 0, G_OPTION_ARG_NONE, &mutate, "Also try faulty variants of the solver",
         NULL},
        {"time-limit", 0, 0, G_OPTION_ARG_FILENAME, &time_limit, "In place of the packages' own",
         "SECONDS"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    if (!cli_parse(command, arguments, entries, 1, &invocation, &error) ||
        !cli_number("--time-limit", time_limit, TIME_LIMIT_RANGE, &batch.options.seconds, &error) ||
        (junit_path && !junit_save(junit, junit_path, &error))) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = clustering_start_engine(&invocation, &error);
    if (!engine) {
        return cli_fail(error);
    }
    batch.engine = engine;
    batch.json = invocation.json;
    batch.options.pin = pin;
    batch.options.mutate = mutate;
    verify_all(&batch, invocation.operands);
    Status saved =
        junit_path && !junit_save(junit, junit_path, &error) ? cli_fail(error) : STATUS_OK;
    return MAX(batch.status, saved);
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .operands = "PROBLEM|FOLDER...",
    .summary = "Check packages, and judge their submissions against what they expect",
    .example = "judge verify contest/ --junit report.xml",
    .cluster_wait_seconds = CLUSTERING_WAIT_SECONDS,
    .main = verify,
};
