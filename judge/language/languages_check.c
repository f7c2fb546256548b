#include "language/languages_check.h"

#include "base/pattern.h"
#include "base/yaml/setting.h"

#define LIMITS "{memory_mib} {heap_mib} {stack_kib} {stack_bytes}"
#define LISTS "{sources} {flags} {large_arrays}"

static const struct {
    const char *key;
    const char *placeholders;
} COMMANDS[] = {
    {"version", "{work} " LIMITS},
    {"compile", LISTS " {entry} {work} " LIMITS},
    {"run", "{program} {entry} {flags} {work} " LIMITS},
    {"environment", "{program} {entry} {work} " LIMITS},
};

static const struct {
    const char *key;
    const char *pattern;
    const char *wanted;
} FORMS[] = {
    {"extensions", "^[^./*\\s,]+$", "an extension without its dot, such as rb"},
    {"environment", "^[^=\\s]+=", "NAME=VALUE"},
    {"roots", "^(~|/+[^/])", "a full path below /"},
};

/* A list's item has a line of its own. */
static const Node *place_of(const Node *words, size_t index)
{
    return words->kind == NODE_LIST ? node_item(words, index) : words;
}

/* A word with white space in it is a script, whose braces may be its own. */
static bool check_placeholders(const Node *place, const char *word, size_t command, GError **error)
{
    const char *known = COMMANDS[command].placeholders;
    g_autoptr(Pattern) pattern = pattern_compile("(?<!\\$)\\{[a-z_]+\\}", 0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, word, -1);
    for (; match; pattern_match_next(&match)) {
        g_autofree char *name = pattern_match_group(match, 0);
        if (!strstr(known, name) && !strpbrk(word, " \n")) {
            return node_error(place, error, "%s has no placeholder %s; it has %s",
                              COMMANDS[command].key, name, known);
        }
        if (strstr(LISTS, name) && strcmp(word, name) != 0) {
            return node_error(place, error, "%s must be an item of its own in the list", name);
        }
    }
    return true;
}

static bool check_commands(const Node *entry, GError **error)
{
    for (size_t command = 0; command < G_N_ELEMENTS(COMMANDS); command++) {
        const Node *node = node_get(entry, COMMANDS[command].key);
        g_auto(GStrv) words = setting_words_of(node);
        for (size_t index = 0; words[index]; index++) {
            if (strchr(words[index], '{') &&
                !check_placeholders(place_of(node, index), words[index], command, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_forms(const Node *entry, GError **error)
{
    for (size_t form = 0; form < G_N_ELEMENTS(FORMS); form++) {
        const Node *node = node_get(entry, FORMS[form].key);
        g_auto(GStrv) words = setting_words_of(node);
        for (size_t index = 0; words[index]; index++) {
            if (!pattern_matches(FORMS[form].pattern, 0, words[index])) {
                return node_error(place_of(node, index), error, "each of %s must be %s, not \"%s\"",
                                  FORMS[form].key, FORMS[form].wanted, words[index]);
            }
        }
    }
    return true;
}

static bool is_empty(char *const *words)
{
    return !words || !words[0];
}

static bool fail_incomplete(const Languages *languages, const Language *language, const Node *entry,
                            GError **error)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (size_t index = 0; index < languages->len; index++) {
        const Language *other = languages->pdata[index];
        if (other != language) {
            g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", other->id);
        }
    }
    return node_error(entry, error,
                      "the language %s needs \"extensions\" and \"run\"; to change another, use "
                      "its id: %s",
                      language->id, ids->str);
}

bool languages_check_entry(const Languages *languages, const Language *language, const Node *entry,
                           GError **error)
{
    if (is_empty(language->extensions) || is_empty(language->run)) {
        return fail_incomplete(languages, language, entry, error);
    }
    if (!check_forms(entry, error) || !check_commands(entry, error)) {
        return false;
    }
    const char *command = language->run[0];
    bool runs_built_file = g_str_has_prefix(command, "{program}/") && !strstr(command, "{entry}");
    if (language->compile && runs_built_file && is_empty(language->keep)) {
        return node_error(entry, error, "the language %s needs \"keep: [%s]\" to run that file",
                          language->id, command + strlen("{program}/"));
    }
    return true;
}
