/* judge submit: sends files to a contest, and prints their verdict. */
#include "base/terminal.h"
#include "cli/online.h"
#include "report/json.h"
#include "site/client/remote_submission.h"

enum { LOG_LINES = 40 };

static json_t *json_from_errand(const Errand *errand, const char *path)
{
    const json_t *judgement = errand->judgement;
    json_t *score = json_object_get(judgement, "score");
    json_t *line = json_new_line("submitted");
    json_object_set_new(line, "submission", json_from_text(path));
    json_object_set(line, "id", json_object_get(errand->submission, "id"));
    json_object_set_new(line, "contest", json_string(errand_text(errand->contest, "id")));
    json_object_set_new(line, "problem", json_string(errand_text(errand->problem, "id")));
    json_object_set_new(line, "language", json_string(errand_text(errand->language, "id")));
    json_object_set(line, "verdict", json_object_get(judgement, "judgement_type_id"));
    json_object_set(line, "score", json_is_number(score) ? score : json_null());
    json_object_set_new(line, "message", json_string(errand_text(judgement, "message")));
    json_object_set_new(line, "compile_log", json_string(errand_text(judgement, "compile_log")));
    return line;
}

static Status status_of(const json_t *judgement)
{
    const char *code = errand_text(judgement, "judgement_type_id");
    if (strcmp(code, "JE") == 0) {
        return STATUS_JUDGE_ERROR;
    }
    return strcmp(code, "AC") == 0 ? STATUS_OK : STATUS_NOT_ACCEPTED;
}

static void print_verdict(const Errand *errand)
{
    const json_t *judgement = errand->judgement;
    const json_t *score = json_object_get(judgement, "score");
    terminal_cell(stdout, status_of(judgement) == STATUS_OK ? STYLE_GOOD : STYLE_BAD, 0, "%s",
                  errand_text(judgement, "judgement_type_id"));
    if (json_is_number(score)) {
        printf("  score %.10g", json_number_value(score));
    }
    if (*errand_text(judgement, "message")) {
        terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", errand_text(judgement, "message"));
    }
    putchar('\n');
    if (*errand_text(judgement, "compile_log")) {
        terminal_block(stdout, 2, errand_text(judgement, "compile_log"), LOG_LINES);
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

static bool run_errand(Errand *errand, const Invocation *invocation, GError **error)
{
    ErrandWishes wishes = {
        .paths = invocation->operands,
        .contest = invocation_text(invocation, &SUBMIT_CONTEST_FLAG),
        .problem = invocation_text(invocation, &SUBMIT_PROBLEM_FLAG),
        .language = invocation_text(invocation, &SUBMIT_LANGUAGE_FLAG),
        .languages = invocation->languages,
    };
    const char *ca_path = invocation_text(invocation, &SUBMIT_CACERT_FLAG);
    errand->remote = remote_new(choose_url(invocation), ca_path, error);
    if (!errand->remote || !errand_send(errand, &wishes, error)) {
        return false;
    }
    terminal_print(stderr, STYLE_FAINT, "Sent as submission %s, for %s in %s.\n",
                   errand_text(errand->submission, "id"), errand_text(errand->problem, "id"),
                   errand_text(errand->language, "id"));
    return errand_await_verdict(errand, error);
}

Status submit_main(const Invocation *invocation)
{
    g_auto(Errand) errand = {0};
    g_autoptr(GError) error = NULL;
    const char *path = invocation->operands[0];
    if (!run_errand(&errand, invocation, &error)) {
        if (invocation->json) {
            json_write_line(stdout, json_from_error("submission", path, error->message));
        }
        return cli_fail(error);
    }
    if (invocation->json) {
        json_write_line(stdout, json_from_errand(&errand, path));
    } else {
        print_verdict(&errand);
    }
    return status_of(errand.judgement);
}
