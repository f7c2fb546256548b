/* Seeded random texts, on which the comparison must agree with a plain model of its rules. */
#include <criterion/criterion.h>
#include <float.h>
#include <math.h>

#include "base/file.h"
#include "engine/check/compare.h"
#include "engine/check/token_stream.h"
#include "engine/check/tolerance_fast_path.h"

TestSuite(compare_model, .timeout = 30);

#define SPACES " \t\n\v\f\r"
#define STRICT "space_change_sensitive"

static CompareOptions options_of(const char *line)
{
    g_auto(GStrv) flags = g_strsplit(line, " ", -1);
    CompareOptions options;
    cr_assert(compare_options_parse(&options, (const char *const *)flags, NULL));
    return options;
}

static int file_of(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return file_sealed(bytes, NULL);
}

static bool model_number(const char *token, double *value)
{
    char *end = NULL;
    *value = g_ascii_strtod(token, &end);
    if (*value == 0 && strcspn(token, "123456789") < strcspn(token, "eE"))
        *value = copysign(DBL_TRUE_MIN, *value); /* only zero is zero */
    return !*end && strlen(token) <= DECIMAL_MAX_BYTES &&
           !token[strspn(token, "0123456789+-.eE")] && isfinite(*value);
}

static long double model_written(double tolerance)
{
    g_autofree char *text = g_strdup_printf("%.15g", tolerance);
    return strtod(text, NULL) == tolerance ? strtold(text, NULL) : tolerance;
}

/* Within the tolerance as they are written, to 18 digits. */
static bool model_on_edge(const char *got, const char *expected, const CompareOptions *options)
{
    long double s = strtold(got, NULL);
    long double a = strtold(expected, NULL);
    long double limit = fmaxl(model_written(options->absolute_tolerance),
                              model_written(options->relative_tolerance) * fabsl(a));
    return limit > 0 && fabsl(s - a) <= limit + 2 * LDBL_EPSILON * (fabsl(s) + fabsl(a));
}

static bool model_tokens_match(const char *got, const char *expected, const CompareOptions *options)
{
    double s;
    double a;
    bool has_tolerance = options->absolute_tolerance >= 0 || options->relative_tolerance >= 0;
    if (!*got || !*expected || !has_tolerance || !model_number(expected, &a))
        return (options->case_sensitive ? strcmp : g_ascii_strcasecmp)(got, expected) == 0;
    return model_number(got, &s) && (fabs(s - a) <= options->absolute_tolerance ||
                                     fabs(s - a) <= options->relative_tolerance * fabs(a) ||
                                     model_on_edge(got, expected, options));
}

typedef struct {
    const char *output;
    const char *answer;
} Mismatch;

/* The rules, written plainly. Returns where the texts first disagree, or NULLs. */
static Mismatch model_compare(const char *output, const char *answer, CompareOptions options)
{
    while (*output || *answer) {
        for (; *output && *output == *answer && strchr(SPACES, *output); answer++)
            output++;
        if (options.space_change_sensitive && strspn(output, SPACES) + strspn(answer, SPACES) > 0)
            return (Mismatch){output, answer};
        output += strspn(output, SPACES);
        answer += strspn(answer, SPACES);
        g_autofree char *got = g_strndup(output, strcspn(output, SPACES));
        g_autofree char *expected = g_strndup(answer, strcspn(answer, SPACES));
        if (!model_tokens_match(got, expected, &options))
            return (Mismatch){output, answer};
        output += strlen(got);
        answer += strlen(expected);
    }
    return (Mismatch){0};
}

/* The token at `text`, if a message would quote it just as it is. */
static char *plain_token(const char *text)
{
    size_t length = strcspn(text, SPACES);
    g_autofree char *token = g_strndup(text, length);
    return length > 0 && length <= 40 && g_str_is_ascii(token) ? g_steal_pointer(&token) : NULL;
}

