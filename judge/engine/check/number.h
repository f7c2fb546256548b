/*
 * Decimal numbers in the grammar of the problem package format, and whether two are close enough.
 * Independent of locale; "inf", "nan" and hexadecimal are not numbers.
 */
#pragma once

#include "base/compare_options.h"

enum {
    NUMBER_MAX_BYTES = 2048, /* holds any double written out in full */
    NUMBER_PADDING_BYTES = 8,
};

typedef struct {
    const char *text; /* borrowed */
    size_t length;
    double estimate; /* right to 14 digits */
    bool is_exact;   /* the estimate is the nearest double */
} Number;

/* Whether `options` compare numbers by value at all. */
bool number_has_tolerance(const CompareOptions *options);

/*
 * Reads the token at `text`, which runs to white space or to `end`. Returns false if it is not a
 * number, is longer than NUMBER_MAX_BYTES or is too large for a double. NUMBER_PADDING_BYTES of
 * zeros must follow `end`.
 */
bool number_read(Number *number, const char *text, const char *end);

/* The nearest double, except that only zero becomes zero. */
double number_value(const Number *number);

/* Whether `output` is within either tolerance of `answer`. */
bool number_is_close(const Number *output, const Number *answer, const CompareOptions *options);
