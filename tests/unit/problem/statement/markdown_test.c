#include <criterion/criterion.h>

#include "problem/statement/markdown.h"

TestSuite(markdown, .timeout = 30);

/* `used_names` are those of the files that the page gets, each followed by a space. */
static void expect_paragraph(const char *markdown, const char *inner, const char *used_names)
{
    static const char *const NAMES[] = {"a b.png", "plot.pdf", "tool.py", "unused.png"};
    g_autoptr(GBytes) content = g_bytes_new("x", 1);
    g_autoptr(Bundle) files = bundle_new();
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES); index++) {
        bundle_put(files, NAMES[index], content);
    }
    g_autoptr(Bundle) used = bundle_new();
    g_autofree char *html =
        markdown_to_html(markdown, &(StatementFiles){.all = files, .used = used});
    g_autofree char *expected = g_strconcat("<p>", inner, "</p>\n", NULL);
    cr_expect_str_eq(html, expected, "%s\ngave %s", markdown, html);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; index < used->len; index++) {
        g_string_append_printf(names, "%s ", bundle_file(used, index)->name);
    }
    cr_expect_str_eq(names->str, used_names);
}

Test(markdown, raw_html_is_text_and_maths_is_marked)
{
    expect_paragraph("<img src=\"unused.png\"> $a_1 < b_1$",
                     "&lt;img src=&quot;unused.png&quot;&gt; <x-equation>a_1 &lt; b_1</x-equation>",
                     "");
}

Test(markdown, only_the_web_and_the_packages_files_are_linked)
{
    static const char *const DROPPED[] = {
        "[x](javascript:go)", "[x](JavaScript&#58;go)", "[x](data:text/html,a)",
        "[x](//example.org)", "[x](/ui/logout)",        "[x](../tool.py)",
        "[x](absent.py)",     "[x](tool.py%00)",        "[x]()"};
    for (size_t index = 0; index < G_N_ELEMENTS(DROPPED); index++) {
        expect_paragraph(DROPPED[index], "<a>x</a>", "");
    }
    expect_paragraph("[x](https://example.org/?a&b)",
                     "<a href=\"https://example.org/?a&amp;b\">x</a>", "");
    expect_paragraph("[x](./tool.py)", "<a href=\"tool.py\">x</a>", "tool.py ");
}

Test(markdown, an_image_is_shown_or_linked_or_replaced_by_its_words)
{
    expect_paragraph("![\"x\"](a%20b)", "<img src=\"a%20b.png\" alt=\"&quot;x&quot;\">",
                     "a b.png ");
    expect_paragraph("![](plot)", "<a href=\"plot.pdf\">plot.pdf</a>", "plot.pdf ");
    expect_paragraph("![a *b* `\"<c>`](data:image/png,a \"title\")", "a b &quot;&lt;c&gt;", "");
}