static char *model_message_start(const char *output, const char *wrong_output,
                                 const char *wrong_answer)
{
    int line = 1;
    for (const char *at = output; at < wrong_output; at++)
        line += *at == '\n';
    g_autofree char *got = plain_token(wrong_output);
    g_autofree char *expected = plain_token(wrong_answer);
    if (!got || !expected)
        return g_strdup_printf("line %d: ", line);
    return g_strdup_printf("line %d: expected \"%s\", got \"%s\"", line, expected, got);
}

/* Returns whether they match. */
static bool expect_as_model(const char *flags, const char *output, const char *answer)
{
    CompareOptions options = options_of(flags);
    auto_fd output_fd = file_of(output);
    auto_fd answer_fd = file_of(answer);
    g_autofree char *message = NULL;
    CompareResult result = compare_files(output_fd, answer_fd, &options, &message);
    Mismatch wrong = model_compare(output, answer, options);
    cr_assert_eq(result, wrong.output ? COMPARE_DIFFERENT : COMPARE_SAME, "%s: %.80s for %.80s: %s",
                 flags, output, answer, message ?: "same");
    if (wrong.output && !g_str_has_prefix(message, "the output is empty")) {
        g_autofree char *start = model_message_start(output, wrong.output, wrong.answer);
        cr_assert(g_str_has_prefix(message, start), "%s instead of %s", message, start);
    }
    return !message;
}

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

/* Appends a token and a gap to each; most often they differ in a way that some flag forgives. */
static void append_pair(GRand *random, GString *output, GString *answer)
{
    static const char *const gaps[] = {" ", "\n", "\r\n", "  \t", "\v\f\n\n", ""};
    static const char *const pairs[][2] = {
        {"7", "7"},
        {"yes", "yes"},
        {"é\xff", "é\xff"},
        {"-12.5", "-12.5"},
        {"No", "nO"},
        {"1e2", "1E2"},
        {"1.0", "1"},
        {"0.25", "0.2500001"},
        {"-3", "-3.00"},
        {"1000", "1000.5"},
        {"12", "123"},
        {"", "1"},
        {"123456789.123456789012345", "123456789.12345678901"},
    };
    const char *const *pair = PICK(random, pairs);
    const char *gap = PICK(random, gaps);
    bool side = g_rand_boolean(random);
    g_string_append_printf(output, "%s%s", pair[side], gap);
    g_string_append_printf(answer, "%s%s", pair[g_rand_int_range(random, 0, 3) ? side : !side],
                           g_rand_int_range(random, 0, 6) ? gap : PICK(random, gaps));
}

/* Text that ends just short of where a chunk does, or of where the window must move. */
static GString *new_lead(GRand *random)
{
    static const int edges[] = {0, 0, TOKEN_STREAM_CHUNK_BYTES - TOKEN_STREAM_REACH_BYTES,
                                TOKEN_STREAM_CHUNK_BYTES, 2 * TOKEN_STREAM_CHUNK_BYTES};
    static const char fillers[] = " \nx";
    int length = PICK(random, edges) - g_rand_int_range(random, 0, 24);
    g_autofree char *run = g_strnfill(MAX(length, 0), fillers[g_rand_int_range(random, 0, 3)]);
    for (int i = length - 1; i >= 0; i -= g_rand_int_range(random, 1, 4000))
        run[i] = '\n';
    return g_string_new(run);
}

Test(compare_model, agrees_with_the_model_across_buffer_boundaries)
{
    static const char *const flags[] = {
        "",
        "case_sensitive",
        STRICT,
        "float_tolerance 1e-3",
        "float_absolute_tolerance 1e-6 case_sensitive",
        ("float_relative_tolerance 1e-3 " STRICT),
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) output = new_lead(random);
        g_autoptr(GString) answer = g_string_new(output->str);
        if (g_rand_int_range(random, 0, 4) == 0)
            g_string_prepend(answer, "\n\n\n");
        for (int count = g_rand_int_range(random, 0, 8); count > 0; count--)
            append_pair(random, output, answer);
        expect_as_model(PICK(random, flags), output->str, answer->str);
    }
}

