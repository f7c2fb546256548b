#include "site/client/remote_feedback.h"

#include "base/json.h"
#include "base/text.h"
#include "grading/pages/feedback_text.h"
#include "site/client/remote_submission.h"

static int count_withheld(const json_t *task)
{
    return (int)json_integer_value(json_object_get(task, "withheld_count"));
}

static void print_inert(FILE *stream, const GString *text)
{
    g_autofree char *inert = text_inert(text->str, (gssize)text->len);
    fputs(inert, stream);
    fflush(stream);
}

void remote_feedback_print_receipt(const RemoteAttempt *remote, FILE *stream)
{
    const json_t *attempt = remote->attempt;
    const json_t *names = json_object_get(attempt, "file_names");
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Handed in%s as attempt %d of %s. Receipt: %s\n",
                    json_is_true(json_object_get(attempt, "is_late")) ? " late" : "",
                    remote_attempt_number(remote), remote->assignment,
                    remote_submission_text(attempt, "receipt"));
    for (size_t index = 0; index < json_array_size(names); index++) {
        g_string_append_printf(text, "  %s\n",
                               json_string_value(json_array_get(names, index)) ?: "");
    }
    print_inert(stream, text);
}

static void append_task(GString *text, const json_t *task)
{
    const json_t *score = json_object_get(task, "score");
    const json_t *most = json_object_get(task, "max_score");
    g_string_append_printf(text, "\n%s: %s", remote_submission_text(task, "task"),
                           remote_submission_text(task, "words"));
    if (json_is_number(score)) {
        g_string_append_printf(text, ", %.10g", json_number_value(score));
    }
    if (json_is_number(score) && json_is_number(most)) {
        g_string_append_printf(text, " / %.10g", json_number_value(most));
    }
    g_string_append_c(text, '\n');
    if (*remote_submission_text(task, "note")) {
        g_string_append_printf(text, "Note: %s\n", remote_submission_text(task, "note"));
    }
    /* The view's own words would say "accepted" of the visible tests alone. */
    json_auto_t *view = json_copy(json_object_get(task, "view"));
    json_object_del(view, "words");
    g_autofree char *details = feedback_text_with_tests(view, json_object_get(task, "explanation"));
    g_string_append(text, details);
    if (count_withheld(task) > 0) {
        g_string_append_printf(text, "\nSecret tests whose results come with the marks: %d\n",
                               count_withheld(task));
    }
}

void remote_feedback_print(const RemoteAttempt *remote)
{
    const json_t *tasks = json_object_get(remote->attempt, "tasks");
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t index = 0; index < json_array_size(tasks); index++) {
        append_task(text, json_array_get(tasks, index));
    }
    print_inert(stdout, text);
}

json_t *remote_feedback_json(const RemoteAttempt *remote)
{
    static const char *const COPIED[] = {"number", "receipt", "is_late", "file_names", "results"};
    json_t *line = json_new_line("attempt");
    json_object_set_new(line, "course", json_from_text(remote->course));
    json_object_set_new(line, "assignment", json_from_text(remote->assignment));
    for (size_t index = 0; index < G_N_ELEMENTS(COPIED); index++) {
        json_object_set(line, COPIED[index], json_object_get(remote->attempt, COPIED[index]));
    }
    return line;
}

VerdictCode remote_feedback_code(const RemoteAttempt *remote)
{
    const json_t *tasks = json_object_get(remote->attempt, "tasks");
    VerdictCode worst = VERDICT_NOT_RUN;
    for (size_t index = 0; index < json_array_size(tasks); index++) {
        const json_t *task = json_array_get(tasks, index);
        VerdictCode code = verdict_code_named(remote_submission_text(task, "code"));
        if (code == VERDICT_NOT_RUN && count_withheld(task) > 0) {
            code = VERDICT_AC;
        }
        bool has_failed = worst != VERDICT_NOT_RUN && worst != VERDICT_AC;
        if (code == VERDICT_JE || (code != VERDICT_NOT_RUN && !has_failed)) {
            worst = code;
        }
    }
    return worst;
}
