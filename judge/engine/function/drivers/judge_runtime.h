/*
 * What a C or C++ function is compiled after: the headers that it may count on, and the reading
 * and printing for judge_call, which is generated. A value's type is given as a kind and a size.
 * This must compile without warnings as C99 and as C++11, whatever flags a problem adds.
 */
#pragma once

#include <assert.h>
#include <ctype.h>
#include <fcntl.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef __cplusplus
#define JUDGE_POINTER(pointer) (pointer)
#define JUDGE_NEW_NODE(type) memset(judge_resize(NULL, sizeof(type)), 0, sizeof(type))
#endif

typedef enum {
    JUDGE_SIGNED,
    JUDGE_UNSIGNED,
    JUDGE_REAL,
    JUDGE_BOOL,
    JUDGE_CHARACTER,
    JUDGE_STRING,
    JUDGE_QUOTED_CHARACTER,
    JUDGE_QUOTED_STRING,
    JUDGE_LIST,
    JUDGE_TREE
} JudgeKind;

/* A list is a tree whose nodes have one side. judge_node_access.h fills these in. */
typedef struct {
    size_t sides;
    void *(*make)(int value);
    int64_t (*value)(void *node);
    void *(*link)(void *node, size_t side); /* the address of that pointer */
} JudgeNodes;

static JudgeNodes judge_lists;
static JudgeNodes judge_trees;

/* A size starts as JUDGE_UNSET, and counting up from there does not make it a likely one. */
enum { JUDGE_UNSET = -1000000000, JUDGE_MAX_SIZE = 1000000000, JUDGE_BUFFER_BYTES = 65536 };

static int judge_output_fd;
static char judge_output[JUDGE_BUFFER_BYTES];
static size_t judge_output_length;
static int judge_has_returned;
static const char *judge_line_break = "\n"; /* within a result */
static char judge_method[128];

void judge_call(void);

/* Before the author's own constructors, which may print. */
__attribute__((constructor(101))) static void judge_divert_prints(void)
{
    judge_output_fd = fcntl(STDOUT_FILENO, F_DUPFD, 3);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

__attribute__((noreturn)) static inline void judge_fail(const char *message)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", message);
    _exit(1);
}

/* Each array is a block of its exact size, so that a sanitizer sees a step past its end. */
static inline void *judge_resize(void *block, size_t bytes)
{
    void *resized = realloc(block, bytes);
    if (!resized && bytes > 0) {
        judge_fail("there is no memory for the input");
    }
    return resized;
}

static inline int judge_read_byte(void)
{
    static unsigned char buffer[JUDGE_BUFFER_BYTES];
    static ssize_t length;
    static ssize_t next;
    if (next >= length) {
        length = read(STDIN_FILENO, buffer, sizeof buffer);
        next = 0;
    }
    return next < length ? buffer[next++] : EOF;
}

static inline int judge_start_token(void)
{
    int byte = judge_read_byte();
    while (byte != EOF && byte <= ' ') {
        byte = judge_read_byte();
    }
    if (byte == EOF) {
        judge_fail("the input ends before all the parameters are read");
    }
    return byte;
}

/* Valid until the next call. A quoted token is given without its quotes and escapes. */
static inline const char *judge_read_text(int is_quoted)
{
    static char *token;
    static size_t room;
    size_t length = 0;
    int byte = judge_start_token();
    for (byte = is_quoted ? judge_read_byte() : byte;; byte = judge_read_byte()) {
        if (length + 2 > room) {
            room = 2 * room + 64;
            token = (char *)judge_resize(token, room);
        }
        if (is_quoted ? byte == '"' || byte == EOF : byte <= ' ') {
            token[length] = '\0';
            return token;
        }
        token[length++] = (char)(is_quoted && byte == '\\' ? judge_read_byte() : byte);
    }
}

static inline const char *judge_read_token(void)
{
    return judge_read_text(0);
}

static inline uint64_t judge_read_whole(void)
{
    int first = judge_start_token();
    uint64_t value = 0;
    for (int byte = first < '0' ? judge_read_byte() : first; byte > ' '; byte = judge_read_byte()) {
        value = 10 * value + (uint64_t)(byte - '0');
    }
    return first == '-' ? -value : value;
}

static inline size_t judge_read_size(void)
{
    return (size_t)judge_read_whole();
}

