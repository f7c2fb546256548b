/* Single cells: what they say, and how they are written. */
#include "base/csv.h"

#include <csv.h>

#define DIGITS "0123456789"

int csv_row_width(const CsvRow *row)
{
    return (int)row->cells->len;
}

const char *csv_row_cell(const CsvRow *row, int column)
{
    return column >= 0 && column < csv_row_width(row) ? row->cells->pdata[column] : "";
}

static bool is_padding(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || g_unichar_type(character) == G_UNICODE_FORMAT;
}

char *csv_row_text(const CsvRow *row, int column)
{
    const char *start = csv_row_cell(row, column);
    const char *end = start + strlen(start);
    if (start[0] == '\'' && csv_is_formula(start + 1)) {
        start++;
    }
    while (start < end && is_padding(start)) {
        start = g_utf8_next_char(start);
    }
    while (start < end && is_padding(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    return g_strndup(start, end - start);
}

/* A dash alone, which is how Moodle says "never", passes too: no spreadsheet runs it. */
static bool is_negative_number(const char *text)
{
    if (*text++ != '-') {
        return false;
    }
    text += strspn(text, DIGITS);
    if (*text == '.' || *text == ',') {
        text += 1 + strspn(text + 1, DIGITS);
    }
    if (g_ascii_tolower(text[0]) == 'e' && (text[1] == '+' || text[1] == '-') &&
        g_ascii_isdigit(text[2])) {
        text += 2 + strspn(text + 2, DIGITS);
    }
    return *text == '\0';
}

bool csv_is_formula(const char *cell)
{
    /* Some spreadsheets trim a cell before they look at it. */
    const char *start = cell + strspn(cell, " \n");
    return *start != '\0' && strchr("=+-@\t\r", *start) && !is_negative_number(start);
}

static void append_cell(GString *out, const char *cell)
{
    g_autofree char *text = g_strconcat(csv_is_formula(cell) ? "'" : "", cell, NULL);
    if (!strpbrk(text, ",\"\r\n")) {
        g_string_append(out, text);
        return;
    }
    size_t start = out->len;
    size_t size = csv_write(NULL, 0, text, strlen(text));
    g_string_set_size(out, start + size);
    csv_write(out->str + start, size, text, strlen(text));
}

void csv_append_row(GString *out, const char *const *cells, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        if (at > 0) {
            g_string_append_c(out, ',');
        }
        append_cell(out, cells[at] ? cells[at] : "");
    }
    g_string_append_c(out, '\n');
}

void csv_flush_row(GString *out, GPtrArray *cells)
{
    csv_append_row(out, (const char *const *)cells->pdata, cells->len);
    g_ptr_array_set_size(cells, 0);
}
