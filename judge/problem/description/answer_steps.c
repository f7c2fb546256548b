#include "problem/description/answer_steps.h"

#include "problem/description/kinds/operations.h"
#include "problem/description/links.h"
#include "problem/description/sampler.h"

/* Random inputs alone cover a narrower range. */
enum { WIDE = 1000, CELLS = 8 };

typedef struct {
    Values *values;
    size_t index; /* of the parameter that changes */
    AnswerSource *answer;
    void *context;
} Bisection;

static GBytes *answer_at(const Bisection *bisection, long double number)
{
    bisection->values->at[bisection->index].number = number;
    g_autoptr(Values) fitted = values_fit(bisection->values);
    return values_are_valid(fitted) ? bisection->answer(fitted, bisection->context) : NULL;
}

static void bisect(const Bisection *bisection, long double start, long double end)
{
    g_autoptr(GBytes) at_start = answer_at(bisection, start);
    g_autoptr(GBytes) at_end = at_start ? answer_at(bisection, end) : NULL;
    if (!at_end || g_bytes_equal(at_start, at_end)) {
        return;
    }
    /* Where each number has an answer of its own, there is no step to find. */
    g_autoptr(GBytes) beside = answer_at(bisection, start + copysignl(1, end - start));
    if (!beside || !g_bytes_equal(at_start, beside)) {
        return;
    }
    while (fabsl(end - start) > 1) {
        long double middle = start + truncl((end - start) / 2);
        g_autoptr(GBytes) at_middle = answer_at(bisection, middle);
        if (!at_middle) {
            return;
        }
        *(g_bytes_equal(at_start, at_middle) ? &start : &end) = middle;
    }
}

void answer_steps_search(const Description *description, guint32 seed, AnswerSource *answer,
                         void *context)
{
    g_autoptr(Values) values = sampler_draw(description, seed, CELLS);
    g_autoptr(GRand) random = g_rand_new_with_seed(~seed);
    const RandomSource source = {.random = random};
    for (size_t turn = 0; turn < values->count; turn++) {
        size_t index = (seed + turn) % values->count;
        Parameter parameter = links_resolve(description, index, values->at);
        Interval range = parameter.range;
        if (operations_of(&parameter)->is_integer && !parameter.is_size &&
            range.most - range.least > WIDE) {
            Bisection bisection = {values, index, answer, context};
            long double start = random_source_integer(&source, range);
            bisect(&bisection, start,
                   start - range.least > range.most - start ? range.least : range.most);
            return;
        }
    }
}
