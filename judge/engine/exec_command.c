#include "engine/exec_command.h"

#include "base/file.h"
#include "base/gather.h"
#include "box/stdio_relay.h"
#include "language/command.h"

enum { MAX_PROGRAM_BYTES = 1024 * 1024 * 1024 };

typedef struct {
    Engine *engine;
    const ExecCommand *request;
    Outcome *outcome;
    Bundle *program;
    Bundle *work;
} ExecSetup;

static bool is_source(const Languages *languages, const char *path)
{
    const char *extension = file_extension(path);
    bool claimed = strcmp(extension, "sh") == 0 || strcmp(extension, "jar") == 0 ||
                   languages_claim(languages, path);
    return claimed && file_is_regular(path);
}

/* Returns the path of the file in the box. One that the box can see anyway is not copied. */
static char *copy_into_box(const ExecSetup *setup, const char *path, GError **error)
{
    if (!box_config_check_hidden(setup->engine->box_config, path, "", NULL)) {
        return g_canonicalize_filename(path, NULL);
    }
    g_autoptr(GBytes) content = file_read(path, MAX_PROGRAM_BYTES, error);
    if (!content) {
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(path);
    bundle_put(setup->program, name, content);
    return g_strconcat("{program}/", name, NULL);
}

static GStrv prepare_command(const ExecSetup *setup, GError **error)
{
    char *const *words = setup->request->command;
    g_autofree char *path =
        strchr(words[0], '/') ? g_strdup(words[0]) : box_config_find_command(words[0]);
    if (!path) {
        error_input(error,
                    "%s: no such command in " BOX_CONFIG_PATH "; for a file here, write ./%s",
                    words[0], words[0]);
        return NULL;
    }
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    for (size_t index = 0; words[index]; index++) {
        const char *word = index == 0 ? path : words[index];
        bool is_file = index == 0 || is_source(setup->engine->languages, word);
        g_autofree char *inside = is_file ? copy_into_box(setup, word, error) : g_strdup(word);
        if (!inside) {
            return NULL;
        }
        g_strv_builder_add(command, inside);
    }
    return g_strv_builder_end(command);
}

/* Adds a file, or the contents of a folder. */
static bool add_work_file(Bundle *work, const char *path, GError **error)
{
    if (file_is_folder(path)) {
        g_autoptr(Bundle) folder = gather_folder(path, error);
        if (!folder) {
            return false;
        }
        bundle_put_all(work, folder);
        return true;
    }
    g_autoptr(GBytes) content = file_read(path, MAX_PROGRAM_BYTES, error);
    if (!content) {
        return false;
    }
    g_autofree char *name = g_path_get_basename(path);
    bundle_put(work, name, content);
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

static GStrv make_environment(const ExecCommand *request, const Language *language)
{
    Placeholders values = {.language = language, .limits = &request->limits};
    GStrv environment = language ? command_environment(&values) : command_base_environment();
    return command_amend(environment, request->variables);
}

static bool execute(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context, GError **error)
{
    const ExecSetup *setup = context;
    const ExecCommand *request = setup->request;
    g_auto(GStrv) command = prepare_command(setup, error);
    if (!command) {
        return false;
    }
    for (char *const *path = request->files; path && *path; path++) {
        if (!add_work_file(setup->work, *path, error)) {
            return false;
        }
    }
    const Language *language = language_of_tool(setup->engine->languages, command[0]);
    g_auto(GStrv) environment = make_environment(request, language);
    BoxRun run = {
        .program = setup->program,
        .program_id = "command",
        .command = command,
        .environment = environment,
        .harmless_calls = language ? language->harmless_calls : NULL,
        .work_files = setup->work,
        .limits = request->limits,
    };
    g_auto(BoxResult) result = {0};
    if (!stdio_relay_run(worker_boxes_submission_box(boxes, &run.limits), run, &result, error)) {
        return false;
    }
    outcome_record(setup->outcome, &result.report, &run.limits, false);
    outcome_apply_refusal(setup->outcome);
    if (result.report.stop == STOP_NOT_STARTED) {
        return error_input(error, "%s: %s", request->command[0], setup->outcome->detail);
    }
    return true;
}

bool exec_command_run(Engine *engine, const ExecCommand *request, Outcome *outcome, GError **error)
{
    g_autoptr(Bundle) program = bundle_new();
    g_autoptr(Bundle) work = bundle_new();
    ExecSetup setup = {engine, request, outcome, program, work};
    return pool_for_each(engine->pool, 1, execute, &setup, error);
}
