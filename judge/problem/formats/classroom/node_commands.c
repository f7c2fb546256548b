#include "problem/formats/classroom/node_commands.h"

#include "base/pattern.h"
#include "base/text.h"

#define SOURCE "\\.[cm]?js\\z"

/* What `node --test` runs unless it is given files. */
#define TEST_FILES "(.*/)?(test/.*|test|test-[^/]*|[^/]*[._-]test)" SOURCE

static char *regex_for_target(const EntryCommand *command, const char *target)
{
    g_autofree char *path = command_clean_path(target);
    if (bundle_find(command->repository, path) || strchr(path, '*')) {
        g_autofree char *escaped = command_regex_for(path, "[^/]*");
        g_autoptr(GString) regex = g_string_new(escaped);
        text_replace_all(regex, "[^/]*[^/]*/", "(.*/)?");
        return g_strdup_printf("^%s\\z", regex->str);
    }
    g_autofree char *folder = command_regex_for(path, NULL);
    return g_strdup_printf("^(?=%s%s)" TEST_FILES, folder, *path ? "/" : "");
}

/* A pattern for the part of an id after its file. */
static bool add_name_choice(GString *names, const char *pattern, GError **error)
{
    if (!pattern_matches("^\\^?[\\w ,:'-]+\\$?\\z", PATTERN_UNICODE, pattern)) {
        return error_input(error, "the judge takes only plain words for --test-name-pattern");
    }
    bool is_start = *pattern == '^';
    bool is_end = g_str_has_suffix(pattern, "$");
    g_string_append_printf(names, "%s%s%.*s%s", names->len > 0 ? "|" : "",
                           is_start ? "(?:.*::)?" : ".*", (int)strlen(pattern) - is_start - is_end,
                           pattern + is_start, is_end ? "(?:::|$)" : "");
    return true;
}

/* Anything else under test/ is a helper, which is run too but has no tests. */
static bool set_selection(EntryCommand *command, const char *names, GError **error)
{
    g_autoptr(GString) files = g_string_new(NULL);
    for (size_t index = 0; index < command->test_files->len; index++) {
        const BundleFile *file = bundle_file(command->test_files, index);
        g_autofree char *name = command_regex_for(file->name, NULL);
        if (command_file_has(file, "[\"']node:test[\"']")) {
            g_string_append_printf(files, "%s%s", files->len > 0 ? "|" : "", name);
        } else if (command_file_has(file, "[\"'](node:)?assert\\b") &&
                   !command_file_has(file, "\\bexports?\\b")) {
            return error_input(error, "%s does not use node:test", file->name);
        }
    }
    if (files->len == 0) {
        return error_input(error, "the repository has no file there that uses node:test");
    }
    command->selection = g_strdup_printf("^(?:%s)::(?:%s)", files->str, names);
    command_add_test_files(command, "^package\\.json\\z|(^|/)tests?/");
    return true;
}

static bool read_test_run(EntryCommand *command, char *const *words, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    bool has_targets = false;
    for (char *const *word = words; *word; word++) {
        size_t ignored = command_option_length(word, "--test|--no-warnings",
                                               "--test-(reporter|concurrency|timeout)");
        const char *pattern = command_take_value(&word, "--test-name-pattern");
        if (ignored > 0) {
            word += ignored - 1;
        } else if (pattern) {
            if (!add_name_choice(names, pattern, error)) {
                return false;
            }
        } else if (**word == '-') {
            return command_refuse_option(*word, error);
        } else {
            g_autofree char *regex = regex_for_target(command, *word);
            command_add_test_files(command, regex);
            has_targets = true;
        }
    }
    if (!has_targets) {
        command_add_test_files(command, "^" TEST_FILES);
    }
    return set_selection(command, names->str, error);
}

bool node_commands_read(EntryCommand *command, const ShellStep *step, GError **error)
{
    char *const *words = step->words + 1;
    if (!*words) {
        return error_input(error, "it names no program");
    }
    if (**words == '-') {
        return g_strv_contains((const char *const *)words, "--test")
                   ? read_test_run(command, words, error)
                   : command_refuse_option(*words, error);
    }
    g_autofree char *path = command_clean_path(*words);
    g_autofree char *name = g_strconcat(path, pattern_matches(SOURCE, 0, path) ? "" : ".js", NULL);
    const BundleFile *script = bundle_find(command->repository, name);
    if (script && command_file_has(script, "[\"']node:test[\"']")) {
        return read_test_run(command, (char *[]){name, NULL}, error);
    }
    command_add_driver(command, script);
    return command_set_program(command, "javascript", name, step, words + 1, error);
}

/* The line that npm runs for `name`, with `arguments` after it. */
static char *find_script(const EntryCommand *command, const char *name, char *const *arguments,
                         GError **error)
{
    const BundleFile *file = bundle_find(command->repository, "package.json");
    g_autofree char *text = file ? command_file_text(file) : g_strdup("");
    json_auto_t *package = json_loads(text, 0, NULL);
    const json_t *scripts = json_object_get(package, "scripts");
    const char *script = json_string_value(json_object_get(scripts, name));
    g_autofree char *before = g_strconcat("pre", name, NULL);
    g_autofree char *after = g_strconcat("post", name, NULL);
    if (!script || json_object_get(scripts, before) || json_object_get(scripts, after)) {
        error_input(error, "package.json must have a script %s, and no %s or %s", name, before,
                    after);
        return NULL;
    }
    GString *line = g_string_new(script);
    bool is_passed_on = false;
    for (char *const *word = arguments; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        if (is_passed_on || **word != '-') {
            g_string_append_printf(line, " %s", quoted);
        }
        is_passed_on |= strcmp(*word, "--") == 0;
    }
    return g_string_free(line, FALSE);
}

/* npm prints lines of its own before a script's, so that script must not be the program. */
bool node_commands_read_npm(EntryCommand *command, const ShellStep *step, GError **error)
{
    char *const *word = step->words + 1;
    if (g_strcmp0(*word, "run") == 0 && word[1]) {
        word++;
    } else if (g_strcmp0(*word, "test") != 0) {
        return error_input(error, "the judge knows only npm test and npm run");
    }
    g_autofree char *line = find_script(command, *word, word + 1, error);
    if (!line) {
        return false;
    }
    g_autoptr(GArray) steps = shell_line_split(line, NULL);
    if (!steps || steps->len != 1 || !pattern_matches("^node\\s(.*\\s)?--test(\\s|$)", 0, line)) {
        return error_input(error, "package.json makes it `%s`, and not `node --test`", line);
    }
    return read_test_run(command, g_array_index(steps, ShellStep, 0).words + 1, error);
}
