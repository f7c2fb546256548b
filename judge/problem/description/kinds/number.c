#include "problem/description/kinds/number.h"

#include "problem/description/kinds/bounds.h"
#include "problem/description/kinds/shrink_steps.h"

#define MAX_DOUBLE 1e12

/* Bounds */

static bool takes_range(const ValueType *type G_GNUC_UNUSED, const char *key)
{
    return strcmp(key, "range") == 0;
}

static bool takes_nothing(const ValueType *type G_GNUC_UNUSED, const char *key G_GNUC_UNUSED)
{
    return false;
}

static bool read_range(const Node *entry, const ValueType *type, Parameter *parameter,
                       GError **error)
{
    Interval *range = &parameter->range;
    switch (type->kind) {
    case TYPE_INT:
        return bounds_read_linked(entry, "range", (Interval){G_MININT32, G_MAXINT32},
                                  parameter->range_links, range, error);
    case TYPE_LONG:
        return bounds_read_linked(entry, "range", (Interval){G_MININT64, G_MAXINT64},
                                  parameter->range_links, range, error);
    case TYPE_DOUBLE:
        return bounds_read_reals(entry, "range", (Interval){-MAX_DOUBLE, MAX_DOUBLE}, range, error);
    default:
        *range = (Interval){0, 1};
        return true;
    }
}

static Interval cell_bounds(const Parameter *parameter G_GNUC_UNUSED)
{
    return (Interval){1, 1};
}

/* Reading */

static bool is_valid_integer(const Parameter *parameter, const InputValue *value)
{
    return interval_contains(parameter->range, value->number);
}

/* Compared as doubles, so that 0.1 is within a range that starts at 0.1. */
static bool is_valid_double(const Parameter *parameter, const InputValue *value)
{
    Interval range = {(double)parameter->range.least, (double)parameter->range.most};
    return interval_contains(range, (double)value->number);
}

static bool read_integer(const Parameter *parameter, TokenReader *reader, InputValue *value,
                         GError **error)
{
    token_reader_next(reader);
    value->number = token_reader_integer(reader);
    if (is_valid_integer(parameter, value)) {
        return true;
    }
    g_autofree char *wanted = g_strdup_printf("a whole number from %.0Lf to %.0Lf",
                                              parameter->range.least, parameter->range.most);
    return token_reader_reject_value(reader, parameter->name, wanted, error);
}

/* NAN unless the token is a decimal number. */
static double parse_double(const TokenReader *reader)
{
    char text[TOKEN_MAX_NUMBER_CHARS + 1];
    if (reader->length == 0 || reader->length >= sizeof text) {
        return NAN;
    }
    memcpy(text, reader->token, reader->length);
    text[reader->length] = '\0';
    char *rest = NULL;
    double number = g_ascii_strtod(text, &rest);
    bool is_decimal = strspn(text, "0123456789.eE+-") == reader->length;
    return is_decimal && !*rest ? number : NAN;
}

static bool read_double(const Parameter *parameter, TokenReader *reader, InputValue *value,
                        GError **error)
{
    token_reader_next(reader);
    value->number = parse_double(reader);
    if (is_valid_double(parameter, value)) {
        return true;
    }
    g_autofree char *wanted = g_strdup_printf("a number from %.15Lg to %.15Lg",
                                              parameter->range.least, parameter->range.most);
    return token_reader_reject_value(reader, parameter->name, wanted, error);
}

static bool read_bool(const Parameter *parameter, TokenReader *reader, InputValue *value,
                      GError **error)
{
    token_reader_next(reader);
    bool is_true = token_reader_is(reader, "true");
    if (!is_true && !token_reader_is(reader, "false")) {
        return token_reader_reject_value(reader, parameter->name, "true or false", error);
    }
    value->number = is_true;
    return true;
}

/* Printing */

/* The shrinker prints millions of these, and printf would take longer than the program. */
static void print_integer(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value,
                          GString *text)
{
    gint64 number = (gint64)value->number;
    char digits[24];
    char *at = digits + sizeof digits;
    guint64 rest = number < 0 ? -(guint64)number : (guint64)number;
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--at = '-';
    }
    g_string_append_len(text, at, digits + sizeof digits - at);
}

static void print_double(const Parameter *parameter, const InputValue *value, GString *text)
{
    double number = (double)value->number;
    size_t start = text->len;
    g_string_append_printf(text, "%.15g", number);
    /* A bound that has more digits, such as 2 pi, may have been rounded out of the range. */
    if (number != (double)parameter->range.least && number != (double)parameter->range.most) {
        return;
    }
    InputValue printed = {.number = g_ascii_strtod(text->str + start, NULL)};
    if (!is_valid_double(parameter, &printed)) {
        g_string_truncate(text, start);
        g_string_append_printf(text, "%.17g", number);
    }
}

static void print_bool(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value,
                       GString *text)
{
    g_string_append(text, value->number != 0 ? "true" : "false");
}

/* Sampling */

/* With three decimals. */
static long double draw_double(const RandomSource *source, Interval range)
{
    long double number = range.least + (range.most - range.least) * g_rand_double(source->random);
    return interval_clamp(range, roundl(number * 1000) / 1000);
}

