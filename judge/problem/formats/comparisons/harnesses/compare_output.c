/*
 * An output validator with the comparisons of DMOJ, CMS and HUSTOJ.
 * Usage: compare_output INPUT ANSWER FEEDBACK_FOLDER COMPARISON [TOLERANCE_KIND DIGITS] < OUTPUT
 */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACCEPTED = 42, REJECTED = 43, SHOWN_BYTES = 60 };

typedef struct {
    char *bytes;
    size_t size;
} Text;

typedef struct {
    Text text;
    size_t line; /* from 1 */
} Part;

typedef struct {
    Part *parts;
    size_t count;
} Parts;

/* How a text is cut into parts, which must then be the same. */
enum {
    AT_CARRIAGE_RETURNS = 1 << 0, /* as well as at line feeds */
    AT_SPACES = 1 << 1,
    SKIP_EMPTY = 1 << 2,
    JOIN_WORDS = 1 << 3, /* with single spaces */
    TRIM_ENDS = 1 << 4,
    SKIP_BLANK = 1 << 5,
    SKIP_BLANK_AT_END = 1 << 6,
    SORT = 1 << 7,
    NUMBERS = 1 << 8,
};

static const struct {
    const char *name;
    unsigned rules;
} COMPARISONS[] = {
    {"words_by_line", AT_CARRIAGE_RETURNS | JOIN_WORDS | SKIP_BLANK},
    {"white_diff", JOIN_WORDS | SKIP_BLANK_AT_END},
    {"identical", 0},
    {"trimmed_lines", AT_CARRIAGE_RETURNS | TRIM_ENDS},
    {"trimmed_filled_lines", AT_CARRIAGE_RETURNS | TRIM_ENDS | SKIP_EMPTY},
    {"sorted_lines", AT_CARRIAGE_RETURNS | SKIP_EMPTY | JOIN_WORDS | SORT},
    {"sorted_words", AT_CARRIAGE_RETURNS | AT_SPACES | SKIP_EMPTY | SORT},
    {"numbers", AT_CARRIAGE_RETURNS | SKIP_EMPTY | JOIN_WORDS | NUMBERS},
};

static FILE *message;
static const char *tolerance_kind = "";
static double tolerance = 1;

static void *require(void *pointer)
{
    if (!pointer) {
        perror("compare_output");
        exit(EXIT_FAILURE);
    }
    return pointer;
}

static bool is_space(char byte)
{
    return isspace((unsigned char)byte) != 0;
}

/* There is room for a NUL after it. */
static Text read_all(FILE *file)
{
    Text text = {NULL, 0};
    for (size_t capacity = BUFSIZ; !text.bytes || !feof(file); capacity *= 2) {
        text.bytes = require(realloc(text.bytes, capacity + 1));
        text.size += fread(text.bytes + text.size, 1, capacity - text.size, file);
        require(ferror(file) ? NULL : file);
    }
    return text;
}

static void join_words(Text *text)
{
    size_t size = 0;
    for (size_t index = 0; index < text->size; index++) {
        if (!is_space(text->bytes[index])) {
            text->bytes[size++] = text->bytes[index];
        } else if (size > 0 && text->bytes[size - 1] != ' ') {
            text->bytes[size++] = ' ';
        }
    }
    text->size = size;
}

static bool is_kept(Text *text, unsigned rules)
{
    if (text->size == 0 && (rules & SKIP_EMPTY)) {
        return false;
    }
    if (rules & JOIN_WORDS) {
        join_words(text);
    }
    while ((rules & (JOIN_WORDS | TRIM_ENDS)) && text->size > 0 &&
           is_space(text->bytes[text->size - 1])) {
        text->size--;
    }
    text->bytes[text->size] = '\0';
    return text->size > 0 || !(rules & SKIP_BLANK);
}

static int compare_parts(const void *first, const void *second)
{
    Text one = ((const Part *)first)->text;
    Text other = ((const Part *)second)->text;
    int order = memcmp(one.bytes, other.bytes, one.size < other.size ? one.size : other.size);
    return order != 0 ? order : (one.size > other.size) - (one.size < other.size);
}

static bool ends_part(char byte, unsigned rules)
{
    return byte == '\n' || (byte == '\r' && (rules & AT_CARRIAGE_RETURNS)) ||
           (is_space(byte) && (rules & AT_SPACES));
}

static Parts cut(Text text, unsigned rules)
{
    size_t most = 1;
    for (size_t index = 0; index < text.size; index++) {
        most += ends_part(text.bytes[index], rules);
    }
    Parts list = {require(calloc(most, sizeof(Part))), 0};
    size_t line = 1;
    for (size_t start = 0, end = 0; end <= text.size; end++) {
        if (end == text.size || ends_part(text.bytes[end], rules)) {
            Part part = {{text.bytes + start, end - start}, line};
            line += end < text.size && text.bytes[end] == '\n';
            if (is_kept(&part.text, rules)) {
                list.parts[list.count++] = part;
            }
            start = end + 1;
        }
    }
    while ((rules & SKIP_BLANK_AT_END) && list.count > 0 &&
           list.parts[list.count - 1].text.size == 0) {
        list.count--;
    }
    if (rules & SORT) {
        qsort(list.parts, list.count, sizeof(Part), compare_parts);
    }
    return list;
}

static bool parse_number(Text word, double *number)
{
    char *end = NULL;
    *number = strtod(word.bytes, &end);
    return word.size > 0 && end == word.bytes + word.size && !memchr(word.bytes, 'x', word.size) &&
           !memchr(word.bytes, 'X', word.size);
}

