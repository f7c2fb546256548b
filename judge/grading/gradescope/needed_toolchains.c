#include "grading/gradescope/needed_toolchains.h"

#include "base/text.h"
#include "engine/unit_tests/frameworks.h"
#include "language/detect.h"
#include "report/explain/reference.h"

typedef struct {
    const Languages *languages;
    GHashTable *packages; /* command or path -> packages; both are borrowed */
    GHashTable *seen;     /* paths of programs, borrowed */
} NeededToolchains;

static void add_language(NeededToolchains *needed, const Language *language)
{
    const GStrv commands[] = {language->compile, language->run, language->version};
    for (size_t index = 0; index < G_N_ELEMENTS(commands); index++) {
        char *tool = commands[index] ? commands[index][0] : NULL;
        /* Where it lies here says nothing of Gradescope's machine. */
        if (tool && language->is_found_elsewhere && strchr(tool, '/')) {
            tool = strrchr(tool, '/') + 1;
        }
        if (tool && tool[0] != '{' && !g_hash_table_lookup(needed->packages, tool)) {
            g_hash_table_insert(needed->packages, tool, language->package);
        }
    }
}

/* `takes_every_claim` adds every language that claims a file, as Python and PyPy both do. */
static void add_files(NeededToolchains *needed, const Bundle *files, bool takes_every_claim)
{
    const Language *detected = detect_packages_language(needed->languages, files, NULL);
    if (detected && (!takes_every_claim || detected->uncommon)) {
        add_language(needed, detected);
        return;
    }
    for (size_t index = 0; index < needed->languages->len; index++) {
        const Language *language = needed->languages->pdata[index];
        for (size_t file = 0; file < files->len; file++) {
            if (!language->uncommon && language_claims(language, bundle_file(files, file)->name)) {
                add_language(needed, language);
            }
        }
    }
}

static void add_program(NeededToolchains *needed, const char *path, char *const *parts,
                        bool takes_every_claim)
{
    if (!path || !g_hash_table_add(needed->seen, (char *)path)) {
        return;
    }
    g_autoptr(Tool) tool = tool_read(path, parts, NULL, NULL);
    if (tool) {
        add_files(needed, tool->files, takes_every_claim);
    }
}

static void add_own_programs(NeededToolchains *needed, const Engine *engine, const Problem *problem)
{
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    g_ptr_array_extend(tools, problem->input_validators, NULL, NULL);
    for (size_t index = 0; index < tools->len; index++) {
        add_files(needed, ((const Tool *)tools->pdata[index])->files, false);
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Recipe *recipe = problem_test(problem, index)->recipe;
        if (recipe) {
            add_program(needed, recipe->generator, recipe->parts, false);
            add_program(needed, recipe->solver, recipe->solver_parts, problem->examples_want_pypy);
        }
    }
    add_program(needed, reference_find_solver(engine, problem), NULL, problem->examples_want_pypy);
}

static void add_allowed_languages(NeededToolchains *needed, const Problem *problem)
{
    for (size_t index = 0; index < needed->languages->len; index++) {
        const Language *language = needed->languages->pdata[index];
        bool is_allowed = (!problem->languages || !problem->languages[0]) && !language->uncommon;
        for (char **name = problem->languages; !is_allowed && name && *name; name++) {
            is_allowed = languages_is_named(needed->languages, language, *name);
        }
        if (is_allowed) {
            add_language(needed, language);
        }
    }
}

static void add_framework(NeededToolchains *needed, const char *id)
{
    g_autoptr(GPtrArray) parts = frameworks_list_parts(id);
    for (size_t index = 0; index < parts->len; index++) {
        const FrameworkPart *part = parts->pdata[index];
        g_hash_table_insert(needed->packages, (char *)part->path, (char *)part->package);
    }
}

char *needed_toolchains_list(const Engine *engine, const Assignment *assignment)
{
    g_autoptr(GHashTable) packages = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    NeededToolchains needed = {engine->languages, packages, seen};
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Problem *problem = assignment_task(assignment, index)->problem;
        add_allowed_languages(&needed, problem);
        add_own_programs(&needed, engine, problem);
        if (problem->suite.framework) {
            add_framework(&needed, problem->suite.framework);
        }
        if (problem->course.make) {
            g_hash_table_insert(packages, "make", "make");
        }
    }
    GString *lines = g_string_new(NULL);
    g_autoptr(GList) tools = text_sorted_keys(packages);
    for (const GList *tool = tools; tool; tool = tool->next) {
        const char *providers = g_hash_table_lookup(packages, tool->data);
        g_string_append_printf(lines, "%s %s\n", (const char *)tool->data, providers ?: "");
    }
    return g_string_free(lines, FALSE);
}
