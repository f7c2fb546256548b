#include "site/client/remote_verdict.h"

#include "base/json.h"
#include "base/terminal.h"

enum { LOG_LINES = 40 };

/* `judge serve` adds a verdict where the type says only that the submission has some points. */
static const char *name_verdict(const json_t *judgement)
{
    const char *verdict = remote_submission_text(judgement, "verdict");
    return *verdict ? verdict : remote_submission_text(judgement, "judgement_type_id");
}

VerdictCode remote_verdict_code(const RemoteSubmission *remote)
{
    return verdict_code_named(name_verdict(remote->judgement));
}

json_t *remote_verdict_json(const RemoteSubmission *remote, const char *path)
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
    json_object_set_new(line, "verdict", json_string(name_verdict(judgement)));
    json_object_set(line, "score", json_is_number(score) ? score : json_null());
    json_object_set_new(line, "message", json_string(remote_submission_text(judgement, "message")));
    json_object_set_new(line, "compile_log",
                        json_string(remote_submission_text(judgement, "compile_log")));
    return line;
}

void remote_verdict_print(const RemoteSubmission *remote)
{
    const json_t *judgement = remote->judgement;
    const json_t *score = json_object_get(judgement, "score");
    TerminalStyle style = remote_verdict_code(remote) == VERDICT_AC ? STYLE_GOOD : STYLE_BAD;
    terminal_cell(stdout, style, 0, "%s", name_verdict(judgement));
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
