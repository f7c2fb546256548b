/* The place is moved to the end of each value, where values_fit cuts once the leader is less. */
#include "problem/description/linked_removal.h"

#include "problem/description/kinds/operations.h"
#include "problem/description/links.h"

/* Directly, or through the length of another array. */
static bool follows(const Values *values, size_t index, size_t leader)
{
    const Parameter *parameter = values_parameter(values, index);
    bool is_graph = parameter->graph != GRAPH_NONE;
    BoundLink size = is_graph ? parameter->range_links.most : parameter->length_links.most;
    if (size.parameter == 0 || !(is_graph || parameter_is_row(parameter))) {
        return false;
    }
    size_t followed = size.parameter - 1;
    return followed == leader || (parameter_is_row(values_parameter(values, followed)) &&
                                  follows(values, followed, leader));
}

size_t linked_removal_count_places(const Values *values, size_t leader)
{
    const Parameter *parameter = values_parameter(values, leader);
    for (size_t index = leader + 1; index < values->count; index++) {
        if (!follows(values, index, leader)) {
            continue;
        }
        if (operations_of(parameter)->is_integer) {
            return (size_t)fmaxl(values->at[leader].number, 0);
        }
        return parameter_is_row(parameter) ? values->at[leader].columns : 0;
    }
    return 0;
}

static void move_item_to_end(InputValue *row, size_t place)
{
    if (place >= row->columns) {
        return;
    }
    InputValue item = row->items[place];
    memmove(&row->items[place], &row->items[place + 1], (row->columns - place - 1) * sizeof item);
    row->items[row->columns - 1] = item;
}

static void make_vertex_last(InputValue *edges, Interval vertices, size_t place)
{
    long double moved = vertices.least + place;
    for (size_t row = 0; row < edges->rows; row++) {
        InputValue *ends = &edges->items[row * edges->columns];
        for (InputValue *end = ends; end < ends + 2; end++) {
            if (end->number == moved) {
                end->number = vertices.most;
            } else if (end->number > moved) {
                end->number--;
            }
        }
    }
}

Values *linked_removal_without(const Values *values, size_t leader, size_t place)
{
    g_autoptr(Values) moved = values_copy(values);
    for (size_t index = leader + 1; index < values->count; index++) {
        Parameter parameter = links_resolve(values->description, index, values->at);
        if (!follows(values, index, leader)) {
            continue;
        }
        if (parameter_is_row(&parameter)) {
            move_item_to_end(&moved->at[index], place);
        } else {
            make_vertex_last(&moved->at[index], parameter.range, place);
        }
    }
    InputValue *size = &moved->at[leader];
    if (parameter_is_row(values_parameter(values, leader))) {
        Parameter item = parameter_of_items(values_parameter(values, leader));
        move_item_to_end(size, place);
        operations_clear(&item, &size->items[--size->columns]);
    } else {
        size->number--;
    }
    return values_fit(moved);
}
