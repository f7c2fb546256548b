#include "engine/problem_tool.h"

#include "box/describe_end.h"
#include "engine/runner/run_end.h"
#include "engine/submission.h"
#include "language/compile/script.h"
#include "language/detect.h"
#include "language/toolchain.h"

char *problem_tool_obstacle(const Tool *tool, const Languages *languages)
{
    if (script_recognises(tool->files)) {
        return NULL;
    }
    const Language *language = detect_packages_language(languages, tool->files, NULL);
    if (!language) {
        return g_strdup("it is not in a language that the judge knows");
    }
    const char *missing = toolchain_missing_tool(language);
    return missing
               ? g_strdup_printf("it is in %s, and %s is not installed", language->name, missing)
               : NULL;
}

typedef struct {
    Engine *engine;
    GPtrArray *tools;
} ToolBuilds;

static Program *compile_solver(Engine *engine, const Tool *tool, const Language *language,
                               WorkerBoxes *boxes, Compilation *compilation, GError **error)
{
    g_autoptr(Verdict) verdict = verdict_new(tool->solves, tool->path);
    verdict->language = language;
    Program *program =
        submission_compile(&(Submission){.files = tool->files}, engine, boxes, verdict, error);
    compilation->log = g_steal_pointer(&verdict->compilation.log);
    return program;
}

static Program *compile_tool(Engine *engine, const Tool *tool, WorkerBoxes *boxes,
                             Compilation *compilation, GError **error)
{
    Box *box = boxes->by_role[ROLE_COMPILE];
    CompileRequest request = {
        .files = tool->files,
        .limits = limits_for_tool(2 * COMPILE_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB),
    };
    bool is_script = script_recognises(tool->files);
    if (!is_script) {
        request.language = detect_packages_language(engine->languages, tool->files, error);
        if (!request.language) {
            return NULL;
        }
        if (tool->solves) {
            return compile_solver(engine, tool, request.language, boxes, compilation, error);
        }
    }
    memory_quota_reserve(&engine->memory_quota, UNTIMED_WORK_KIB);
    Program *program =
        is_script ? script_build(box, tool->files, &request.limits, &compilation->log, error)
                  : compile_program(box, &request, compilation, error);
    memory_quota_release(&engine->memory_quota, UNTIMED_WORK_KIB);
    return program;
}

bool problem_tool_build(Engine *engine, Tool *tool, WorkerBoxes *boxes, GError **error)
{
    if (tool->program) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    g_auto(Compilation) compilation = {0};
    tool->program = compile_tool(engine, tool, boxes, &compilation, &cause);
    if (!tool->program) {
        const char *log = compilation.log ?: "";
        g_set_error(error, JUDGE_ERROR,
                    error_is_users(cause) ? JUDGE_ERROR_INPUT : JUDGE_ERROR_SYSTEM, "%s: %s%s%s",
                    tool->path, cause->message, *log ? "\n" : "", log);
    }
    return tool->program != NULL;
}

static bool build(WorkerBoxes *boxes, size_t index, void *context, GError **error)
{
    const ToolBuilds *builds = context;
    return problem_tool_build(builds->engine, builds->tools->pdata[index], boxes, error);
}

bool problem_tool_build_all(Engine *engine, GPtrArray *tools, GError **error)
{
    ToolBuilds builds = {engine, tools};
    return pool_for_each(engine->pool, tools->len, build, &builds, error);
}

bool problem_tool_check_end(const Tool *tool, const BoxResult *result, const Limits *limits,
                            int wanted_status, GError **error)
{
    if (run_end_is_expected(result, wanted_status)) {
        return true;
    }
    g_autofree char *end = describe_end(&result->report, limits);
    g_autofree char *log = program_rename_in(tool->program->source, result->log);
    return error_input(error, "%s %s%s%s", tool->path, end, *log ? ":\n" : "", log);
}

bool problem_tool_run(const Tool *tool, WorkerBoxes *boxes, BoxRun run, int wanted_status,
                      GError **error)
{
    g_auto(BoxResult) result = {0};
    if (!program_run(tool->program, boxes->by_role[ROLE_TOOL], run, &result, error)) {
        return false;
    }
    return problem_tool_check_end(tool, &result, &run.limits, wanted_status, error);
}
