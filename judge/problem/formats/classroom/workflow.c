#include "problem/formats/classroom/workflow.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "base/yaml/setting.h"
#include "problem/formats/classroom/setup_steps.h"
#include "problem/formats/judge_yaml/test_settings.h"

/* They have been published by two owners. */
#define ACTION(name) "(classroom-resources|education)/autograding-" name "@"

enum { DEFAULT_MINUTES = 10, SHOWN_CHARS = 100 };

bool workflow_has_graders(const char *path)
{
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, NULL);
    if (!content) {
        return false;
    }
    g_autoptr(GBytes) clean = saved_text_clean(content);
    g_autofree char *text = g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
    return pattern_matches("^[^#\\n]*" ACTION("\\w+-grader"), PATTERN_MULTILINE, text);
}

static const char *get_text(const Node *map, const char *key)
{
    const Node *value = node_get(map, key);
    return value && value->text ? value->text : "";
}

static bool uses(const Node *step, const char *action)
{
    return pattern_matches(action, 0, get_text(step, "uses"));
}

/* An action gets each of its inputs trimmed. */
static char *get_input(const Node *inputs, const char *key)
{
    return g_strstrip(g_strdup(get_text(inputs, key)));
}

static bool check_inputs(const Node *inputs, GError **error)
{
    for (size_t index = 0; index < node_length(inputs); index++) {
        const Node *value = node_item(inputs, index);
        if (value->kind > NODE_TEXT || strstr(value->text ?: "", "${{")) {
            return node_mismatch(value, "each input of a grader", "a text without ${{ }}", error);
        }
    }
    return true;
}

/* The graders take only the whole part of max-score. */
static bool read_numbers(Entry *entry, const Node *inputs, GError **error)
{
    unsigned points = 0;
    entry->minutes = DEFAULT_MINUTES;
    if (*get_text(inputs, "max-score") &&
        !setting_count(inputs, "max-score", POINTS_RANGE, &points, error)) {
        return false;
    }
    entry->points = points;
    return !*get_text(inputs, "timeout") ||
           setting_number(inputs, "timeout", (Range){0, 1e6, "a number of minutes"},
                          &entry->minutes, error);
}

static bool read_comparison(Entry *entry, const Node *inputs, GError **error)
{
    static const char *const METHODS[] = {[COMPARISON_INCLUDED] = "contains",
                                          [COMPARISON_EXACT] = "exact",
                                          [COMPARISON_REGEX] = "regex",
                                          NULL};
    int method = -1;
    if (!setting_choice(inputs, "comparison-method", METHODS, &method, error)) {
        return false;
    }
    if (method < 0 || !*entry->output) {
        return entry_error(entry, error, "it needs expected-output and comparison-method");
    }
    entry->comparison = (Comparison)method;
    return true;
}

/* `scope` is the workflow, a job or a grader's step. */
static bool check_no_variables(const Node *scope, GError **error)
{
    const Node *variables = node_get(scope, "env");
    return node_length(variables) == 0 ||
           node_error(variables, error,
                      "cannot honour env; the judge sets no variables for a test");
}

static bool read_grader(Entry *entry, const Node *step, GError **error)
{
    const Node *inputs = node_get(step, "with");
    bool compares = uses(step, "^" ACTION("io-grader"));
    *entry = (Entry){
        .file = g_strdup_printf("%s:%d", step->file, step->line),
        .name = get_input(inputs, "test-name"),
        .setup = get_input(inputs, "setup-command"),
        .run = get_input(inputs, "command"),
        .input = get_input(compares ? inputs : NULL, "input"),
        .output = get_input(compares ? inputs : NULL, "expected-output"),
    };
    if (!*entry->name) {
        return node_error(step, error, "this step needs a test-name");
    }
    return check_no_variables(step, error) && check_inputs(inputs, error) &&
           read_numbers(entry, inputs, error) &&
           (!compares || read_comparison(entry, inputs, error));
}

static bool check_other_step(const Node *step, GError **error)
{
    const char *line = get_text(step, "run");
    bool only_prints = pattern_matches("^(\\s*echo\\s[^\\n>|;&`(]*+(\\n|\\z))+\\z", 0, line);
    if (*line && (only_prints || setup_steps_only_install(line))) {
        return true;
    }
    if (uses(step, "^actions/(checkout|setup-\\w+|cache)@|^" ACTION("grading-reporter"))) {
        return true;
    }
    const char *text = get_text(step, node_get(step, "uses") ? "uses" : "run");
    g_autofree char *quoted = text_quote(text, strlen(text), SHOWN_CHARS);
    return node_error(step, error,
                      "cannot honour the step %s; the judge reads the steps of the "
                      "input/output and command graders, and those that only install",
                      quoted);
}

/* The reporter adds up only the steps whose ids it is given. */
static bool check_reported(const Node *steps, const Node *grader, GError **error)
{
    for (size_t index = 0; index < node_length(steps); index++) {
        const Node *step = node_item(steps, index);
        if (!uses(step, "^" ACTION("grading-reporter"))) {
            continue;
        }
        g_autofree char *runners = get_input(node_get(step, "with"), "runners");
        g_auto(GStrv) ids = pattern_split("\\s*,\\s*", 0, runners);
        if (!g_strv_contains((const char *const *)ids, get_text(grader, "id"))) {
            return node_error(grader, error,
                              "this step's id is not among the reporter's runners, so GitHub does "
                              "not count it; add it there, or remove the step");
        }
    }
    return true;
}

static bool read_steps(GArray *entries, const Node *steps, GError **error)
{
    for (size_t index = 0; index < node_length(steps); index++) {
        const Node *step = node_item(steps, index);
        if (!uses(step, "^" ACTION("(io|command)-grader"))) {
            if (!check_other_step(step, error)) {
                return false;
            }
            continue;
        }
        g_array_set_size(entries, entries->len + 1);
        if (!read_grader(&g_array_index(entries, Entry, entries->len - 1), step, error) ||
            !check_reported(steps, step, error)) {
            return false;
        }
    }
    return true;
}

GArray *workflow_read(const char *path, GError **error)
{
    g_autoptr(Node) workflow = node_read_map(path, error);
    if (!workflow || !check_no_variables(workflow, error)) {
        return NULL;
    }
    const Node *jobs = node_get(workflow, "jobs");
    g_autoptr(GArray) entries = entries_new();
    for (size_t index = 0; index < node_length(jobs); index++) {
        const Node *job = node_item(jobs, index);
        if (!check_no_variables(job, error) ||
            !read_steps(entries, node_get(job, "steps"), error)) {
            return NULL;
        }
    }
    if (entries->len == 0 || entries->len > MAX_ENTRIES) {
        error_input(error, "%s: there must be 1 to %d steps of graders", path, MAX_ENTRIES);
        return NULL;
    }
    return g_steal_pointer(&entries);
}
