#include "gradescope/wording.h"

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

char *wording_verdict(const json_t *verdict, const json_t *explanation)
{
    GString *text = g_string_new(NULL);
    const char *message = text_of(verdict, "message");
    add_line(text, "Result: ", *message ? message : text_of(verdict, "words"));
    add_groups(text, verdict);
    add_block(text, "What the compiler said", text_of(verdict, "log"));
    add_explanation(text, explanation);
    return g_string_free(text, FALSE);
}

char *wording_test(const json_t *test)
{
    GString *text = g_string_new(NULL);
    add_line(text, "Result: ", text_of(test, "words"));
    add_line(text, "", text_of(test, "detail"));
    add_line(text, "Hint: ", text_of(test, "hint"));
    add_fields(text, test);
    return g_string_free(text, FALSE);
}
