/*
 * A number is estimated from the one block that it starts with: the point is taken out, and the 15
 * digits that remain are joined at once. There is no loop over digits, so numbers of mixed length
 * cause no mispredicted branches.
 */
#include "engine/check/tolerance_fast_path.h"

#include <math.h>

#include "base/simd.h"
#include "engine/check/white_space.h"

G_STATIC_ASSERT(FAST_PATH_PADDING_BYTES >= sizeof(SimdBlock));

enum {
    MAX_EXPONENT = 280, /* so that nothing here overflows or underflows */
    MAX_EXPONENT_DIGITS = 3,
    LEAST_POWER = -299,
};

/* As a share of the `ceiling`. Dropped digits lose under 1e-15 of it, and all the roundings under
 * 2e-15. */
static const double estimate_margin = 1e-14;

#define TEN_POWERS(x) \
    (x), (x)*1e1, (x)*1e2, (x)*1e3, (x)*1e4, (x)*1e5, (x)*1e6, (x)*1e7, (x)*1e8, (x)*1e9
#define FIFTY_POWERS(x)                                                              \
    TEN_POWERS(x), TEN_POWERS((x)*1e10), TEN_POWERS((x)*1e20), TEN_POWERS((x)*1e30), \
        TEN_POWERS((x)*1e40)

/* From LEAST_POWER on, each within five roundings. */
static const double powers_of_ten[] = {
    FIFTY_POWERS(1e-299), FIFTY_POWERS(1e-249), FIFTY_POWERS(1e-199), FIFTY_POWERS(1e-149),
    FIFTY_POWERS(1e-99),  FIFTY_POWERS(1e-49),  FIFTY_POWERS(1e1),    FIFTY_POWERS(1e51),
    FIFTY_POWERS(1e101),  FIFTY_POWERS(1e151),  FIFTY_POWERS(1e201),  FIFTY_POWERS(1e251),
};

typedef struct {
    double value;
    double ceiling; /* a power of ten above the magnitude */
    const char *end;
} DecimalEstimate;

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline uint64_t find_non_digits(const char *at)
{
    return ~simd_nibbles(simd_between(simd_load(at), '0', '9'));
}

/* The value of sixteen digits, one a byte, the most significant first. */
static inline int64_t join_digits(SimdBlock digits)
{
    const SimdPairs weights = {100, 1, 100, 1, 100, 1, 100, 1};
    SimdPairs pairs = (SimdPairs)digits * (10 << 8 | 1) >> 8;
    SimdQuarters weighted = (SimdQuarters)(pairs * weights);
    SimdHalves fours = (SimdHalves)((weighted + (weighted << 16)) >> 16);
    const uint64_t join_fours = UINT64_C(10000) << 32 | 1;
    return (fours[0] * join_fours >> 32) * 100000000 + (fours[1] * join_fours >> 32);
}

/* Reads a sign and a few digits. Returns their end, or NULL. */
static inline const char *read_exponent(const char *at, int *exponent)
{
    int sign = 1 - 2 * (*at == '-');
    at += (*at == '-') | (*at == '+');
    if (!is_digit(*at)) {
        return NULL;
    }
    int size = 0;
    for (int count = 0; count < MAX_EXPONENT_DIGITS && is_digit(*at); count++) {
        size = size * 10 + (*at++ - '0');
    }
    *exponent = sign * size;
    return size <= MAX_EXPONENT ? at : NULL;
}

/* Fails on a token that is not a number, and on a number that is very long, large or small. */
__attribute__((always_inline)) static inline bool estimate(DecimalEstimate *number,
                                                           const char *text)
{
    static const double signed_scales[] = {1e-16, -1e-16};
    bool is_negative = *text == '-';
    text += is_negative;
    uint64_t non_digits = find_non_digits(text);
    size_t whole = simd_first(non_digits);
    if (whole == 0 || whole == sizeof(SimdBlock)) {
        return false;
    }

    SimdBlock digits = simd_load(text) & simd_prefix(whole);
    const char *end = text + whole;
    if (*end == '.') {
        size_t length = simd_first(non_digits ^ UINT64_C(0xf) << 4 * whole);
        digits |= simd_load(text + 1) & simd_prefix(length - 1) & ~simd_prefix(whole);
        end = text + length;
        if (length == sizeof(SimdBlock)) {
            end += simd_first(find_non_digits(end));
        }
    }
    int exponent = 0;
    if (*end == 'e' || *end == 'E') {
        end = read_exponent(end + 1, &exponent);
    }
    if (!end || !is_white_space(*end)) {
        return false;
    }
    number->ceiling = powers_of_ten[exponent - LEAST_POWER + whole];
    number->value = join_digits(digits & 0xf) * signed_scales[is_negative] * number->ceiling;
    number->end = end;
    return true;
}

static inline bool is_well_within(DecimalEstimate got, DecimalEstimate expected,
                                  const CompareOptions *options)
{
    double margin = (got.ceiling + expected.ceiling) * estimate_margin;
    double relative_limit = options->relative_tolerance * fabs(expected.value);
    return fabs(got.value - expected.value) + margin <=
           MAX(options->absolute_tolerance, relative_limit);
}

/* Where the texts go on alike, searching for the next difference is faster than reading numbers. */
static inline bool is_unlike_pair_next(const char *output, const char *answer)
{
    return *output == *answer && simd_any(simd_load(output) ^ simd_load(answer));
}

bool tolerance_fast_path_skip(const char **restrict output, const char **restrict answer,
                              const CompareOptions *options)
{
    DecimalEstimate got;
    DecimalEstimate expected;
    size_t gap = 0;
    while (estimate(&got, *output + gap) && estimate(&expected, *answer + gap) &&
           is_well_within(got, expected, options)) {
        *output = got.end;
        *answer = expected.end;
        gap = 1;
        if (!is_unlike_pair_next(got.end, expected.end)) {
            break;
        }
    }
    return gap > 0;
}
