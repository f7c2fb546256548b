#include "language/program.h"

#include "base/notebook.h"
#include "base/text.h"
#include "base/words.h"
#include "language/command.h"
#include "language/compile/executable.h"

#include <signal.h>
#include <sys/sysinfo.h>

void program_free(Program *program)
{
    g_free(program->id);
    g_clear_pointer(&program->source, source_free);
    g_clear_pointer(&program->files, g_ptr_array_unref);
    g_clear_pointer(&program->data_files, g_ptr_array_unref);
    g_clear_pointer(&program->authors_files, g_ptr_array_unref);
    g_free(program->entry);
    g_free(program->missing_return);
    g_strfreev(program->flags);
    search_paths_clear(&program->search_paths);
    g_clear_pointer(&program->fork_plan, fork_plan_free);
    g_clear_pointer(&program->whole_suite, program_free);
    g_clear_pointer(&program->shown_suite, program_free);
    g_clear_pointer(&program->snippets, g_array_unref);
    g_clear_pointer(&program->snippet_programs, g_ptr_array_unref);
    g_free(program);
}

static void start_from_work(GStrv words)
{
    for (char **word = words; *word; word++) {
        GString *text = g_string_new(*word);
        text_replace_all(text, "{program}", "{work}");
        g_free(*word);
        *word = g_string_free(text, FALSE);
    }
}

/* Without a `result`, only starts it. */
static bool launch(const Program *program, Box *box, BoxRun run, BoxResult *result, GError **error)
{
    Placeholders values = {
        .language = program->language,
        .limits = &run.limits,
        .flags = program->flags,
        .entry = program->entry,
    };
    g_auto(GStrv) own = command_expand(program->language->run, &values);
    g_auto(GStrv) environment = command_amend(command_environment(&values), run.environment);
    environment = command_amend(environment, (char *[]){program->seed_variable, NULL});
    search_paths_apply(&program->search_paths, own, &environment);
    g_auto(GStrv) command = words_concat(own, run.command);
    run.fork_plan = program->fork_plan;
    run.out_of_memory = program->language->out_of_memory;
    if (!run.program) {
        run.program = program->files;
        run.program_id = program->id;
    } else if (run.program->len == 0) {
        start_from_work(command); /* see `program` in run_files.h */
        start_from_work(environment);
        run.fork_plan = NULL;
    }
    run.command = command;
    run.environment = environment;
    run.harmless_calls = program->language->harmless_calls;
    if (!run.work_files) {
        run.work_files = program->data_files;
    }
    if (!result) {
        return box_start(box, &run, error);
    }
    return box_run(box, &run, result, error);
}

bool program_run(const Program *program, Box *box, BoxRun run, BoxResult *result, GError **error)
{
    return launch(program, box, run, result, error);
}

bool program_start(const Program *program, Box *box, BoxRun run, GError **error)
{
    return launch(program, box, run, NULL, error);
}

char *program_rename_in(const Source *source, const char *log)
{
    GString *renamed = g_string_new(log);
    for (size_t index = 0; index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        if (notebook_made(file->content)) {
            g_autofree char *named = notebook_name_cells(renamed->str, file->name, file->content);
            g_string_assign(renamed, named);
        }
    }
    if (source->fixed_name) {
        g_autofree char *given = text_inert(source->given_name, -1);
        text_replace_all(renamed, source->fixed_name, given);
    }
    return g_strchomp(g_string_free(renamed, FALSE));
}

/* The kernel answers a static array larger than the machine with SIGSEGV, before main. */
static bool is_too_large_to_load(const Program *program)
{
    struct sysinfo machine;
    sysinfo(&machine);
    guint64 machine_bytes = ((guint64)machine.totalram + machine.totalswap) * machine.mem_unit;
    const BundleFile *executable = bundle_find(program->files, "a.out");
    return executable && executable_largest_segment_bytes(executable->content) > machine_bytes;
}

bool program_ran_out_of_memory(const Program *program, const BoxResult *result)
{
    for (char **words = program->language->out_of_memory; words && *words; words++) {
        if (strstr(result->log, *words)) {
            return true;
        }
    }
    return result->report.signal == SIGSEGV && is_too_large_to_load(program);
}
