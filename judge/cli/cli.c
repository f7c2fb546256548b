#include "cli/cli.h"

#include "base/terminal.h"

Status cli_run(const Command *command, char **arguments, CommandMain *start)
{
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    if (!invocation_parse(&invocation, command, arguments, &error)) {
        return cli_fail(error);
    }
    return start(&invocation);
}

Status cli_fail(const GError *error)
{
    terminal_message("error", "%s", error->message);
    return error_is_users(error) ? STATUS_UNUSABLE : STATUS_JUDGE_ERROR;
}

Status cli_status_of(VerdictCode code)
{
    if (code == VERDICT_JE) {
        return STATUS_JUDGE_ERROR;
    }
    return code == VERDICT_AC ? STATUS_OK : STATUS_NOT_ACCEPTED;
}

Status cli_flush_results(Status status)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        terminal_message("error", "cannot write the results to standard output");
        return STATUS_JUDGE_ERROR;
    }
    return status;
}

void cli_warn_all(const GPtrArray *texts)
{
    for (size_t index = 0; index < texts->len; index++) {
        terminal_message("warning", "%s", (const char *)texts->pdata[index]);
    }
}

void cli_show_generating(const Problem *problem, size_t done, size_t total)
{
    g_autofree char *label = g_strconcat("generating the tests of ", problem->name, NULL);
    terminal_progress(label, (double)done / total);
}
