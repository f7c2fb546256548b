#include "grading/pages/feedback_text.h"

#include "base/text.h"

#include <stdbool.h>

static const char *text_of(const json_t *view, const char *key)
{
    return json_string_value(json_object_get(view, key)) ?: "";
}

static double number_of(const json_t *view, const char *key)
{
    return json_number_value(json_object_get(view, key));
}

static void add_line(GString *text, const char *lead, const char *line)
{
    if (*line) {
        g_string_append_printf(text, "%s%s%s", lead, line,
                               g_str_has_suffix(line, "\n") ? "" : "\n");
    }
}

/* Indented, so that what a program printed cannot pass for the judge's words. */
static void add_block(GString *text, const char *label, const char *content)
{
    g_auto(GStrv) lines = g_strsplit(content, "\n", -1);
    if (*content) {
        g_string_append_printf(text, "\n%s:\n", label);
    }
    for (char **line = lines; *line && (**line || line[1]); line++) {
        g_string_append_printf(text, "    %s\n", *line);
    }
}

static void add_fields(GString *text, const json_t *view)
{
    const json_t *fields = json_object_get(view, "fields");
    for (size_t index = 0; index < json_array_size(fields); index++) {
        const json_t *field = json_array_get(fields, index);
        add_block(text, text_of(field, "label"), text_of(field, "text"));
    }
}

static void add_groups(GString *text, const json_t *verdict)
{
    const json_t *groups = json_object_get(verdict, "groups");
    const json_t *secret = json_object_get(verdict, "secret");
    for (size_t index = 0; index < json_array_size(groups); index++) {
        const json_t *group = json_array_get(groups, index);
        g_string_append_printf(text, "Group %s: %.10g", text_of(group, "title"),
                               number_of(group, "earned"));
        if (json_is_number(json_object_get(group, "most"))) {
            g_string_append_printf(text, " of %.10g", number_of(group, "most"));
        }
        g_string_append_c(text, '\n');
    }
    if (secret) {
        g_string_append_printf(text, "It passed %.0f of the %.0f secret tests that were run.\n",
                               number_of(secret, "good"), number_of(secret, "all"));
    }
}

static void add_explanation(GString *text, const json_t *explanation)
{
    const json_t *fault = json_object_get(explanation, "fault");
    const json_t *notes = json_object_get(explanation, "notes");
    add_line(text, "\n", text_of(fault, "headline"));
    add_line(text, "    ", text_of(fault, "source"));
    add_line(text, "    ", text_of(fault, "detail"));
    add_line(text, "", text_of(fault, "meaning"));
    if (json_object_get(explanation, "fields")) {
        g_string_append(text, "\nIt fails on this case.\n");
        add_fields(text, explanation);
    }
    add_block(text, "How its time grows",
              text_of(json_object_get(explanation, "growth"), "summary"));
    for (size_t index = 0; index < json_array_size(notes); index++) {
        add_line(text, "\nNote: ", json_string_value(json_array_get(notes, index)));
    }
}

char *feedback_text_verdict(const json_t *verdict, const json_t *explanation)
{
    GString *text = g_string_new(NULL);
    const char *message = text_of(verdict, "message");
    add_line(text, "Result: ", *message ? message : text_of(verdict, "words"));
    add_groups(text, verdict);
    add_block(text, "What the compiler said", text_of(verdict, "log"));
    add_explanation(text, explanation);
    return g_string_free(text, FALSE);
}

char *feedback_text_test(const json_t *test)
{
    GString *text = g_string_new(NULL);
    add_line(text, "Result: ", text_of(test, "words"));
    add_line(text, "", text_of(test, "detail"));
    add_line(text, "Hint: ", text_of(test, "hint"));
    add_fields(text, test);
    return g_string_free(text, FALSE);
}

static bool is_true(const json_t *view, const char *key)
{
    return json_is_true(json_object_get(view, key));
}

static void add_mark(GString *text, const char *score, const char *most, const char *override)
{
    if (*score) {
        g_string_append_printf(text, "Mark: %s%s%s", score, *most ? " / " : "", most);
        if (*override) {
            g_string_append_printf(text, " (%s)", override);
        }
        g_string_append_c(text, '\n');
    }
}

static void add_heading(GString *text, const char *heading, char rule)
{
    g_autofree char *line = g_strnfill(g_utf8_strlen(heading, -1), rule);
    g_string_append_printf(text, "%s\n%s\n", heading, line);
}

static void add_tests(GString *text, const json_t *tests)
{
    for (size_t index = 0; index < json_array_size(tests); index++) {
        const json_t *test = json_array_get(tests, index);
        const json_t *points = json_object_get(test, "points");
        g_autofree char *result = feedback_text_test(test);
        g_string_append_printf(text, "\nTest %s", text_of(test, "title"));
        if (json_is_object(points)) {
            g_string_append_printf(text, ": %.10g / %.10g", number_of(points, "earned"),
                                   number_of(points, "most"));
        }
        g_string_append_printf(text, "\n%s", result);
    }
}

char *feedback_text_with_tests(const json_t *verdict, const json_t *explanation)
{
    g_autofree char *result = feedback_text_verdict(verdict, explanation);
    GString *text = g_string_new(result);
    add_tests(text, json_object_get(verdict, "tests"));
    return g_string_free(text, FALSE);
}

static void add_task(GString *text, const json_t *task)
{
    const json_t *verdict = json_object_get(task, "verdict");
    g_string_append(text, "\n\n");
    add_heading(text, text_of(task, "name"), '-');
    add_mark(text, text_of(task, "score"), text_of(task, "max_score"), text_of(task, "override"));
    add_line(text, "", text_of(task, "attempt"));
    if (*text_of(task, "unscaled_max")) {
        g_string_append_printf(text, "The tests have %s points, scaled to %s.\n",
                               text_of(task, "unscaled_max"), text_of(task, "max_score"));
    }
    if (*text_of(task, "penalty")) {
        g_string_append_printf(text, "The tests gave %s, less %s%% for lateness.\n",
                               text_of(task, "before"), text_of(task, "penalty"));
    }
    if (is_true(task, "missing")) {
        g_string_append(text, "Nothing was handed in for this problem.\n");
    }
    add_line(text, "The teacher says: ", text_of(task, "comments"));
    if (json_is_object(verdict)) {
        g_autofree char *result =
            feedback_text_with_tests(verdict, json_object_get(task, "explanation"));
        g_string_append(text, result);
    }
}

char *feedback_text_whole(const json_t *feedback)
{
    const json_t *tasks = json_object_get(feedback, "tasks");
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *heading = g_strdup_printf(
        "Feedback on %s for %s", text_of(feedback, "assignment"), text_of(feedback, "student"));
    add_heading(text, heading, '=');
    g_string_append(text, "This is not your own file, although it may have that name.\n");
    add_line(text, "Members: ", text_of(feedback, "members"));
    add_mark(text, text_of(feedback, "total"), text_of(feedback, "max_total"),
             text_of(feedback, "total_override"));
    if (is_true(feedback, "is_for_group")) {
        g_string_append(text, "That is the group's mark. The gradebook has each member's own.\n");
    }
    if (is_true(feedback, "late")) {
        g_string_append(text, "It was handed in late.\n");
    }
    add_line(text, "The teacher says: ", text_of(feedback, "remarks"));
    for (size_t index = 0; index < json_array_size(tasks); index++) {
        add_task(text, json_array_get(tasks, index));
    }
    return text_inert(text->str, (gssize)text->len);
}
