#include "problem/description/kinds/random_source.h"

long double random_source_integer(const RandomSource *source, Interval range)
{
    guint64 high = g_rand_int(source->random);
    guint64 bits = high << 32 | g_rand_int(source->random);
    guint64 width = (guint64)(range.most - range.least);
    return range.least + (width == G_MAXUINT64 ? bits : bits % (width + 1));
}

size_t random_source_length(const RandomSource *source, Interval lengths, size_t most)
{
    lengths.most = interval_clamp(lengths, most);
    long double first = random_source_integer(source, lengths);
    long double second = random_source_integer(source, lengths);
    return (size_t)(source->full ? lengths.most : fmaxl(first, second));
}

void random_source_shuffle(const RandomSource *source, InputValue *items, size_t count,
                           size_t width)
{
    for (size_t row = 1; row < count; row++) {
        size_t other = g_rand_int_range(source->random, 0, (gint32)row + 1);
        for (size_t column = 0; column < width; column++) {
            InputValue item = items[row * width + column];
            items[row * width + column] = items[other * width + column];
            items[other * width + column] = item;
        }
    }
}

SampleStyle random_source_style(const RandomSource *source)
{
    static const SampleStyle MIX[] = {
        SAMPLE_UNIFORM,   SAMPLE_UNIFORM,   SAMPLE_TINY,      SAMPLE_TINY,      SAMPLE_TINY,
        SAMPLE_BY_LENGTH, SAMPLE_BY_LENGTH, SAMPLE_ANY_WIDTH, SAMPLE_ANY_WIDTH, SAMPLE_BOUNDS,
    };
    if (source->style != SAMPLE_MIXED) {
        return source->style;
    }
    return MIX[g_rand_int_range(source->random, 0, G_N_ELEMENTS(MIX))];
}

SampleStyle random_source_item_style(const RandomSource *source, SampleStyle style, size_t index,
                                     size_t count)
{
    if (style != SAMPLE_SPARSE) {
        return style;
    }
    bool is_at_end = index == 0 || index == count - 1;
    if (g_rand_double(source->random) >= (is_at_end ? 0.7 : 1.0 / (double)count)) {
        return style;
    }
    return g_rand_boolean(source->random) ? SAMPLE_MOST : SAMPLE_BOUNDS;
}

/* The part of `range` within `reach` of its number that is nearest to zero. */
static Interval near_zero(Interval range, long double reach)
{
    long double middle = interval_clamp(range, 0);
    return (Interval){interval_clamp(range, middle - reach), interval_clamp(range, middle + reach)};
}

Interval random_source_narrow(const RandomSource *source, SampleStyle style, Interval range,
                              long double reach)
{
    switch (style) {
    case SAMPLE_TINY:
    case SAMPLE_BY_LENGTH:
        return near_zero(range, reach);
    case SAMPLE_ANY_WIDTH: {
        int bits = (int)g_bit_storage((guint64)(range.most - range.least));
        return near_zero(range, ldexpl(1, g_rand_int_range(source->random, 0, bits + 1)));
    }
    case SAMPLE_BOUNDS: {
        const long double ends[] = {range.least, range.least + 1, 0, range.most - 1, range.most};
        int chosen = g_rand_int_range(source->random, 0, G_N_ELEMENTS(ends));
        long double end = interval_clamp(range, ends[chosen]);
        return (Interval){end, end};
    }
    case SAMPLE_LEAST:
        return (Interval){range.least, range.least};
    case SAMPLE_MOST:
        return (Interval){range.most, range.most};
    case SAMPLE_SPARSE:
        return near_zero(range, 0);
    default:
        return range;
    }
}
