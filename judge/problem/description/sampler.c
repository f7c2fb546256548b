#include "problem/description/sampler.h"

#include <math.h>

typedef enum {
    STYLE_UNIFORM,
    STYLE_TINY,      /* within a few steps of zero */
    STYLE_BY_LENGTH, /* about as large as the array is long, as indices are */
    STYLE_ANY_WIDTH, /* each number of digits is as likely */
    STYLE_BOUNDS,
    STYLE_LEAST,
    STYLE_MOST,
} Style;

/* What one input is drawn with. */
typedef struct {
    GRand *random;
    size_t cells;
    bool full;   /* lengths are as large as `cells` allows */
    Style style; /* unless `mixed` */
    bool mixed;  /* each parameter gets a style of its own */
} Draw;

static long double draw_whole(GRand *random, Span span)
{
    guint64 high = g_rand_int(random);
    guint64 bits = high << 32 | g_rand_int(random);
    guint64 width = (guint64)(span.most - span.least);
    return span.least + (width == G_MAXUINT64 ? bits : bits % (width + 1));
}

/* The part of `range` within `reach` of its simplest number. */
static Span near_zero(Span range, long double reach)
{
    long double middle = span_clamp(range, 0);
    return (Span){span_clamp(range, middle - reach), span_clamp(range, middle + reach)};
}

static int count_bits(Span range)
{
    return (int)g_bit_storage((guint64)(range.most - range.least));
}

/* The numbers that a style takes from. `reach` is drawn once for a whole array. */
static Span narrow(GRand *random, Style style, Span range, long double reach)
{
    switch (style) {
    case STYLE_TINY:
    case STYLE_BY_LENGTH:
        return near_zero(range, reach);
    case STYLE_ANY_WIDTH:
        return near_zero(range, ldexpl(1, g_rand_int_range(random, 0, count_bits(range) + 1)));
    case STYLE_BOUNDS: {
        const long double ends[] = {range.least, range.least + 1, 0, range.most - 1, range.most};
        long double end = span_clamp(range, ends[g_rand_int_range(random, 0, G_N_ELEMENTS(ends))]);
        return (Span){end, end};
    }
    case STYLE_LEAST:
        return (Span){range.least, range.least};
    case STYLE_MOST:
        return (Span){range.most, range.most};
    default:
        return range;
    }
}

static long double draw_number(GRand *random, Base base, Span span)
{
    if (base != BASE_DOUBLE) {
        return draw_whole(random, span);
    }
    long double number = span.least + (span.most - span.least) * g_rand_double(random);
    return span_clamp(span, roundl(number * 1000) / 1000);
}

static size_t draw_length(const Draw *draw, Span span, size_t most)
{
    span.most = span_clamp(span, most);
    long double first = draw_whole(draw->random, span);
    long double second = draw_whole(draw->random, span);
    return (size_t)(draw->full ? span.most : fmaxl(first, second));
}

/* Each cell in turn is swapped with an earlier one. */
static void shuffle(GRand *random, Value *value)
{
    for (size_t index = 1; index < value_size(value); index++) {
        size_t other = g_rand_int_range(random, 0, (gint32)index + 1);
        Cell cell = value->cells[index];
        value->cells[index] = value->cells[other];
        value->cells[other] = cell;
    }
}

/* Sorted numbers from a range that is short by the length become distinct when spread apart. */
static void fill_numbers(GRand *random, Style style, Value *value)
{
    const Parameter *parameter = value->parameter;
    size_t size = value_size(value);
    Span range = parameter->range;
    range.most -= parameter->distinct && size > 0 ? size - 1 : 0;
    long double reach = style == STYLE_TINY ? g_rand_int_range(random, 1, 6) : fmaxl(size, 10);
    for (size_t index = 0; index < size; index++) {
        value->cells[index].number =
            draw_number(random, parameter->type.base, narrow(random, style, range, reach));
    }
    if (parameter->sorted || parameter->distinct) {
        value_sort(value);
    }
    for (size_t index = 0; parameter->distinct && index < size; index++) {
        value->cells[index].number += index;
    }
    if (parameter->distinct && !parameter->sorted) {
        shuffle(random, value);
    }
}

