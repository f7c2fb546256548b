/* The input check that a description gives: reading an input, and holding it to its bounds. */
#include "base/file.h"
#include "base/text.h"
#include "problem/description/values.h"

#include <math.h>

enum { MAX_INPUT_BYTES = 1024 * 1024 * 1024, SHOWN_CHARS = 24, MAX_NUMBER_CHARS = 63 };

typedef struct {
    const char *at;
    const char *end;
    size_t line;
    const char *token;
    size_t length; /* of the token; 0 at the end of the input */
} Reader;

static void next_token(Reader *reader)
{
    const char *at = reader->at;
    size_t line = reader->line;
    for (; at < reader->end && g_ascii_isspace(*at); at++) {
        line += *at == '\n';
    }
    reader->token = at;
    while (at < reader->end && !g_ascii_isspace(*at)) {
        at++;
    }
    reader->at = at;
    reader->length = at - reader->token;
    reader->line = reader->length > 0 ? line : reader->line;
}

static bool token_is(const Reader *reader, const char *word)
{
    return reader->length == strlen(word) && memcmp(reader->token, word, reader->length) == 0;
}

static long double token_as_integer(const Reader *reader)
{
    size_t start = reader->length > 1 && reader->token[0] == '-';
    long double number = reader->length > 0 && reader->length <= MAX_NUMBER_CHARS ? 0 : NAN;
    for (size_t index = start; index < reader->length && !isnan(number); index++) {
        char digit = reader->token[index];
        number = g_ascii_isdigit(digit) ? number * 10 + (digit - '0') : NAN;
    }
    return start ? -number : number;
}

/* NAN if the token is not of that kind. */
static long double token_as(const Reader *reader, Base base)
{
    if (base == BASE_BOOL) {
        return token_is(reader, "true") || token_is(reader, "false") ? reader->token[0] == 't'
                                                                     : NAN;
    }
    if (base != BASE_DOUBLE) {
        return token_as_integer(reader);
    }
    g_autofree char *text = g_strndup(reader->token, MIN(reader->length, MAX_NUMBER_CHARS));
    char *rest = NULL;
    double number = g_ascii_strtod(text, &rest);
    bool is_decimal = strspn(text, "0123456789.eE+-") == reader->length;
    return is_decimal && rest != text && !*rest ? number : NAN;
}

static bool is_within(Span span, long double number)
{
    return number >= span.least && number <= span.most;
}

static bool is_valid_cell(const Parameter *parameter, const Cell *cell)
{
    Span range = parameter->range;
    if (parameter->type.base == BASE_STRING) {
        size_t length = g_ref_string_length(cell->word);
        return is_within(parameter->word_length, length) &&
               strspn(cell->word, parameter->alphabet) == length;
    }
    if (parameter->type.base == BASE_DOUBLE) {
        return is_within((Span){(double)range.least, (double)range.most}, (double)cell->number);
    }
    return is_within(range, cell->number);
}

static char *describe_cell(const Parameter *parameter)
{
    switch (parameter->type.base) {
    case BASE_STRING:
        return g_strdup_printf("%.0Lf to %.0Lf of the characters %s", parameter->word_length.least,
                               parameter->word_length.most, parameter->alphabet);
    case BASE_BOOL:
        return g_strdup("true or false");
    case BASE_DOUBLE:
        return g_strdup_printf("a number from %.15Lg to %.15Lg", parameter->range.least,
                               parameter->range.most);
    default:
        return g_strdup_printf("a whole number from %.0Lf to %.0Lf", parameter->range.least,
                               parameter->range.most);
    }
}

static bool reject(const Reader *reader, const char *what, const char *name, const char *wanted,
                   GError **error)
{
    g_autofree char *found = text_quote(reader->token, reader->length, SHOWN_CHARS);
    return error_input(error, "line %zu: %s%s must be %s, %s%s", reader->line, what, name, wanted,
                       reader->length ? "not " : "but the input ends", reader->length ? found : "");
}

