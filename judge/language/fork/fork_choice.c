#include "language/fork/fork_choice.h"

#include "language/detect.h"
#include "language/fork/java_fork.h"
#include "language/fork/javac_fork.h"
#include "language/fork/python_fork.h"

ForkPlan *fork_choice_for_compiler(const Placeholders *values, char *const *command,
                                   const char *toolchain_id)
{
    const Language *language = values->language;
    if (!language->forks || !values->sources || !values->sources[0]) {
        return NULL;
    }
    if (language->layout == LAYOUT_JAVA) {
        return javac_fork_plan(command, toolchain_id);
    }
    if (detect_syntax(language) == SYNTAX_PYTHON) {
        return fork_plan_new(values->sources[0], toolchain_id);
    }
    return NULL;
}

/* With the imports of the entry, or of the lone source that a driver loads. Others may not run. */
static void warm_up_python(Program *program)
{
    const Source *source = program->source;
    const char *name = source->fixed_name ?: program->entry;
    const BundleFile *first = bundle_find(source->files, name);
    if (first) {
        g_autoptr(Bundle) sources = bundle_new();
        bundle_put(sources, first->name, first->content);
        python_fork_warm_up(program, "", sources);
    }
}

void fork_choice_add_to_program(Program *program, const char *toolchain_id)
{
    const Language *language = program->language;
    if (!language->forks || !program->entry) {
        return;
    }
    if (language->layout == LAYOUT_JAVA) {
        program->fork_plan = java_fork_plan(program, toolchain_id);
    } else if (detect_syntax(language) == SYNTAX_PYTHON) {
        program->fork_plan = python_fork_plan(program, toolchain_id);
        warm_up_python(program);
    }
    if (program->fork_plan) {
        program->fork_plan->program_id = g_strdup(program->id);
    }
}
