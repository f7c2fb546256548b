/* judge submit: sends files to a contest, and prints their verdict. */
#include "cli/submit.h"

#include "base/terminal.h"
#include "report/json.h"
#include "site/client/remote_submission.h"

enum { LOG_LINES = 40 };

static json_t *json_from_remote(const RemoteSubmission *remote, const char *path)
{
    const json_t *judgement = remote->judgement;
    json_t *score = json_object_get(judgement, "score");
    json_t *line = json_new_line("submitted");
    json_object_set_new(line, "submission", json_from_text(path));
    json_object_set(line, "id", json_object_get(remote->submission, "id"));
    json_object_set_new(line, "contest",
                        json_string(remote_submission_text(remote->contest, "id")));
    json_object_set_new(line, "problem",
                        json_string(remote_submission_text(remote->problem, "id")));
    json_object_set_new(line, "language",
                        json_string(remote_submission_text(remote->language, "id")));
    json_object_set(line, "verdict", json_object_get(judgement, "judgement_type_id"));
    json_object_set(line, "score", json_is_number(score) ? score : json_null());
    json_object_set_new(line, "message", json_string(remote_submission_text(judgement, "message")));
    json_object_set_new(line, "compile_log",
                        json_string(remote_submission_text(judgement, "compile_log")));
    return line;
}

static Status status_of(const json_t *judgement)
{
    const char *code = remote_submission_text(judgement, "judgement_type_id");
    if (strcmp(code, "JE") == 0) {
        return STATUS_JUDGE_ERROR;
    }
    return strcmp(code, "AC") == 0 ? STATUS_OK : STATUS_NOT_ACCEPTED;
}

static void print_verdict(const RemoteSubmission *remote)
{
    const json_t *judgement = remote->judgement;
    const json_t *score = json_object_get(judgement, "score");
    terminal_cell(stdout, status_of(judgement) == STATUS_OK ? STYLE_GOOD : STYLE_BAD, 0, "%s",
                  remote_submission_text(judgement, "judgement_type_id"));
    if (json_is_number(score)) {
        printf("  score %.10g", json_number_value(score));
    }
    if (*remote_submission_text(judgement, "message")) {
        terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", remote_submission_text(judgement, "message"));
    }
    putchar('\n');
    if (*remote_submission_text(judgement, "compile_log")) {
        terminal_block(stdout, 2, remote_submission_text(judgement, "compile_log"), LOG_LINES);
    }
}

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
        json_write_line(stdout, json_from_remote(&remote, path));
    } else {
        print_verdict(&remote);
    }
    return status_of(remote.judgement);
}
