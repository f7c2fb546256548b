#include "engine/check/output_filter.h"

#include "base/file.h"

enum { MAX_SIFTED_BYTES = 1024 * 1024 * 1024 };

typedef struct {
    const char *start;
    const char *at;
    const char *end;
} Scan;

static char ahead(const Scan *scan, size_t distance)
{
    return (size_t)(scan->end - scan->at) > distance ? scan->at[distance] : '\0';
}

static void skip_digits(Scan *scan)
{
    while (g_ascii_isdigit(ahead(scan, 0))) {
        scan->at++;
    }
}

/* A dash or a point directly after a word or a number is a hyphen or a full stop. */
static bool follows_value(const Scan *scan)
{
    return scan->at > scan->start && (g_ascii_isalnum(scan->at[-1]) || strchr(").", scan->at[-1]));
}

static bool starts_number(const Scan *scan)
{
    size_t sign = ahead(scan, 0) == '-';
    size_t point = ahead(scan, sign) == '.';
    return g_ascii_isdigit(ahead(scan, sign + point)) &&
           (sign + point == 0 || !follows_value(scan));
}

/* As text, since a double would take two different 20-digit numbers for one. */
static void take_number(Scan *scan, GString *numbers)
{
    bool negative = *scan->at == '-';
    scan->at += negative;
    while (ahead(scan, 0) == '0') {
        scan->at++;
    }
    const char *start = scan->at;
    skip_digits(scan);
    const char *point = scan->at;
    scan->at += ahead(scan, 0) == '.' && g_ascii_isdigit(ahead(scan, 1));
    skip_digits(scan);
    const char *end = scan->at;
    while (end > point && (end[-1] == '0' || end[-1] == '.')) {
        end--;
    }
    g_string_append(numbers, negative && end > start ? "-" : "");
    g_string_append(numbers, point == start ? "0" : "");
    g_string_append_len(numbers, start, end - start);
    size_t sign = ahead(scan, 1) == '-' || ahead(scan, 1) == '+';
    if (g_ascii_tolower(ahead(scan, 0)) == 'e' && g_ascii_isdigit(ahead(scan, 1 + sign))) {
        const char *exponent = scan->at;
        scan->at += 1 + sign;
        skip_digits(scan);
        g_string_append_len(numbers, exponent, scan->at - exponent);
    }
    g_string_append_c(numbers, ' ');
}

GBytes *output_filter_numbers(GBytes *text)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    Scan scan = {data, data, data + size};
    GString *numbers = g_string_new(NULL);
    while (scan.at < scan.end) {
        if (g_ascii_isalpha(*scan.at) || *scan.at == '_') {
            /* The digits of "num1" are part of a name. */
            while (g_ascii_isalnum(ahead(&scan, 0)) || ahead(&scan, 0) == '_') {
                scan.at++;
            }
        } else if (starts_number(&scan)) {
            take_number(&scan, numbers);
        } else if (*scan.at++ == '\n') {
            g_string_append_c(numbers, '\n');
        }
    }
    return g_string_free_to_bytes(numbers);
}

static int sift(int fd, const CompareOptions *options, GError **error)
{
    g_autoptr(GBytes) whole = file_read_fd(fd, "an output or an answer", MAX_SIFTED_BYTES, error);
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
    if (!options->ignore && !options->numbers_only) {
        return compare_files(output_fd, answer_fd, options, message);
    }
    g_autoptr(GError) error = NULL;
    auto_fd output = sift(output_fd, options, &error);
    auto_fd answer = output < 0 ? -1 : sift(answer_fd, options, &error);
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
