#include <criterion/criterion.h>

#include "problem/statement/latex.h"
#include "problem/statement/markdown.h"

TestSuite(latex, .timeout = 30);

/* The page without its line ends, after the title and a bar if there is one. */
static char *render(const char *latex)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(GBytes) content = g_bytes_new("included", strlen("included"));
    bundle_put(files, "part.tex", content);
    bundle_put(files, "cow.jpg", content);
    g_autoptr(GHashTable) constants = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(constants, "most", "99");
    g_autofree char *title = NULL;
    g_autoptr(Bundle) used = bundle_new();
    StatementFiles statement = {.all = files, .used = used};
    g_autofree char *markdown = latex_to_markdown(latex, constants, &statement, &title);
    cr_assert(g_utf8_validate(markdown, -1, NULL), "%s", latex);
    g_autofree char *html = markdown_to_html(markdown, &statement);
    g_auto(GStrv) lines = g_strsplit(html, "\n", -1);
    g_autofree char *joined = g_strjoinv("", lines);
    return g_strconcat(title ?: "", title ? "|" : "", joined, NULL);
}

static void expect_page(const char *latex, const char *expected)
{
    g_autofree char *page = render(latex);
    cr_expect_str_eq(page, expected, "%s\ngave %s", latex, page);
}

Test(latex, title_sections_and_paragraphs)
{
    expect_page(
        "\\problemname{Caf\\'e \\& Co}\n\\noindent\n    One\ntwo.\n\n\\section*{Input}\nThree",
        "Café & Co|<p>One two.</p><h2>Input</h2><p>Three</p>");
}

Test(latex, polygon_frame_and_examples_are_taken_off)
{
    expect_page("\\begin{problem}{Sum}{stdin}{stdout}{1 second}{256 megabytes}\nAdd.\n"
                "\\InputFile\nTwo.\n\\Examples\n\\begin{example}\\exmp{1 2}{3}\\end{example}\n"
                "\\end{problem}",
                "Sum|<p>Add.</p><h2>Input</h2><p>Two.</p>");
}

Test(latex, styles_and_quotes)
{
    expect_page("``\\texttt{a\\_b--'c'}'' --- \\emph{so }{\\bf very} \\verb|%x{|",
                "<p>“<code>a_b--'c'</code>” — <em>so</em> <strong>very</strong> "
                "<code>%x{</code></p>");
    expect_page("\\textbf{Note:}here", "<p><strong>Note:\u2060</strong>here</p>");
}

Test(latex, text_that_looks_like_markdown_stays_text)
{
    expect_page("1. a*b*c [d](e) \\$5 \\$6\n\n- f\n\n\\# g",
                "<p>1. a*b*c [d](e) $5 $6</p><p>- f</p><p># g</p>");
}

Test(latex, comments_are_never_shown)
{
    expect_page("5\\% % use a heap\nof\\iffalse a tree\\fi\\begin{comment}sort\\end{comment}%\n",
                "<p>5% of</p>");
}

Test(latex, maths_passes_whole)
{
    expect_page("$a[i](x)\n- \\{b_1 * c_1\\}$",
                "<p><x-equation>a[i] (x) - \\{b_1 * c_1\\}</x-equation></p>");
    expect_page("\\[x\\] \\begin{align*}a&=b\\end{align*}",
                "<p><x-equation type=\"display\">x</x-equation> <x-equation type=\"display\">"
                "\\begin{aligned}a&amp;=b\\end{aligned}</x-equation></p>");
}

Test(latex, lists_nest_and_may_hold_verbatim)
{
    expect_page("\\begin{enumerate}\\item a\\begin{itemize}\\item b\\end{itemize}\n"
                "\\item<2-> c\n\\begin{verbatim}\n\\item {%\n\\end{verbatim}\\end{enumerate}",
                "<ol><li><p>a</p><ul><li>b</li></ul></li>"
                "<li><p>c</p><pre><code>\\item {%</code></pre></li></ol>");
}

Test(latex, a_table_keeps_bars_in_its_maths)
{
    expect_page(
        "\\begin{tabular}{|l|l|}\\hline A & B\\\\\\hline 1 & $|s|$\\\\\\hline\\end{tabular}",
        "<table><thead><tr><th>A</th><th>B</th></tr></thead><tbody><tr><td>1</td>"
        "<td><x-equation>\\vert s\\vert </x-equation></td></tr></tbody></table>");
}

Test(latex, pictures_and_links)
{
    expect_page("\\illustration{.4}{cow}{By \\href{https://example.org/a%20b}{us}}"
                "\\includegraphics[width=2cm]{cow.jpg}",
                "<p class=\"illustration\" style=\"width:40%\"><img src=\"cow.jpg\" alt=\"\">"
                "By <a href=\"https://example.org/a%20b\">us</a></p>"
                "<p><img src=\"cow.jpg\" alt=\"\" style=\"width:12%\"></p>");
}

