#include "base/terminal.h"

#include "base/text.h"

#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { MAX_LINE_CHARS = 240, BAR_CELLS = 20, PROGRESS_LABEL_CHARS = 50 };

static bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void write_styled(FILE *stream, TerminalStyle style, const char *inert)
{
    static const char *const CODES[] = {"0", "1", "2", "1;32", "1;31", "1;33"};
    const char *no_colour = g_getenv("NO_COLOR");
    bool wants_colour = !no_colour || !*no_colour;
    if (style != STYLE_PLAIN && wants_colour && is_terminal(stream)) {
        fprintf(stream, "\033[%sm%s\033[0m", CODES[style], inert);
    } else {
        fputs(inert, stream);
    }
}

void terminal_print(FILE *stream, TerminalStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *inert = text_inert(text, -1);
    write_styled(stream, style, inert);
}

static char *as_one_line(const char *text)
{
    g_autofree char *inert = text_inert(text, -1);
    GString *line = g_string_new(inert);
    text_replace_all(line, "\n", "\\n");
    text_replace_all(line, "\t", "\\t");
    return g_string_free(line, FALSE);
}

int terminal_width(const char *text)
{
    g_autofree char *line = as_one_line(text);
    int width = 0;
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_iszerowidth(character)) {
            width += g_unichar_iswide(character) ? 2 : 1;
        }
    }
    return width;
}

void terminal_cell(FILE *stream, TerminalStyle style, int width, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = as_one_line(text);
    int padding = MAX(ABS(width) - terminal_width(text), 0);
    fprintf(stream, "%*s", width < 0 ? padding : 0, "");
    write_styled(stream, style, line);
    fprintf(stream, "%*s", width > 0 ? padding : 0, "");
}

static char *shorten(const char *inert, glong max_chars)
{
    if (g_utf8_strlen(inert, -1) <= max_chars) {
        return g_strdup(inert);
    }
    g_autofree char *start = g_utf8_substring(inert, 0, max_chars);
    return g_strconcat(start, "…", NULL);
}

void terminal_block(FILE *stream, int indent, const char *text, unsigned max_lines)
{
    g_autofree char *inert = g_strchomp(text_inert(text ?: "", -1));
    g_auto(GStrv) lines = g_strsplit(inert, "\n", -1);
    unsigned count = g_strv_length(lines);
    unsigned tail = max_lines / 4;
    for (unsigned index = 0; index < count; index++) {
        if (count > max_lines && index == max_lines - tail) {
            terminal_print(stream, STYLE_FAINT, "%*s[%u more lines]\n", indent, "",
                           count - max_lines);
            index = count - tail - 1;
            continue;
        }
        g_autofree char *line = shorten(lines[index], MAX_LINE_CHARS);
        fprintf(stream, "%*s%s\n", *line ? indent : 0, "", line);
    }
}

void terminal_progress(const char *label, double fraction)
{
    if (!is_terminal(stderr)) {
        return;
    }
    g_autofree char *line = as_one_line(label);
    g_autofree char *shown = shorten(line, PROGRESS_LABEL_CHARS);
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int cell = 0; cell < BAR_CELLS; cell++) {
        g_string_append(bar, cell < fraction * BAR_CELLS ? "█" : "░");
    }
    fprintf(stderr, ERASE_LINE "%s %3.0f%% %s", bar->str, fraction * 100, shown);
}

void terminal_end_progress(void)
{
    if (is_terminal(stderr)) {
        fputs(ERASE_LINE, stderr);
    }
}

void terminal_message(const char *kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fflush(stdout);
    terminal_end_progress();
    fputs("judge: ", stderr);
    terminal_print(stderr, strcmp(kind, "error") == 0 ? STYLE_BAD : STYLE_NOTICE, "%s:", kind);
    terminal_print(stderr, STYLE_PLAIN, " %s\n", text);
}
