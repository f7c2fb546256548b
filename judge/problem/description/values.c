#include "problem/description/values.h"

#include <math.h>
#include <stdlib.h>

long double span_clamp(Span span, long double number)
{
    return fminl(fmaxl(number, span.least), span.most);
}

size_t value_size(const Value *value)
{
    return value->rows * value->columns;
}

bool value_has_words(const Value *value)
{
    return value->parameter->type.base == BASE_STRING;
}

static void release(const Value *value, size_t index)
{
    if (value_has_words(value)) {
        g_clear_pointer(&value->cells[index].word, g_ref_string_release);
    }
}

static void value_clear(void *data)
{
    Value *value = data;
    for (size_t index = 0; value_has_words(value) && index < value_size(value); index++) {
        release(value, index);
    }
    g_free(value->cells);
}

Values *values_new(void)
{
    Values *values = g_array_new(FALSE, FALSE, sizeof(Value));
    g_array_set_clear_func(values, value_clear);
    return values;
}

Value *values_at(const Values *values, size_t index)
{
    return &g_array_index(values, Value, index);
}

Value *values_add(Values *values, const Parameter *parameter, size_t rows, size_t columns)
{
    Value value = {parameter, rows, columns, g_new0(Cell, rows * columns + 1)};
    g_array_append_val(values, value);
    return values_at(values, values->len - 1);
}

Values *values_copy(const Values *values)
{
    Values *copy = values_new();
    for (size_t index = 0; index < values->len; index++) {
        const Value *value = values_at(values, index);
        Value *own = values_add(copy, value->parameter, value->rows, value->columns);
        memcpy(own->cells, value->cells, value_size(value) * sizeof(Cell));
        for (size_t cell = 0; value_has_words(own) && cell < value_size(own); cell++) {
            g_ref_string_acquire(own->cells[cell].word);
        }
    }
    return copy;
}

void value_set_word(Value *value, size_t index, const char *word, size_t length)
{
    char *own = g_ref_string_new_len(word, length);
    release(value, index);
    value->cells[index].word = own;
}

void value_cut(Value *value, bool rows, size_t first, size_t end)
{
    size_t kept = 0;
    for (size_t row = 0; row < value->rows; row++) {
        for (size_t column = 0; column < value->columns; column++) {
            size_t place = rows ? row : column;
            if (place >= first && place < end) {
                release(value, row * value->columns + column);
            } else {
                value->cells[kept++] = value->cells[row * value->columns + column];
            }
        }
    }
    *(rows ? &value->rows : &value->columns) -= end - first;
}

static int compare_numbers(const void *a, const void *b)
{
    long double first = ((const Cell *)a)->number;
    long double second = ((const Cell *)b)->number;
    return (first > second) - (first < second);
}

void value_sort(Value *value)
{
    qsort(value->cells, value_size(value), sizeof(Cell), compare_numbers);
}

size_t values_count(const Values *values)
{
    size_t count = 0;
    for (size_t index = 0; index < values->len; index++) {
        const Value *value = values_at(values, index);
        count += value->parameter->type.rank + value_size(value);
    }
    return count;
}

/* A shrinker prints millions of these, and printf would take longer than the program. */
static void append_integer(GString *text, gint64 number)
{
    char digits[24];
    char *at = digits + sizeof digits;
    guint64 rest = number < 0 ? -(guint64)number : (guint64)number;
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--at = '-';
    }
    g_string_append_len(text, at, digits + sizeof digits - at);
}

static void append_cell(GString *text, const Value *value, size_t index, bool quoted)
{
    Cell cell = value->cells[index];
    Base base = value->parameter->type.base;
    if (base == BASE_STRING) {
        g_autofree char *escaped = quoted ? g_strescape(cell.word, NULL) : NULL;
        g_string_append_printf(text, quoted ? "\"%s\"" : "%s", escaped ?: cell.word);
    } else if (base == BASE_BOOL) {
        g_string_append(text, cell.number != 0 ? "true" : "false");
    } else if (base == BASE_DOUBLE) {
        g_string_append_printf(text, "%.15g", (double)cell.number);
    } else {
        append_integer(text, (gint64)cell.number);
    }
}

static void append_row(GString *text, const Value *value, size_t row, bool as_source)
{
    for (size_t column = 0; column < value->columns; column++) {
        if (column > 0) {
            g_string_append(text, as_source ? ", " : " ");
        }
        append_cell(text, value, row * value->columns + column, as_source);
    }
}

/* Lone values in a row share a line, as statements usually have them. */
GBytes *values_print(const Values *values)
{
    GString *text = g_string_new(NULL);
    for (size_t index = 0; index < values->len; index++) {
        const Value *value = values_at(values, index);
        int rank = value->parameter->type.rank;
        bool shares_line = rank == 0 && index + 1 < values->len &&
                           values_at(values, index + 1)->parameter->type.rank == 0;
        if (rank == 2) {
            g_string_append_printf(text, "%zu ", value->rows);
        }
        if (rank > 0) {
            g_string_append_printf(text, "%zu\n", value->columns);
        }
        for (size_t row = 0; row < value->rows; row++) {
            append_row(text, value, row, false);
            g_string_append_c(text, shares_line ? ' ' : '\n');
        }
    }
    return g_string_free_to_bytes(text);
}

char *values_show(const Values *values)
{
    GString *text = g_string_new(NULL);
    for (size_t index = 0; index < values->len; index++) {
        const Value *value = values_at(values, index);
        int rank = value->parameter->type.rank;
        g_string_append_printf(text, "%s%s = %s", index > 0 ? ", " : "", value->parameter->name,
                               rank == 2 ? "[" : "");
        for (size_t row = 0; row < value->rows; row++) {
            g_string_append_printf(text, "%s%s", row > 0 ? ", " : "", rank > 0 ? "[" : "");
            append_row(text, value, row, true);
            g_string_append(text, rank > 0 ? "]" : "");
        }
        g_string_append(text, rank == 2 ? "]" : "");
    }
    return g_string_free(text, FALSE);
}