/* Where the low `size` bytes of a 64-bit number are. */
static inline size_t judge_low_bytes(size_t size)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : sizeof(uint64_t) - size;
}

static inline void judge_store(void *cell, uint64_t value, size_t size)
{
    memcpy(cell, (char *)&value + judge_low_bytes(size), size);
}

static inline uint64_t judge_load(const void *cell, size_t size)
{
    uint64_t value = 0;
    memcpy((char *)&value + judge_low_bytes(size), cell, size);
    return value;
}

/* Each node's links wait in a queue, and each value or null that is read goes to the next. */
static inline void judge_read_nodes(void *root, const JudgeNodes *nodes)
{
    size_t count = judge_read_size();
    void **links = (void **)judge_resize(NULL, (nodes->sides * count + 1) * sizeof(void *));
    size_t waiting = 0;
    links[waiting++] = memset(root, 0, sizeof(void *));
    for (size_t place = 0; place < count; place++) {
        const char *token = judge_read_token();
        if (*token != 'n') {
            void *node = nodes->make(atoi(token));
            memcpy(links[place], &node, sizeof node);
            for (size_t side = 0; side < nodes->sides; side++) {
                links[waiting++] = nodes->link(node, side);
            }
        }
    }
    free(links);
}

static inline void judge_read_cell(void *cell, JudgeKind kind, size_t size)
{
    if (kind == JUDGE_LIST || kind == JUDGE_TREE) {
        judge_read_nodes(cell, kind == JUDGE_LIST ? &judge_lists : &judge_trees);
    } else if (kind == JUDGE_STRING || kind == JUDGE_QUOTED_STRING) {
        const char *token = judge_read_text(kind == JUDGE_QUOTED_STRING);
        size_t bytes = strlen(token) + 1;
        void *copy = memcpy(judge_resize(NULL, bytes), token, bytes);
        memcpy(cell, &copy, size);
    } else if (kind == JUDGE_CHARACTER || kind == JUDGE_QUOTED_CHARACTER) {
        *(char *)cell = *judge_read_text(kind == JUDGE_QUOTED_CHARACTER);
    } else if (kind == JUDGE_REAL) {
        double value = strtod(judge_read_token(), NULL);
        long double wide = value;
        memcpy(cell, size == sizeof value ? (void *)&value : (void *)&wide, size);
    } else {
        judge_store(cell, kind == JUDGE_BOOL ? *judge_read_token() == 't' : judge_read_whole(),
                    size);
    }
}

static inline void *judge_read_array(size_t count, JudgeKind kind, size_t size)
{
    char *cells = (char *)judge_resize(NULL, count * size);
    for (size_t index = 0; index < count; index++) {
        judge_read_cell(cells + index * size, kind, size);
    }
    return cells;
}

static inline void *judge_read_grid(size_t rows, size_t columns, JudgeKind kind, size_t size)
{
    void **grid = (void **)judge_resize(NULL, rows * sizeof(void *));
    for (size_t row = 0; row < rows; row++) {
        grid[row] = judge_read_array(columns, kind, size);
    }
    return grid;
}

/* For `a[][room]`. The cells that the input does not fill are zero, as in a global array. */
static inline void *judge_read_block(size_t rows, size_t columns, size_t room, JudgeKind kind,
                                     size_t size)
{
    if (room < columns) {
        judge_fail("the function declares its grid with fewer columns than the input has");
    }
    char *cells = (char *)memset(judge_resize(NULL, rows * room * size), 0, rows * room * size);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            judge_read_cell(cells + (row * room + column) * size, kind, size);
        }
    }
    return cells;
}

static inline void *judge_repeat(size_t count, size_t value, size_t size)
{
    char *cells = (char *)judge_resize(NULL, count * size);
    for (size_t index = 0; index < count; index++) {
        judge_store(cells + index * size, value, size);
    }
    return cells;
}

static inline void judge_flush(void)
{
    for (size_t done = 0; done < judge_output_length;) {
        ssize_t written = write(judge_output_fd, judge_output + done, judge_output_length - done);
        if (written <= 0) {
            judge_fail("the result cannot be written");
        }
        done += (size_t)written;
    }
    judge_output_length = 0;
}

