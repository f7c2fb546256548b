/* The steps from which the kinds build their shrinking. */
#pragma once

#include "problem/description/kinds/operations.h"

/* An input with more cells is slow to run and will not be read, so less is tried on it. */
enum { SHRINK_SMALL_CELLS = 64 };

/* Takes `candidate`, and leaves it in place of `*value` if it is kept. Returns whether it was. */
bool shrink_steps_replace(const Parameter *parameter, ShrinkState *state, InputValue *value,
                          InputValue candidate);

/* Tries a change to the places from `first` up to `end`, and returns whether it was kept. */
typedef bool ShrinkSlice(const Parameter *parameter, ShrinkState *state, InputValue *value,
                         size_t first, size_t end);

typedef enum { SLICE_IS_REMOVED, SLICE_IS_OVERWRITTEN } SliceChange;

/* Calls `try_slice` on slices of `length` places: all of them, then halves, quarters and so on. */
void shrink_steps_slices(const Parameter *parameter, ShrinkState *state, InputValue *value,
                         size_t length, ShrinkSlice *try_slice, SliceChange change);
