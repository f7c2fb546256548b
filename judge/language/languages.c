#include "language/languages.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/words.h"
#include "base/yaml/setting.h"
#include "language/languages_check.h"
#include "language/output_files.h"
#include "language/toolchain_search.h"
#include "language/user_table.h"

#include <unistd.h>

FILE_EMBED(BUILT_IN_LANGUAGES, "judge/language/languages.yaml");

typedef enum {
    KEY_TEXT,
    KEY_WORDS,
    KEY_PATTERN,
    KEY_OTHER,
} LanguageKeyKind;

#define KEY_AND_OFFSET(name) #name, offsetof(Language, name)

/* The keys of an entry. Those of KEY_OTHER are read by read_other_fields. */
static const struct {
    const char *key;
    size_t offset;
    LanguageKeyKind kind;
} FIELDS[] = {
    {KEY_AND_OFFSET(name), KEY_TEXT},
    {KEY_AND_OFFSET(aliases), KEY_WORDS},
    {KEY_AND_OFFSET(extensions), KEY_WORDS},
    {KEY_AND_OFFSET(sign), KEY_PATTERN},
    {KEY_AND_OFFSET(package), KEY_TEXT},
    {KEY_AND_OFFSET(install), KEY_TEXT},
    {KEY_AND_OFFSET(version), KEY_WORDS},
    {KEY_AND_OFFSET(utf8), KEY_OTHER},
    {KEY_AND_OFFSET(declares_encoding), KEY_PATTERN},
    {KEY_AND_OFFSET(layout), KEY_OTHER},
    {"extension_by_content", 0, KEY_OTHER},
    {KEY_AND_OFFSET(compile), KEY_WORDS},
    {KEY_AND_OFFSET(many_tests_flags), KEY_WORDS},
    {KEY_AND_OFFSET(keep), KEY_WORDS},
    {KEY_AND_OFFSET(keep_writable), KEY_WORDS},
    {KEY_AND_OFFSET(run), KEY_WORDS},
    {KEY_AND_OFFSET(environment), KEY_WORDS},
    {KEY_AND_OFFSET(heap_reserve_mib), KEY_OTHER},
    {KEY_AND_OFFSET(roots), KEY_WORDS},
    {KEY_AND_OFFSET(harmless_calls), KEY_WORDS},
    {KEY_AND_OFFSET(out_of_memory), KEY_WORDS},
    {KEY_AND_OFFSET(probe), KEY_TEXT},
    {KEY_AND_OFFSET(entry_sign), KEY_PATTERN},
    {KEY_AND_OFFSET(warm_up), KEY_TEXT},
    {KEY_AND_OFFSET(warm_files), KEY_WORDS},
    {KEY_AND_OFFSET(precompiled_header), KEY_TEXT},
    {KEY_AND_OFFSET(out_of_input), KEY_WORDS},
    {KEY_AND_OFFSET(out_of_input_status), KEY_OTHER},
    {KEY_AND_OFFSET(slow_imports), KEY_PATTERN},
    {KEY_AND_OFFSET(needs_terminal), KEY_OTHER},
    {KEY_AND_OFFSET(forks), KEY_OTHER},
    {KEY_AND_OFFSET(uncommon), KEY_OTHER},
    {KEY_AND_OFFSET(dialogue_environment), KEY_WORDS},
};

static void *field_of(Language *language, size_t index)
{
    return (char *)language + FIELDS[index].offset;
}

static void language_free(void *data)
{
    Language *language = data;
    for (size_t index = 0; index < G_N_ELEMENTS(FIELDS); index++) {
        if (FIELDS[index].kind == KEY_TEXT) {
            g_free(*(char **)field_of(language, index));
        } else if (FIELDS[index].kind == KEY_WORDS) {
            g_strfreev(*(GStrv *)field_of(language, index));
        } else if (FIELDS[index].kind == KEY_PATTERN) {
            g_clear_pointer((Pattern **)field_of(language, index), pattern_free);
        }
    }
    g_clear_pointer(&language->other_extension_sign, pattern_free);
    g_free(language->other_extension);
    g_free(language->settings_digest);
    g_free(language->id);
    g_free(language);
}

