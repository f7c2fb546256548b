#include "problem/formats/classroom/entries.h"

#include "base/text.h"
#include "problem/formats/conversion.h"
#include "problem/formats/judge_yaml/test_settings.h"

enum { SHOWN_CHARS = 100 };

static void entry_clear(void *data)
{
    Entry *entry = data;
    g_free(entry->file);
    g_free(entry->name);
    g_free(entry->setup);
    g_free(entry->run);
    g_free(entry->input);
    g_free(entry->output);
}

GArray *entries_new(void)
{
    GArray *entries = g_array_new(FALSE, TRUE, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    return entries;
}

bool entry_error(const Entry *entry, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *name = text_quote(entry->name, strlen(entry->name), SHOWN_CHARS);
    return error_input(error, "%s: the test %s: %s", entry->file, name, cause);
}

static const json_t *get_value(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool read_text(Entry *entry, const json_t *object, const char *key, char **text,
                      GError **error)
{
    const json_t *value = get_value(object, key);
    *text = g_strdup(json_string_value(value) ?: "");
    return !value || json_is_string(value) ||
           entry_error(entry, error, "%s must be a text in double quotes", key);
}

static bool read_number(Entry *entry, const json_t *object, const char *key, double *number,
                        GError **error)
{
    const json_t *value = get_value(object, key);
    *number = json_number_value(value);
    if (value && (!json_is_number(value) || *number < 0 || *number > POINTS_RANGE.most)) {
        return entry_error(entry, error, "%s must be a number from 0 to %.0f, without quotes", key,
                           POINTS_RANGE.most);
    }
    return true;
}

/* GitHub takes any other word for "included", which is seldom what was meant. */
static bool read_comparison(Entry *entry, const json_t *object, GError **error)
{
    g_autofree char *word = NULL;
    if (!read_text(entry, object, "comparison", &word, error)) {
        return false;
    }
    if (strcmp(word, "exact") == 0) {
        entry->comparison = COMPARISON_EXACT;
    } else if (strcmp(word, "regex") == 0) {
        entry->comparison = COMPARISON_REGEX;
    } else if (*word && strcmp(word, "included") != 0) {
        return entry_error(entry, error, "comparison must be exact, included or regex, not \"%s\"",
                           word);
    }
    return true;
}

/* Other programs read such a file too, and a key that is for them may change the marks. */
static bool check_keys(const Entry *entry, json_t *object, GError **error)
{
    static const char *const KEYS[] = {"name",       "setup",   "run",    "input",       "output",
                                       "comparison", "timeout", "points", "description", NULL};
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach (object, key, value) {
        if (!g_strv_contains(KEYS, key)) {
            return entry_error(entry, error, "\"%s\" is not one of GitHub's keys", key);
        }
    }
    return true;
}

static bool read_entry(Entry *entry, json_t *object, size_t number, GError **error)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    entry->name = name && *name ? g_strdup(name) : g_strdup_printf("%zu", number);
    if (!json_is_object(object)) {
        return entry_error(entry, error, "it must be an object with a name and a command to run");
    }
    return check_keys(entry, object, error) &&
           read_text(entry, object, "setup", &entry->setup, error) &&
           read_text(entry, object, "run", &entry->run, error) &&
           read_text(entry, object, "input", &entry->input, error) &&
           read_text(entry, object, "output", &entry->output, error) &&
           read_comparison(entry, object, error) &&
           read_number(entry, object, "timeout", &entry->minutes, error) &&
           read_number(entry, object, "points", &entry->points, error);
}

GArray *entries_read_json(const char *path, GError **error)
{
    json_auto_t *document = conversion_read_json(path, error);
    if (!document) {
        return NULL;
    }
    const json_t *list = json_object_get(document, "tests");
    if (json_array_size(list) == 0 || json_array_size(list) > MAX_ENTRIES) {
        error_input(error, "%s: \"tests\" must be a list of 1 to %d tests", path, MAX_ENTRIES);
        return NULL;
    }
    g_autoptr(GArray) entries = entries_new();
    g_array_set_size(entries, json_array_size(list));
    for (size_t index = 0; index < entries->len; index++) {
        Entry *entry = &g_array_index(entries, Entry, index);
        entry->file = g_strdup(path);
        if (!read_entry(entry, json_array_get(list, index), index + 1, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&entries);
}
