#include "problem/statement/latex_context.h"

#include "base/pattern.h"
#include "problem/statement/latex_maths.h"
#include "problem/statement/latex_scan.h"
#include "problem/statement/markdown_write.h"

char *latex_context_convert(LatexContext context, const char *text)
{
    GString *out = g_string_new(NULL);
    context.convert(context, text, out);
    return g_string_free(out, FALSE);
}

char *latex_context_take_line(LatexContext context, const char **cursor)
{
    g_autofree char *argument = latex_scan_argument(cursor);
    return g_strstrip(g_strdelimit(latex_context_convert(context, argument), "\n", ' '));
}

void latex_context_take_title(LatexContext context, const char **cursor)
{
    context.is_plain = true;
    g_autofree char *title = latex_context_take_line(context, cursor);
    if (*title && !*context.title) {
        *context.title = g_steal_pointer(&title);
    }
}

void latex_context_write_styled(LatexContext context, const char *mark, const char *latex,
                                char next, GString *out)
{
    LatexContext inside = context;
    inside.is_plain |= *mark == '`';
    g_autofree char *inner = latex_context_convert(inside, latex);
    if (context.is_plain) {
        g_string_append(out, inner);
    } else if (*mark == '`') {
        markdown_write_code(out, inner);
    } else {
        markdown_write_emphasis(out, mark, inner, next);
    }
}

void latex_context_write_maths(LatexContext context, const char *tex, bool is_display, GString *out)
{
    /* Maths is a common way to centre a picture. */
    if (pattern_matches("\\A\\s*\\\\includegraphics(\\[[^]]*\\])?\\{[^}]*\\}\\s*\\z", 0, tex)) {
        return context.convert(context, tex, out);
    }
    g_autofree char *adapted = latex_maths_adapt(tex);
    markdown_write_maths(out, adapted, is_display, context.in_table);
}
