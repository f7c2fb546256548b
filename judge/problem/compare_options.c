#include "problem/compare_options.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { SHOWN_CHARS = 40 };

static const char *const FLAG_NAMES[] = {
    "case_sensitive",           "space_change_sensitive",   "float_tolerance",
    "float_absolute_tolerance", "float_relative_tolerance", NULL,
};

static bool fail_unknown(const char *flag, GError **error)
{
    g_autofree char *quoted = text_quote(flag, strlen(flag), SHOWN_CHARS);
    const char *nearest = text_nearest(flag, FLAG_NAMES);
    if (nearest) {
        return error_input(error, "unknown comparison flag %s; did you mean %s?", quoted, nearest);
    }
    g_autofree char *known = g_strjoinv(", ", (char **)FLAG_NAMES);
    return error_input(error, "unknown comparison flag %s; the flags are %s", quoted, known);
}

static bool parse_tolerance(CompareOptions *options, const char *flag, const char *value,
                            GError **error)
{
    if (!value) {
        return error_input(error, "%s must be followed by a number, such as 1e-6", flag);
    }
    char *end = NULL;
    double tolerance = g_ascii_strtod(value, &end);
    bool is_decimal = value[strspn(value, G_CSET_DIGITS "+-.eE")] == '\0';
    if (!is_decimal || end == value || *end || !isfinite(tolerance) || tolerance < 0) {
        g_autofree char *quoted = text_quote(value, strlen(value), SHOWN_CHARS);
        return error_input(error, "%s must be a number of 0 or more, such as 1e-6, not %s", flag,
                           quoted);
    }
    if (!g_str_equal(flag, "float_relative_tolerance")) {
        options->absolute_tolerance = tolerance;
    }
    if (!g_str_equal(flag, "float_absolute_tolerance")) {
        options->relative_tolerance = tolerance;
    }
    return true;
}

bool compare_options_parse(CompareOptions *options, const char *const *flags, GError **error)
{
    *options = (CompareOptions){.absolute_tolerance = -1, .relative_tolerance = -1};
    while (flags && *flags) {
        const char *flag = *flags++;
        if (!g_strv_contains(FLAG_NAMES, flag)) {
            return fail_unknown(flag, error);
        }
        if (g_str_equal(flag, "case_sensitive")) {
            options->case_sensitive = true;
        } else if (g_str_equal(flag, "space_change_sensitive")) {
            options->space_change_sensitive = true;
        } else if (!parse_tolerance(options, flag, *flags++, error)) {
            return false;
        }
    }
    return true;
}