static inline void judge_write(const char *text)
{
    for (; *text; text++) {
        if (judge_output_length == sizeof judge_output) {
            judge_flush();
        }
        judge_output[judge_output_length++] = *text;
    }
}

static inline void judge_write_quoted(const char *text, size_t length)
{
    judge_write("\"");
    for (size_t index = 0; index < length; index++) {
        unsigned char byte = (unsigned char)text[index];
        char written[8] = {(char)byte};
        if (byte == '"' || byte == '\\' || byte == '\n') {
            snprintf(written, sizeof written, "\\%c", byte == '\n' ? 'n' : byte);
        } else if (byte < ' ') {
            snprintf(written, sizeof written, "\\x%02x", (unsigned)byte);
        }
        judge_write(written);
    }
    judge_write("\"");
}

static inline int judge_compare_addresses(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(void *));
}

static inline int judge_has_node_twice(void *const *places, size_t count)
{
    size_t bytes = count * sizeof(void *);
    void **sorted = (void **)memcpy(judge_resize(NULL, bytes), places, bytes);
    qsort(sorted, count, sizeof(void *), judge_compare_addresses);
    int found = 0;
    for (size_t index = 1; index < count; index++) {
        found |= sorted[index] && sorted[index] == sorted[index - 1];
    }
    free(sorted);
    return found;
}

/* The nodes and the gaps in level order, without the last gaps; or NULL if there is a cycle. */
static inline void **judge_list_places(const void *root, const JudgeNodes *nodes, size_t *count)
{
    size_t room = 1;
    size_t listed = 1;
    void **places = (void **)memcpy(judge_resize(NULL, sizeof(void *)), root, sizeof(void *));
    int has_cycle = 0;
    for (size_t place = 0; place < listed && !has_cycle; place++) {
        if (listed + nodes->sides > room) {
            has_cycle = judge_has_node_twice(places, listed);
            room = 4 * room;
            places = (void **)judge_resize(places, room * sizeof(void *));
        }
        for (size_t side = 0; places[place] && side < nodes->sides; side++) {
            memcpy(&places[listed++], nodes->link(places[place], side), sizeof(void *));
            *count = place + 1;
        }
    }
    if (has_cycle || judge_has_node_twice(places, listed)) {
        free(places);
        return NULL;
    }
    return places;
}

static inline void judge_print_nodes(const void *root, const JudgeNodes *nodes)
{
    size_t count = 0;
    void **places = judge_list_places(root, nodes, &count);
    if (!places) {
        judge_write("cycle");
        return;
    }
    char digits[32];
    snprintf(digits, sizeof digits, "%zu", count);
    judge_write(digits);
    for (size_t place = 0; place < count; place++) {
        if (places[place]) {
            snprintf(digits, sizeof digits, "%" PRId64, nodes->value(places[place]));
        }
        judge_write(place > 0 ? " " : judge_line_break);
        judge_write(places[place] ? digits : "null");
    }
    free(places);
}

static inline double judge_load_real(const void *cell, size_t size)
{
    union {
        float narrow;
        double usual;
        long double wide;
    } value;
    memcpy(&value, cell, size);
    return size == sizeof(float)    ? (double)value.narrow
           : size == sizeof(double) ? value.usual
                                    : (double)value.wide;
}

static inline void judge_print_cell(const void *cell, JudgeKind kind, size_t size)
{
    char digits[32] = "";
    const char *text = digits;
    if (kind == JUDGE_LIST || kind == JUDGE_TREE) {
        judge_print_nodes(cell, kind == JUDGE_LIST ? &judge_lists : &judge_trees);
    } else if (kind == JUDGE_STRING || kind == JUDGE_QUOTED_STRING) {
        memcpy(&text, cell, size);
    } else if (kind == JUDGE_QUOTED_CHARACTER) {
        judge_write_quoted((const char *)cell, 1);
    } else if (kind == JUDGE_CHARACTER) {
        digits[0] = *(const char *)cell;
    } else if (kind == JUDGE_REAL) {
        snprintf(digits, sizeof digits, "%.17g", judge_load_real(cell, size));
    } else if (kind == JUDGE_BOOL) {
        text = judge_load(cell, size) ? "true" : "false";
    } else if (kind == JUDGE_UNSIGNED) {
        snprintf(digits, sizeof digits, "%" PRIu64, judge_load(cell, size));
    } else {
        uint64_t sign = (uint64_t)1 << (8 * size - 1) % 64;
        snprintf(digits, sizeof digits, "%" PRId64,
                 (int64_t)((judge_load(cell, size) ^ sign) - sign));
    }
    if (!text) {
        judge_fail("the function returned NULL in place of a string");
    }
    if (kind == JUDGE_QUOTED_STRING) {
        judge_write_quoted(text, strlen(text));
    } else {
        judge_write(text);
    }
}

