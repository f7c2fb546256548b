#include "problem/formats/judge_yaml/comparison.h"

#include "base/yaml/setting.h"

static bool add_compare_flag(GStrvBuilder *flags, const Node *compare, const char *key,
                             GError **error)
{
    static const char *const NOT_KATTIS[] = {"ignore", "numbers_only", "prompt_sensitive", NULL};
    if (g_strv_contains(NOT_KATTIS, key)) {
        return true;
    }
    if (!g_str_has_prefix(key, "float")) {
        bool on = false;
        if (!setting_flag(compare, key, &on, error)) {
            return false;
        }
        if (on) {
            g_strv_builder_add(flags, key);
        }
        return true;
    }
    double tolerance = -1;
    if (!setting_number(compare, key, (Range){0, 1e18, "a number"}, &tolerance, error)) {
        return false;
    }
    if (tolerance >= 0) {
        g_strv_builder_add_many(flags, key, node_get(compare, key)->text, NULL);
    }
    return true;
}

/* Each is compiled alone first, so that a mistake is shown where it was written. */
static bool read_ignored(Loading *loading, const Node *ignore, GError **error)
{
    bool case_sensitive =
        g_strv_contains((const char *const *)loading->compare_flags, "case_sensitive");
    size_t count = ignore->kind == NODE_LIST ? node_length(ignore) : 1;
    g_autoptr(GString) any = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    for (size_t index = 0; index < count; index++) {
        const Node *item = ignore->kind == NODE_LIST ? node_item(ignore, index) : ignore;
        if (!item->text) {
            return node_mismatch(item, "ignore", "a regular expression in single quotes", error);
        }
        g_autoptr(Pattern) alone = pattern_compile_timed(item->text, case_sensitive, &cause);
        if (!alone) {
            return node_error(item, error, "%s", cause->message);
        }
        if (count == 1) {
            g_string_append(any, item->text);
        } else {
            g_string_append_printf(any, "%s(?:%s)", index ? "|" : "", item->text);
        }
    }
    loading->problem->course.ignore = pattern_compile_timed(any->str, case_sensitive, &cause);
    if (cause) {
        return node_error(ignore, error, "%s", cause->message);
    }
    return true;
}

static bool read_filters(Loading *loading, const Node *compare, GError **error)
{
    Coursework *course = &loading->problem->course;
    if (!setting_flag(compare, "numbers_only", &course->numbers_only, error)) {
        return false;
    }
    const Node *ignore = node_get(compare, "ignore");
    if (ignore && !read_ignored(loading, ignore, error)) {
        return false;
    }
    if ((ignore || course->numbers_only) && problem_has_validator(loading->problem)) {
        return node_error(compare, error,
                          "ignore and numbers_only have no effect on an output validator");
    }
    return true;
}

/* Either value of space_change_sensitive takes the place of a plain problem's rule for lines. */
static bool overrule_defaults(CompareOptions *defaults, const Node *compare, GError **error)
{
    bool prompt_sensitive = !defaults->ignores_prompts;
    if (!setting_flag(compare, "case_sensitive", &defaults->case_sensitive, error) ||
        !setting_flag(compare, "prompt_sensitive", &prompt_sensitive, error)) {
        return false;
    }
    defaults->ignores_prompts = !prompt_sensitive;
    if (node_get(compare, "space_change_sensitive")) {
        defaults->line_sensitive = false;
    }
    return true;
}

static bool read_map(Loading *loading, const Node *compare, GError **error)
{
    static const char *const KEYS[] = {
        "case_sensitive",
        "space_change_sensitive",
        "prompt_sensitive",
        "float_tolerance",
        "float_absolute_tolerance",
        "float_relative_tolerance",
        "ignore",
        "numbers_only",
        NULL,
    };
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    for (size_t index = 0; index < node_length(compare); index++) {
        if (!setting_check_key(compare, index, KEYS, error) ||
            !add_compare_flag(flags, compare, node_key(compare, index), error)) {
            return false;
        }
    }
    loading->compare_flags = g_strv_builder_end(flags);
    return overrule_defaults(&loading->compare_defaults, compare, error) &&
           read_filters(loading, compare, error);
}

/* The flags as a package would write them. */
static bool read_words(Loading *loading, const Node *settings, GError **error)
{
    if (!setting_words(settings, "compare", &loading->compare_flags, error)) {
        return false;
    }
    CompareOptions options;
    g_autoptr(GError) cause = NULL;
    if (!compare_options_parse(&options, (const char *const *)loading->compare_flags, &cause)) {
        return node_error(node_get(settings, "compare"), error, "%s", cause->message);
    }
    return true;
}

bool comparison_load(Loading *loading, const Node *settings, GError **error)
{
    bool is_plain = loading->problem->course.is_plain;
    loading->compare_defaults = (CompareOptions){
        .case_sensitive = is_plain, .line_sensitive = is_plain, .ignores_prompts = is_plain};
    const Node *compare = node_get(settings, "compare");
    if (compare && compare->kind == NODE_MAP) {
        return read_map(loading, compare, error);
    }
    return read_words(loading, settings, error);
}

/* Unless `compare` says otherwise. */
static void add_default_flag(Loading *loading, const Node *compare, const char *flag)
{
    const char *const *flags = (const char *const *)loading->compare_flags;
    if (node_get(compare, flag) || (flags && g_strv_contains(flags, flag))) {
        return;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (flags) {
        g_strv_builder_addv(builder, (const char **)flags);
    }
    g_strv_builder_add(builder, flag);
    g_strfreev(loading->compare_flags);
    loading->compare_flags = g_strv_builder_end(builder);
}

void comparison_suit_results(Loading *loading, const Node *settings, const Description *description)
{
    const Node *compare = node_get(settings, "compare");
    /* Two right solutions seldom round alike. */
    if (description_returns(description, TYPE_DOUBLE) && !compare) {
        loading->compare_flags = setting_split("float_tolerance 1e-6");
    }
    bool has_quotes =
        description_returns(description, TYPE_TEXT) || description_returns(description, TYPE_CHAR);
    if (has_quotes && !problem_has_validator(loading->problem)) {
        add_default_flag(loading, compare, "case_sensitive");
        add_default_flag(loading, compare, "space_change_sensitive");
    }
    /* A method's result comes just before the next call is read, as a prompt would. */
    if (!description_is_basic(description) && !node_get(compare, "prompt_sensitive")) {
        loading->compare_defaults.ignores_prompts = false;
    }
}

void comparison_complete(const Loading *loading, CompareOptions *options)
{
    options->case_sensitive |= loading->compare_defaults.case_sensitive;
    options->line_sensitive = loading->compare_defaults.line_sensitive;
    options->ignores_prompts = loading->compare_defaults.ignores_prompts;
    options->ignore = loading->problem->course.ignore;
    options->numbers_only = loading->problem->course.numbers_only;
}
