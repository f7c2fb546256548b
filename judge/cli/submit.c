/* judge submit: sends files to a contest or an assignment, and prints their verdict. */
#include "cli/submit.h"

#include "base/terminal.h"
#include "report/json.h"
#include "site/client/remote_feedback.h"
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

static Status fail(const Invocation *invocation, const GError *error)
{
    if (invocation->json) {
        json_write_line(stdout,
                        json_from_error("submission", invocation->operands[0], error->message));
    }
    return cli_fail(error);
}

static bool hand_in_and_wait(RemoteAttempt *remote, const Invocation *invocation, GError **error)
{
    const Flag *const for_contests[] = {&SUBMIT_CONTEST_FLAG, &SUBMIT_PROBLEM_FLAG,
                                        &SUBMIT_LANGUAGE_FLAG};
    for (size_t index = 0; index < G_N_ELEMENTS(for_contests); index++) {
        if (invocation_has(invocation, for_contests[index])) {
            return error_input(error, "--%s is for a contest; an assignment goes by files' names",
                               for_contests[index]->name);
        }
    }
    if (!remote->course || !remote->assignment) {
        return error_input(error, "give both --course and --assignment, or the address of the "
                                  "assignment's page as --url");
    }
    const char *ca_path = invocation_text(invocation, &SUBMIT_CACERT_FLAG);
    remote->client = clics_client_new(choose_url(invocation), ca_path, error);
    if (!remote->client || !remote_attempt_send(remote, invocation->operands, error)) {
        return false;
    }
    remote_feedback_print_receipt(remote, invocation->json ? stderr : stdout);
    return remote_attempt_await_feedback(remote, error);
}

static Status hand_in(RemoteAttempt *remote, const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    if (!hand_in_and_wait(remote, invocation, &error)) {
        return fail(invocation, error);
    }
    if (invocation->json) {
        json_write_line(stdout, remote_feedback_json(remote));
    } else {
        remote_feedback_print(remote);
    }
    return cli_flush_results(cli_status_of(remote_feedback_code(remote)));
}

Status submit_main(const Invocation *invocation)
{
    g_auto(RemoteAttempt) attempt = {
        .course = g_strdup(invocation_text(invocation, &SUBMIT_COURSE_FLAG)),
        .assignment = g_strdup(invocation_text(invocation, &SUBMIT_ASSIGNMENT_FLAG)),
    };
    remote_attempt_read_url(&attempt, choose_url(invocation));
    if (attempt.course || attempt.assignment) {
        return hand_in(&attempt, invocation);
    }
    g_auto(RemoteSubmission) remote = {0};
    g_autoptr(GError) error = NULL;
    const char *path = invocation->operands[0];
    if (!send_and_wait(&remote, invocation, &error)) {
        return fail(invocation, error);
    }
    if (invocation->json) {
        json_write_line(stdout, remote_verdict_json(&remote, path));
    } else {
        remote_verdict_print(&remote);
    }
    return cli_flush_results(cli_status_of(remote_verdict_code(&remote)));
}
