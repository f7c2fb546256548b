#include "language/compile/builder.h"

#include "box/describe_end.h"

static bool fail_build(const Builder *builder, const Report *report, GError **error)
{
    g_autofree char *end = describe_end(report, builder->values.limits);
    if (report->stop == STOP_NOT_STARTED || report->stop == STOP_STARVED) {
        return error_system(error, "%s %s", builder->who, end);
    }
    bool rejected = builder->rejection && report->stop == STOP_NONE && report->signal == 0;
    return error_source(error, "%s %s", builder->who, rejected ? builder->rejection : end);
}

bool builder_run(const Builder *builder, Box *box, char **log, GError **error)
{
    const Language *language = builder->values.language;
    g_auto(GStrv) command = command_expand(language->compile, &builder->values);
    g_auto(GStrv) environment =
        command_amend(command_environment(&builder->values), builder->environment);
    BoxRun run = {
        .program = builder->read_only_files,
        .program_id = builder->host_file ? builder->host_file->path : NULL,
        .host_file = builder->host_file,
        .command = command,
        .environment = environment,
        .harmless_calls = language->harmless_calls,
        .work_files = builder->files,
        .keep_work = true,
        BOX_RUN_NO_STREAMS,
        .limits = *builder->values.limits,
    };
    g_auto(BoxResult) result = {0};
    if (!box_run(box, &run, &result, error)) {
        return false;
    }
    *log = g_strchomp(g_steal_pointer(&result.log));
    if (!box_result_exited(&result, 0)) {
        return fail_build(builder, &result.report, error);
    }
    return true;
}
