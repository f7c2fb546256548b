#include "tests/support/saved_folder.h"

#include "base/yaml/settings_name.h"

TestSuite(settings_name, .timeout = 30);

static bool passes(const char *files, const char *wanted)
{
    auto_saved_folder folder = saved_folder(files);
    g_autofree char *path = g_build_filename(folder, wanted, NULL);
    return settings_name_check(path, NULL);
}

Test(settings_name, a_file_under_nearly_the_name_is_found)
{
    static const char *const NAMES[] = {
        "judge.yml",       "Judge.YAML",     "judge.yaml.txt",    "judge.yml.txt.txt",
        "judge.yaml.yaml", "judge (1).yaml", "judge - Copy.yaml", "judge copy 2.yaml",
        "judge.yaml ",     "jugde.yaml",     "judg.yml",          "judge.ymal",
        ".judge.yaml",     "judge.yaml.rtf",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES); index++) {
        cr_expect_not(passes(NAMES[index], "judge.yaml"), "%s", NAMES[index]);
    }
}

Test(settings_name, other_files_are_left_alone)
{
    cr_expect(passes("judge.yaml|judge (1).yaml", "judge.yaml"));
    cr_expect(passes("judge|judge.py|judge.yaml~|judge.yaml.bak|._judge.yaml", "judge.yaml"));
    cr_expect(passes("problem.txt|problems.yaml|problemset.yaml", "problem.yaml"));
    cr_expect(passes("test_loop.yaml|test_loop.in", "test_group.yaml"));
    cr_expect(passes("judge.yml/notes", "judge.yaml"));
}
