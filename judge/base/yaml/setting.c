#include "base/yaml/setting.h"

#include "base/text.h"

#include <math.h>

bool setting_text(const Node *map, const char *key, const char **value, GError **error)
{
    const Node *node = node_get(map, key);
    if (node && node->kind != NODE_TEXT) {
        return node_mismatch(node, key, "text", error);
    }
    if (node) {
        *value = node->text;
    }
    return true;
}

bool setting_map(const Node *map, const char *key, const Node **value, GError **error)
{
    const Node *node = node_get(map, key);
    if (node && node->kind != NODE_MAP) {
        return node_mismatch(node, key, "a map of \"key: value\"", error);
    }
    if (node) {
        *value = node;
    }
    return true;
}

bool setting_parse_number(const char *text, Range range, double *value)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    bool is_decimal = end != text && *end == '\0' && !strpbrk(text, "xX");
    bool is_in_range = number >= range.least && number <= range.most; /* false for NAN */
    if (!is_decimal || !is_in_range) {
        return false;
    }
    *value = number;
    return true;
}

bool setting_number(const Node *map, const char *key, Range range, double *value, GError **error)
{
    const Node *node = node_get(map, key);
    if (!node || (node->kind == NODE_TEXT && setting_parse_number(node->text, range, value))) {
        return true;
    }
    double any = 0;
    bool is_number =
        node->text && setting_parse_number(node->text, (Range){-INFINITY, INFINITY, ""}, &any);
    if (!is_number) {
        return node_mismatch(node, key, range.wanted, error);
    }
    g_autofree char *wanted =
        g_strdup_printf("%s from %.10g to %.10g", range.wanted, range.least, range.most);
    return node_mismatch(node, key, wanted, error);
}

bool setting_count(const Node *map, const char *key, Range range, unsigned *value, GError **error)
{
    double number = *value;
    if (!setting_number(map, key, range, &number, error)) {
        return false;
    }
    if (number != floor(number)) {
        return node_mismatch(node_get(map, key), key, "a whole number", error);
    }
    *value = (unsigned)number;
    return true;
}

static int find_choice(const Node *node, const char *const *choices)
{
    for (int index = 0; node->kind == NODE_TEXT && choices[index]; index++) {
        if (g_ascii_strcasecmp(node->text, choices[index]) == 0) {
            return index;
        }
    }
    return -1;
}

bool setting_flag(const Node *map, const char *key, bool *value, GError **error)
{
    static const char *const FALSE_THEN_TRUE[] = {"false", "true", "no", "yes", "off", "on", NULL};
    const Node *node = node_get(map, key);
    if (!node) {
        return true;
    }
    int index = find_choice(node, FALSE_THEN_TRUE);
    if (index < 0) {
        return node_mismatch(node, key, "true or false", error);
    }
    *value = index % 2 == 1;
    return true;
}

bool setting_choice(const Node *map, const char *key, const char *const *choices, int *value,
                    GError **error)
{
    const Node *node = node_get(map, key);
    if (!node) {
        return true;
    }
    int index = find_choice(node, choices);
    if (index < 0) {
        g_autofree char *list = g_strjoinv(", ", (char **)choices);
        g_autofree char *wanted = g_strconcat("one of ", list, NULL);
        return node_mismatch(node, key, wanted, error);
    }
    *value = index;
    return true;
}

GStrv setting_split(const char *text)
{
    g_auto(GStrv) parts = g_strsplit_set(text, " \t\r\n", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        if (**part) {
            g_strv_builder_add(words, *part);
        }
    }
    return g_strv_builder_end(words);
}

GStrv setting_words_of(const Node *node)
{
    if (node && node->kind == NODE_TEXT) {
        return setting_split(node->text);
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t index = 0; index < node_length(node); index++) {
        g_strv_builder_add_many(words, node_item(node, index)->text, NULL);
    }
    return g_strv_builder_end(words);
}

bool setting_words(const Node *map, const char *key, GStrv *value, GError **error)
{
    const Node *node = node_get(map, key);
    if (!node) {
        return true;
    }
    if (node->kind == NODE_MAP) {
        return node_mismatch(node, key, "a list", error);
    }
    for (size_t index = 0; index < node_length(node); index++) {
        const Node *item = node_item(node, index);
        if (!item->text) {
            return node_mismatch(item, key, "a list of texts, each in quotes if need be", error);
        }
    }
    g_strfreev(*value);
    *value = setting_words_of(node);
    return true;
}

bool setting_check_key(const Node *map, size_t index, const char *const *known, GError **error)
{
    const Node *key = map->keys->pdata[index];
    if (g_strv_contains(known, key->text)) {
        return true;
    }
    const char *nearest = text_nearest(key->text, known);
    if (nearest) {
        return node_error(key, error, "unknown key \"%s\"; did you mean \"%s\"?", key->text,
                          nearest);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    return node_error(key, error, "unknown key \"%s\"; the keys here are %s", key->text, list);
}

bool setting_check_keys(const Node *map, const char *const *known, GError **error)
{
    for (size_t index = 0; index < node_length(map); index++) {
        if (!setting_check_key(map, index, known, error)) {
            return false;
        }
    }
    return true;
}
