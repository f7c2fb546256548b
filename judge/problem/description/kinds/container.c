#include "problem/description/kinds/container.h"

#include "problem/description/kinds/bounds.h"
#include "problem/description/kinds/shrink_steps.h"

InputValue container_new(size_t rows, size_t columns)
{
    /* One to spare, so that `items` is never NULL. */
    InputValue *items = g_new0(InputValue, rows * columns + 1);
    return (InputValue){.items = items, .rows = (guint32)rows, .columns = (guint32)columns};
}

size_t container_count(const InputValue *value)
{
    return (size_t)value->rows * value->columns;
}

static InputValue *item_at(const InputValue *value, size_t row, size_t column)
{
    return &value->items[row * value->columns + column];
}

bool container_takes_key(const ValueType *type, const char *key)
{
    if (strcmp(key, "length") == 0) {
        return true;
    }
    const char *item_key = strcmp(key, "word_length") == 0 ? "length" : key;
    return type->element->operations->takes_key(type->element, item_key);
}

bool container_read_bounds(const Node *entry, const ValueType *type, size_t most,
                           Parameter *parameter, GError **error)
{
    bool is_inner = type != parameter->type;
    Interval widest = {0, most};
    if (is_inner ? !bounds_read_integers(entry, "nodes", widest, &parameter->word_length, error)
                 : !bounds_read_linked(entry, "length", widest, parameter->length_links,
                                       &parameter->length, error)) {
        return false;
    }
    return type->element->operations->read_bounds(entry, type->element, parameter, error);
}

bool container_read_length(const Parameter *parameter, TokenReader *reader, const char *label,
                           size_t *length, GError **error)
{
    token_reader_next(reader);
    long double number = token_reader_integer(reader);
    if (interval_contains(parameter->length, number)) {
        *length = (size_t)number;
        return true;
    }
    g_autofree char *subject = g_strdup_printf("%s %s", label, parameter->name);
    g_autofree char *wanted =
        g_strdup_printf("from %.0Lf to %.0Lf", parameter->length.least, parameter->length.most);
    return token_reader_reject(reader, subject, wanted, error);
}

bool container_read_items(const Parameter *parameter, TokenReader *reader, InputValue *value,
                          GError **error)
{
    Parameter item = parameter_of_items(parameter);
    size_t count = container_count(value);
    for (size_t index = 0; index < count; index++) {
        reader->in_container = true;
        if (!operations_of(&item)->read(&item, reader, &value->items[index], error)) {
            return false;
        }
    }
    reader->in_container = false;
    return true;
}

bool container_items_are_valid(const Parameter *parameter, const InputValue *value)
{
    Parameter item = parameter_of_items(parameter);
    for (size_t index = 0; index < container_count(value); index++) {
        if (!operations_of(&item)->is_valid(&item, &value->items[index])) {
            return false;
        }
    }
    return true;
}

void container_sample_items(const Parameter *parameter, const RandomSource *source,
                            InputValue *value)
{
    Parameter item = parameter_of_items(parameter);
    RandomSource for_items = *source;
    for_items.cells = MAX(source->cells / 2, 1);
    operations_of(&item)->sample(&item, &for_items, value->items, container_count(value));
}

ValueSize container_measure_items(const Parameter *parameter, const InputValue *value)
{
    Parameter item = parameter_of_items(parameter);
    ValueSize size = {
        .least_length = (size_t)parameter->length.least,
        .cells = container_count(value),
    };
    for (size_t index = 0; index < size.cells; index++) {
        ValueSize own = operations_of(&item)->measure(&item, &value->items[index]);
        size.tokens += own.tokens;
        size.longest_string = MAX(size.longest_string, own.longest_string);
    }
    return size;
}

void container_print_row(const Parameter *parameter, const InputValue *value, size_t row,
                         GString *text)
{
    Parameter item = parameter_of_items(parameter);
    for (size_t column = 0; column < value->columns; column++) {
        if (column > 0) {
            g_string_append_c(text, ' ');
        }
        operations_of(&item)->print(&item, item_at(value, row, column), text);
    }
}

void container_print_lines(const Parameter *parameter, const InputValue *value, GString *text)
{
    for (size_t row = 0; row < value->rows; row++) {
        g_string_append_c(text, '\n');
        container_print_row(parameter, value, row, text);
    }
}

