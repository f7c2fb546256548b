#include "problem/description/sampler.h"

#include "problem/description/kinds/operations.h"
#include "problem/description/links.h"

Values *sampler_draw_from(const Description *description, guint32 seed, RandomSource source)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    source.random = random;
    /* Calls have to do with each other when their keys meet, and when a capacity is reached. */
    if (description->members && source.style == SAMPLE_MIXED) {
        source.style = g_rand_boolean(random) ? SAMPLE_TINY : random_source_style(&source);
    }
    Values *values = values_new(description);
    for (size_t index = 0; index < values->count; index++) {
        Parameter parameter = links_resolve(description, index, values->at);
        if (parameter.is_size) {
            Interval above_least = {0, parameter.range.most - parameter.range.least};
            size_t most = (size_t)fmaxl(source.cells - parameter.range.least, 0);
            values->at[index].number =
                parameter.range.least + random_source_length(&source, above_least, most);
            continue;
        }
        if (!parameter.type->element) {
            /* A scalar takes as many draws as an array of one. Every seed's input depends on it. */
            random_source_length(&source, (Interval){1, 1}, 1);
        }
        operations_of(&parameter)->sample(&parameter, &source, &values->at[index], 1);
    }
    return values;
}

Values *sampler_draw(const Description *description, guint32 seed, size_t cells)
{
    return sampler_draw_from(description, seed,
                             (RandomSource){.cells = cells, .style = SAMPLE_MIXED});
}

Values *sampler_edge(const Description *description, bool most)
{
    RandomSource source = {.full = true, .style = most ? SAMPLE_MOST : SAMPLE_LEAST};
    return sampler_draw_from(description, 0, source);
}

static Interval cell_bounds(const Description *description, size_t index)
{
    const Parameter *parameter = description_parameter(description, index);
    return operations_of(parameter)->cell_bounds(parameter);
}

size_t sampler_most_cells(const Description *description)
{
    long double most = 1;
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        most = fmaxl(most, cell_bounds(description, index).most);
        most = parameter->is_size ? fmaxl(most, parameter->range.most) : most;
    }
    return (size_t)most;
}

size_t sampler_least_cells(const Description *description)
{
    long double total = 0;
    for (size_t index = 0; index < description->parameters->len; index++) {
        total += cell_bounds(description, index).least;
    }
    return (size_t)total;
}

/* The first half is small, where most mistakes show; the last few are as large as can be. */
Values *sampler_test(const Description *description, unsigned number, unsigned count)
{
    static const SampleStyle LARGEST[] = {SAMPLE_UNIFORM, SAMPLE_MOST, SAMPLE_TINY, SAMPLE_LEAST};
    if (number < 2 && count > 2) {
        return sampler_edge(description, number == 1);
    }
    size_t most = sampler_most_cells(description);
    unsigned from_end = count - 1 - number;
    if (from_end < G_N_ELEMENTS(LARGEST)) {
        RandomSource source = {.cells = 2 * most, .full = true, .style = LARGEST[from_end]};
        return sampler_draw_from(description, number, source);
    }
    size_t cells = 4 + number;
    if (number >= count / 2) {
        unsigned halvings = g_bit_storage(most) * from_end / count;
        cells = MAX(most >> halvings, cells);
    }
    return sampler_draw(description, number, cells);
}
