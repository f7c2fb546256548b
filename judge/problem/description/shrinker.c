/*
 * Each pass first removes items from every container, and then simplifies the scalars that are
 * left. How is up to each kind. Passes are repeated until one changes nothing.
 */
#include "problem/description/shrinker.h"

#include "problem/description/kinds/shrink_steps.h"
#include "problem/description/linked_removal.h"
#include "problem/description/links.h"

enum { MAX_PASSES = 12 };

typedef struct {
    ShrinkState state; /* first, so that a pointer to it is one to the whole */
    Values *values;
    ShrinkTest *test;
    void *context;
    bool has_links; /* then what is tried is `values` as values_fit makes them */
    bool changed;
} Shrinker;

static bool is_kept(ShrinkState *state)
{
    Shrinker *shrinker = (Shrinker *)state;
    if (state->stopped) {
        return false;
    }
    g_autoptr(Values) candidate =
        shrinker->has_links ? values_fit(shrinker->values) : values_ref(shrinker->values);
    if (!values_are_valid(candidate)) {
        return false;
    }
    ShrinkAnswer answer = shrinker->test(candidate, shrinker->context);
    state->stopped = answer == SHRINK_STOP;
    if (answer != SHRINK_KEPT) {
        return false;
    }
    state->tokens = values_count_tokens(candidate);
    shrinker->changed = true;
    return true;
}

static void exchange(Values *one, Values *other)
{
    InputValue *before = one->at;
    one->at = other->at;
    other->at = before;
}

static void fit_in_place(Values *values)
{
    g_autoptr(Values) fitted = values_fit(values);
    exchange(values, fitted);
}

/* Whatever follows a size gets smaller only along with it. */
static void lower_sizes(Values *values, ShrinkState *state)
{
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        if (parameter->is_size) {
            operations_of(parameter)->simplify(parameter, state, &values->at[index], 1);
            fit_in_place(values);
        }
    }
}

/* A lower size drops only the last places of what follows it. This tries each of the others. */
static void remove_linked_places(Values *values, ShrinkState *state)
{
    for (size_t leader = 0; leader < values->count; leader++) {
        size_t count = linked_removal_count_places(values, leader);
        for (size_t place = count; count <= SHRINK_SMALL_CELLS && !state->stopped && place-- > 0;) {
            g_autoptr(Values) other = linked_removal_without(values, leader, place);
            if (values_count_tokens(other) >= state->tokens) {
                continue;
            }
            exchange(values, other);
            if (!is_kept(state)) {
                exchange(values, other);
            }
        }
    }
}

static void run_pass(Values *values, ShrinkState *state)
{
    lower_sizes(values, state);
    remove_linked_places(values, state);
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        if (operations_of(parameter)->remove_items) {
            operations_of(parameter)->remove_items(parameter, state, &values->at[index]);
        }
    }
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        operations_of(parameter)->simplify(parameter, state, &values->at[index], 1);
    }
}

/* A cache of capacity 3 may fail with capacity 2 only if a call goes too. */
static void lower_and_remove_calls(Shrinker *shrinker)
{
    Values *values = shrinker->values;
    size_t last = values->count - 1;
    const Parameter *calls = values_parameter(values, last);
    for (size_t index = 0; index < last && !shrinker->changed; index++) {
        const Parameter *parameter = values_parameter(values, index);
        InputValue *value = &values->at[index];
        if (!operations_of(parameter)->is_integer ||
            value->number <= interval_clamp(parameter->range, 0)) {
            continue;
        }
        value->number--;
        operations_of(calls)->remove_items(calls, &shrinker->state, &values->at[last]);
        if (!shrinker->changed) {
            value->number++;
        }
    }
}

void shrinker_run(Values *values, ShrinkTest *test, void *context)
{
    Shrinker shrinker = {
        .state = {.is_kept = is_kept, .tokens = values_count_tokens(values)},
        .values = values,
        .test = test,
        .context = context,
        .has_links = links_are_in(values->description),
    };
    ShrinkState *state = &shrinker.state;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        size_t before = state->tokens;
        shrinker.changed = false;
        run_pass(values, state);
        if (values->description->members && !shrinker.changed) {
            lower_and_remove_calls(&shrinker);
        }
        if (shrinker.has_links) {
            fit_in_place(values);
        }
        if (!shrinker.changed || state->stopped) {
            return;
        }
        /* An input that stays large and loses less than a tenth is not worth another pass. */
        bool is_large = state->tokens > SHRINK_SMALL_CELLS;
        if (pass > 0 && is_large && state->tokens > before - before / 10) {
            return;
        }
    }
}
