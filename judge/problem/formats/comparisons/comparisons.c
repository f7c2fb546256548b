#include "problem/formats/comparisons/comparisons.h"

#include "base/file.h"
#include "base/yaml/setting.h"

#define SOURCE_NAME "compare_output.c"

FILE_EMBED(COMPARE_OUTPUT, "judge/problem/formats/comparisons/harnesses/" SOURCE_NAME);

Tool *comparisons_tool(const Problem *problem)
{
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_text(files, SOURCE_NAME, COMPARE_OUTPUT);
    g_autofree char *path = g_build_filename(problem->folder, SOURCE_NAME, NULL);
    return tool_new(path, files);
}

void comparisons_apply(Problem *problem, const char *flag)
{
    g_ptr_array_add(problem->checkers, comparisons_tool(problem));
    for (size_t index = 0; index < problem->tests->len; index++) {
        problem_test(problem, index)->validator_flags = setting_split(flag);
    }
}
