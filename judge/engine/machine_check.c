#include "engine/machine_check.h"

#include "base/file.h"
#include "base/text.h"
#include "box/describe_end.h"
#include "box/isolation_probe.h"
#include "engine/machine.h"
#include "engine/unit_tests/frameworks.h"
#include "language/toolchain.h"
#include "language/toolchain_check.h"

enum { MAX_PROBE_BYTES = 4096 };

typedef struct {
    const Languages *languages;
    MachineCheck *machine;
} LanguageChecks;

static void check_isolation(const Languages *languages, Isolation isolation,
                            MachineCheckItem *check)
{
    g_auto(GStrv) roots = languages_roots(languages);
    g_autoptr(BoxConfig) box_config = box_config_new(roots);
    g_autoptr(WorkerBoxes) boxes = worker_boxes_new(box_config);
    g_autoptr(GError) error = NULL;
    check->name = ISOLATION_NAMES[isolation];
    if (!isolation_probe_try(box_config, boxes->by_role[ROLE_RUN], isolation, &error)) {
        check->health = HEALTH_BROKEN;
        check->detail = g_strdup(error->message);
        check->fix = g_strdup(isolation_probe_remedy(isolation));
    }
}

static Program *compile_probe(const Language *language, WorkerBoxes *boxes,
                              Compilation *compilation, GError **error)
{
    Program *program = toolchain_check_compile_probe(boxes->by_role[ROLE_COMPILE], language, true,
                                                     compilation, error);
    if (!program && compilation->log) {
        g_prefix_error(error, "%s\n", compilation->log);
    }
    return program;
}

static bool try_language(const Language *language, WorkerBoxes *boxes, char **version,
                         GError **error)
{
    g_auto(Toolchain) toolchain = {0};
    if (!toolchain_identify(language, boxes->by_role[ROLE_COMPILE], &toolchain, error)) {
        return false;
    }
    *version = g_steal_pointer(&toolchain.version);
    if (!language->probe) {
        return true;
    }
    g_auto(Compilation) compilation = {0};
    g_autoptr(Program) program = compile_probe(language, boxes, &compilation, error);
    auto_fd output = program ? file_in_memory(error) : -1;
    BoxRun run = {.input_fd = -1,
                  .output_fd = output,
                  .error_fd = -1,
                  .limits = limits_for_submission(10, 256, 1, 1)};
    g_auto(BoxResult) result = {0};
    if (output < 0 || !program_run(program, boxes->by_role[ROLE_RUN], run, &result, error)) {
        return false;
    }
    /* Anything more would be in the output of every submission too. */
    g_autoptr(GBytes) start = file_read_start(output, MAX_PROBE_BYTES);
    g_autofree char *printed =
        start ? text_inert(g_bytes_get_data(start, NULL) ?: "", (gssize)g_bytes_get_size(start))
              : g_strdup("");
    if (box_result_exited(&result, 0) &&
        (strcmp(printed, "ok\n") == 0 || strcmp(printed, "ok") == 0)) {
        return true;
    }
    g_autofree char *end = describe_end(&result.report, &run.limits);
    return error_system(error, "a program that prints \"ok\" %s, and printed: %s%s", end, printed,
                        result.log);
}

static bool check_language(WorkerBoxes *boxes, size_t index, void *context,
                           GError **error G_GNUC_UNUSED)
{
    const LanguageChecks *checks = context;
    const Language *language = checks->languages->pdata[index];
    MachineCheckItem *check = &checks->machine->languages[index];
    g_autoptr(GError) cause = NULL;
    if (check->health == HEALTH_MISSING) {
        return true;
    }
    if (try_language(language, boxes, &check->detail, &cause)) {
        check->health = HEALTH_WORKS;
    } else {
        check->health = HEALTH_BROKEN;
        g_free(check->detail);
        check->detail = g_strchomp(g_strdup(cause->message));
        check->fix = g_strdup_printf("in ~/.config/judge/languages.yaml, under \"%s:\", list the "
                                     "folders that it needs as \"roots\", or correct its commands",
                                     language->id);
    }
    return true;
}

static void check_installed(const Language *language, MachineCheckItem *check)
{
    *check = (MachineCheckItem){.name = language->id, .health = HEALTH_NOT_TRIED};
    const char *tool = toolchain_missing_tool(language);
    if (tool) {
        check->health = HEALTH_MISSING;
        check->detail = g_strconcat("there is no ", tool, NULL);
        check->fix = toolchain_remedy(language);
    }
}

static void check_frameworks(MachineCheck *machine)
{
    g_autoptr(GPtrArray) parts = frameworks_list_parts(NULL);
    machine->framework_count = parts->len;
    machine->frameworks = g_new0(MachineCheckItem, parts->len);
    for (size_t index = 0; index < parts->len; index++) {
        const FrameworkPart *part = parts->pdata[index];
        MachineCheckItem *check = &machine->frameworks[index];
        check->name = part->name;
        if (g_file_test(part->path, G_FILE_TEST_EXISTS)) {
            check->health = HEALTH_INSTALLED;
            check->detail = g_strdup(part->path);
        } else {
            check->health = HEALTH_MISSING;
            check->detail = g_strconcat("there is no ", part->path, NULL);
            check->fix = g_strconcat("sudo apt-get install ", part->package, NULL);
        }
    }
}

MachineCheck *machine_check_run(const Languages *languages, EngineOptions options)
{
    MachineCheck *machine = g_new0(MachineCheck, 1);
    machine->cores = machine_cores();
    machine->free_kib = machine_free_kib();
    for (Isolation isolation = 0; isolation < ISOLATION_COUNT; isolation++) {
        check_isolation(languages, isolation, &machine->isolations[isolation]);
    }
    machine->language_count = languages->len;
    machine->languages = g_new0(MachineCheckItem, languages->len);
    for (size_t index = 0; index < languages->len; index++) {
        check_installed(languages->pdata[index], &machine->languages[index]);
    }
    check_frameworks(machine);
    g_autoptr(Engine) engine = engine_new(languages, options, NULL);
    machine->chosen = engine ? (int)engine->box_config->isolation : -1;
    if (engine) {
        pool_for_each(engine->pool, languages->len, check_language,
                      &(LanguageChecks){languages, machine}, NULL);
    }
    return machine;
}

static void clear_checks(MachineCheckItem *checks, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        g_free(checks[index].detail);
        g_free(checks[index].fix);
    }
}

void machine_check_free(MachineCheck *machine)
{
    clear_checks(machine->isolations, ISOLATION_COUNT);
    clear_checks(machine->languages, machine->language_count);
    clear_checks(machine->frameworks, machine->framework_count);
    g_free(machine->languages);
    g_free(machine->frameworks);
    g_free(machine);
}
