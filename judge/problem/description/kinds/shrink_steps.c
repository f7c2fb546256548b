#include "problem/description/kinds/shrink_steps.h"

/* How many slices of each width are tried in a large input. */
enum { FEW_PLACES = 4 };

bool shrink_steps_replace(const Parameter *parameter, ShrinkState *state, InputValue *value,
                          InputValue candidate)
{
    InputValue before = *value;
    *value = candidate;
    if (state->is_kept(state)) {
        operations_clear(parameter, &before);
        return true;
    }
    operations_clear(parameter, value);
    *value = before;
    return false;
}

void shrink_steps_slices(const Parameter *parameter, ShrinkState *state, InputValue *value,
                         size_t length, ShrinkSlice *try_slice, SliceChange change)
{
    for (size_t width = length; width > 0 && !state->stopped; width /= 2) {
        bool is_small = state->tokens <= SHRINK_SMALL_CELLS && length <= SHRINK_SMALL_CELLS;
        if (!is_small && change == SLICE_IS_OVERWRITTEN && width < length / SHRINK_SMALL_CELLS) {
            return;
        }
        size_t stride = is_small ? width : MAX(width, length / FEW_PLACES);
        /* From the end backwards, so that a removal does not move what is still to be tried. */
        size_t end = length;
        while (end > 0 && !state->stopped) {
            size_t first = end - MIN(width, end);
            if (!try_slice(parameter, state, value, first, end)) {
                end -= MIN(stride, end);
                continue;
            }
            if (change == SLICE_IS_REMOVED) {
                length -= end - first;
            }
            end = first;
        }
    }
}
