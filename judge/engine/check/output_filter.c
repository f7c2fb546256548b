#include "engine/check/output_filter.h"

#include "base/file.h"
#include "engine/check/text_equality.h"

enum { MAX_FILTERED_BYTES = 1024 * 1024 * 1024 };

typedef struct {
    const char *start;
    const char *at;
    const char *end;
} NumberScanner;

static char ahead(const NumberScanner *scanner, size_t distance)
{
    return (size_t)(scanner->end - scanner->at) > distance ? scanner->at[distance] : '\0';
}

static void skip_digits(NumberScanner *scanner)
{
    while (g_ascii_isdigit(ahead(scanner, 0))) {
        scanner->at++;
    }
}

/* A dash or a point directly after a word or a number is a hyphen or a full stop. */
static bool follows_value(const NumberScanner *scanner)
{
    if (scanner->at == scanner->start) {
        return false;
    }
    char before = scanner->at[-1];
    return g_ascii_isalnum(before) || before == ')' || before == '.';
}

static bool starts_number(const NumberScanner *scanner)
{
    size_t sign = ahead(scanner, 0) == '-';
    size_t point = ahead(scanner, sign) == '.';
    return g_ascii_isdigit(ahead(scanner, sign + point)) &&
           (sign + point == 0 || !follows_value(scanner));
}

/* Appends the number in its shortest spelling. It stays text, since a double would take two
 * different 20-digit numbers for one. */
static void take_number(NumberScanner *scanner, GString *numbers)
{
    bool negative = *scanner->at == '-';
    scanner->at += negative;
    while (ahead(scanner, 0) == '0') {
        scanner->at++;
    }
    const char *start = scanner->at;
    skip_digits(scanner);
    const char *point = scanner->at;
    if (ahead(scanner, 0) == '.' && g_ascii_isdigit(ahead(scanner, 1))) {
        scanner->at++;
    }
    skip_digits(scanner);
    const char *end = scanner->at;
    while (end > point && (end[-1] == '0' || end[-1] == '.')) {
        end--;
    }
    bool is_zero = end == start;
    if (negative && !is_zero) {
        g_string_append_c(numbers, '-');
    }
    if (point == start) {
        g_string_append_c(numbers, '0');
    }
    g_string_append_len(numbers, start, end - start);
    size_t sign = ahead(scanner, 1) == '-' || ahead(scanner, 1) == '+';
    if (g_ascii_tolower(ahead(scanner, 0)) == 'e' && g_ascii_isdigit(ahead(scanner, 1 + sign))) {
        const char *exponent = scanner->at;
        scanner->at += 1 + sign;
        skip_digits(scanner);
        g_string_append_len(numbers, exponent, scanner->at - exponent);
    }
    g_string_append_c(numbers, ' ');
}

GBytes *output_filter_numbers(GBytes *text)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    NumberScanner scanner = {data, data, data + size};
    GString *numbers = g_string_new(NULL);
    while (scanner.at < scanner.end) {
        if (g_ascii_isalpha(*scanner.at) || *scanner.at == '_') {
            /* The digits of "num1" are part of a name. */
            while (g_ascii_isalnum(ahead(&scanner, 0)) || ahead(&scanner, 0) == '_') {
                scanner.at++;
            }
        } else if (starts_number(&scanner)) {
            take_number(&scanner, numbers);
        } else if (*scanner.at++ == '\n') {
            g_string_append_c(numbers, '\n');
        }
    }
    return g_string_free_to_bytes(numbers);
}

static int filter_file(int fd, const CompareOptions *options, GError **error)
{
    g_autoptr(GBytes) whole = file_read_fd(fd, "an output or an answer", MAX_FILTERED_BYTES, error);
    if (!whole) {
        return -1;
    }
    g_autoptr(GBytes) kept =
        options->ignore ? pattern_remove(options->ignore, whole, error) : g_bytes_ref(whole);
    if (!kept) {
        return -1;
    }
    g_autoptr(GBytes) numbers = options->numbers_only ? output_filter_numbers(kept) : NULL;
    return file_sealed(numbers ?: kept, error);
}

CompareResult output_filter_compare(int output_fd, int answer_fd, const CompareOptions *options,
                                    char **message)
{
    if (options->equality != EQUALITY_NONE) {
        return text_equality_compare(output_fd, answer_fd, options, message);
    }
    if (!options->ignore && !options->numbers_only) {
        return compare_files(output_fd, answer_fd, options, message);
    }
    g_autoptr(GError) error = NULL;
    auto_fd output = filter_file(output_fd, options, &error);
    auto_fd answer = output < 0 ? -1 : filter_file(answer_fd, options, &error);
    if (answer < 0) {
        *message = g_strdup(error->message);
        return COMPARE_FAILED;
    }
    CompareOptions rest = *options;
    if (rest.numbers_only) {
        rest.space_change_sensitive = rest.line_sensitive = false;
    }
    return compare_files(output, answer, &rest, message);
}
