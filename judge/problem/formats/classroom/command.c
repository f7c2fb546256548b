#include "problem/formats/classroom/command.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "language/lexer/tokens.h"

void command_clear(EntryCommand *command)
{
    g_free(command->recipe);
    g_free(command->program);
    g_strfreev(command->arguments);
    g_free(command->input_file);
    g_free(command->selection);
    g_clear_pointer(&command->test_files, g_ptr_array_unref);
}

bool command_set_program(EntryCommand *command, const char *language, const char *program,
                         const ShellStep *step, char *const *arguments, GError **error)
{
    if (step->has_glob) {
        return error_input(error, "the judge does not expand * or ? in a program's arguments");
    }
    command->language = language;
    command->program = command_clean_path(program);
    command->arguments = g_strdupv((char **)arguments);
    if (!*command->program) {
        return error_input(error, "it names no program");
    }
    if (step->input_file) {
        command->input_file = command_clean_path(step->input_file);
        if (!bundle_find(command->repository, command->input_file)) {
            return error_input(error, "the repository has no file %s", step->input_file);
        }
    }
    return true;
}

static bool uses_another_source(const Bundle *repository, const BundleFile *source)
{
    for (size_t index = 0; index < repository->len; index++) {
        const BundleFile *other = bundle_file(repository, index);
        if (other == source || tokens_syntax_of(other->name) != tokens_syntax_of(source->name)) {
            continue;
        }
        g_autofree char *stem = file_stem(other->name);
        g_autofree char *word = command_regex_for(stem, NULL);
        g_autofree char *use = g_strdup_printf(
            "(import|from|include|require|new)\\b.*\\b%s\\b|\\b%s\\.\\w", word, word);
        if (command_file_has(source, use)) {
            return true;
        }
    }
    return false;
}

void command_add_driver(EntryCommand *command, const BundleFile *source)
{
    static const char TEST_NAME[] = "(^|[/_-])[Tt]est(s|er)?(?![a-z])|Test(s|er)?\\d*\\.";
    if (source && pattern_matches(TEST_NAME, 0, source->name) &&
        uses_another_source(command->repository, source)) {
        bundle_put(command->test_files, source->name, source->content);
    }
}

void command_add_test_files(EntryCommand *command, const char *regex)
{
    g_autoptr(Pattern) pattern = pattern_compile(regex, 0, NULL);
    for (size_t index = 0; pattern && index < command->repository->len; index++) {
        const BundleFile *file = bundle_file(command->repository, index);
        if (pattern_is_in(pattern, file->name, -1)) {
            bundle_put(command->test_files, file->name, file->content);
        }
    }
}

char *command_clean_path(const char *path)
{
    if (*path == '/' || pattern_matches("(^|/)\\.\\.(/|$)", 0, path)) {
        return g_strdup(path); /* no file of the repository has such a name */
    }
    g_autofree char *rooted = g_canonicalize_filename(path, "/");
    return g_strdup(rooted + 1);
}

char *command_regex_for(const char *text, const char *star)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_regex_escape_string(valid, -1);
    if (!star) {
        return g_steal_pointer(&escaped);
    }
    g_auto(GStrv) parts = g_strsplit(escaped, "\\*", -1);
    return g_strjoinv(star, parts);
}

char *command_file_text(const BundleFile *file)
{
    g_autoptr(GBytes) clean = saved_text_clean_source(file->content);
    return g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
}

bool command_file_has(const BundleFile *file, const char *regex)
{
    g_autofree char *text = command_file_text(file);
    g_autoptr(Pattern) pattern = pattern_compile(regex, PATTERN_MULTILINE, NULL);
    return pattern && pattern_is_in(pattern, text, -1);
}

size_t command_option_length(char *const *word, const char *flags, const char *valued)
{
    g_autofree char *alone = g_strdup_printf("^(?:%s|(?:%s)=.*)\\z", flags, valued);
    g_autofree char *before_value = g_strdup_printf("^(?:%s)\\z", valued);
    if (pattern_matches(alone, 0, *word)) {
        return 1;
    }
    return word[1] && pattern_matches(before_value, 0, *word) ? 2 : 0;
}

const char *command_take_value(char *const **word, const char *name)
{
    const char *text = **word;
    if (strcmp(text, name) == 0 && (*word)[1]) {
        return *++*word;
    }
    if (g_str_has_prefix(text, name) && text[strlen(name)] == '=') {
        return text + strlen(name) + 1;
    }
    return NULL;
}

bool command_refuse_option(const char *option, GError **error)
{
    return error_input(error, "the judge does not know what %s would change", option);
}
