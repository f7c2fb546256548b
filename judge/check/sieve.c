#include "check/sieve.h"

#include "base/file.h"
#include "check/number.h"

enum {
    MAX_SIFTED_BYTES = 1024 * 1024 * 1024,
    /* Homework prints little, and a suggestion costs several comparisons. */
    MAX_SUGGESTING_BYTES = 16 * 1024,
};

/* From the start of a line to its last colon, question mark or ">". */
#define PROMPT "^.*[:?>] *"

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

GBytes *sieve_numbers(GBytes *text)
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
    g_autoptr(GBytes) numbers = options->numbers_only ? sieve_numbers(kept) : NULL;
    return file_sealed(numbers ?: kept, error);
}

CompareResult sieve_compare(int output_fd, int answer_fd, const CompareOptions *options,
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
    rest.space_change_sensitive = rest.space_change_sensitive && !rest.numbers_only;
    return compare_files(output, answer, &rest, message);
}

/* A way to relax a comparison. */
typedef struct {
    const char *cause;
    const char *setting;
    const char *ignore;
    bool any_case;
    bool any_spacing;
    bool numbers_only;
    bool any_spelling; /* of a number */
    bool needs_prompt; /* without a sign of one, words that differ are simply wrong */
} Relaxation;

static const Relaxation RELAXATIONS[] = {
    {"letter case", "case_sensitive: false", .any_case = true},
    {"spacing", "space_change_sensitive: false", .any_spacing = true},
    {"letter case and spacing", "case_sensitive: false, space_change_sensitive: false",
     .any_case = true, .any_spacing = true},
    {"spacing", "ignore: '\\s'", .ignore = "\\s"},
    {"how numbers are written", "float_absolute_tolerance: 0", .any_spelling = true},
    {"prompts", "ignore: '" PROMPT "'", .ignore = PROMPT, .needs_prompt = true},
    {"the words around the numbers", "numbers_only: true", .numbers_only = true,
     .needs_prompt = true},
};

/* A setting that took away all of the answer, or some of its numbers, would accept wrong output. */
static bool keeps_substance(int answer_fd, const CompareOptions *options)
{
    auto_fd nothing = file_in_memory(NULL);
    g_autofree char *from_nothing = NULL;
    if (nothing < 0 ||
        sieve_compare(nothing, answer_fd, options, &from_nothing) != COMPARE_DIFFERENT) {
        return false;
    }
    if (!options->ignore || strcmp(pattern_text(options->ignore), PROMPT) != 0) {
        return true;
    }
    CompareOptions numbers = {
        .absolute_tolerance = -1, .relative_tolerance = -1, .numbers_only = true};
    auto_fd sifted = sift(answer_fd, options, NULL);
    g_autofree char *in_numbers = NULL;
    return sifted >= 0 && sieve_compare(sifted, answer_fd, &numbers, &in_numbers) == COMPARE_SAME;
}

static bool would_accept(const Relaxation *relaxation, int output_fd, int answer_fd,
                         CompareOptions options)
{
    bool is_new = (relaxation->any_case && options.case_sensitive) ||
                  (relaxation->any_spacing && options.space_change_sensitive) ||
                  (relaxation->any_spelling && !number_has_tolerance(&options)) ||
                  (relaxation->ignore && !options.ignore) ||
                  (relaxation->numbers_only && !options.numbers_only);
    g_autoptr(Pattern) pattern =
        is_new && relaxation->ignore ? pattern_new(relaxation->ignore, true, NULL) : NULL;
    options.case_sensitive = options.case_sensitive && !relaxation->any_case;
    options.space_change_sensitive = options.space_change_sensitive && !relaxation->any_spacing;
    options.absolute_tolerance = relaxation->any_spelling ? 0 : options.absolute_tolerance;
    options.ignore = pattern ?: options.ignore;
    options.numbers_only = options.numbers_only || relaxation->numbers_only;
    g_autofree char *message = NULL;
    return is_new && sieve_compare(output_fd, answer_fd, &options, &message) == COMPARE_SAME &&
           keeps_substance(answer_fd, &options);
}

static size_t count_words(GBytes *text, bool *has_prompt)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size);
    size_t words = 0;
    for (size_t index = 0; index < size; index++) {
        words += g_ascii_isalpha(data[index]) && (index == 0 || !g_ascii_isalpha(data[index - 1]));
        *has_prompt = *has_prompt || (data[index] && strchr(":?>=", data[index]));
    }
    return words;
}

/* Leading zeros are meant, and numbers of 16 digits can differ and be the same as doubles. */
static bool spelling_matters(GBytes *text)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    g_autoptr(GRegex) sign = g_regex_new("(?<![\\d.])0\\d|(\\d\\.?){16}", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(sign, data, (gssize)size, 0, 0, NULL, NULL);
}

static char *word_suggestion(const Relaxation *relaxation)
{
    return g_strdup_printf("it differs only in %s: compare: {%s} in judge.yaml accepts it",
                           relaxation->cause, relaxation->setting);
}

char *sieve_suggest(int output_fd, int answer_fd, const CompareOptions *options)
{
    g_autoptr(GBytes) output = file_read_fd(output_fd, "", MAX_SUGGESTING_BYTES, NULL);
    g_autoptr(GBytes) answer =
        output ? file_read_fd(answer_fd, "", MAX_SUGGESTING_BYTES, NULL) : NULL;
    if (!answer) {
        return NULL;
    }
    bool has_prompt = false;
    size_t printed_words = count_words(output, &has_prompt);
    size_t wanted_words = count_words(answer, &has_prompt);
    has_prompt = has_prompt || printed_words > wanted_words + 1;
    for (size_t index = 0; index < G_N_ELEMENTS(RELAXATIONS); index++) {
        const Relaxation *relaxation = &RELAXATIONS[index];
        if ((has_prompt || !relaxation->needs_prompt) &&
            would_accept(relaxation, output_fd, answer_fd, *options) &&
            !(relaxation->any_spelling && (spelling_matters(output) || spelling_matters(answer)))) {
            return word_suggestion(relaxation);
        }
    }
    return NULL;
}

char *sieve_find_suggestion(const char *message)
{
    for (size_t index = 0; message && index < G_N_ELEMENTS(RELAXATIONS); index++) {
        g_autofree char *suggestion = word_suggestion(&RELAXATIONS[index]);
        if (g_str_has_suffix(message, suggestion)) {
            return g_steal_pointer(&suggestion);
        }
    }
    return NULL;
}
