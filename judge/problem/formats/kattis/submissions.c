#include "problem/formats/kattis/submissions.h"

#include "base/file.h"
#include "base/gather.h"
#include "problem/formats/kattis/submission_folders.h"
#include "problem/formats/kattis/submissions_yaml.h"

static void add_folder(Loading *loading, const char *folder, GPtrArray *by_folder)
{
    Problem *problem = loading->problem;
    g_autofree char *path = g_build_filename(problem->examples_folder, folder, NULL);
    g_auto(GStrv) names = file_list(path, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *relative = g_build_filename(folder, *name, NULL);
        g_autofree char *full = g_build_filename(path, *name, NULL);
        if (!gather_is_junk(*name)) {
            Example *example = example_new(relative, full, folder);
            g_ptr_array_add(problem->examples, example);
            g_ptr_array_add(by_folder, submission_folders_expect(loading, example));
        }
    }
}

bool submissions_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    problem->examples_folder = loading_path(loading, "submissions");
    g_auto(GStrv) folders = file_list(problem->examples_folder, NULL);
    g_autoptr(GPtrArray) by_folder = g_ptr_array_new();
    for (char **folder = folders; folder && *folder; folder++) {
        add_folder(loading, *folder, by_folder);
    }
    if (problem->examples->len == 0 && problem->solver) {
        g_autofree char *name = g_path_get_basename(problem->solver);
        Example *example = example_new(name, problem->solver, "accepted");
        g_ptr_array_add(problem->examples, example);
        g_ptr_array_add(by_folder, submission_folders_expect_accepted(loading, example));
    }
    return submissions_yaml_load(loading, by_folder, error);
}
