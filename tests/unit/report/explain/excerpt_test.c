#include "report/explain/excerpt.h"

#include <criterion/criterion.h>

TestSuite(excerpt, .timeout = 30);

static void expect_excerpt(const char *repeated, int times, const char *wanted)
{
    GString *text = g_string_new(NULL);
    for (int count = 0; count < times; count++) {
        g_string_append(text, repeated);
    }
    g_autoptr(GBytes) content = g_string_free_to_bytes(text);
    g_autofree char *excerpt = excerpt_make(content);
    cr_expect(g_str_has_prefix(excerpt, wanted), "wanted: %s\ngot: %s", wanted, excerpt);
}

Test(excerpt, a_short_text_keeps_its_repeats)
{
    expect_excerpt("0\n", 6, "0\n0\n0\n0\n0\n0");
}

Test(excerpt, repeats_in_a_long_text_are_counted)
{
    expect_excerpt("0 ", 300, "0 (×300)\n(600");
    expect_excerpt("ab\n", 100, "ab  (100 such lines)\n(300");
}

Test(excerpt, a_dozen_lines_are_shown_at_most)
{
    expect_excerpt("a\nb\n", 10, "a\nb\na\nb\na\nb\na\nb\na\nb\na\nb\n… (40");
}

Test(excerpt, no_content_gives_no_text)
{
    g_autofree char *excerpt = excerpt_make(NULL);
    cr_expect_str_eq(excerpt, "");
}