void container_show_row(const Parameter *parameter, const InputValue *value, size_t row,
                        GString *text)
{
    Parameter item = parameter_of_items(parameter);
    g_string_append_c(text, '[');
    for (size_t column = 0; column < value->columns; column++) {
        if (column > 0) {
            g_string_append(text, ", ");
        }
        operations_of(&item)->show(&item, item_at(value, row, column), text);
    }
    g_string_append_c(text, ']');
}

static void copy_items(const Parameter *parameter, InputValue *to, const InputValue *from,
                       size_t count)
{
    Parameter item = parameter_of_items(parameter);
    if (!operations_of(&item)->clear) {
        memcpy(to, from, count * sizeof *from);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        to[index] = operations_of(&item)->copy(&item, &from[index]);
    }
}

static bool try_without_rows(const Parameter *parameter, ShrinkState *state, InputValue *value,
                             size_t first, size_t end)
{
    size_t columns = value->columns;
    InputValue smaller = container_new(value->rows - (end - first), columns);
    copy_items(parameter, smaller.items, value->items, first * columns);
    copy_items(parameter, item_at(&smaller, first, 0), item_at(value, end, 0),
               (value->rows - end) * columns);
    return shrink_steps_replace(parameter, state, value, smaller);
}

static bool try_without_columns(const Parameter *parameter, ShrinkState *state, InputValue *value,
                                size_t first, size_t end)
{
    InputValue smaller = container_new(value->rows, value->columns - (end - first));
    for (size_t row = 0; row < value->rows; row++) {
        copy_items(parameter, item_at(&smaller, row, 0), item_at(value, row, 0), first);
        copy_items(parameter, item_at(&smaller, row, first), item_at(value, row, end),
                   value->columns - end);
    }
    return shrink_steps_replace(parameter, state, value, smaller);
}

void container_remove_rows(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    shrink_steps_slices(parameter, state, value, value->rows, try_without_rows, SLICE_IS_REMOVED);
}

void container_remove_columns(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    shrink_steps_slices(parameter, state, value, value->columns, try_without_columns,
                        SLICE_IS_REMOVED);
}

void container_simplify(const Parameter *parameter, ShrinkState *state, InputValue *values,
                        size_t count)
{
    Parameter item = parameter_of_items(parameter);
    for (size_t index = 0; index < count; index++) {
        InputValue *value = &values[index];
        operations_of(&item)->simplify(&item, state, value->items, container_count(value));
    }
}

size_t container_scale_length(const Parameter *parameter, size_t length, ValueScale scale)
{
    long double wanted =
        interval_clamp(parameter->length, ceil((double)length * scale.length_share));
    return MIN((size_t)wanted, length);
}

/* Of `length` places, the one that stands for place `index` of `count`. */
static size_t pick_place(ValueScale scale, size_t index, size_t count, size_t length)
{
    if (!scale.evenly || count < 2) {
        return index;
    }
    return index * (length - 1) / (count - 1);
}

InputValue container_scale_to(const Parameter *parameter, const InputValue *value, ValueScale scale,
                              size_t rows, size_t columns)
{
    Parameter item = parameter_of_items(parameter);
    ValueScale for_items = scale;
    for_items.length_share = 1;
    InputValue scaled = container_new(rows, columns);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const InputValue *picked = item_at(value, pick_place(scale, row, rows, value->rows),
                                               pick_place(scale, column, columns, value->columns));
            *item_at(&scaled, row, column) = operations_of(&item)->scale(&item, picked, for_items);
        }
    }
    return scaled;
}

InputValue container_copy(const Parameter *parameter, const InputValue *value)
{
    InputValue copy = container_new(value->rows, value->columns);
    copy_items(parameter, copy.items, value->items, container_count(value));
    return copy;
}

void container_clear(const Parameter *parameter, InputValue *value)
{
    Parameter item = parameter_of_items(parameter);
    if (operations_of(&item)->clear) {
        for (size_t index = 0; index < container_count(value); index++) {
            operations_of(&item)->clear(&item, &value->items[index]);
        }
    }
    g_free(value->items);
}