static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    bool is_double = parameter->type->kind == TYPE_DOUBLE;
    SampleStyle style = random_source_style(source);
    long double reach =
        style == SAMPLE_TINY ? g_rand_int_range(source->random, 1, 6) : fmaxl(count, 10);
    for (size_t index = 0; index < count; index++) {
        SampleStyle own = random_source_item_style(source, style, index, count);
        Interval part = random_source_narrow(source, own, parameter->range, reach);
        values[index].number =
            is_double ? draw_double(source, part) : random_source_integer(source, part);
    }
}

/* Shrinking */

/* The number that shrinking aims at. */
static long double simplest(const Parameter *parameter)
{
    return interval_clamp(parameter->range, 0);
}

/* Tries each number at `share` of its distance from the simplest one. */
static bool try_closer(const Parameter *parameter, ShrinkState *state, InputValue *values,
                       size_t count, long double share)
{
    g_autofree InputValue *before = g_memdup2(values, count * sizeof *values);
    long double goal = simplest(parameter);
    bool changed = false;
    for (size_t index = 0; index < count; index++) {
        values[index].number = goal + truncl((before[index].number - goal) * share);
        changed |= values[index].number != before[index].number;
    }
    if (changed && state->is_kept(state)) {
        return true;
    }
    memcpy(values, before, count * sizeof *values);
    return false;
}

static bool try_simplest(const Parameter *parameter, ShrinkState *state, InputValue *values,
                         size_t first, size_t end)
{
    return try_closer(parameter, state, values + first, end - first, 0);
}

static bool try_number(const Parameter *parameter, ShrinkState *state, InputValue *value,
                       long double number)
{
    return shrink_steps_replace(parameter, state, value, (InputValue){.number = number});
}

static void bisect(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    long double goal = simplest(parameter);
    if (value->number == goal || try_number(parameter, state, value, goal)) {
        return;
    }
    /* Steps of 1, 2, 4... find a small number that will do, even among many that will not. */
    long double rejected = goal;
    for (int bits = 0; ldexpl(1, bits) < fabsl(value->number - goal) && !state->stopped; bits++) {
        long double number = goal + copysignl(ldexpl(1, bits), value->number - goal);
        if (!try_number(parameter, state, value, number)) {
            rejected = number;
        }
    }
    while (fabsl(value->number - rejected) > 1 && !state->stopped) {
        long double gap = value->number - rejected;
        long double middle = rejected + copysignl(ceill(fabsl(gap) / 2), gap);
        if (!try_number(parameter, state, value, middle)) {
            rejected = middle;
        }
    }
}

static void simplify(const Parameter *parameter, ShrinkState *state, InputValue *values,
                     size_t count)
{
    if (count > 1) {
        shrink_steps_slices(parameter, state, values, count, try_simplest, SLICE_IS_OVERWRITTEN);
        /* Where only their proportions matter, no single number can move far, so all are halved. */
        while (try_closer(parameter, state, values, count, 0.5L)) {
        }
    }
    if (count > SHRINK_SMALL_CELLS) {
        return;
    }
    for (size_t index = 0; index < count && !state->stopped; index++) {
        bisect(parameter, state, &values[index]);
    }
}

/* Sizes and copies */

static ValueSize measure(const Parameter *parameter G_GNUC_UNUSED,
                         const InputValue *value G_GNUC_UNUSED)
{
    return (ValueSize){.tokens = 1};
}

static InputValue scale_number(const Parameter *parameter, const InputValue *value,
                               ValueScale scale)
{
    if (!operations_of(parameter)->is_integer) {
        return *value;
    }
    long double scaled = ceill(value->number * scale.number_share);
    return (InputValue){.number = interval_clamp(parameter->range, scaled)};
}

static InputValue copy(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value)
{
    return *value;
}

#define COMMON_OPERATIONS                                                                          \
    .read_bounds = read_range, .cell_bounds = cell_bounds, .sample = sample, .simplify = simplify, \
    .measure = measure, .scale = scale_number, .copy = copy

#define INTEGER_OPERATIONS                                                                 \
    .is_number = true, .is_integer = true, .takes_key = takes_range, .read = read_integer, \
    .is_valid = is_valid_integer, .print = print_integer, .show = print_integer

const ValueOperations INT_OPERATIONS = {.name = "int", INTEGER_OPERATIONS, COMMON_OPERATIONS};
const ValueOperations LONG_OPERATIONS = {.name = "long", INTEGER_OPERATIONS, COMMON_OPERATIONS};

const ValueOperations DOUBLE_OPERATIONS = {
    .name = "double",
    .is_number = true,
    .takes_key = takes_range,
    .read = read_double,
    .is_valid = is_valid_double,
    .print = print_double,
    .show = print_double,
    COMMON_OPERATIONS,
};

const ValueOperations BOOL_OPERATIONS = {
    .name = "bool",
    .takes_key = takes_nothing,
    .read = read_bool,
    .is_valid = is_valid_integer,
    .print = print_bool,
    .show = print_bool,
    COMMON_OPERATIONS,
};
