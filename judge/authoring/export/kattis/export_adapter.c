#include "authoring/export/kattis/export_adapter.h"

#include "base/file.h"
#include "language/detect.h"
#include "problem/formats/program_files.h"

FILE_EMBED(ADAPTER, "judge/authoring/export/kattis/harnesses/adapter.py");

#define SCRIPT_START "#!/bin/sh\nset -e\n"

/* What the parts of a validator add up to. */
typedef struct {
    const KattisPackage *package;
    Bundle *files;
    GString *build;
} AdaptedTool;

static AdaptedTool adapted_tool_new(const KattisPackage *package)
{
    return (AdaptedTool){package, bundle_new(),
                         g_string_new(SCRIPT_START "cd \"$(dirname \"$0\")\"\n")};
}

static void adapted_tool_clear(AdaptedTool *adapted)
{
    g_clear_pointer(&adapted->files, g_ptr_array_unref);
    g_string_free(adapted->build, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AdaptedTool, adapted_tool_clear)

bool export_adapter_is_needed(const Problem *problem)
{
    const Tool *tool = problem->interactor ?: problem_first_checker(problem);
    return tool && tool->protocol != PROTOCOL_KATTIS;
}

/* testlib.h itself has all the words. */
static bool may_give_score(const Tool *tool)
{
    if (!tool || !protocol_rules(tool->protocol)->may_give_score) {
        return false;
    }
    if (tool->protocol != PROTOCOL_TESTLIB && tool->protocol != PROTOCOL_DMOJ_TESTLIB) {
        return true;
    }
    g_autoptr(Bundle) own = bundle_new();
    bundle_put_all(own, tool->files);
    bundle_remove(own, "testlib.h");
    return bundle_mentions(own, "quitp") || bundle_mentions(own, "points");
}

static bool gives_scores(const Problem *problem)
{
    return problem->is_scored && export_adapter_is_needed(problem) &&
           (may_give_score(problem->interactor) || may_give_score(problem_first_checker(problem)));
}

void export_adapter_choose_scores(KattisPackage *package)
{
    package->adapter_gives_scores = gives_scores(package->problem) && !package->for_domjudge;
}

static bool add_files(AdaptedTool *adapted, const Tool *tool, GError **error)
{
    for (size_t index = 0; index < tool->files->len; index++) {
        const BundleFile *file = bundle_file(tool->files, index);
        const BundleFile *other = bundle_find(adapted->files, file->name);
        g_autofree char *valid = kattis_package_valid_name(file->name);
        bool is_script = strcmp(valid, "build") == 0 || strcmp(valid, "run") == 0;
        if (is_script || strchr(valid, '/') || strcmp(valid, file->name) != 0 ||
            (other && !g_bytes_equal(other->content, file->content))) {
            return kattis_package_refuse(adapted->package, error,
                                         "a file of %s cannot be called %s; rename it", tool->path,
                                         file->name);
        }
        bundle_put(adapted->files, file->name, file->content);
    }
    return true;
}

static bool is_python_3(const KattisPackage *package, const Tool *tool)
{
    const Language *language =
        detect_packages_language(package->engine->languages, tool->files, NULL);
    return language && strcmp(language->id, "python3") == 0;
}

/* Has `build` make an executable called `program` of the tool. */
static bool add_program(AdaptedTool *adapted, const Tool *tool, const char *program, GError **error)
{
    g_autoptr(GString) sources = g_string_new(NULL);
    const char *extension = "";
    size_t count = 0;
    for (size_t index = 0; index < tool->files->len; index++) {
        const char *name = bundle_file(tool->files, index)->name;
        if (!program_files_is_header(name) && !program_files_is_not_source(name)) {
            g_string_append_printf(sources, " %s", name);
            extension = file_extension(name);
            count++;
        }
    }
    if (strcmp(extension, "c") == 0) {
        g_string_append_printf(adapted->build, "gcc -std=gnu17 -O2 -o %s%s -lm\n", program,
                               sources->str);
    } else if (pattern_matches("\\A(cpp|cc|cxx)\\z", 0, extension)) {
        g_string_append_printf(adapted->build, "g++ -std=gnu++20 -O2 -o %s%s\n", program,
                               sources->str);
    } else if (count == 1 && is_python_3(adapted->package, tool)) {
        g_string_append_printf(adapted->build,
                               "{ echo '#!/usr/bin/env python3'; cat%s; } > %s\nchmod +x %s\n",
                               sources->str, program, program);
    } else {
        return kattis_package_refuse(
            adapted->package, error,
            "%s follows another protocol, and is not in C, C++ or Python 3", tool->path);
    }
    return add_files(adapted, tool, error);
}

static Bundle *finish(AdaptedTool *adapted, const char *run)
{
    bundle_put_text(adapted->files, "build", adapted->build->str);
    bundle_put_text(adapted->files, "run", run);
    return g_steal_pointer(&adapted->files);
}

Bundle *export_adapter_make_output_validator(const KattisPackage *package, GError **error)
{
    const Tool *interactor = package->problem->interactor;
    const Tool *checker = problem_first_checker(package->problem);
    g_assert(interactor || checker);
    g_auto(AdaptedTool) adapted = adapted_tool_new(package);
    if ((checker && !add_program(&adapted, checker, "built_checker", error)) ||
        (interactor && !add_program(&adapted, interactor, "built_interactor", error))) {
        return NULL;
    }
    const ProtocolRules *rules = protocol_rules((interactor ?: checker)->protocol);
    g_autofree char *run = g_strdup_printf(
        "%s\n\nmain(\"%s\", checker_order=\"%s\", interactor_order=\"%s\")\n", ADAPTER, rules->name,
        checker ? rules->checker_arguments : "", interactor ? rules->interactor_arguments : "");
    return finish(&adapted, run);
}

Bundle *export_adapter_make_input_validator(const KattisPackage *package, const Tool *validator,
                                            GError **error)
{
    g_auto(AdaptedTool) adapted = adapted_tool_new(package);
    if (!add_program(&adapted, validator, "built_validator", error)) {
        return NULL;
    }
    return finish(&adapted, SCRIPT_START
                  "\"$(dirname \"$0\")/built_validator\" \"$@\" || exit 43\nexit 42\n");
}

json_t *export_adapter_arguments(const KattisPackage *package, const Test *test)
{
    double out_of = test->full_award > 0 ? test->full_award : 1;
    if (!package->adapter_gives_scores) {
        bool has_points = gives_scores(package->problem) && test->full_award > 0;
        return has_points ? json_pack("[so]", "full", json_sprintf("%.15g", out_of)) : json_array();
    }
    double worth = test->is_sample ? 0 : test_full_score(test);
    if (package->legacy) {
        return json_pack("[soo]", "points", json_sprintf("%.15g", out_of),
                         json_sprintf("%.15g", worth));
    }
    if (test->is_sample) {
        return json_pack("[s]", "any");
    }
    return json_pack("[so]", "share", json_sprintf("%.15g", out_of));
}