Test(compare_model, many_close_numbers_pass_until_one_is_wrong)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) answer = g_string_new(NULL);
    for (int i = 0; i < 30000; i++) {
        double value = g_rand_double_range(random, -1000, 1000);
        g_string_append_printf(output, i % 7 ? "%.17g\r\n" : "%.9e\n", value);
        g_string_append_printf(answer, "%.7f ", value);
    }
    cr_expect(expect_as_model("float_absolute_tolerance 1e-6", output->str, answer->str));
    g_string_append(output, "1.1");
    g_string_append(answer, "1.2");
    expect_as_model("float_absolute_tolerance 1e-6", output->str, answer->str);
}

Test(compare_model, the_edge_of_the_tolerance_is_inside_as_integers_say)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 3000; round++) {
        bool is_relative = round % 2;
        gint64 percent = g_rand_int_range(random, 1, 100);
        gint64 answer = 100LL * g_rand_int_range(random, -99999999, 99999999) + 100;
        gint64 limit = is_relative ? ABS(answer) / 100 * percent : percent;
        gint64 error = limit + g_rand_int_range(random, 0, 2);
        int power = g_rand_int_range(random, -12, 3);
        g_autofree char *got = g_strdup_printf("%" G_GINT64_FORMAT "e%d",
                                               answer + (round % 4 < 2 ? error : -error), power);
        g_autofree char *expected = g_strdup_printf("%" G_GINT64_FORMAT "e%d", answer, power);
        g_autofree char *flags =
            g_strdup_printf("float_%s_tolerance %de%d", is_relative ? "relative" : "absolute",
                            (int)percent, is_relative ? -2 : power);
        cr_assert_eq(expect_as_model(flags, got, expected), error <= limit, "%s: %s for %s", flags,
                     got, expected);
    }
}

Test(compare_model, long_numbers_at_the_edge_of_the_tolerance_are_decided_by_their_values)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 2000; round++) {
        int power = g_rand_int_range(random, -1, 2) * g_rand_int_range(random, 0, 280);
        int digits = g_rand_int_range(random, 3, 60);
        double value = g_rand_double_range(random, 1, 9);
        double step = 1.0 / (1LL << g_rand_int_range(random, 1, 54));
        g_autofree char *output = g_strdup_printf("%.*fe%d", digits, value + step, power);
        g_autofree char *answer = g_strdup_printf("%.*fe%d", digits, value, power);
        double error = fabs(g_ascii_strtod(output, NULL) - g_ascii_strtod(answer, NULL));
        double tolerance = round % 2 ? error : error * (1 - 0x1p-52);
        g_autofree char *flags = g_strdup_printf("float_absolute_tolerance %.17g", tolerance);
        expect_as_model(flags, output, answer);
    }
}

static void append_digits(GRand *random, GString *text, int count)
{
    const char *alphabet =
        PICK(random, ((const char *[]){"0123456789", "0123456789", "09", "0", "9"}));
    for (; count > 0; count--)
        g_string_append_c(text, alphabet[g_rand_int_range(random, 0, strlen(alphabet))]);
}

/* Of any shape, with parts on both sides of each length at which the fast way gives up. */
static GString *new_number(GRand *random)
{
    static const char *const signs[] = {"", "", "", "-", "-", "+"};
    static const char *const exponents[] = {
        "", "", "", "", "", "", "e0", "E+05", "e-7", "e+0012", "e280", "e-280", "e281", "e-281"};
    GString *number = g_string_new(PICK(random, signs));
    append_digits(random, number, g_rand_int_range(random, 0, g_rand_boolean(random) ? 4 : 19));
    if (g_rand_int_range(random, 0, 5) > 0) {
        g_string_append_c(number, '.');
        append_digits(random, number, g_rand_int_range(random, 0, 34));
    }
    if (g_rand_int_range(random, 0, 6) == 0)
        g_string_append_printf(number, "e%d", g_rand_int_range(random, -280, 281));
    else
        g_string_append(number, PICK(random, exponents));
    return number;
}

