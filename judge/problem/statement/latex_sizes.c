#include "problem/statement/latex_sizes.h"

#include "base/pattern.h"
#include "problem/statement/losses.h"

/* Of a statement on paper. */
#define TEXT_WIDTH_CM 16.5

static const struct {
    const char *name;
    double cm;
} UNITS[] = {
    {"cm", 1},     {"mm", 0.1},   {"in", 2.54}, {"pt", 0.035},
    {"px", 0.035}, {"bp", 0.035}, {"em", 0.39}, {"ex", 0.17},
};

double latex_sizes_share(const char *length, double line_share)
{
    char *unit = NULL;
    double number = g_ascii_strtod(length, &unit);
    number = unit == length ? 1 : number;
    unit += strspn(unit, " \t\n");
    if (!(number > 0)) {
        return 0;
    }
    if (pattern_matches("\\A\\\\((text|line|column)width|hsize)", 0, unit)) {
        return MIN(number * line_share, 1);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(UNITS); index++) {
        if (g_str_has_prefix(unit, UNITS[index].name)) {
            return MIN(number * UNITS[index].cm / TEXT_WIDTH_CM, 1);
        }
    }
    return 0;
}

static char *size_of_option(const char *key, const char *value, double line_share)
{
    double share = latex_sizes_share(value, line_share);
    double scale = g_ascii_strtod(value, NULL);
    if (strcmp(key, "width") == 0 && share > 0) {
        return g_strdup_printf("width:%.0f%%", MAX(share * 100, 1));
    }
    if (strcmp(key, "height") == 0 && share > 0) {
        return g_strdup_printf("height:%.0fmm", MAX(share * TEXT_WIDTH_CM * 10, 1));
    }
    if (strcmp(key, "scale") == 0 && scale > 0 && scale < 100) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        return g_strconcat("zoom:", g_ascii_formatd(number, sizeof number, "%.2f", scale), NULL);
    }
    return NULL;
}

char *latex_sizes_of_picture(const char *options, double line_share, GArray *losses)
{
    char *size = NULL;
    g_auto(GStrv) parts = g_strsplit(options ?: "", ",", -1);
    for (char **part = parts; *part; part++) {
        if (pattern_matches("\\A(trim|viewport|angle|page)\\b", 0, g_strstrip(*part))) {
            losses_add(losses, *part, "is not applied to the picture; edit the file instead");
        }
        g_auto(GStrv) pair = g_strsplit(*part, "=", 2);
        if (!size && pair[0] && pair[1]) {
            size = size_of_option(g_strstrip(pair[0]), g_strstrip(pair[1]), line_share);
        }
    }
    return size;
}
