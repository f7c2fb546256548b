#include "language/compile/build_command.h"

#include "box/describe_end.h"
#include "language/fork/fork_choice.h"

static bool fail_build(const BuildCommand *build_command, const RunReport *report, GError **error)
{
    g_autofree char *end = describe_end(report, build_command->values.limits);
    if (report->stop == STOP_NOT_STARTED || report->stop == STOP_STARVED) {
        return error_system(error, "%s %s", build_command->who, end);
    }
    bool rejected = build_command->rejection && report->stop == STOP_NONE && report->signal == 0;
    return error_source(error, "%s %s", build_command->who,
                        rejected ? build_command->rejection : end);
}

bool build_command_run(const BuildCommand *build_command, Box *box, char **log, GError **error)
{
    const Language *language = build_command->values.language;
    g_auto(GStrv) command = command_expand(language->compile, &build_command->values);
    g_auto(GStrv) environment =
        command_amend(command_environment(&build_command->values), build_command->environment);
    if (build_command->search_paths) {
        search_paths_apply(build_command->search_paths, command, &environment);
    }
    g_autoptr(ForkPlan) fork_plan = NULL;
    if (build_command->toolchain_id) {
        fork_plan =
            fork_choice_for_compiler(&build_command->values, command, build_command->toolchain_id);
    }
    const BoxHostFile *host_file = build_command->host_file;
    BoxRun run = {
        .program = build_command->read_only_files,
        .program_id = host_file ? host_file->path : build_command->read_only_id,
        .host_file = host_file,
        .command = command,
        .environment = environment,
        .harmless_calls = language->harmless_calls,
        .work_files = build_command->files,
        .keep_work = true,
        BOX_RUN_NO_STREAMS,
        .limits = *build_command->values.limits,
        .fork_plan = fork_plan,
    };
    if (build_command->error_fd) {
        run.error_fd = *build_command->error_fd;
    }
    g_auto(BoxResult) result = {0};
    if (!box_run(box, &run, &result, error)) {
        return false;
    }
    *log = g_strchomp(g_steal_pointer(&result.log));
    if (!box_result_exited(&result, 0)) {
        return fail_build(build_command, &result.report, error);
    }
    return true;
}
