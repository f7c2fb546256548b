#include "engine/exec_command.h"

#include "base/file.h"
#include "base/gather.h"
#include "box/stdio_relay.h"
#include "language/command.h"

enum { MAX_PROGRAM_BYTES = 1024 * 1024 * 1024 };

typedef struct {
    Engine *engine;
    const ExecCommand *execution;
    Outcome *outcome;
    Bundle *program;
    Bundle *work;
} Preparation;

static bool is_source(const Languages *languages, const char *path)
{
    const char *extension = file_extension(path);
    bool claimed = strcmp(extension, "sh") == 0 || strcmp(extension, "jar") == 0 ||
                   languages_claim(languages, path);
    return claimed && file_is_regular(path);
}

/* Returns the word as the box is to see it. */
static char *bring_in(const Preparation *preparation, const char *path, GError **error)
{
    if (!box_config_check_hidden(preparation->engine->box_config, path, "", NULL)) {
        return g_canonicalize_filename(path, NULL);
    }
    g_autoptr(GBytes) content = file_read(path, MAX_PROGRAM_BYTES, error);
    if (!content) {
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(path);
    bundle_put(preparation->program, name, content);
    return g_strconcat("{program}/", name, NULL);
}

static GStrv bring_in_command(const Preparation *preparation, GError **error)
{
    char *const *words = preparation->execution->command;
    g_autofree char *path =
        strchr(words[0], '/') ? g_strdup(words[0]) : box_config_find_command(words[0]);
    if (!path) {
        error_input(error,
                    "%s: no such command in " BOX_CONFIG_PATH "; for a file here, write ./%s",
                    words[0], words[0]);
        return NULL;
    }
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    for (char *const *word = words; *word; word++) {
        bool is_file = word == words || is_source(preparation->engine->languages, *word);
        g_autofree char *inside =
            is_file ? bring_in(preparation, word == words ? path : *word, error) : g_strdup(*word);
        if (!inside) {
            return NULL;
        }
        g_strv_builder_add(command, inside);
    }
    return g_strv_builder_end(command);
}

static bool bring_in_files(const Preparation *preparation, GError **error)
{
    for (char *const *path = preparation->execution->files; path && *path; path++) {
        bool is_folder = file_is_folder(*path);
        g_autoptr(Bundle) folder = is_folder ? gather_folder(*path, error) : NULL;
        g_autoptr(GBytes) content = is_folder ? NULL : file_read(*path, MAX_PROGRAM_BYTES, error);
        g_autofree char *name = g_path_get_basename(*path);
        if (folder) {
            bundle_put_all(preparation->work, folder);
        } else if (content) {
            bundle_put(preparation->work, name, content);
        } else {
            return false;
        }
    }
    return true;
}

/* An interpreter or compiler from the table needs its language's variables here too. */
static const Language *language_of_tool(const Languages *languages, const char *command)
{
    g_autofree char *name = g_path_get_basename(command);
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        if (strcmp(language->run[0], name) == 0 ||
            (language->compile && strcmp(language->compile[0], name) == 0)) {
            return language;
        }
    }
    return NULL;
}

static GStrv make_environment(const ExecCommand *execution, const Language *language)
{
    Placeholders values = {.language = language, .limits = &execution->limits};
    GStrv environment = language ? command_environment(&values) : command_base_environment();
    return command_amend(environment, execution->variables);
}

static bool execute(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context, GError **error)
{
    const Preparation *preparation = context;
    const ExecCommand *execution = preparation->execution;
    g_auto(GStrv) command = bring_in_command(preparation, error);
    if (!command || !bring_in_files(preparation, error)) {
        return false;
    }
    const Language *language = language_of_tool(preparation->engine->languages, command[0]);
    g_auto(GStrv) environment = make_environment(execution, language);
    BoxRun run = {
        .program = preparation->program,
        .program_id = "command",
        .command = command,
        .environment = environment,
        .harmless_calls = language ? language->harmless_calls : NULL,
        .work_files = preparation->work,
        .limits = execution->limits,
    };
    g_auto(BoxResult) result = {0};
    if (!stdio_relay_run(worker_boxes_submission_box(boxes, &run.limits), run, &result, error)) {
        return false;
    }
    outcome_record(preparation->outcome, &result.report, &run.limits, false);
    outcome_apply_refusal(preparation->outcome);
    return result.report.stop != STOP_NOT_STARTED ||
           error_input(error, "%s: %s", execution->command[0], preparation->outcome->detail);
}

bool exec_command_run(Engine *engine, const ExecCommand *execution, Outcome *outcome,
                      GError **error)
{
    g_autoptr(Bundle) program = bundle_new();
    g_autoptr(Bundle) work = bundle_new();
    Preparation preparation = {engine, execution, outcome, program, work};
    return pool_for_each(engine->pool, 1, execute, &preparation, error);
}