static bool read_text(const Node *entry, const char *key, char **field, GError **error)
{
    const char *text = NULL;
    if (!setting_text(entry, key, &text, error)) {
        return false;
    }
    if (text) {
        g_free(*field);
        *field = g_strdup(text);
    }
    return true;
}

static bool read_pattern(const Node *entry, const char *key, Pattern **field, GError **error)
{
    const char *text = NULL;
    if (!setting_text(entry, key, &text, error)) {
        return false;
    }
    if (!text) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    g_clear_pointer(field, pattern_free);
    *field = pattern_compile(text, PATTERN_MULTILINE | PATTERN_UNICODE, &cause);
    if (!*field) {
        return node_error(node_get(entry, key), error, "%s", cause->message);
    }
    return true;
}

static bool read_field(const Node *entry, Language *language, size_t index, GError **error)
{
    const char *key = FIELDS[index].key;
    switch (FIELDS[index].kind) {
    case KEY_TEXT:
        return read_text(entry, key, field_of(language, index), error);
    case KEY_WORDS:
        return setting_words(entry, key, field_of(language, index), error);
    case KEY_PATTERN:
        return read_pattern(entry, key, field_of(language, index), error);
    default:
        return true;
    }
}

static bool read_other_fields(const Node *entry, Language *language, GError **error)
{
    static const char *const LAYOUTS[] = {"plain", "java", "go", NULL};
    int layout = (int)language->layout;
    const Node *by_content = NULL;
    if (!setting_flag(entry, "utf8", &language->utf8, error) ||
        !setting_flag(entry, "needs_terminal", &language->needs_terminal, error) ||
        !setting_flag(entry, "uncommon", &language->uncommon, error) ||
        !setting_flag(entry, "forks", &language->forks, error) ||
        !setting_count(entry, "out_of_input_status", (Range){0, 255, "an exit status"},
                       &language->out_of_input_status, error) ||
        !setting_choice(entry, "layout", LAYOUTS, &layout, error) ||
        !setting_count(entry, "heap_reserve_mib", (Range){0, 65536, "a number of MiB"},
                       &language->heap_reserve_mib, error) ||
        !setting_map(entry, "extension_by_content", &by_content, error)) {
        return false;
    }
    language->layout = (SourceLayout)layout;
    if (node_length(by_content) > 1) {
        return node_error(by_content, error, "extension_by_content takes one extension");
    }
    if (by_content) {
        g_clear_pointer(&language->other_extension, g_free);
        g_clear_pointer(&language->other_extension_sign, pattern_free);
    }
    if (node_length(by_content) == 0) {
        return true;
    }
    language->other_extension = g_strdup(node_key(by_content, 0));
    return read_pattern(by_content, language->other_extension, &language->other_extension_sign,
                        error);
}

static char *tools_of(const Language *language)
{
    const char *runtime = language->run && language->run[0] ? language->run[0] : "";
    const char *compiler = language->compile ? language->compile[0] : NULL;
    return g_strjoin(" ", runtime, compiler, NULL);
}

static void add_node(GChecksum *digest, const Node *node)
{
    digest_add_text(digest, node->text);
    digest_add_number(digest, (double)node_length(node));
    for (size_t index = 0; index < node_length(node); index++) {
        digest_add_text(digest, node->kind == NODE_MAP ? node_key(node, index) : NULL);
        add_node(digest, node_item(node, index));
    }
}

static void extend_settings_digest(const Node *entry, Language *language)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, language->settings_digest);
    add_node(digest, entry);
    g_free(language->settings_digest);
    language->settings_digest = g_strdup(g_checksum_get_string(digest));
}

static void normalise(const Node *entry, Language *language, const char *old_tools)
{
    if (language->compile && !language->compile[0]) {
        g_clear_pointer(&language->compile, g_strfreev);
    }
    /* The package that installs the built-in tools does not install the user's other ones. */
    g_autofree char *tools = tools_of(language);
    if (strcmp(tools, old_tools) != 0 && !node_get(entry, "package")) {
        g_clear_pointer(&language->package, g_free);
    }
    if (strcmp(tools, old_tools) != 0 && !node_get(entry, "install")) {
        g_clear_pointer(&language->install, g_free);
    }
    /* Another command may read its input or its folder before it opens the program. */
    if (node_get(entry, "run") || node_get(entry, "compile")) {
        language->forks = false;
    }
    for (char **alias = language->aliases; alias && *alias; alias++) {
        g_autofree char *given = *alias;
        *alias = g_ascii_strdown(given, -1);
    }
}

