#include <criterion/criterion.h>

#include "base/file.h"
#include "language/command.h"

#include <unistd.h>

TestSuite(languages, .timeout = 30);

static Languages *load(const char *own_table, GError **error)
{
    g_autofree char *path = NULL;
    auto_fd fd = g_file_open_tmp("XXXXXX-own.yaml", &path, NULL);
    cr_assert(file_write_all(fd, own_table, strlen(own_table)));
    g_setenv("JUDGE_LANGUAGES", path, TRUE);
    Languages *languages = languages_load(error);
    unlink(path);
    return languages;
}

Test(languages, mistakes_name_the_line_and_the_way_out)
{
    static const char *const CASES[][2] = {
        {"c: gcc", ":1: c must be a map"},
        {"python:\n  run: [python3.12]", "to change another, use its id: c, cpp, python3"},
        {"c:\n  extensions: []", ":2: the language c needs \"extensions\""},
        {"c:\n  extensions:\n  - c\n  - .h", ":4: each of extensions must be an extension without"},
        {"c:\n  environment: [DEBUG]", ":2: each of environment must be NAME=VALUE"},
        {"c:\n  roots: [/]", ":2: each of roots must be a full path"},
        {"c:\n  roots: [opt]", ":2: each of roots must be a full path"},
        {"c:\n  compile: gcc {source}",
         ":2: compile has no placeholder {source}; it has {sources}"},
        {"c:\n  run: [tcc, -run, '{sources}']", ":2: run has no placeholder {sources}"},
        {"c:\n  compile: [sh, -c, 'gcc {sources}']", ":2: {sources} must be an item of its own"},
        {"c:\n  compile: [gcc, {sources}]", ":2: compile must be a list of texts, each in quotes"},
        {"c:\n  keep: []", ":2: the language c needs \"keep: [a.out]\""},
        {"c:\n  sign: '('", ":2: "},
        {"c:\n  heap_reserve_mib: lots", ":2: heap_reserve_mib must be a number of MiB"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Languages) languages = load(CASES[index][0], &error);
        cr_assert_null(languages, "%s", CASES[index][0]);
        cr_expect(strstr(error->message, "own.yaml:") && strstr(error->message, CASES[index][1]),
                  "%s", error->message);
    }
}

Test(languages, a_script_keeps_its_own_braces)
{
    g_autoptr(Languages) languages = load("c: {run: [awk, 'BEGIN {print}', '${x}']}", NULL);
    cr_expect_not_null(languages);
}

Test(languages, a_change_replaces_only_the_keys_it_names)
{
    g_autoptr(Languages) languages =
        load("javascript: {extension_by_content: {}, compile: []}", NULL);
    const Language *language = languages_find(languages, "JS", NULL);
    cr_expect_null(language->other_extension_sign);
    cr_expect_null(language->compile);
    cr_expect_str_eq(language->run[0], "node");
}

Test(languages, the_heap_leaves_the_reserve_but_is_at_least_a_quarter_of_the_limit)
{
    static const struct {
        guint64 memory_mib;
        const char *expected;
    } CASES[] = {{256, "208 262144"}, {64, "16 65536"}, {32, "8 32768"}, {2048, "2000 1048576"}};
    g_autoptr(Languages) languages = load("java: {heap_reserve_mib: 48}", NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        Limits limits = {.memory_kib = CASES[index].memory_mib * 1024};
        Placeholders values = {languages_find(languages, "java", NULL), .limits = &limits};
        g_auto(GStrv) words = command_expand((char *[]){"{heap_mib} {stack_kib}", NULL}, &values);
        cr_expect_str_eq(words[0], CASES[index].expected);
    }
}
