/*
 * Each pass cuts out runs of rows, columns and characters, from long to short, and then moves the
 * numbers towards zero: runs of them at once, and in a small input each by bisection. Passes are
 * repeated until one changes nothing.
 */
#include "report/explain/shrink.h"

#include <math.h>

enum {
    /* A larger input is slow to run and will not be read, so few runs of each length are tried. */
    SMALL_CELLS = 64,
    FEW_PLACES = 4,
    MAX_PASSES = 12,
};

typedef struct {
    Values *best;
    ShrinkTest *test;
    void *context;
    bool changed;
    bool enough;
} Shrinking;

/* What a run is a run of, in one value. */
typedef enum { ROWS, COLUMNS, CELLS, CHARACTERS } Axis;

typedef struct {
    size_t value;
    Axis axis;
    size_t cell; /* whose characters are meant */
} Target;

static bool offer(Shrinking *shrinking, Values *taken)
{
    g_autoptr(Values) candidate = taken;
    if (shrinking->enough || !values_are_valid(candidate)) {
        return false;
    }
    ShrinkAnswer answer = shrinking->test(candidate, shrinking->context);
    shrinking->enough = answer == SHRINK_ENOUGH;
    if (answer == SHRINK_KEPT) {
        g_array_unref(shrinking->best);
        shrinking->best = g_steal_pointer(&candidate);
        shrinking->changed = true;
    }
    return answer == SHRINK_KEPT;
}

static size_t length_of(const Shrinking *shrinking, Target target)
{
    const Value *value = values_at(shrinking->best, target.value);
    if (target.axis == CHARACTERS) {
        return g_ref_string_length(value->cells[target.cell].word);
    }
    const size_t lengths[] = {value->rows, value->columns, value_size(value)};
    return lengths[target.axis];
}

static long double plainest(const Value *value)
{
    return span_clamp(value->parameter->range, 0);
}

/* Returns whether anything was changed. */
static bool flatten(Value *value, size_t first, size_t end)
{
    bool changed = false;
    for (size_t index = first; index < end; index++) {
        changed = changed || value->cells[index].number != plainest(value);
        value->cells[index].number = plainest(value);
    }
    return changed;
}

static bool try_run(Shrinking *shrinking, Target target, size_t first, size_t end)
{
    g_autoptr(Values) candidate = values_copy(shrinking->best);
    Value *value = values_at(candidate, target.value);
    if (target.axis == CHARACTERS) {
        g_autoptr(GString) word = g_string_new(value->cells[target.cell].word);
        g_string_erase(word, first, end - first);
        value_set_word(value, target.cell, word->str, word->len);
    } else if (target.axis != CELLS) {
        value_cut(value, target.axis == ROWS, first, end);
    } else if (!flatten(value, first, end)) {
        return false;
    }
    return offer(shrinking, g_steal_pointer(&candidate));
}

/* From the end backwards, so that a cut does not move what is still to be tried. */
static void try_runs(Shrinking *shrinking, Target target)
{
    for (size_t run = length_of(shrinking, target); run > 0 && !shrinking->enough; run /= 2) {
        size_t end = length_of(shrinking, target);
        bool is_small = values_count(shrinking->best) <= SMALL_CELLS && end <= SMALL_CELLS;
        size_t stride = is_small ? run : MAX(run, end / FEW_PLACES);
        if (!is_small && target.axis == CELLS && run < end / SMALL_CELLS) {
            return;
        }
        while (end > 0 && !shrinking->enough) {
            size_t first = end - MIN(run, end);
            bool kept = try_run(shrinking, target, first, end);
            end = kept ? first : end - MIN(stride, end);
        }
    }
}

static bool try_number(Shrinking *shrinking, Target target, long double number)
{
    Values *candidate = values_copy(shrinking->best);
    values_at(candidate, target.value)->cells[target.cell].number = number;
    return offer(shrinking, candidate);
}