static inline void judge_print_size(size_t size, const char *before)
{
    if (size > JUDGE_MAX_SIZE) {
        judge_fail("the function did not set the size of its result, such as *returnSize");
    }
    judge_write(before);
    judge_print_cell(&size, JUDGE_UNSIGNED, sizeof size);
}

static inline void judge_print_row(const void *cells, size_t count, JudgeKind kind, size_t size)
{
    if (!cells && count > 0) {
        judge_fail("the function returned NULL in place of an array");
    }
    for (size_t index = 0; index < count; index++) {
        judge_write(index > 0 ? " " : judge_line_break);
        judge_print_cell((const char *)cells + index * size, kind, size);
    }
}

static inline void judge_print_array(const void *cells, size_t count, JudgeKind kind, size_t size)
{
    judge_print_size(count, "");
    judge_print_row(cells, count, kind, size);
}

static inline void judge_check_width(size_t width, size_t first_width)
{
    if (width != first_width) {
        judge_fail("the function returned rows of different lengths");
    }
}

static inline size_t judge_width(const void *widths, size_t rows, size_t size)
{
    if (rows == 0 || rows > JUDGE_MAX_SIZE) {
        return 0;
    }
    if (!widths) {
        judge_fail("the function did not set *returnColumnSizes");
    }
    for (size_t row = 1; row < rows; row++) {
        judge_check_width(judge_load((const char *)widths + row * size, size),
                          judge_load(widths, size));
    }
    return judge_load(widths, size);
}

static inline void judge_print_grid(const void *grid, size_t rows, size_t columns, JudgeKind kind,
                                    size_t size)
{
    judge_print_size(rows, "");
    judge_print_size(rows > 0 ? columns : 0, " ");
    for (size_t row = 0; row < rows; row++) {
        judge_print_row(grid ? ((const void *const *)grid)[row] : NULL, columns, kind, size);
    }
}

/* What judge_read_block gave. */
static inline void judge_print_block(const void *cells, size_t rows, size_t columns, size_t room,
                                     JudgeKind kind, size_t size)
{
    judge_print_size(rows, "");
    judge_print_size(rows > 0 ? columns : 0, " ");
    for (size_t row = 0; row < rows; row++) {
        judge_print_row((const char *)cells + row * room * size, columns, kind, size);
    }
}

/* Rows of different lengths. Each of `widths` has `width_size` bytes. */
static inline void judge_print_rows(const void *grid, size_t rows, const void *widths,
                                    size_t width_size, JudgeKind kind, size_t size)
{
    const char *line_break = judge_line_break;
    judge_print_size(rows, "");
    if (rows > 0 && !widths) {
        judge_fail("the function did not set *returnColumnSizes");
    }
    judge_line_break = " ";
    for (size_t row = 0; row < rows; row++) {
        judge_write(line_break);
        judge_print_array(grid ? ((const void *const *)grid)[row] : NULL,
                          judge_load((const char *)widths + row * width_size, width_size), kind,
                          size);
    }
    judge_line_break = line_break;
}

/* Reads the name of the next method to call, if there is one. Each result has one line. */
static inline int judge_next_call(void)
{
    static size_t count;
    static size_t made;
    if (made == 0) {
        count = judge_read_size();
        judge_line_break = " ";
    }
    if (made == count) {
        return 0;
    }
    judge_write(made++ > 0 ? "\n" : "");
    strncpy(judge_method, judge_read_token(), sizeof judge_method - 1);
    return 1;
}

static inline int judge_is_method(const char *name)
{
    return strcmp(judge_method, name) == 0;
}

static void judge_check_return(void)
{
    if (!judge_has_returned) {
        judge_fail("the code called exit before the function returned");
    }
}

int main(void)
{
    atexit(judge_check_return);
    judge_call();
    judge_has_returned = 1;
    judge_write("\n");
    judge_flush();
    return 0;
}
