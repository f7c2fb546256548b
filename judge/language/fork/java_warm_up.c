#include "language/fork/java_warm_up.h"

#include "base/file.h"
#include "box/limits.h"
#include "box/preload/variables.h"
#include "language/compile/compile.h"
#include "language/fork/java_fork.h"

FILE_EMBED(WARM_UP_JAVA, "judge/language/fork/JudgeWarmUp.java");

#define CLASS_FILE PRELOAD_JAVA_CLASS ".class"

/* Of all programs together. By then it would have saved more than compiling it costs. */
enum { ENOUGH_RUNS = 50 };

/* The lock keeps the workers of a batch from all compiling it at once. */
static Program *compile_if_it_pays(const Language *language, size_t expected_runs, Box *box)
{
    static GMutex lock;
    static size_t runs;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    runs += expected_runs;
    if (runs < ENOUGH_RUNS) {
        return NULL;
    }
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_text(files, PRELOAD_JAVA_CLASS ".java", WARM_UP_JAVA);
    CompileRequest request = {
        .language = language,
        .files = files,
        .limits = limits_for_tool(COMPILE_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB),
    };
    g_auto(Compilation) compilation = {0};
    g_autoptr(GError) ignored = NULL;
    return compile_program(box, &request, &compilation, &ignored);
}

void java_warm_up_add(Program *program, size_t expected_runs, Box *compile_box)
{
    /* A jar may use hash tables unseen, and may have providers that the warm-up would run. */
    bool has_jars = program->search_paths.jars && program->search_paths.jars[0];
    if (!program->fork_plan || program->language->layout != LAYOUT_JAVA || has_jars) {
        return;
    }
    const Bundle *sources = program->source->files;
    if (!java_fork_gains_by_warm_up(sources) || java_fork_may_see_warm_up(sources)) {
        return;
    }
    g_autoptr(Program) warm_up = compile_if_it_pays(program->language, expected_runs, compile_box);
    const BundleFile *class = warm_up ? bundle_find(warm_up->files, CLASS_FILE) : NULL;
    if (class) {
        fork_plan_add_file(program->fork_plan, FORK_PLAN_FOLDER "/" CLASS_FILE, class->content);
        fork_plan_set_warm_up(program->fork_plan, PRELOAD_JAVA_CLASS_FILE,
                              "{program}/" FORK_PLAN_FOLDER "/" CLASS_FILE);
    }
}
