#include "problem/statement/latex_units.h"

#include "base/pattern.h"
#include "base/text.h"
#include "problem/statement/latex_scan.h"

static const char *const PREFIXES[][2] = {
    {"nano", "n"},  {"micro", "\\mu "}, {"milli", "m"}, {"centi", "c"}, {"deci", "d"},
    {"kilo", "k"},  {"mega", "M"},      {"giga", "G"},  {"tera", "T"},  {"kibi", "Ki"},
    {"mebi", "Mi"}, {"gibi", "Gi"},     {NULL, NULL},
};

static const char *const UNITS[][2] = {
    {"metre", "m"},
    {"meter", "m"},
    {"second", "s"},
    {"minute", "min"},
    {"hour", "h"},
    {"day", "d"},
    {"gram", "g"},
    {"kilogram", "kg"},
    {"tonne", "t"},
    {"litre", "L"},
    {"liter", "L"},
    {"hertz", "Hz"},
    {"newton", "N"},
    {"pascal", "Pa"},
    {"joule", "J"},
    {"watt", "W"},
    {"volt", "V"},
    {"ampere", "A"},
    {"ohm", "\\Omega "},
    {"kelvin", "K"},
    {"mole", "mol"},
    {"radian", "rad"},
    {"hectare", "ha"},
    {"byte", "B"},
    {"bit", "bit"},
    {"percent", "\\%"},
    {"degree", "{}^\\circ"},
    {"celsius", "{}^\\circ C"},
    {"degreeCelsius", "{}^\\circ C"},
    {"mm", "mm"},
    {"cm", "cm"},
    {"m", "m"},
    {"km", "km"},
    {"ms", "ms"},
    {"s", "s"},
    {"mg", "mg"},
    {"g", "g"},
    {"kg", "kg"},
    {"ml", "ml"},
    {"l", "l"},
    {"L", "L"},
    {NULL, NULL},
};

static const char *const POWERS_BEFORE[][2] = {{"square", "^2"}, {"cubic", "^3"}, {NULL, NULL}};
static const char *const POWERS_AFTER[][2] = {{"squared", "^2"}, {"cubed", "^3"}, {NULL, NULL}};

/* In `arguments`, "n" is a number, "u" a unit, "t" the word "to" and "d" the sign for degrees. */
static const struct {
    const char *name;
    const char *arguments;
} COMMANDS[] = {
    {"num", "n"},  {"numprint", "n"},   {"si", "u"},          {"unit", "u"},       {"SI", "nu"},
    {"qty", "nu"}, {"SIrange", "ntnu"}, {"qtyrange", "ntnu"}, {"numrange", "ntn"}, {"ang", "nd"},
};

static const char *look_up(const char *const (*table)[2], const char *name)
{
    while ((*table)[0] && strcmp((*table)[0], name) != 0) {
        table++;
    }
    return (*table)[1];
}

/* A command that is no unit stays, and is reported with the rest of the maths. */
static void write_unit(const char *unit, GString *out)
{
    const char *power = "";
    const char *gap = "";
    g_string_append(out, "\\mathrm{");
    while (*unit) {
        if (*unit != '\\') {
            g_string_append_len(out, *unit == '.' ? "\\," : unit, *unit == '.' ? 2 : 1);
            unit++;
            continue;
        }
        g_autofree char *name = latex_scan_command(&unit);
        if (strcmp(name, "per") == 0) {
            g_string_append_c(out, '/');
            gap = "";
        } else if (look_up(POWERS_BEFORE, name)) {
            power = look_up(POWERS_BEFORE, name);
        } else if (look_up(POWERS_AFTER, name)) {
            g_string_append(out, look_up(POWERS_AFTER, name));
        } else if (look_up(PREFIXES, name)) {
            g_string_append(g_string_append(out, gap), look_up(PREFIXES, name));
            gap = "";
        } else if (look_up(UNITS, name)) {
            g_string_append_printf(out, "%s%s%s", gap, look_up(UNITS, name), power);
            gap = "\\,";
            power = "";
        } else {
            g_string_append_printf(out, "\\%s ", name);
        }
    }
    g_string_append_c(out, '}');
}

/* As siunitx does, it groups five digits or more in threes. */
static void write_number(const char *written, GString *out)
{
    g_autoptr(Pattern) form =
        pattern_compile("\\A\\s*([+-]?)(\\d*)([.,]\\d+)?(?:[eE]\\+?(-?\\d+))?\\s*\\z", 0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(form, written, -1);
    if (!match) {
        g_autoptr(GString) rest = g_string_new(written);
        text_replace_all(rest, "+-", "\\pm ");
        g_string_append(out, rest->str);
        return;
    }
    g_autofree char *sign = pattern_match_group(match, 1);
    g_autofree char *digits = pattern_match_group(match, 2);
    g_autofree char *fraction = pattern_match_group(match, 3);
    g_autofree char *exponent = pattern_match_group(match, 4);
    g_string_append(out, sign);
    size_t length = strlen(digits);
    for (size_t index = 0; index < length; index++) {
        g_string_append(out, length > 4 && index > 0 && (length - index) % 3 == 0 ? "\\," : "");
        g_string_append_c(out, digits[index]);
    }
    if (fraction) {
        g_string_append_printf(out, ".%s", fraction + 1);
    }
    if (exponent) {
        g_string_append_printf(out, "%s10^{%s}", length > 0 || fraction ? "\\times" : "", exponent);
    }
}

/* NULL if they are not as siunitx has them: other packages have commands of the same names. */
static char *take_arguments(const char *arguments, const char **cursor)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const char *at = *cursor;
    g_autofree char *option = latex_scan_option(&at);
    if (option && !strchr(option, '=')) {
        return NULL;
    }
    for (const char *kind = arguments; *kind; kind++) {
        if (*kind == 't' || *kind == 'd') {
            g_string_append(out, *kind == 't' ? "\\text{ to }" : "^\\circ ");
            continue;
        }
        if (at[strspn(at, " \n")] != '{') {
            return NULL;
        }
        g_autofree char *argument = latex_scan_argument(&at);
        if (*kind == 'n') {
            write_number(argument, out);
        } else {
            g_string_append(out, kind == arguments ? "" : "\\,");
            write_unit(argument, out);
        }
    }
    *cursor = at;
    return g_string_free(g_steal_pointer(&out), FALSE);
}

char *latex_units_take(const char *name, const char **cursor)
{
    for (size_t index = 0; index < G_N_ELEMENTS(COMMANDS); index++) {
        if (strcmp(COMMANDS[index].name, name) == 0) {
            return take_arguments(COMMANDS[index].arguments, cursor);
        }
    }
    return NULL;
}
