/* judge submit: sends files to a contest, and prints their verdict. */
#include "cli/submit.h"

#include "base/terminal.h"
#include "report/json.h"
#include "site/client/remote_verdict.h"

static const char *choose_url(const Invocation *invocation)
{
    if (invocation_has(invocation, &SUBMIT_URL_FLAG)) {
        return invocation_text(invocation, &SUBMIT_URL_FLAG);
    }
    const char *usual = g_getenv("JUDGE_URL");
    return usual && *usual ? usual : CONTEST_DEFAULT_URL;
}

static bool send_and_wait(RemoteSubmission *remote, const Invocation *invocation, GError **error)
{
    RemoteSubmissionOptions options = {
        .paths = invocation->operands,
        .contest = invocation_text(invocation, &SUBMIT_CONTEST_FLAG),
        .problem = invocation_text(invocation, &SUBMIT_PROBLEM_FLAG),
        .language = invocation_text(invocation, &SUBMIT_LANGUAGE_FLAG),
        .languages = invocation->languages,
    };
    const char *ca_path = invocation_text(invocation, &SUBMIT_CACERT_FLAG);
    remote->client = clics_client_new(choose_url(invocation), ca_path, error);
    if (!remote->client || !remote_submission_send(remote, &options, error)) {
        return false;
    }
    terminal_print(stderr, STYLE_FAINT, "Sent as submission %s, for %s in %s.\n",
                   remote_submission_text(remote->submission, "id"),
                   remote_submission_text(remote->problem, "id"),
                   remote_submission_text(remote->language, "id"));
    return remote_submission_await_verdict(remote, error);
}

Status submit_main(const Invocation *invocation)
{
    g_auto(RemoteSubmission) remote = {0};
    g_autoptr(GError) error = NULL;
    const char *path = invocation->operands[0];
    if (!send_and_wait(&remote, invocation, &error)) {
        if (invocation->json) {
            json_write_line(stdout, json_from_error("submission", path, error->message));
        }
        return cli_fail(error);
    }
    if (invocation->json) {
        json_write_line(stdout, remote_verdict_json(&remote, path));
    } else {
        remote_verdict_print(&remote);
    }
    return cli_flush_results(cli_status_of(remote_verdict_code(&remote)));
}