static void fill_words(const Draw *draw, Style style, Value *value)
{
    const Parameter *parameter = value->parameter;
    Span letters = {0, strlen(parameter->alphabet) - 1};
    long double reach = g_rand_int_range(draw->random, 1, 3);
    size_t most = parameter->type.rank == 0 ? draw->cells : MAX(draw->cells / 2, 1);
    g_autoptr(GString) word = g_string_new(NULL);
    for (size_t index = 0; index < value_size(value); index++) {
        g_string_set_size(word, draw_length(draw, parameter->word_length, most));
        for (size_t place = 0; place < word->len; place++) {
            Span chosen = narrow(draw->random, style, letters, reach);
            word->str[place] = parameter->alphabet[(size_t)draw_whole(draw->random, chosen)];
        }
        value_set_word(value, index, word->str, word->len);
    }
}

static void draw_value(const Draw *draw, const Parameter *parameter, Values *values)
{
    static const Style MIX[] = {STYLE_UNIFORM,   STYLE_UNIFORM,   STYLE_TINY,      STYLE_TINY,
                                STYLE_TINY,      STYLE_BY_LENGTH, STYLE_BY_LENGTH, STYLE_ANY_WIDTH,
                                STYLE_ANY_WIDTH, STYLE_BOUNDS};
    GRand *random = draw->random;
    int rank = parameter->type.rank;
    size_t side = (size_t)sqrt((double)draw->cells);
    size_t rows = rank == 2 ? draw_length(draw, parameter->length, side) : 1;
    size_t columns = draw_length(draw, parameter->length, draw->cells / MAX(rows, 1));
    bool turned = rank == 2 && g_rand_boolean(random);
    Value *value = values_add(values, parameter, turned ? columns : rows, turned ? rows : columns);
    Style style = draw->mixed ? MIX[g_rand_int_range(random, 0, G_N_ELEMENTS(MIX))] : draw->style;
    if (value_has_words(value)) {
        fill_words(draw, style, value);
    } else {
        fill_numbers(random, style, value);
    }
}

static Values *draw_all(const Description *description, guint32 seed, Draw draw)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    draw.random = random;
    Values *values = values_new();
    for (size_t index = 0; index < description->parameters->len; index++) {
        draw_value(&draw, description_parameter(description, index), values);
    }
    return values;
}

Values *sampler_draw(const Description *description, guint32 seed, size_t cells)
{
    return draw_all(description, seed, (Draw){.cells = cells, .mixed = true});
}

Values *sampler_edge(const Description *description, bool most)
{
    return draw_all(description, 0, (Draw){.full = true, .style = most ? STYLE_MOST : STYLE_LEAST});
}

size_t sampler_most_cells(const Description *description)
{
    long double most = 1;
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        long double side = parameter->length.most;
        most = fmaxl(most, (parameter->type.rank == 2 ? side * side : side) *
                               parameter->word_length.most);
    }
    return (size_t)most;
}

/* The first half is small, where most mistakes show; the last few are as large as can be. */
Values *sampler_test(const Description *description, unsigned number, unsigned count)
{
    static const Style LARGEST[] = {STYLE_UNIFORM, STYLE_MOST, STYLE_TINY, STYLE_LEAST};
    size_t most = sampler_most_cells(description);
    unsigned from_end = count - 1 - number;
    Draw draw = {.cells = 4 + number, .mixed = true};
    if (number < 2 && count > 2) {
        return sampler_edge(description, number == 1);
    }
    if (from_end < G_N_ELEMENTS(LARGEST)) {
        draw = (Draw){.cells = 2 * most, .full = true, .style = LARGEST[from_end]};
    } else if (number >= count / 2) {
        unsigned halvings = g_bit_storage(most) * from_end / count;
        draw.cells = MAX(most >> halvings, draw.cells);
    }
    return draw_all(description, number, draw);
}
