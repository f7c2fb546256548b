#include "problem/output_rule.h"

#include "base/yaml/setting.h"

enum { MAX_TEXT_BYTES = 2000 };

void output_rule_clear(OutputRule *rule)
{
    g_clear_pointer(&rule->contains, g_strfreev);
    g_clear_pointer(&rule->regex, g_strfreev);
    g_clear_pointer(&rule->trimmed.equals, g_free);
    g_clear_pointer(&rule->trimmed.includes, g_free);
    g_clear_pointer(&rule->trimmed.matches, g_free);
}

/* Chinese, Japanese and Thai put no spaces between words. */
static bool needs_boundary(gunichar character)
{
    return g_unichar_isalnum(character) && !g_unichar_iswide(character) &&
           g_unichar_get_script(character) != G_UNICODE_SCRIPT_THAI;
}

char *output_rule_pattern_for(const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(text, -1));
    g_auto(GStrv) words = setting_split(trimmed);
    gunichar first = g_utf8_get_char(trimmed);
    gunichar last = *trimmed ? g_utf8_get_char(g_utf8_prev_char(strchr(trimmed, '\0'))) : 0;
    GString *pattern = g_string_new(NULL);
    if (g_unichar_isdigit(first)) {
        g_string_append(pattern, "(?<!\\d)(?<!\\d[.,])(?<!(?<![\\d\\p{L}-])[-.])");
    } else if (needs_boundary(first)) {
        g_string_append(pattern, "(?<!\\p{L})");
    }
    for (char **word = words; *word; word++) {
        g_autofree char *escaped = g_regex_escape_string(*word, -1);
        g_string_append_printf(pattern, "%s%s", word > words ? "\\s+" : "", escaped);
    }
    if (g_unichar_isdigit(last)) {
        g_string_append(pattern, "(?!\\d|\\.\\d*[1-9])");
    } else if (needs_boundary(last)) {
        g_string_append(pattern, "(?!\\p{L})");
    }
    return g_string_free(pattern, FALSE);
}

static bool check_item(const Node *item, const char *key, GError **error)
{
    g_autofree char *trimmed = item->text ? g_strstrip(g_strdup(item->text)) : NULL;
    if (!trimmed || !*trimmed) {
        return node_mismatch(item, key, "a text in single quotes, or a list of them", error);
    }
    if (strlen(trimmed) > MAX_TEXT_BYTES) {
        return node_error(item, error, "%s is longer than the limit of %d bytes", key,
                          MAX_TEXT_BYTES);
    }
    if (strcmp(key, "regex") != 0) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(Pattern) pattern = pattern_compile_timed(item->text, true, &cause);
    return pattern || node_error(item, error, "%s", cause->message);
}

/* One text is one item, whatever spaces it has. */
static bool read_texts(const SettingsScope *scope, const char *key, GStrv *texts, GError **error)
{
    const Node *node = node_get(settings_scope_find(scope, key), key);
    if (!node) {
        return true;
    }
    bool is_list = node->kind == NODE_LIST && node_length(node) > 0;
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (size_t index = 0; index < (is_list ? node_length(node) : 1); index++) {
        const Node *item = is_list ? node_item(node, index) : node;
        if (!check_item(item, key, error)) {
            return false;
        }
        g_strv_builder_add(list, item->text);
    }
    *texts = g_strv_builder_end(list);
    return true;
}

static bool read_trimmed(OutputRule *rule, const SettingsScope *scope, GError **error)
{
    static const char *const KEYS[] = {"equals", "includes", "matches", NULL};
    const Node *map = settings_scope_get(scope, "trimmed_output");
    if (!map) {
        return true;
    }
    if (map->kind != NODE_MAP || node_length(map) != 1 || !node_item(map, 0)->text) {
        return node_mismatch(map, "trimmed_output",
                             "a map with a text for one of equals, includes and matches", error);
    }
    if (!setting_check_keys(map, KEYS, error)) {
        return false;
    }
    if (output_rule_is_set(rule)) {
        return node_error(map, error,
                          "trimmed_output cannot go with contains, regex or any_output");
    }
    char **texts[] = {&rule->trimmed.equals, &rule->trimmed.includes, &rule->trimmed.matches};
    for (size_t index = 0; KEYS[index]; index++) {
        const Node *text = node_get(map, KEYS[index]);
        *texts[index] = text ? g_strdup(text->text) : NULL;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(Pattern) pattern = pattern_compile_timed(rule->trimmed.matches ?: "", true, &cause);
    return pattern || node_error(map, error, "%s", cause->message);
}

bool output_rule_read(OutputRule *rule, const SettingsScope *scope, GError **error)
{
    return read_texts(scope, "contains", &rule->contains, error) &&
           read_texts(scope, "regex", &rule->regex, error) &&
           setting_flag(settings_scope_find(scope, "any_output"), "any_output", &rule->any_output,
                        error) &&
           read_trimmed(rule, scope, error);
}

bool output_rule_is_in(const Node *entry)
{
    return node_get(entry, "contains") || node_get(entry, "regex") ||
           node_get(entry, "any_output") || node_get(entry, "trimmed_output");
}

bool output_rule_is_set(const OutputRule *rule)
{
    return rule->contains || rule->regex || rule->any_output || output_rule_is_trimmed(rule);
}

bool output_rule_is_trimmed(const OutputRule *rule)
{
    return rule->trimmed.equals || rule->trimmed.includes || rule->trimmed.matches;
}

char *output_rule_describe(const OutputRule *rule)
{
    if (rule->trimmed.equals) {
        return g_strconcat(rule->trimmed.equals, "\n", NULL);
    }
    if (rule->trimmed.includes) {
        return g_strdup_printf("Output that contains: %s\n", rule->trimmed.includes);
    }
    if (rule->trimmed.matches) {
        return g_strdup_printf("Output with a match of: %s\n", rule->trimmed.matches);
    }
    GString *lines = g_string_new(NULL);
    for (char **text = rule->contains; text && *text; text++) {
        g_string_append_printf(lines, "Output that contains: %s\n", *text);
    }
    for (char **regex = rule->regex; regex && *regex; regex++) {
        g_string_append_printf(lines, "Output with a match of: %s\n", *regex);
    }
    if (lines->len == 0) {
        g_string_append(lines, "Any output\n");
    }
    return g_string_free(lines, FALSE);
}
