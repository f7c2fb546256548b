#include <criterion/criterion.h>

#include "problem/statement/html.h"
#include "problem/statement/markdown.h"

TestSuite(statement_in_html, .timeout = 30);

/* `expected` has no line ends. */
static void expect_page(const char *source, const char *expected)
{
    g_autoptr(Bundle) all = bundle_new();
    g_autoptr(Bundle) used = bundle_new();
    bundle_put_text(all, "cow.png", "");
    StatementFiles files = {.all = all, .used = used};
    g_autofree char *markdown = html_to_markdown(source, &files);
    g_autofree char *html = markdown_to_html(markdown, &files);
    g_auto(GStrv) lines = g_strsplit(html, "\n", -1);
    g_autofree char *page = g_strjoinv("", lines);
    cr_expect_str_eq(page, expected, "%s\ngave %s", source, page);
}

Test(statement_in_html, nothing_that_runs_is_kept)
{
    expect_page("<script>run()</script><style>p{}</style><p onclick='run()' style='color:red'>A "
                "<a href='javascript:run()'>b</a><img src=cow.png onerror='run()' "
                "width='1\" onload=\"run()'><iframe src=x></iframe> &lt;script&gt;",
                "<p>A <a>b</a><img src=\"cow.png\" alt=\"\"> &lt;script&gt;</p>");
}

Test(statement_in_html, text_is_read_as_a_browser_reads_it)
{
    expect_page("<meta charset=gbk><P>1 <= n < 5 &amp; a&nbsp;&le; b * c<BR>汉字<p><b>Note:</b>it",
                "<p>1 &lt;= n &lt; 5 &amp; a\u00a0≤ b * c<br>汉字</p>"
                "<p><strong>Note:\u2060</strong>it</p>");
}

Test(statement_in_html, maths_and_powers_are_kept_and_prices_are_not_maths)
{
    expect_page("\\(a_1\\) $b$ $$$c$$$ 10<sup>9</sup>",
                "<p><x-equation>a_1</x-equation> <x-equation>b</x-equation> "
                "<x-equation>c</x-equation> 10<x-equation>{}^\\text{9}</x-equation></p>");
    expect_page("From $5 to $6, or $7-$8.", "<p>From $5 to $6, or $7-$8.</p>");
}

Test(statement_in_html, each_cell_stays_in_its_column)
{
    expect_page("<table><tr><td rowspan=2>A<td colspan=2>B<td>C<tr><td>1<td><pre>2  3\n4</pre><td>5"
                "</table>",
                "<table><thead><tr><th>A</th><th>B</th><th></th><th>C</th></tr></thead><tbody><tr>"
                "<td></td><td>1</td><td><code>2  3</code><br><code>4</code></td><td>5</td></tr>"
                "</tbody></table>");
}

Test(statement_in_html, a_picture_in_the_text_becomes_a_file)
{
    expect_page("<img src='data:image/png;base64,AAAA' width=120 alt='A [cow]'>",
                "<p><img src=\"picture-1.png\" alt=\"A [cow]\" style=\"width:120px\"></p>");
}

Test(statement_in_html, a_power_is_kept_however_it_is_raised)
{
    expect_page(
        "<style>.a,p.b{color:red}.c3 { vertical-align: super }</style>10<span class='a c3'>9"
        "</span> <code>10<sup>9</sup></code> 2<sup>2<sup>k</sup></sup> "
        "2<span style='mso-text-raise:3.0pt'>31</span>",
        "<p>10<x-equation>{}^\\text{9}</x-equation> <code>10^9</code> "
        "2<x-equation>{}^\\text{2\\textasciicircum{}k}</x-equation> "
        "2<x-equation>{}^\\text{31}</x-equation></p>");
}

Test(statement_in_html, what_a_browser_hides_stays_hidden)
{
    expect_page("<style>.note{display:none}</style>a<b hidden>1</b><i class=note>2</i><!--3-->"
                "<div style='mso-element:comment-list'>4</div><![if !vml]>b<![endif]>",
                "<p>a</p><p>b</p>");
}

Test(statement_in_html, a_formula_that_was_drawn_comes_once)
{
    expect_page("<span class=MathJax>n</span><script type=math/tex>n</script> <span class=katex>"
                "<span>fif_i</span><span><span>f</span>i</span></span>",
                "<p><x-equation>n</x-equation> <x-equation>f_i</x-equation></p>");
}

Test(statement_in_html, each_list_keeps_its_numbers)
{
    expect_page("<ol start=0><li>a</ol><ol><li>b</ol>",
                "<ol start=\"0\"><li>a</li></ol><ol><li>b</li></ol>");
}
