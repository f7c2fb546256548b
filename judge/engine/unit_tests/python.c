#include "engine/unit_tests/python.h"

#include "base/file.h"
#include "engine/unit_tests/interpreted_suite.h"
#include "engine/unit_tests/python_source.h"
#include "language/detect.h"
#include "language/fork/python_fork.h"

#define FOLDER "judge/engine/unit_tests/harnesses/python/"
#define ENTRY HARNESS_FOLDER "main.py"

FILE_EMBED(PYTHON_MAIN, FOLDER "main.py");
FILE_EMBED(PYTHON_CHANNEL, FOLDER "judge_channel.py");
FILE_EMBED(PYTHON_GRADESCOPE, FOLDER "judge_gradescope.py");
FILE_EMBED(PYTHON_IMPORTS, FOLDER "judge_imports.py");
FILE_EMBED(PYTHON_RESULTS, FOLDER "judge_results.py");
FILE_EMBED(PYTHON_PYTEST, FOLDER "judge_pytest.py");
FILE_EMBED(PYTHON_TOP_LEVEL, FOLDER "judge_top_level.py");
FILE_EMBED(PYTHON_UNITTEST, FOLDER "judge_unittest.py");

static const char *const MODULES[][2] = {
    {ENTRY, PYTHON_MAIN},
    {HARNESS_FOLDER "judge_channel.py", PYTHON_CHANNEL},
    {HARNESS_FOLDER "judge_gradescope.py", PYTHON_GRADESCOPE},
    {HARNESS_FOLDER "judge_imports.py", PYTHON_IMPORTS},
    {HARNESS_FOLDER "judge_results.py", PYTHON_RESULTS},
    {HARNESS_FOLDER "judge_pytest.py", PYTHON_PYTEST},
    {HARNESS_FOLDER "judge_top_level.py", PYTHON_TOP_LEVEL},
    {HARNESS_FOLDER "judge_unittest.py", PYTHON_UNITTEST},
};

/* Those of the standard library that the harness imports before any code of the author's. */
#define HARNESS_MODULES "ast difflib importlib.util inspect re traceback typing"

static bool imports(const Bundle *files, const char *module)
{
    g_autofree char *regex = g_strdup_printf("^\\s*(from |import ([\\w., ]*, ?)?)%s\\b", module);
    return detect_in_sources(regex, files, SYNTAX_PYTHON);
}

/* For a fork server to import. The harness makes the real choice. */
static const char *name_framework(const Bundle *test_files)
{
    return imports(test_files, "unittest") && !imports(test_files, "pytest") ? "unittest"
                                                                             : "pytest";
}

static Program *build_python(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) harness = bundle_new();
    for (size_t index = 0; index < G_N_ELEMENTS(MODULES); index++) {
        bundle_put_text(harness, MODULES[index][0], MODULES[index][1]);
    }
    Program *program = interpreted_suite_build(build, harness, ENTRY, compilation, error);
    if (program) {
        g_autofree char *modules =
            g_strconcat(HARNESS_MODULES " ", name_framework(build->test_files), NULL);
        python_fork_warm_up(program, modules, build->test_files);
    }
    return program;
}

static const FrameworkPart PARTS[] = {
    {"pytest", "/usr/lib/python3/dist-packages/pytest", "python3-pytest"},
    {0},
};

const Framework PYTHON_FRAMEWORK = {
    .id = "python",
    .name = "pytest or unittest",
    .sign = "^\\s*(import|from)\\s+(pytest|unittest)\\b|^\\s*(async\\s+)?def\\s+test",
    .syntax = SYNTAX_PYTHON,
    .start_seconds = 2,
    .takes_seed = true,
    .parts = PARTS,
    .build = build_python,
    .remove_tests = python_source_remove_tests,
    .list_definitions = python_source_list_definitions,
};