static bool read_length(Reader *reader, const Parameter *parameter, size_t *length, GError **error)
{
    next_token(reader);
    long double number = token_as_integer(reader);
    if (is_within(parameter->length, number)) {
        *length = (size_t)number;
        return true;
    }
    g_autofree char *wanted =
        g_strdup_printf("from %.0Lf to %.0Lf", parameter->length.least, parameter->length.most);
    return reject(reader, parameter->type.rank == 2 ? "each side of " : "the length of ",
                  parameter->name, wanted, error);
}

static bool read_cell(Reader *reader, Value *value, size_t index, GError **error)
{
    const Parameter *parameter = value->parameter;
    next_token(reader);
    if (value_has_words(value)) {
        value_set_word(value, index, reader->token, reader->length);
    } else {
        value->cells[index].number = token_as(reader, parameter->type.base);
    }
    if (is_valid_cell(parameter, &value->cells[index])) {
        return true;
    }
    g_autofree char *wanted = describe_cell(parameter);
    return reject(reader, parameter->type.rank > 0 ? "each of " : "", parameter->name, wanted,
                  error);
}

static bool ascends(const Value *value, bool strictly)
{
    for (size_t index = 1; index < value_size(value); index++) {
        long double step = value->cells[index].number - value->cells[index - 1].number;
        if (step < 0 || (strictly && step == 0)) {
            return false;
        }
    }
    return true;
}

/* What the cells together fail to be, or NULL. */
static const char *find_disorder(const Value *value)
{
    if (value->parameter->sorted && !ascends(value, false)) {
        return "sorted";
    }
    if (!value->parameter->distinct) {
        return NULL;
    }
    g_autofree Cell *cells = g_memdup2(value->cells, (value_size(value) + 1) * sizeof(Cell));
    Value ordered = {value->parameter, value->rows, value->columns, cells};
    value_sort(&ordered);
    return ascends(&ordered, true) ? NULL : "distinct";
}

static bool read_value(Reader *reader, const Parameter *parameter, Values *values, GError **error)
{
    size_t rows = 1;
    size_t columns = 1;
    if ((parameter->type.rank == 2 && !read_length(reader, parameter, &rows, error)) ||
        (parameter->type.rank > 0 && !read_length(reader, parameter, &columns, error))) {
        return false;
    }
    Value *value = values_add(values, parameter, rows, columns);
    for (size_t index = 0; index < rows * columns; index++) {
        if (!read_cell(reader, value, index, error)) {
            return false;
        }
    }
    const char *disorder = find_disorder(value);
    return !disorder || error_input(error, "line %zu: the numbers of %s must be %s", reader->line,
                                    parameter->name, disorder);
}

Values *values_parse(const Description *description, GBytes *input, GError **error)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(input, &size) ?: "";
    Reader reader = {.at = text, .end = text + size, .line = 1};
    g_autoptr(Values) values = values_new();
    for (size_t index = 0; index < description->parameters->len; index++) {
        if (!read_value(&reader, description_parameter(description, index), values, error)) {
            return NULL;
        }
    }
    next_token(&reader);
    if (reader.length > 0) {
        g_autofree char *found = text_quote(reader.token, reader.length, SHOWN_CHARS);
        error_input(error, "line %zu: the input should end before %s", reader.line, found);
        return NULL;
    }
    return g_steal_pointer(&values);
}

bool values_check_file(const Description *description, int fd, GError **error)
{
    g_autoptr(GBytes) input = file_read_fd(fd, "the input", MAX_INPUT_BYTES, error);
    g_autoptr(Values) values = input ? values_parse(description, input, error) : NULL;
    if (input && !values) {
        g_prefix_error(error, "it does not fit the input in judge.yaml: ");
    }
    return values != NULL;
}

bool values_are_valid(const Values *values)
{
    for (size_t index = 0; index < values->len; index++) {
        const Value *value = values_at(values, index);
        const Parameter *parameter = value->parameter;
        bool valid = is_within(parameter->length, value->columns) &&
                     (parameter->type.rank < 2 || is_within(parameter->length, value->rows));
        for (size_t cell = 0; valid && cell < value_size(value); cell++) {
            valid = is_valid_cell(parameter, &value->cells[cell]);
        }
        if (!valid || find_disorder(value)) {
            return false;
        }
    }
    return true;
}
