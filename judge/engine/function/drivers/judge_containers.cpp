// What C++ adds to judge_runtime.h: strings and vectors, as parameters and as results.
#include "judge_runtime.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// Becomes whichever pointer a parameter is, with any `const` in it.
struct JudgePointer {
    void *pointer;

    template <class Target> operator Target *() const
    {
        return static_cast<Target *>(pointer);
    }
};

#define JUDGE_POINTER(pointer) (JudgePointer{pointer})

// The constructor of the author's own node may take nothing, the value, or the links too. Each
// attempt passes what it has and one more argument.
template <class Node, class... Given>
auto judge_new_node(int, Given... given) -> decltype(new Node(given...))
{
    return new Node(given...);
}

template <class Node, class... Given>
typename std::enable_if<sizeof...(Given) < 3, Node *>::type judge_new_node(long, Given... given)
{
    typename std::conditional<sizeof...(given) == 0, int, Node *>::type more{};
    return judge_new_node<Node>(0, given..., more);
}

#define JUDGE_NEW_NODE(type) judge_new_node<type>(0)

template <class Cell> void judge_read(Cell &cell, JudgeKind kind)
{
    judge_read_cell(&cell, kind, sizeof cell);
}

inline void judge_read(std::string &cell, JudgeKind kind)
{
    cell = judge_read_text(kind != JUDGE_STRING);
}

template <class Cell> void judge_read_row(std::vector<Cell> &row, size_t count, JudgeKind kind)
{
    row.reserve(count);
    for (size_t index = 0; index < count; index++) {
        Cell cell;
        judge_read(cell, kind);
        row.push_back(std::move(cell));
    }
}

template <class Cell> void judge_read(std::vector<Cell> &array, JudgeKind kind)
{
    judge_read_row(array, judge_read_size(), kind);
}

// The input gives the number of columns, unless the caller does.
template <class Cell>
void judge_read(std::vector<std::vector<Cell>> &grid, JudgeKind kind, size_t fixed_columns = 0)
{
    grid.resize(judge_read_size());
    size_t columns = fixed_columns > 0 ? fixed_columns : judge_read_size();
    for (std::vector<Cell> &row : grid) {
        judge_read_row(row, columns, kind);
    }
}

template <class Cell> void judge_print(const Cell &cell, JudgeKind kind)
{
    judge_print_cell(&cell, kind, sizeof cell);
}

inline void judge_print(const std::string &cell, JudgeKind kind)
{
    if (kind == JUDGE_STRING) {
        judge_write(cell.c_str());
    } else {
        judge_write_quoted(cell.data(), cell.size());
    }
}

template <class Cell> void judge_print_cells(const std::vector<Cell> &row, JudgeKind kind)
{
    for (size_t index = 0; index < row.size(); index++) {
        judge_write(index > 0 ? " " : judge_line_break);
        judge_print(row[index], kind);
    }
}

template <class Cell> void judge_print(const std::vector<Cell> &array, JudgeKind kind)
{
    judge_print_size(array.size(), "");
    judge_print_cells(array, kind);
}

template <class Cell> void judge_print(const std::vector<std::vector<Cell>> &grid, JudgeKind kind)
{
    judge_print_size(grid.size(), "");
    judge_print_size(grid.empty() ? 0 : grid[0].size(), " ");
    for (const std::vector<Cell> &row : grid) {
        judge_check_width(row.size(), grid[0].size());
        judge_print_cells(row, kind);
    }
}

template <class Cell>
void judge_print_rows(const std::vector<std::vector<Cell>> &rows, JudgeKind kind)
{
    const char *line_break = judge_line_break;
    judge_print_size(rows.size(), "");
    judge_line_break = " ";
    for (const std::vector<Cell> &row : rows) {
        judge_write(line_break);
        judge_print(row, kind);
    }
    judge_line_break = line_break;
}
