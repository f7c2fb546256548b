/* An input as its description reads it: one value for each parameter. */
#pragma once

#include "problem/description/description.h"

typedef union {
    long double number; /* 0 or 1 for a bool */
    char *word;         /* a GRefString */
} Cell;

/* An array is one row, and a lone value is one row of one column. */
typedef struct {
    const Parameter *parameter;
    size_t rows;
    size_t columns;
    Cell *cells; /* row by row */
} Value;

/* Of Value, which it owns. It borrows from the description. */
typedef GArray Values;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Values, g_array_unref)

Values *values_new(void);
Values *values_copy(const Values *values);
Value *values_at(const Values *values, size_t index);

/* Appends a value whose cells are yet to be set. */
Value *values_add(Values *values, const Parameter *parameter, size_t rows, size_t columns);

/* Reads and checks an input. Fails with JUDGE_ERROR_INPUT, the line and the cause. */
Values *values_parse(const Description *description, GBytes *input, GError **error);

/* Whether the file `fd` would parse. */
bool values_check_file(const Description *description, int fd, GError **error);

/* Whether every length, number and word is as its parameter asks. */
bool values_are_valid(const Values *values);

GBytes *values_print(const Values *values);

/* As source code would write them: "nums = [2, 0], k = 1". */
char *values_show(const Values *values);

/* The tokens that they print as. */
size_t values_count(const Values *values);

size_t value_size(const Value *value);
bool value_has_words(const Value *value);
void value_set_word(Value *value, size_t index, const char *word, size_t length);
void value_sort(Value *value);

/* Removes the rows, or the columns, from `first` up to `end`. */
void value_cut(Value *value, bool rows, size_t first, size_t end);

/* The number in `span` that is nearest to `number`. */
long double span_clamp(Span span, long double number);
