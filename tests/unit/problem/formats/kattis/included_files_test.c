#include "tests/support/saved_folder.h"

#include "base/text.h"
#include "problem/formats/load.h"

TestSuite(included_files, .timeout = 30);

#define PLAIN "1.in|1.ans|"
#define PACKAGE "data/secret/1.in|data/secret/1.ans|"

/* `expected` has "LANGUAGE:FILE " for each file that is included. */
static void expect_included(const char *files, const char *expected)
{
    auto_saved_folder folder = saved_folder(files);
    g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_JUDGE, NULL);
    cr_assert(problem, "%s", files);
    g_autoptr(GString) found = g_string_new(NULL);
    g_autoptr(GList) languages = text_sorted_keys(problem->included);
    for (const GList *language = languages; language; language = language->next) {
        const Bundle *bundle = g_hash_table_lookup(problem->included, language->data);
        for (size_t index = 0; index < bundle->len; index++) {
            g_string_append_printf(found, "%s:%s ", (const char *)language->data,
                                   bundle_file(bundle, index)->name);
        }
    }
    cr_expect_str_eq(found->str, expected, "%s gave %s", files, found->str);
}

Test(included_files, a_package_has_a_folder_for_each_language_known_or_not)
{
    expect_included(PACKAGE "include/c/a.h|include/cobol/b.cpy|include/c.h", "c:a.h cobol:b.cpy ");
    expect_included(PACKAGE "judge.yaml=|include/c/a.h|include/cobol/b.cpy", "c:a.h cobol:b.cpy ");
}

Test(included_files, a_teacher_may_put_the_files_in_include_itself)
{
    expect_included(PLAIN "include/a.h", "default:a.h ");
    expect_included(PLAIN "include/words.txt", "default:words.txt ");
    expect_included(PLAIN "include/shapes/A.java", "default:shapes/A.java ");
    expect_included(PACKAGE "judge.yaml=|include/a.h", "default:a.h ");
}

Test(included_files, prose_is_not_included)
{
    expect_included(PLAIN "include/README.md", "");
    expect_included(PLAIN "include/c/a.h|include/todo.txt", "c:a.h ");
}

Test(included_files, in_a_plain_problem_another_folder_is_for_all_languages)
{
    expect_included(PLAIN "include/c/a.h|include/maps/m.txt",
                    "c:a.h c:maps/m.txt default:maps/m.txt ");
}