static bool is_near(double got, double expected)
{
    bool is_near_absolutely = fabs(got - expected) <= tolerance;
    if (strcmp(tolerance_kind, "absolute") == 0) {
        return is_near_absolutely;
    }
    if (strcmp(tolerance_kind, "relative") == 0) {
        double one_end = expected * (1 - tolerance);
        double other_end = expected * (1 + tolerance);
        return got >= fmin(one_end, other_end) && got <= fmax(one_end, other_end);
    }
    return is_near_absolutely ||
           (fabs(expected) >= tolerance && fabs(1 - got / expected) <= tolerance);
}

static Part take_word(Text *line)
{
    const char *space = memchr(line->bytes, ' ', line->size);
    Part word = {{line->bytes, space ? (size_t)(space - line->bytes) : line->size}, 0};
    size_t taken = word.text.size + (space != NULL);
    *line = (Text){line->bytes + taken, line->size - taken};
    return word;
}

static bool have_near_numbers(Text output, Text answer)
{
    while (output.size > 0 && answer.size > 0) {
        Part got = take_word(&output);
        Part expected = take_word(&answer);
        double got_number = 0;
        double expected_number = 0;
        if (!parse_number(expected.text, &expected_number)) {
            if (compare_parts(&got, &expected) != 0) {
                return false;
            }
        } else if (!parse_number(got.text, &got_number) || !is_near(got_number, expected_number)) {
            return false;
        }
    }
    return output.size == answer.size;
}

static void show(const char *label, const Parts *list, size_t index)
{
    if (index == list->count) {
        fprintf(message, "%s nothing more", label);
        return;
    }
    Text text = list->parts[index].text;
    fprintf(message, "%s \"%.*s\"%s", label, SHOWN_BYTES, text.bytes,
            text.size > SHOWN_BYTES ? "..." : "");
}

static bool have_same_parts(Text output, Text answer, unsigned rules)
{
    Parts got = cut(output, rules);
    Parts expected = cut(answer, rules);
    size_t index = 0;
    for (; index < got.count && index < expected.count; index++) {
        const Part *one = &got.parts[index];
        const Part *other = &expected.parts[index];
        if (rules & NUMBERS ? !have_near_numbers(one->text, other->text)
                            : compare_parts(one, other) != 0) {
            break;
        }
    }
    if (index == got.count && index == expected.count) {
        return true;
    }
    if (rules & SORT) {
        fputs("once both are sorted: ", message);
    } else if (index < got.count) {
        fprintf(message, "line %zu: ", got.parts[index].line);
    }
    show("expected", &expected, index);
    show(", got", &got, index);
    return false;
}

static bool have_same_characters(Text output, Text answer)
{
    long surplus[UCHAR_MAX + 1] = {0};
    for (size_t index = 0; index < output.size; index++) {
        surplus[tolower((unsigned char)output.bytes[index])]++;
    }
    for (size_t index = 0; index < answer.size; index++) {
        surplus[tolower((unsigned char)answer.bytes[index])]--;
    }
    for (int byte = 0; byte <= UCHAR_MAX; byte++) {
        if (surplus[byte] != 0 && !isspace(byte)) {
            fprintf(message, "the output has too %s of the byte %d",
                    surplus[byte] > 0 ? "many" : "few", byte);
            return false;
        }
    }
    return true;
}

static size_t skip_spaces(Text text, size_t place, bool stops_at_line_end)
{
    while (place < text.size && is_space(text.bytes[place]) &&
           !(stops_at_line_end && text.bytes[place] == '\n')) {
        place++;
    }
    return place;
}

/* Any space stands for any other. One line's end, or the text's, takes up the other's spaces. */
static bool have_same_spacing(Text output, Text answer)
{
    size_t got = 0;
    size_t expected = 0;
    while (got < output.size && expected < answer.size) {
        char one = output.bytes[got];
        char other = answer.bytes[expected];
        if (one != other && !(is_space(one) && is_space(other))) {
            break;
        }
        if (one != other) {
            got = other == '\n' ? skip_spaces(output, got, true) : got;
            expected = one == '\n' ? skip_spaces(answer, expected, true) : expected;
        }
        got += got < output.size && (one == other || is_space(output.bytes[got]));
        expected += expected < answer.size && (one == other || is_space(answer.bytes[expected]));
    }
    if (skip_spaces(output, got, false) == output.size &&
        skip_spaces(answer, expected, false) == answer.size) {
        return true;
    }
    /* This only words the difference. */
    if (have_same_parts(output, answer, TRIM_ENDS | SKIP_BLANK_AT_END)) {
        fputs("the spacing differs", message);
    }
    return false;
}

int main(int count, char **arguments)
{
    if (count < 5) {
        fputs("compare_output: name a comparison\n", stderr);
        return EXIT_FAILURE;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/judgemessage.txt", arguments[3]);
    message = require(fopen(path, "w"));
    Text answer = read_all(require(fopen(arguments[2], "rb")));
    Text output = read_all(stdin);
    if (count == 7) {
        tolerance_kind = arguments[5];
        tolerance = pow(10, -strtod(arguments[6], NULL));
    }
    if (strcmp(arguments[4], "characters") == 0) {
        return have_same_characters(output, answer) ? ACCEPTED : REJECTED;
    }
    if (strcmp(arguments[4], "spacing") == 0) {
        return have_same_spacing(output, answer) ? ACCEPTED : REJECTED;
    }
    for (size_t index = 0; index < sizeof COMPARISONS / sizeof *COMPARISONS; index++) {
        if (strcmp(arguments[4], COMPARISONS[index].name) == 0) {
            return have_same_parts(output, answer, COMPARISONS[index].rules) ? ACCEPTED : REJECTED;
        }
    }
    fprintf(stderr, "compare_output: there is no comparison \"%s\"\n", arguments[4]);
    return EXIT_FAILURE;
}
