#include "problem/formats/kattis/kattis.h"

#include "problem/formats/kattis/problem_yaml.h"
#include "problem/formats/test_folder/test_folder.h"

/* It holds only until a limit is read or derived. */
enum { DEFAULT_SECONDS = 1 };

bool kattis_is_2025(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "problem.yaml", NULL);
    g_autoptr(Node) metadata = node_read_map(path, NULL);
    return problem_yaml_names_2025(metadata);
}

bool kattis_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    problem->data_folder = loading_path(loading, "data");
    problem->limits.seconds = DEFAULT_SECONDS;
    if (!problem_yaml_load(loading, error) || !test_folder_load(loading, error)) {
        return false;
    }
    problem->examples_want_pypy = !loading->has_own_settings;
    return true;
}
