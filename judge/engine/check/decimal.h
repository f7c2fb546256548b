/*
 * Decimal numbers in the grammar of the problem package format. Independent of locale;
 * "inf", "nan" and hexadecimal are not numbers.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    DECIMAL_MAX_BYTES = 2048, /* holds any double written out in full */
    DECIMAL_PADDING_BYTES = 8,
};

typedef struct {
    const char *text; /* borrowed */
    size_t length;
    double estimate; /* right to 14 digits */
    bool is_exact;   /* the estimate is the nearest double */
} Decimal;

/*
 * Reads the token at `text`, which runs to white space or to `end`. Returns false if it is not a
 * number, is longer than DECIMAL_MAX_BYTES or is too large for a double. DECIMAL_PADDING_BYTES of
 * zeros must follow `end`.
 */
bool decimal_read(Decimal *number, const char *text, const char *end);

/* The nearest double, except that only zero becomes zero. */
double decimal_value(const Decimal *number);
