#include <criterion/criterion.h>

#include "base/pattern.h"

TestSuite(pattern, .timeout = 30);

static void expect_text(char *owned, const char *expected)
{
    cr_expect_str_eq(owned, expected);
    g_free(owned);
}

Test(pattern, only_lf_and_cr_end_a_line)
{
    const char *lines[] = {"Åsa",   "Михаил",   "公",        "a\vb",   "a\fb",
                           "a\x85", "a\u2028b", "a\xc2\x85", "caf\xe9"};
    const unsigned modes[] = {0, PATTERN_UNICODE, PATTERN_BYTES};
    for (size_t mode = 0; mode < G_N_ELEMENTS(modes); mode++) {
        for (size_t line = 0; line < G_N_ELEMENTS(lines); line++) {
            cr_expect(pattern_matches("\\A.+\\z", modes[mode], lines[line]), "%zu", line);
            cr_expect_not(pattern_matches("\\R", modes[mode], lines[line]), "%zu", line);
        }
        cr_expect(pattern_matches("^b$", modes[mode] | PATTERN_MULTILINE, "a\rb\r\nc"));
    }
    cr_expect_not(pattern_matches("^b", PATTERN_MULTILINE | PATTERN_LF_ONLY, "a\rb"));
}

Test(pattern, a_byte_inside_a_character_is_no_space_and_no_letter)
{
    cr_expect_not(pattern_matches("\\s|\\h|\\v", 0, "Åà"));
    cr_expect_not(pattern_matches("\\s|\\h|\\v", PATTERN_UNICODE, "Åà"));
    cr_expect_not(pattern_matches("\\w|\\d", 0, "ü٣"));
    cr_expect_not(pattern_matches("\\w|\\s", PATTERN_BYTES, "üÅà"));
    cr_expect(pattern_matches("\\A\\w{4}\\z", PATTERN_UNICODE, "Åéх公"));
}

Test(pattern, groups_hold_the_bytes_as_they_were)
{
    g_autoptr(Pattern) pattern = pattern_compile("(?<name>\\d+):|(?<name>.+)_(x)?", 0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, "M\xfcller_", -1);
    expect_text(pattern_match_named(match, "name"), "M\xfcller");
    cr_expect_null(pattern_match_group(match, 3));
    cr_expect_null(pattern_match_named(match, "other"));
}

Test(pattern, a_text_may_hold_nul)
{
    g_autoptr(Pattern) pattern = pattern_compile("\\x00.b", 0, NULL);
    cr_expect(pattern_is_in(pattern, "a\0\377b", 4));
    cr_expect_not(pattern_is_in(pattern, "a\0\377b", 3));
}

Test(pattern, each_match_is_replaced_once)
{
    g_autoptr(Pattern) pattern = pattern_compile("\\d*", 0, NULL);
    expect_text(pattern_replace(pattern, "Å12\xff", "$0"), "$0Å$0\xff$0");
    g_auto(GStrv) parts = pattern_split("\\s*,\\s*", 0, "Å ,à,");
    expect_text(g_strjoinv("|", parts), "Å|à|");
}

Test(pattern, a_glob_gets_past_a_byte_that_is_not_utf8)
{
    cr_expect(pattern_glob_matches("*/sum.*/*", "/caf\xe9/sum.py/"));
    cr_expect_not(pattern_glob_matches("*x*", "a\xf0"));
}

static char *without(const char *regex, const char *text)
{
    g_autoptr(Pattern) pattern = pattern_compile_timed(regex, false, NULL);
    g_autoptr(GBytes) whole = g_bytes_new_static(text, strlen(text));
    g_autoptr(GBytes) kept = pattern_remove(pattern, whole, NULL);
    return g_strndup(g_bytes_get_data(kept, NULL), g_bytes_get_size(kept));
}

Test(pattern, a_problems_pattern_reads_any_script_and_any_bytes)
{
    expect_text(without("(*UCP)^\\w+: ", "Выход: 42\n"), "42\n");
    expect_text(without("^.*: ", "Gr\366\337e: 42 \xe9\n"), "42 \xe9\n");
}
