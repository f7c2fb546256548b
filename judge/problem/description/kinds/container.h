/*
 * What arrays and grids share. Each holds rows and columns of items, an array just one row. Those
 * functions that are named as in ValueOperations can stand in a kind's table as they are.
 */
#pragma once

#include "problem/description/kinds/operations.h"

/* Its items are zero. */
InputValue container_new(size_t rows, size_t columns);
size_t container_count(const InputValue *value);

bool container_takes_key(const ValueType *type, const char *key);

/* Reads "length", or for a list in an array "nodes", which may be up to `most`, and the bounds of
 * the items. */
bool container_read_bounds(const Node *entry, const ValueType *type, size_t most,
                           Parameter *parameter, GError **error);

/* `label` comes before the parameter's name in a message: "the length of". */
bool container_read_length(const Parameter *parameter, TokenReader *reader, const char *label,
                           size_t *length, GError **error);

/* Each of these deals with the items alone, and not with the lengths. */
bool container_read_items(const Parameter *parameter, TokenReader *reader, InputValue *value,
                          GError **error);
bool container_items_are_valid(const Parameter *parameter, const InputValue *value);
void container_sample_items(const Parameter *parameter, const RandomSource *source,
                            InputValue *value);
ValueSize container_measure_items(const Parameter *parameter, const InputValue *value);

void container_print_row(const Parameter *parameter, const InputValue *value, size_t row,
                         GString *text);
void container_show_row(const Parameter *parameter, const InputValue *value, size_t row,
                        GString *text);

/* Each row after a line break. */
void container_print_lines(const Parameter *parameter, const InputValue *value, GString *text);

void container_remove_rows(const Parameter *parameter, ShrinkState *state, InputValue *value);
void container_remove_columns(const Parameter *parameter, ShrinkState *state, InputValue *value);
void container_simplify(const Parameter *parameter, ShrinkState *state, InputValue *values,
                        size_t count);

/* What `length` becomes under `scale`, within the parameter's bounds. */
size_t container_scale_length(const Parameter *parameter, size_t length, ValueScale scale);

/* A new value with `rows` and `columns`, which are at most as many as `value` has. */
InputValue container_scale_to(const Parameter *parameter, const InputValue *value, ValueScale scale,
                              size_t rows, size_t columns);

InputValue container_copy(const Parameter *parameter, const InputValue *value);
void container_clear(const Parameter *parameter, InputValue *value);
