#include "language/fork/java_fork.h"

#include "language/detect.h"

/* Set.of and Map.of take their order from the JVM's start. The others can ask when that was. */
#define SEES_START                                                                 \
    "\\b(Set|Map) ?(\\.|::) ?(<[^;]*> ?)?(of|copyOf|\\*)|toUnmodifiable(Set|Map)|" \
    "ManagementFactory|ProcessHandle"

#define VALUE_KEY "< ?(String|Integer|Long|Character|Double) ?[,>]"

/* An import, a table that keeps its order, and one whose keys are hashed by their value. */
#define HARMLESS_HASHING                                                                  \
    "\\bimport [^;]*;|LinkedHash\\w*|\\bHash\\w*" VALUE_KEY "|\\b\\w*(Map|Set)" VALUE_KEY \
    "[^;=()]*= ?new Hash\\w*<>"

#define HASHING "Hash|\\bhash(Code)?\\b|groupingBy|\\bto\\w*(Set|Map)\\b"
#define SEES_IDENTITY_HASHES "(?:" HARMLESS_HASHING ")(*SKIP)(*FAIL)|" HASHING

bool java_fork_may_see_warm_up(const Bundle *sources)
{
    return detect_in_sources(SEES_START "|" SEES_IDENTITY_HASHES, sources, SYNTAX_JAVA);
}

bool java_fork_gains_by_warm_up(const Bundle *sources)
{
    return detect_in_sources("\\bScanner\\b", sources, SYNTAX_JAVA);
}

/* The JVM looks in each jar before the program's folder. A jar lists its names unpacked. */
static bool add_jars(const Program *program, const char *class_file, ForkPlan *plan)
{
    for (char **path = program->search_paths.jars; path && *path; path++) {
        const char *area = "{program}/";
        const BundleFile *jar = NULL;
        if (g_str_has_prefix(*path, area)) {
            jar = bundle_find(program->files, *path + strlen(area));
        }
        if (!jar) {
            return false;
        }
        size_t size = 0;
        const char *bytes = g_bytes_get_data(jar->content, &size) ?: "";
        if (memmem(bytes, size, class_file, strlen(class_file))) {
            return false;
        }
        fork_plan_add_file(plan, jar->name, jar->content);
    }
    return true;
}

ForkPlan *java_fork_plan(const Program *program, const char *toolchain_id)
{
    if (detect_in_sources(SEES_START, program->source->files, SYNTAX_JAVA)) {
        return NULL;
    }
    g_autofree char *class_path = g_strdelimit(g_strdup(program->entry), ".", '/');
    g_autofree char *class_file = g_strconcat(class_path, ".class", NULL);
    g_autofree char *fork_point = g_strconcat("{program}/", class_file, NULL);
    g_autoptr(ForkPlan) plan = fork_plan_new(fork_point, toolchain_id);
    fork_plan_add_file(plan, class_file, NULL);
    return add_jars(program, class_file, plan) ? g_steal_pointer(&plan) : NULL;
}
