/*
 * Rounding a long decimal correctly is slow and seldom matters, so a number is only estimated when
 * it is read. The C library gives its exact value on demand.
 */
#include "engine/check/decimal.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "engine/check/white_space.h"

enum {
    MAX_EXACT_POWER = 22,
    /* Within these bounds an estimate stays in range and is rounded fewer than 40 times. */
    MAX_ESTIMATED_BYTES = 64,
    MAX_ESTIMATED_POWER = 220,
    EXPONENT_CAP = 1000000,
};

static const double powers_of_ten[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The value of eight digits, one a byte, the most significant in the lowest byte. */
static inline uint32_t join_digits(uint64_t digits)
{
    uint64_t pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    uint64_t fours = (pairs * 100 + (pairs >> 16)) & 0x0000ffff0000ffff;
    return fours * 10000 + (fours >> 32);
}

/* Appends the digits at `at` to `significand`, eight at a time, and returns their end. */
static inline const char *read_digits(const char *at, double *significand)
{
    for (unsigned count = 8; count == 8 && g_ascii_isdigit(*at); at += count) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        uint64_t digits = GUINT64_FROM_LE(word) ^ EACH_BYTE('0');
        uint64_t above_nine = ((digits + EACH_BYTE(0x80 - 10)) | digits) & EACH_BYTE(0x80);
        count = above_nine ? __builtin_ctzll(above_nine) / 8 : 8;
        *significand =
            *significand * powers_of_ten[count] + join_digits(digits << (64 - 8 * count));
    }
    return at;
}

static inline const char *skip_sign(const char *at)
{
    return at + ((*at == '-') | (*at == '+'));
}

/* Adds the exponent at `at`, if there is a whole one, to `power`, and returns its end. */
static const char *read_exponent(const char *at, int *power)
{
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const char *digit = skip_sign(at + 1);
    if (!g_ascii_isdigit(*digit)) {
        return at;
    }
    int exponent = 0;
    for (; g_ascii_isdigit(*digit); digit++) {
        exponent = MIN(exponent * 10 + (*digit - '0'), EXPONENT_CAP);
    }
    *power += at[1] == '-' ? -exponent : exponent;
    return digit;
}

static double scale(double value, int power)
{
    for (; power > MAX_EXACT_POWER; power -= MAX_EXACT_POWER) {
        value *= powers_of_ten[MAX_EXACT_POWER];
    }
    for (; power < -MAX_EXACT_POWER; power += MAX_EXACT_POWER) {
        value /= powers_of_ten[MAX_EXACT_POWER];
    }
    return power < 0 ? value / powers_of_ten[-power] : value * powers_of_ten[power];
}

/* Sets the value of `number`, whose magnitude is significand * 10^power. Fails on overflow. */
static bool evaluate(Decimal *number, double significand, int power)
{
    static const double signs[] = {1, -1}; /* a branch would be mispredicted half the time */
    double sign = signs[number->text[0] == '-'];
    if (number->length <= MAX_ESTIMATED_BYTES && ABS(power) <= MAX_ESTIMATED_POWER) {
        number->estimate = scale(sign * significand, power);
        number->is_exact = (significand < 0x1p53) & (ABS(power) <= MAX_EXACT_POWER);
        return true;
    }
    double value = g_ascii_strtod(number->text, NULL);
    number->estimate = value == 0 && significand != 0 ? sign * DBL_TRUE_MIN : value;
    number->is_exact = true;
    return isfinite(value);
}

bool decimal_read(Decimal *number, const char *text, const char *end)
{
    double significand = 0;
    const char *whole = skip_sign(text);
    const char *point = read_digits(whole, &significand);
    const char *fraction = *point == '.' ? point + 1 : point;
    const char *at = read_digits(fraction, &significand);
    if (point == whole && at == fraction) {
        return false;
    }
    int power = fraction - at;
    at = read_exponent(at, &power);
    if ((at < end && !is_white_space(*at)) || at - text > DECIMAL_MAX_BYTES) {
        return false;
    }
    number->text = text;
    number->length = at - text;
    return evaluate(number, significand, power);
}

double decimal_value(const Decimal *number)
{
    return number->is_exact ? number->estimate : g_ascii_strtod(number->text, NULL);
}