/* The same value in other words, or the same text with one byte changed, added or taken out. */
static char *new_relative(GRand *random, const GString *number)
{
    static const char bytes[] = "01234567890123456789.-+eE/:";
    GString *changed = g_string_new(number->str);
    int place = g_rand_int_range(random, 0, number->len + 1);
    int kind = g_rand_int_range(random, 0, 5);
    if (kind == 0)
        g_string_printf(changed, "%.*g", place, g_ascii_strtod(number->str, NULL));
    else if (kind > 1 && place < (int)number->len)
        g_string_erase(changed, place, 1);
    if (kind > 0 && kind < 4)
        g_string_insert_c(changed, place, bytes[g_rand_int_range(random, 0, strlen(bytes))]);
    return g_string_free(changed, FALSE);
}

/* Flags whose tolerance is the error itself, or within a few roundings of it, or well off it. */
static char *new_edge_flags(GRand *random, const char *got, const char *expected)
{
    static const char *const others[] = {"", " case_sensitive", (" " STRICT),
                                         (" case_sensitive " STRICT)};
    bool is_relative = g_rand_boolean(random);
    double answer = g_ascii_strtod(expected, NULL);
    double error = fabs(g_ascii_strtod(got, NULL) - answer) / (is_relative ? fabs(answer) : 1);
    double nudge = ldexp(g_rand_int_range(random, -1, 2), -g_rand_int_range(random, 0, 54));
    return g_strdup_printf("float_%s_tolerance %.17g%s", is_relative ? "relative" : "absolute",
                           isfinite(error * 2) ? error * (1 + nudge) : 1, PICK(random, others));
}

Test(compare_model, numbers_of_every_shape_are_decided_as_by_strtod)
{
    enum { ROUNDS = 12000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    int matches = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) number = new_number(random);
        g_autofree char *relative = new_relative(random, number);
        const char *got = round % 2 ? relative : number->str;
        const char *expected = round % 2 ? number->str : relative;
        g_autofree char *flags = new_edge_flags(random, got, expected);
        g_autoptr(GString) lead = round % 16 < 2 ? new_lead(random) : g_string_new(NULL);
        const char *end = round % 3 ? "\n" : "";
        g_autofree char *output = g_strconcat(lead->str, "1.0 ", got, end, NULL);
        g_autofree char *answer =
            g_strconcat(lead->str, round % 5 ? "1 " : "1\t", expected, end, NULL);
        matches += expect_as_model(flags, output, answer);
    }
    cr_expect(matches > ROUNDS / 4 && matches < ROUNDS * 3 / 4, "%d matched", matches);
}

Test(compare_model, a_number_cut_by_the_window_is_read_whole)
{
    for (int cut = 0; cut < 40; cut++) {
        g_autofree char *lead = g_strnfill(TOKEN_STREAM_CHUNK_BYTES - cut, 'x');
        g_autofree char *output = g_strconcat(lead, " 1.0 2.0000000000000000000000e1 3\n", NULL);
        g_autofree char *wrong = g_strconcat(lead, " 1 2 3\n", NULL);
        g_autofree char *right = g_strconcat(lead, " 1 20 3\n", NULL);
        cr_expect_not(expect_as_model("float_tolerance 1e-6", output, wrong));
        cr_expect(expect_as_model("float_tolerance 1e-6", output, right));
    }
}

/* Were it to pass nothing, every verdict would still be right. */
Test(compare_model, the_fast_way_takes_ordinary_numbers)
{
    const char output[128] = "-1.5 12345.678901234567891 2.5e-03 7 1.1 end";
    const char answer[128] = "-1.500 12345.6789 0.0025 7.0 1.2 end";
    CompareOptions options = options_of("float_tolerance 1e-6");
    const char *got = output;
    const char *expected = answer;
    cr_assert(tolerance_fast_path_skip(&got, &expected, &options));
    cr_expect_str_eq(got, " 1.1 end");
    cr_expect_str_eq(expected, " 1.2 end");
}
