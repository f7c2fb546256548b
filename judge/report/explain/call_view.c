#include "report/explain/call_view.h"

#include "problem/description/value_picture.h"

enum { MOST_LINES = 20, MOST_COLUMNS = 160 };

void call_view_free(CallView *view)
{
    g_free(view->input);
    g_free(view->expected);
    g_free(view->actual);
    g_free(view);
}

static bool is_short(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES + 1);
    for (char **line = lines; *line; line++) {
        if (line - lines == MOST_LINES || g_utf8_strlen(*line, -1) > MOST_COLUMNS) {
            return false;
        }
    }
    return true;
}

/* Line `index` of an output. */
static char *show_line(const ValueType *type, GBytes *output, size_t index)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(output, &size) ?: "";
    size_t start = 0;
    for (; start < size && index > 0; start++) {
        index -= data[start] == '\n';
    }
    const char *end = memchr(data + start, '\n', size - start) ?: data + size;
    g_autoptr(GBytes) line = g_bytes_new_static(data + start, end - data - start);
    return value_picture_of_result(type, line, false);
}

/* What to say beside a call. NULL if a result cannot be read. */
static char *remark_on(const Description *method, const RecordedRun *run, size_t index)
{
    if (method->output->kind == TYPE_VOID) {
        return g_strdup("");
    }
    g_autofree char *expected = show_line(method->output, run->expected, index);
    if (expected && run->outcome.code != VERDICT_WA) {
        return g_strdup_printf("should return %s", expected);
    }
    g_autofree char *actual = show_line(method->output, run->actual, index);
    if (!expected || !actual) {
        return NULL;
    }
    if (strcmp(expected, actual) == 0) {
        return g_strdup_printf("returned %s", actual);
    }
    return g_strdup_printf("returned %s, but should return %s", actual, expected);
}

static char *show_calls(const Values *values, const RecordedRun *run, const char *calls)
{
    const InputValue *sequence = &values->at[values->count - 1];
    g_auto(GStrv) lines = g_strsplit(calls, "\n", -1);
    int width = 0;
    for (char **line = lines + 1; *line; line++) {
        width = MAX(width, (int)strlen(*line));
    }
    g_autoptr(GString) text = g_string_new(lines[0]);
    for (size_t index = 0; index < sequence->columns; index++) {
        const Description *method =
            description_member(values->description, sequence->items[index].member);
        g_autofree char *remark = remark_on(method, run, index);
        if (!remark) {
            return NULL;
        }
        g_string_append_printf(text, "\n%-*s%s", *remark ? width + 3 : 0, lines[index + 1], remark);
    }
    return is_short(text->str) ? g_strdup(text->str) : NULL;
}

static char *show_result(const Description *description, GBytes *output)
{
    const ValueType *type = description_result(description);
    g_autofree char *shown = value_picture_of_result(type, output, true);
    if (!shown || !is_short(shown)) {
        return NULL;
    }
    if (type == description->output) {
        return g_steal_pointer(&shown);
    }
    return g_strdup_printf("%s becomes %s",
                           description_parameter(description, description->changed)->name, shown);
}

CallView *call_view_new(const Values *values, const RecordedRun *run)
{
    const Description *description = values->description;
    if (description_is_basic(description) || !run->actual) {
        return NULL;
    }
    g_autofree char *input = value_picture_of_input(values);
    if (!is_short(input)) {
        return NULL;
    }
    g_autoptr(CallView) view = g_new0(CallView, 1);
    view->is_class = description->members != NULL;
    if (view->is_class) {
        view->input = show_calls(values, run, input);
        return view->input ? g_steal_pointer(&view) : NULL;
    }
    view->input = g_steal_pointer(&input);
    view->expected = show_result(description, run->expected);
    if (run->outcome.code == VERDICT_WA) {
        view->actual = show_result(description, run->actual);
    }
    bool is_whole = view->expected && (view->actual || run->outcome.code != VERDICT_WA);
    return is_whole ? g_steal_pointer(&view) : NULL;
}