static bool read_language(const Node *entry, Language *language, GError **error)
{
    const char *keys[G_N_ELEMENTS(FIELDS) + 1] = {NULL};
    if (entry->kind != NODE_MAP) {
        return node_mismatch(entry, language->id, "a map of \"key: value\"", error);
    }
    g_autofree char *old_tools = tools_of(language);
    for (size_t index = 0; index < G_N_ELEMENTS(FIELDS); index++) {
        keys[index] = FIELDS[index].key;
        if (!read_field(entry, language, index, error)) {
            return false;
        }
    }
    extend_settings_digest(entry, language);
    normalise(entry, language, old_tools);
    return setting_check_keys(entry, keys, error) && read_other_fields(entry, language, error);
}

static Language *find_or_add(Languages *languages, const char *id)
{
    for (size_t index = 0; index < languages->len; index++) {
        Language *language = languages->pdata[index];
        if (g_ascii_strcasecmp(language->id, id) == 0) {
            return language;
        }
    }
    Language *language = g_new0(Language, 1);
    language->id = g_strdup(id);
    language->name = g_strdup(id);
    g_ptr_array_add(languages, language);
    return language;
}

/* `table` is NULL if it could not be parsed, and `error` is then set already. */
static bool read_table(Languages *languages, const Node *table, GError **error)
{
    if (!table) {
        return false;
    }
    for (size_t index = 0; index < node_length(table); index++) {
        Language *language = find_or_add(languages, node_key(table, index));
        const Node *entry = node_item(table, index);
        if (!read_language(entry, language, error) ||
            !languages_check_entry(languages, language, entry, error)) {
            return false;
        }
    }
    return true;
}

Languages *languages_load(GError **error)
{
    g_autoptr(Languages) languages = g_ptr_array_new_with_free_func(language_free);
    g_autoptr(Node) built_in =
        node_parse("languages.yaml", BUILT_IN_LANGUAGES, strlen(BUILT_IN_LANGUAGES), error);
    if (!read_table(languages, built_in, error)) {
        return NULL;
    }
    const char *named = g_getenv("JUDGE_LANGUAGES");
    if (named && *named && access(named, R_OK) < 0) {
        error_errno(error, JUDGE_ERROR_INPUT, "JUDGE_LANGUAGES: %s", named);
        return NULL;
    }
    g_autofree char *path = user_table_path();
    g_autoptr(Node) own = node_load_map(path, error);
    if (!read_table(languages, own, error)) {
        return NULL;
    }
    for (size_t index = 0; index < languages->len; index++) {
        toolchain_search_complete(languages->pdata[index]);
    }
    return g_steal_pointer(&languages);
}

const Language *languages_find(const Languages *languages, const char *name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree const char **ids = g_new0(const char *, languages->len + 1);
    const Language *by_alias = NULL;
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        ids[index] = language->id;
        if (g_ascii_strcasecmp(language->id, name) == 0) {
            return language;
        }
        if (language->aliases && g_strv_contains((const char *const *)language->aliases, lower)) {
            by_alias = language;
        }
    }
    if (!by_alias && strcmp(lower, OUTPUT_FILES.id) == 0) {
        return &OUTPUT_FILES;
    }
    if (!by_alias) {
        g_autofree char *list = g_strjoinv(", ", (char **)ids);
        error_input(error, "unknown language \"%s\"; the languages are %s", name, list);
    }
    return by_alias;
}

bool languages_is_named(const Languages *languages, const Language *language, const char *name)
{
    const Language *named = languages_find(languages, name, NULL);
    if (named == language) {
        return true;
    }
    return named && strcmp(named->id, "python3") == 0 && strcmp(language->id, "pypy3") == 0;
}

GStrv languages_roots(const Languages *languages)
{
    g_autoptr(GStrvBuilder) roots = g_strv_builder_new();
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        words_add(roots, language->roots);
    }
    return g_strv_builder_end(roots);
}

bool languages_claim(const Languages *languages, const char *file_name)
{
    for (size_t index = 0; index < languages->len; index++) {
        if (language_claims(languages->pdata[index], file_name)) {
            return true;
        }
    }
    return false;
}
