/*
 * The estimates of two numbers settle every pair that is not at the very edge of the tolerance.
 * Their exact values settle the rest.
 */
#include "engine/check/tolerance.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* 128 roundings: enough for two estimates and the arithmetic that compares them. */
static const double estimate_margin = 0x1p-46;

bool tolerance_is_set(const CompareOptions *options)
{
    return options->absolute_tolerance >= 0 || options->relative_tolerance >= 0;
}

static bool is_within(double output, double answer, double margin, const CompareOptions *options)
{
    double error = fabs(output - answer) + margin;
    if (isinf(error)) { /* the difference of the halves cannot overflow */
        return fabs(output / 2 - answer / 2) <= options->relative_tolerance * fabs(answer / 2);
    }
    double relative_limit = options->relative_tolerance * fabs(answer);
    return error <= MAX(options->absolute_tolerance, relative_limit);
}

/* The decimal that a tolerance was written as, to the precision of a long double. */
static long double as_written(double tolerance)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    long double written = strtold(g_ascii_formatd(text, sizeof text, "%.15g", tolerance), NULL);
    return (double)written == tolerance ? written : tolerance;
}

/*
 * As doubles, 3.14 - 3.13 is more than 0.01, and 3.15 - 3.14 is less. With three digits more, what
 * lies on the edge as it is written can be told from the next double beyond it.
 */
static bool is_on_edge(const Decimal *output, const Decimal *answer, const CompareOptions *options)
{
    long double got = strtold(output->text, NULL);
    long double expected = strtold(answer->text, NULL);
    long double limit = fmaxl(as_written(options->absolute_tolerance),
                              as_written(options->relative_tolerance) * fabsl(expected));
    long double rounding = 2 * LDBL_EPSILON * (fabsl(got) + fabsl(expected));
    return limit > 0 && fabsl(got - expected) <= limit + rounding;
}

bool tolerance_allows(const Decimal *output, const Decimal *answer, const CompareOptions *options)
{
    double margin =
        fabs(output->estimate) * estimate_margin + fabs(answer->estimate) * estimate_margin;
    return is_within(output->estimate, answer->estimate, margin, options) ||
           is_within(decimal_value(output), decimal_value(answer), 0, options) ||
           is_on_edge(output, answer, options);
}
