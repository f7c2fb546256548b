#include "problem/formats/plain/plain_folder.h"

#include "base/file.h"
#include "problem/formats/test_folder/test_folder.h"

enum { DEFAULT_SECONDS = 1, DEFAULT_IMPORT_SECONDS = 4, DEFAULT_MEMORY_MIB = 256 };

bool plain_folder_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *recipes = loading_path(loading, "generators/generators.yaml");
    if (file_is_regular(recipes)) {
        return error_input(
            error,
            "%s is read only in a package; add a problem.yaml with the line "
            "\"problem_format_version: 2025-09\", and \"type: scoring\" for subtasks",
            recipes);
    }
    problem->data_folder = g_strdup(problem->folder);
    problem->course.is_plain = true;
    problem->limits.seconds = DEFAULT_SECONDS;
    problem->limits.import_seconds = DEFAULT_IMPORT_SECONDS;
    problem->limits.memory_mib = DEFAULT_MEMORY_MIB;
    return test_folder_load(loading, error);
}