/* `number` becomes the end of the interval that it turns out to belong to. */
static void narrow(Shrinking *shrinking, Target target, long double number, long double *kept,
                   long double *lost)
{
    if (try_number(shrinking, target, number)) {
        *kept = number;
    } else {
        *lost = number;
    }
}

/* Steps of 1, 2, 4... from zero find a small number that will do, even among many that will not. */
static void bisect_number(Shrinking *shrinking, Target target)
{
    const Value *value = values_at(shrinking->best, target.value);
    long double kept = value->cells[target.cell].number;
    long double base = plainest(value);
    long double lost = base;
    if (kept == base || try_number(shrinking, target, base)) {
        return;
    }
    for (int bits = 0; ldexpl(1, bits) < fabsl(kept - base) && !shrinking->enough; bits++) {
        long double number = base + copysignl(ldexpl(1, bits), kept - base);
        narrow(shrinking, target, number, &kept, &lost);
    }
    while (fabsl(kept - lost) > 1 && !shrinking->enough) {
        long double middle = lost + copysignl(ceill(fabsl(kept - lost) / 2), kept - lost);
        narrow(shrinking, target, middle, &kept, &lost);
    }
}

/* Where only the numbers' proportions matter, no single one can move far. */
static bool try_halving(Shrinking *shrinking, size_t index)
{
    g_autoptr(Values) candidate = values_copy(shrinking->best);
    Value *value = values_at(candidate, index);
    bool changed = false;
    for (size_t cell = 0; cell < value_size(value); cell++) {
        long double *number = &value->cells[cell].number;
        long double half = plainest(value) + truncl((*number - plainest(value)) / 2);
        changed = changed || half != *number;
        *number = half;
    }
    return changed && offer(shrinking, g_steal_pointer(&candidate));
}

static void plain_letters(Shrinking *shrinking, Target target)
{
    size_t length = length_of(shrinking, target);
    for (size_t place = 0; place < length && length <= SMALL_CELLS; place++) {
        g_autoptr(Values) candidate = values_copy(shrinking->best);
        Value *value = values_at(candidate, target.value);
        g_autofree char *word = g_strdup(value->cells[target.cell].word);
        if (word[place] != value->parameter->alphabet[0]) {
            word[place] = value->parameter->alphabet[0];
            value_set_word(value, target.cell, word, length);
            offer(shrinking, g_steal_pointer(&candidate));
        }
    }
}

static void simplify(Shrinking *shrinking, size_t index)
{
    size_t size = length_of(shrinking, (Target){index, CELLS, 0});
    bool has_words = value_has_words(values_at(shrinking->best, index));
    if (!has_words && size > 1) {
        try_runs(shrinking, (Target){index, CELLS, 0});
        while (try_halving(shrinking, index)) {
        }
    }
    for (size_t cell = 0; cell < size && size <= SMALL_CELLS && !shrinking->enough; cell++) {
        if (has_words) {
            try_runs(shrinking, (Target){index, CHARACTERS, cell});
            plain_letters(shrinking, (Target){index, CHARACTERS, cell});
        } else {
            bisect_number(shrinking, (Target){index, CELLS, cell});
        }
    }
}

Values *shrink(const Values *start, ShrinkTest *test, void *context)
{
    Shrinking shrinking = {values_copy(start), test, context, .changed = true};
    for (int pass = 0; pass < MAX_PASSES && shrinking.changed && !shrinking.enough; pass++) {
        size_t before = values_count(shrinking.best);
        shrinking.changed = false;
        for (size_t index = 0; index < start->len; index++) {
            int rank = values_at(start, index)->parameter->type.rank;
            for (Axis axis = rank == 2 ? ROWS : COLUMNS; rank > 0 && axis <= COLUMNS; axis++) {
                try_runs(&shrinking, (Target){index, axis, 0});
            }
        }
        for (size_t index = 0; index < start->len; index++) {
            simplify(&shrinking, index);
        }
        size_t after = values_count(shrinking.best);
        shrinking.enough |= pass > 0 && after > SMALL_CELLS && after > before - before / 10;
    }
    return shrinking.best;
}
