#include <criterion/criterion.h>

#include "language/project/project.h"

TestSuite(project, .timeout = 30);

/* `files` is names and contents in turn. */
static void expect_entry(const char *id, const char *expected, const char *const *files)
{
    g_setenv("JUDGE_LANGUAGES", "", TRUE);
    g_autoptr(Languages) languages = languages_load(NULL);
    g_autoptr(Bundle) sources = bundle_new();
    for (; *files; files += 2) {
        g_autoptr(GBytes) content = g_bytes_new(files[1], strlen(files[1]));
        bundle_put(sources, files[0], content);
    }
    const BundleFile *entry = NULL;
    project_choose_entry(languages_find(languages, id, NULL), sources, NULL, &entry, NULL);
    cr_expect_str_eq(entry ? entry->name : "none", expected);
}

#define EXPECT_ENTRY(id, expected, ...) \
    expect_entry(id, expected, (const char *[]){__VA_ARGS__, NULL})

Test(project, main_wins_and_the_shallowest_of_several)
{
    EXPECT_ENTRY("py", "Main.py", "a.py", "import Main", "Main.py", "1", "old/main.py", "1");
}

Test(project, the_file_that_nothing_imports_wins)
{
    EXPECT_ENTRY("py", "z.py", "index.py", "1", "z.py", "from index import *", "__init__.py", "");
    EXPECT_ENTRY("js", "z.js", "my-lib.js", "1", "z.js", "import {\n a\n} from './my-lib.js'");
    EXPECT_ENTRY("py", "\xf6.py", "b.py", "1", "\xf6.py", "import b");
}

Test(project, comments_and_libraries_of_the_same_name_are_not_imports)
{
    EXPECT_ENTRY("py", "a.py", "a.py", "import b", "b.py", "# called from a");
    EXPECT_ENTRY("js", "fs.js", "fs.js", "require('fs')\nrequire('./b')", "b.js", "1");
}

Test(project, an_import_in_a_long_comment_or_a_string_is_none)
{
    EXPECT_ENTRY("py", "a.py", "a.py", "import b", "b.py", "'''\nimport a\n'''");
    EXPECT_ENTRY("js", "a.js", "a.js", "require('./b')", "b.js", "/*\nimport './a'\n*/ 1");
}

Test(project, a_main_in_a_comment_or_a_string_is_none)
{
    EXPECT_ENTRY("rust", "a.rs", "a.rs", "fn f(x: &'static str) {}\nfn main() {}", "b.rs",
                 "/* /* */\nfn main() {} */ const S: &str = r#\"\"\nfn main() {}\"#;");
    EXPECT_ENTRY("go", "a.go", "a.go", "func main() {}", "b.go", "var s = `\nfunc main() {}`");
    EXPECT_ENTRY("c", "a.c", "a.c", "int main() {}", "b.c", "// int main() {}\nint x;");
}

Test(project, tests_are_passed_over)
{
    EXPECT_ENTRY("py", "a.py", "a.py", "1", "test_a.py", "import a", "tests/main.py", "import a");
    EXPECT_ENTRY("ts", "a.ts", "a.ts", "1", "a.spec.ts", "import './a'");
}

Test(project, a_main_function_outweighs_names)
{
    EXPECT_ENTRY("rust", "a.rs", "a.rs", "\nfn main() {}", "main.rs", "fn other() {}");
}

Test(project, a_tie_is_not_guessed_at)
{
    EXPECT_ENTRY("py", "none", "a.py", "1", "b.py", "1");
    EXPECT_ENTRY("py", "none", "a.py", "import b", "b.py", "import a");
    EXPECT_ENTRY("py", "none", "new/main.py", "input()", "older/main.py", "input()");
}
