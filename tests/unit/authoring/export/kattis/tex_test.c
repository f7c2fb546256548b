#include "authoring/export/kattis/tex.h"

#include <criterion/criterion.h>

TestSuite(tex, .timeout = 30);

static void expect_tex(const char *markdown, const char *expected, bool expected_lossy)
{
    bool lossy = !expected_lossy;
    g_autofree char *tex = tex_from_markdown(markdown, &lossy);
    cr_expect_str_eq(tex, expected, "got:\n%s", tex);
    cr_expect_eq(lossy, expected_lossy, "of %s", markdown);
}

Test(tex, text_cannot_become_a_command)
{
    expect_tex("5% & #1 \\input{x} a_b ~ 2^3 \\$ --flag",
               "5\\% \\& \\#1 \\textbackslash{}input\\{x\\} a\\_b \\textasciitilde{} "
               "2\\textasciicircum{}3 \\$ -{}-flag",
               false);
}

Test(tex, maths_passes_unchanged)
{
    expect_tex("$a_1 * b_2 * \\{c\\} < 10^9$ and $$\\sum_i x$$",
               "$a_1 * b_2 * \\{c\\} < 10^9$ and \\[\\sum_i x\\]", false);
}

Test(tex, headings_become_unnumbered_sections)
{
    expect_tex("## Input\n*a* **b** `c_d`\n### Note",
               "\\section*{Input}\n\n\\emph{a} \\textbf{b} \\texttt{c\\_d}\n\n\\subsection*{Note}",
               false);
}

Test(tex, a_bracket_does_not_label_an_item)
{
    expect_tex("- [a]\n\n1. b",
               "\\begin{itemize}\n\\item {[}a{]}\n\\end{itemize}\n\n"
               "\\begin{enumerate}\n\\item b\n\\end{enumerate}",
               false);
}

Test(tex, a_table_keeps_its_alignment)
{
    expect_tex("| a | b |\n|:-:|--:|\n| 1 | $n$ |\n",
               "\\begin{center}\n\\begin{tabular}{|c|r|}\n\\hline\n"
               "\\textbf{a} & \\textbf{b} \\\\ \\hline\n1 & $n$ \\\\ \\hline\n"
               "\\end{tabular}\n\\end{center}",
               false);
}

Test(tex, code_cannot_end_its_own_block)
{
    expect_tex("```\na_b % \\end{verbatim}\n```",
               "\\begin{verbatim}\na_b % \\end {verbatim}\n\\end{verbatim}", false);
}

Test(tex, links_images_and_entities_are_kept)
{
    expect_tex("[a](http://example.com/%20#b}) ![*alt*](c_1.png) &le; &#x25;",
               "\\href{http://example.com/\\%20\\#b\\%7D}{a} "
               "\\includegraphics[width=0.6\\textwidth]{c_1.png} $\\le$ \\%",
               false);
}

Test(tex, what_is_left_out_is_reported)
{
    expect_tex("a<sup>b</sup>", "ab", true);
    expect_tex("a![b](c.svg)", "a", true);
    expect_tex("a&hearts;", "a", true);
}