Test(latex, a_picture_is_as_wide_as_its_share_of_its_box)
{
    expect_page("\\begin{minipage}[t]{.5\\linewidth}\\includegraphics[clip, width = 0.8\\textwidth]"
                "{cow}\\end{minipage}\\includegraphics[scale=.25]{cow}",
                "<p><img src=\"cow.jpg\" alt=\"\" style=\"width:40%\"></p>"
                "<p><img src=\"cow.jpg\" alt=\"\" style=\"zoom:0.25\"></p>");
}

Test(latex, numbers_keep_their_units)
{
    expect_page(
        "\\SI{9.8}{\\kilo\\metre\\per\\second\\squared} $n \\le \\num{200000}$ \\qty{1e-3}{kg}",
        "<p><x-equation>9.8\\,\\mathrm{km/s^2}</x-equation> "
        "<x-equation>n \\le {200\\,000}</x-equation> "
        "<x-equation>1\\times10^{-3}\\,\\mathrm{kg}</x-equation></p>");
}

Test(latex, joined_columns_and_cells_of_several_lines_shift_nothing)
{
    expect_page("\\begin{tabular}{lll}\\multicolumn{2}{c}{A}&B\\\\ 1&\\makecell{2\\\\3}&"
                "\\begin{tabular}{c}4\\\\5\\end{tabular}\\end{tabular}",
                "<table><thead><tr><th>A</th><th></th><th>B</th></tr></thead><tbody><tr><td>1</td>"
                "<td>2<br>3</td><td>4<br>5</td></tr></tbody></table>");
}

Test(latex, a_macro_may_have_an_option)
{
    expect_page("\\newcommand{\\hi}[2][Hello]{#1 #2}\\hi{you} \\hi[Bye]{now}",
                "<p>Hello you Bye now</p>");
}

Test(latex, macros_constants_and_inputs_are_expanded)
{
    expect_page("\\def\\n{N}\\newcommand{\\upto}[2]{$#1\\le#2$}\\upto{1}{\\n} \\constant{most} "
                "\\input{part}",
                "<p><x-equation>1\\le N</x-equation> 99 included</p>");
}

Test(latex, endless_macros_and_deep_nesting_come_to_an_end)
{
    expect_page("\\def\\a{\\a\\a\\a\\a}\\a{}end", "<p>end</p>");
    g_autofree char *braces = g_strnfill(100000, '{');
    g_autofree char *latex = g_strconcat(braces, "end", NULL);
    g_autofree char *page = render(latex);
    cr_expect(g_str_has_suffix(page, "end</p>"));
}

Test(latex, the_bound_on_a_macro_cuts_no_character_in_two)
{
    g_autofree char *filler = g_strnfill(1024 * 1024 - 1, 'a');
    g_autofree char *latex = g_strconcat("\\def\\x#1{#1é}\\x{", filler, "}", NULL);
    g_autofree char *page = render(latex);
    cr_expect(g_str_has_suffix(page, "aé</p>"));
}

Test(latex, a_text_that_stops_anywhere_keeps_its_start)
{
    const char *whole =
        "Start \\é \\verbéaé \\def\\x#1{#1}\\x{é} \\'é $\\é$ \\begin{tabular}{l}a&b\\\\[1pt]"
        "\\end{tabular}\\begin{itemize}\\item<1>[é] \\href{a}{\\tt b}\\end{itemize}"
        "\\begin{verbatim}x\\end{verbatim}\\illustration{1}{cow}{c}% d\n\\begin{}";
    for (const char *end = strchr(whole, ' '); *end; end = g_utf8_next_char(end)) {
        g_autofree char *latex = g_strndup(whole, end - whole);
        g_autofree char *page = render(latex);
        cr_expect(g_str_has_prefix(page, "<p>Start"), "%s", latex);
    }
}

Test(latex, figures_and_tables_are_numbered_for_their_references)
{
    expect_page("See \\ref{b}, \\ref{t}, \\ref{s}, \\ref{none} and \\verb|\\ref{b}|."
                "\\begin{figure}\\caption{A}\\end{figure}"
                "\\begin{table}\\caption*{U}\\caption[t]{T\\label{t}}\\end{table}"
                "\\begin{figure*}\\begin{subfigure}{1cm}\\caption{S}\\label{s}\\end{subfigure}"
                "\\caption{B}\\label{b}\\end{figure*}\\label{none}",
                "<p>See 2, 1, 2a, ?? and <code>\\ref{b}</code>.</p><p>Figure 1: A</p><p>U</p>"
                "<p>Table 1: T</p><p>(a) S</p><p>Figure 2: B</p>");
}

Test(latex, only_the_branch_that_holds_is_shown)
{
    expect_page("\\iffalse a\\iftrue b\\else c\\fi\\else d\\fi\\newif\\ifhint\\ifhint e\\fi"
                "\\hinttrue\\ifhint f\\else g\\fi",
                "<p>d f</p>");
}

Test(latex, a_drawing_ends_where_it_does_for_tex)
{
    expect_page("\\begin{tikzpicture}\n%\\begin{tikzpicture}\n\\end{tikzpicture} after",
                "<p><em>(A drawing is left out here.)</em> after</p>");
}

Test(latex, a_picture_may_be_centred_as_maths)
{
    expect_page("\\[ \\includegraphics{cow} \\]", "<p><img src=\"cow.jpg\" alt=\"\"></p>");
}
