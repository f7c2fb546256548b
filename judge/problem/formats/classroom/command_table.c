#include "problem/formats/classroom/command_table.h"

#include "base/pattern.h"
#include "base/text.h"
#include "problem/formats/classroom/java_commands.h"
#include "problem/formats/classroom/native_commands.h"
#include "problem/formats/classroom/node_commands.h"
#include "problem/formats/classroom/python_commands.h"
#include "problem/formats/classroom/setup_steps.h"

enum { SHOWN_CHARS = 200 };

static const struct {
    const char *first_word; /* a pattern */
    CommandReader *read;
} READERS[] = {
    {"^python(3[0-9.]*)?\\z", python_commands_read},
    {"^(pytest(-3)?|py\\.test)\\z", python_commands_read_pytest},
    {"^java\\z", java_commands_read},
    {"^(gradle|\\./gradlew)\\z", java_commands_read_gradle},
    {"^(mvn|\\./mvnw)\\z", java_commands_read_maven},
    {"^node\\z", node_commands_read},
    {"^npm\\z", node_commands_read_npm},
    {"^(?!.*(node_modules|vendor)/)[\\w.][\\w./-]*/[\\w.-]+\\z", native_commands_read},
};

static bool read_setup(EntryCommand *command, const GArray *steps, size_t count, GString *recipe,
                       GError **error)
{
    for (size_t index = 0; index < count; index++) {
        const ShellStep *step = &g_array_index(steps, ShellStep, index);
        if (setup_steps_builds_native(step)) {
            if (!native_commands_add_step(recipe, command->repository, step, error)) {
                return false;
            }
        } else if (!setup_steps_is_ours(step)) {
            return error_input(error,
                               "a step before the test may only install or compile, and "
                               "`%s` does not",
                               step->text);
        }
    }
    return true;
}

static bool read_last_step(EntryCommand *command, const ShellStep *step, GError **error)
{
    if (setup_steps_is_ours(step) || setup_steps_builds_native(step)) {
        return error_input(error, "a test must run the program or a framework, and the judge takes "
                                  "this for a step that only builds; make it another test's setup");
    }
    for (size_t index = 0; index < G_N_ELEMENTS(READERS); index++) {
        if (pattern_matches(READERS[index].first_word, 0, step->words[0])) {
            return READERS[index].read(command, step, error);
        }
    }
    return error_input(error, "it runs neither the program nor a framework that the judge knows");
}

/* Only the frameworks' words for success are known to be printed whenever all tests pass. */
static bool check_needs_only_success(const Entry *entry, const ShellStep *step, GError **error)
{
    static const char SUCCESS[] =
        "^\\s*(BUILD SUCCESS(FUL)?|passed|PASSED|All tests passed)\\s*\\z";
    if (*entry->input || step->input_file) {
        return error_input(error, "unit tests cannot be given input");
    }
    if (*entry->output &&
        (entry->comparison == COMPARISON_EXACT || !pattern_matches(SUCCESS, 0, entry->output))) {
        return error_input(error, "the judge does not see what a framework prints; leave the "
                                  "output empty, so that all its tests must pass");
    }
    return true;
}

static bool read_run(EntryCommand *command, GString *recipe, const char *earlier_recipe,
                     GError **error)
{
    g_autoptr(GArray) steps = shell_line_split(command->entry->run, error);
    if (!steps) {
        return false;
    }
    if (steps->len == 0) {
        return error_input(error, "there is no command");
    }
    if (!read_setup(command, steps, steps->len - 1, recipe, error)) {
        return false;
    }
    command->recipe = g_strdup(recipe->len > 0 ? recipe->str : earlier_recipe);
    const ShellStep *last = &g_array_index(steps, ShellStep, steps->len - 1);
    return read_last_step(command, last, error) &&
           (!command->selection || check_needs_only_success(command->entry, last, error));
}

static bool refuse(const Entry *entry, const char *line, const GError *cause, GError **error)
{
    g_autofree char *quoted = text_quote(line, strlen(line), SHOWN_CHARS);
    return entry_error(entry, error, "cannot honour %s: %s", quoted, cause->message);
}

bool command_table_read(EntryCommand *command, const char *earlier_recipe, GError **error)
{
    const Entry *entry = command->entry;
    command->test_files = bundle_new();
    g_autoptr(GString) recipe = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) setup = shell_line_split(entry->setup, &cause);
    if (!setup || !read_setup(command, setup, setup->len, recipe, &cause)) {
        return refuse(entry, entry->setup, cause, error);
    }
    return read_run(command, recipe, earlier_recipe, &cause) ||
           refuse(entry, entry->run, cause, error);
}
