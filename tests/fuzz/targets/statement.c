/* The parts are the files of a statement, which is "problem.tex", "problem.html" or "problem.md".
 */
#include "authoring/export/kattis/tex.h"
#include "base/pattern.h"
#include "problem/constants.h"
#include "problem/statement/html.h"
#include "problem/statement/latex.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_PAGE_BYTES = 128 * 1024 * 1024 };

static const char CONSTANTS[] = "{most: {value: 100000, tex: '10^5'}, name: Ada}";

/* Text is escaped, so each "<" begins a tag, and each quote in a tag is an attribute's. */
static void check_harmless(const char *html)
{
    static Pattern *harm;
    harm = harm
               ?: pattern_compile("<(script|style|iframe|svg|object|form)|\" on\\w+=\"|"
                                  " (href|src)=\"\\s*(javascript|data|vbscript):",
                                  PATTERN_CASELESS, NULL);
    fuzz_check_utf8(html);
    g_assert_false(pattern_is_in(harm, html, -1));
}

static void show_markdown(const char *markdown, StatementFiles *files)
{
    g_autofree char *html = markdown_to_html(markdown, files);
    g_assert(strlen(html) < MAX_PAGE_BYTES);
    check_harmless(html);
    bool lossy = false;
    g_autofree char *tex = tex_from_markdown(markdown, &lossy);
    g_assert(strlen(tex) < MAX_PAGE_BYTES);
    fuzz_check_utf8(tex);
}

static void show_latex(const char *latex, StatementFiles *files)
{
    g_autoptr(Node) map = node_parse("constants", CONSTANTS, strlen(CONSTANTS), NULL);
    g_autoptr(GHashTable) constants = constants_read(map);
    g_autofree char *title = NULL;
    g_autofree char *markdown = latex_to_markdown(latex, constants, files, &title);
    fuzz_check_utf8(title);
    fuzz_check_utf8(markdown);
    show_markdown(markdown, files);
}

void fuzz_statement(const Parts *parts)
{
    g_autoptr(Bundle) files = parts_as_files(parts);
    g_autoptr(Bundle) all = parts_as_files(parts);
    g_autoptr(Bundle) used = bundle_new();
    g_autoptr(GArray) losses = losses_new();
    StatementFiles statement = {.all = all, .used = used, .losses = losses};
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *text = part_text(file->content);
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        if (strcmp(file->name, "problem.tex") == 0) {
            show_latex(valid, &statement);
        } else if (strcmp(file->name, "problem.html") == 0) {
            g_autofree char *markdown = html_to_markdown(valid, &statement);
            fuzz_check_utf8(markdown);
            show_markdown(markdown, &statement);
        } else if (strcmp(file->name, "problem.md") == 0) {
            show_markdown(valid, &statement);
        }
    }
}
