#include "authoring/verify/mutants.h"

#include <criterion/criterion.h>

TestSuite(mutants, .timeout = 30);

/* `expected` has "LINE:CHANGED LINE|" for each mutant. */
static void expect_mutants(const char *name, const char *source, const char *expected)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(GBytes) content = g_bytes_new(source, strlen(source));
    bundle_put(files, name, content);
    g_autoptr(GArray) mutants = g_array_new(FALSE, FALSE, sizeof(Mutant));
    mutants_list(bundle_file(files, 0), mutants);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t index = 0; index < mutants->len; index++) {
        const Mutant *mutant = &g_array_index(mutants, Mutant, index);
        g_autofree char *line = mutant_show_line(mutant);
        g_string_append_printf(found, "%u:%s|", mutant_line_number(mutant), line);
    }
    cr_expect_str_eq(found->str, expected, "%s gave %s", source, found->str);
}

Test(mutants, an_operator_of_several_characters_is_changed_as_one)
{
    expect_mutants("a.c", "a <= b", "1:a < b|1:a >= b|");
    expect_mutants("a.c", "a&&b", "1:a||b|");
    expect_mutants("a.c", "a == b", "1:a != b|");
    expect_mutants("a.js", "a !== b", "1:a === b|");
    expect_mutants("a.c", "long long x", "1:int x|");
    expect_mutants("a.c", "a <<= b; a *= b", "");
    expect_mutants("a.py", "a // b ** c", "");
}

Test(mutants, neighbouring_operators_are_changed_apart)
{
    expect_mutants("a.c", "a<-b", "1:a<=-b|1:a>-b|1:a<+b|");
    expect_mutants("a.c", "a&&!b", "1:a||!b|1:a&&b|");
}

Test(mutants, a_whole_number_is_off_by_one_but_never_negative)
{
    expect_mutants("a.c", "f(10)", "1:f(11)|1:f(9)|");
    expect_mutants("a.c", "f(0)", "1:f(1)|");
    expect_mutants("a.c", "f(9223372036854775807)",
                   "1:f(9223372036854775808)|1:f(9223372036854775806)|");
    expect_mutants("a.c", "f(99999999999999999999999999, x1)", "");
}

Test(mutants, comments_strings_and_longer_words_are_left_alone)
{
    expect_mutants("a.c", "/* a < b */ f(\"a + 1\", minimum); // true", "");
    expect_mutants("a.py", "f('a or b')  # not 1", "");
    expect_mutants("a.py", "", "");
}

Test(mutants, each_is_shown_as_its_own_line_without_the_indent)
{
    expect_mutants("a.py", "while True:\n\n    break\nmax", "1:while False:|3:continue|4:min|");
}
