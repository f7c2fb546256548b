#include <criterion/criterion.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/check/compare.h"
#include "engine/check/token_stream.h"

TestSuite(compare, .timeout = 30);

#define SPACES " \t\n\v\f\r"
#define STRICT "space_change_sensitive"

static int file_of(const char *bytes, size_t length)
{
    int fd = memfd_create("compare", MFD_CLOEXEC);
    cr_assert_eq(write(fd, bytes, length), (ssize_t)length);
    return fd;
}

static CompareOptions options_of(const char *line)
{
    g_auto(GStrv) flags = g_strsplit(line, " ", -1);
    CompareOptions options;
    cr_assert(compare_options_parse(&options, (const char *const *)flags, NULL));
    return options;
}

/* Returns the message, which is NULL if they are the same. */
static char *compare_bytes(const char *flags, const char *output, size_t length, const char *answer)
{
    CompareOptions options = options_of(flags);
    int output_fd = file_of(output, length);
    int answer_fd = file_of(answer, strlen(answer));
    char *message = NULL;
    CompareResult result = compare_files(output_fd, answer_fd, &options, &message);
    cr_assert_eq(result, message ? COMPARE_DIFFERENT : COMPARE_SAME);
    cr_assert_eq(lseek(output_fd, 0, SEEK_CUR), (off_t)length);
    close(output_fd);
    close(answer_fd);
    return message;
}

static void expect_message(const char *flags, const char *output, const char *answer,
                           const char *expected)
{
    g_autofree char *message = compare_bytes(flags, output, strlen(output), answer);
    cr_expect_str_eq(message ?: "same", expected);
}

static void expect_same(const char *flags, const char *output, const char *answer)
{
    expect_message(flags, output, answer, "same");
}

static void expect_different(const char *flags, const char *output, const char *answer)
{
    g_autofree char *message = compare_bytes(flags, output, strlen(output), answer);
    cr_expect_not_null(message, "%.40s passed for %.40s", output, answer);
}

static char *with_run(const char *before, char byte, size_t count, const char *after)
{
    g_autofree char *run = g_strnfill(count, byte);
    return g_strconcat(before, run, after, NULL);
}

Test(compare, white_space_and_ascii_case_are_ignored_by_default)
{
    expect_same("", "", "");
    expect_same("", SPACES, "");
    expect_same("", "\n YES  \r\n1\v2\f3", "yes\n1 2 3\n");
    expect_different("", "12", "1 2");
    expect_different("", "É", "é");
    expect_different("", "@", "`");
    expect_different("", "[", "{");
    expect_different("", "1.0", "1");
    expect_message("case_sensitive", "Yes", "yes", "line 1: expected \"yes\", got \"Yes\"");
}

Test(compare, messages_quote_whole_tokens_and_count_lines_of_the_output)
{
    expect_message("", "False\n", "true\n", "line 1: expected \"true\", got \"False\"");
    expect_message("", "1\r\n\r\n23", "1 234", "line 3: expected \"234\", got \"23\"");
    expect_message("", "234\n", "23", "line 1: expected \"23\", got \"234\"");
}

Test(compare, missing_and_extra_output_are_named)
{
    expect_message("", "5\n6\n", "5 6 7", "line 3: expected \"7\", but the output ended");
    expect_message("", "5", "5 7", "line 1: expected \"7\", but the output ended");
    expect_message("", "", "7\n", "the output is empty; expected \"7\"");
    expect_message("", "\n", "7", "the output is empty apart from white space; expected \"7\"");
    expect_message("", "7\nfoo\n", "7", "line 2: extra output \"foo\" after the answer");
    expect_message(STRICT, "5\n", "5\n7\n", "line 2: expected \"7\", but the output ended");
}

Test(compare, white_space_differences_are_shown)
{
    expect_same(STRICT, " A\tb\n", " a\tB\n");
    expect_message(STRICT, "1\r\n", "1\n", "line 1: expected white space \"\\n\", got \"\\r\\n\"");
    expect_message(STRICT, "1", "1\n",
                   "line 1: expected white space \"\\n\", but the output ended");
    expect_message(STRICT, " 1", "1", "line 1: expected no white space, got \" \"");
    expect_message(STRICT, "1", " 1", "line 1: expected white space \" \", got none");
    expect_message(STRICT, "1 2", "12", "line 1: expected \"12\", got \"1\"");
    expect_message(STRICT " float_tolerance 1", "1.0\t2", "1 2",
                   "line 1: expected white space \" \", got \"\\t\"");
}

Test(compare, what_the_eye_misses_is_shown)
{
    g_autofree char *message = compare_bytes("float_tolerance 1", "7\0junk", 6, "7");
    cr_expect(g_str_has_prefix(message, "line 1: expected \"7\", got \"7\\x00junk\""));
    g_autofree char *last_byte = compare_bytes("float_tolerance 1", "7.0\0", 4, "7");
    cr_expect_not_null(last_byte);
    expect_message("", "it’s", "it's", "line 1: expected \"it's\", got \"it<U+2019>s\"");
    expect_message("", "a\u00a0b", "a b", "line 1: expected \"a\", got \"a<U+00A0>b\"");
}

Test(compare, either_tolerance_may_accept)
{
    expect_same("float_tolerance 0.5", "1500 -0.25 x", "1000 0.25 X");
    expect_same("float_tolerance 0", "+.1E3 100. -0 1e-30", "100 100 0 10e-31");
    expect_different("float_absolute_tolerance 0.5", "1001", "1000");
    expect_different("float_relative_tolerance 0.5", "2", "1");
    expect_same("float_relative_tolerance 0.5", "1", "2");
}

Test(compare, errors_are_given_with_their_tolerance)
{
    expect_message("float_tolerance 1e-6", "3", "4",
                   "line 1: expected \"4\", got \"3\"; absolute error 1 exceeds the tolerance 1e-06"
                   "; relative error 0.25 exceeds the tolerance 1e-06");
    expect_message("float_absolute_tolerance 0.5", "0.50001", "0",
                   "line 1: expected \"0\", got \"0.50001\""
                   "; absolute error 0.50001 exceeds the tolerance 0.5");
    expect_message("float_tolerance 1", "nan", "1",
                   "line 1: expected \"1\", got \"nan\", which cannot be read as a number");
}

Test(compare, only_the_decimal_grammar_is_a_number)
{
    static const char *const tokens[] = {"nan", "inf", "0x10", "16e", "16e+", "1,6",   ".",
                                         "-",   "+-1", "1.6.", "e1",  "16f",  "1e1.0", "1:"};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++) {
        expect_different("float_tolerance 1e9", tokens[i], "16");
        expect_different("float_tolerance 1e9", "16", tokens[i]);
        expect_same("float_tolerance 1e9", tokens[i], tokens[i]);
    }
}

Test(compare, overflow_and_underflow_do_not_make_numbers_equal)
{
    expect_same("float_tolerance 0.1", "1e999", "1E999");
    expect_different("float_tolerance 0.1", "2e999", "1e999");
    expect_different("float_tolerance 0.1", "1", "1e999");
    expect_different("float_tolerance 0.1", "1e4294967296", "1");
    expect_different("float_tolerance 1.5", "-1.7e308", "1.7e308");
    expect_same("float_tolerance 2", "-1.7e308", "1.7e308");
    expect_different("float_tolerance 0", "1e-999", "0");
    expect_same("float_tolerance 1e-9", "1e-999 0e999", "0 0");
}

Test(compare, numbers_beyond_the_length_limit_are_text)
{
    g_autofree char *longest = with_run("1.", '0', DECIMAL_MAX_BYTES - 2, "");
    g_autofree char *too_long = with_run("1.", '0', DECIMAL_MAX_BYTES - 1, "");
    g_autofree char *ends_in_1 = with_run("x", '0', 2 * TOKEN_STREAM_CHUNK_BYTES, "1");
    g_autofree char *ends_in_2 = with_run("x", '0', 2 * TOKEN_STREAM_CHUNK_BYTES, "2");
    expect_same("float_tolerance 0", longest, "1");
    expect_different("float_tolerance 0", too_long, "1");
    expect_same("float_tolerance 0", too_long, too_long);
    expect_different("float_tolerance 9", ends_in_1, ends_in_2);
}

Test(compare, long_runs_are_shown_around_the_difference)
{
    g_autofree char *output = with_run("1\n", 'a', 1000000, "Xz");
    g_autofree char *answer = with_run("1 ", 'A', 1000000, "Yz");
    g_autofree char *gap = with_run("1", '\n', 1000000, "2");
    expect_message("", output, answer,
                   "line 2: expected \"…AAAAAAAAAAAAAAAAAAAAYz\", got \"…aaaaaaaaaaaaaaaaaaaaXz\""
                   " at byte 1000001 of the line");
    expect_same("", gap, "1 2");
    expect_message("", gap, "1 3", "line 1000001: expected \"3\", got \"2\"");
}

Test(compare, a_large_copy_must_also_end_alike)
{
    g_autofree char *answer = with_run("", 'x', 2 * TOKEN_STREAM_CHUNK_BYTES, "");
    g_autofree char *longer = g_strconcat(answer, "\n1", NULL);
    expect_same("", answer, answer);
    expect_message("", longer, answer, "line 2: extra output \"1\" after the answer");
    expect_message("", answer, longer, "line 1: expected \"1\", but the output ended");
}

Test(compare, a_read_error_is_not_a_verdict)
{
    CompareOptions options = options_of("");
    int folder = open("/", O_RDONLY | O_CLOEXEC);
    int empty = file_of("", 0);
    g_autofree char *of_output = NULL;
    g_autofree char *of_answer = NULL;
    cr_expect_eq(compare_files(folder, empty, &options, &of_output), COMPARE_FAILED);
    cr_expect_eq(compare_files(empty, folder, &options, &of_answer), COMPARE_FAILED);
    cr_expect(g_str_has_prefix(of_output, "cannot read the output: "));
    cr_expect(g_str_has_prefix(of_answer, "cannot read the answer: "));
    close(folder);
    close(empty);
}

Test(compare, every_pattern_of_white_space_in_a_block_is_squeezed)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) answer = g_string_new(" ");
    for (int i = 0; i < 16 << 16; i++) {
        char byte = (i / 16 >> i % 16) & 1 ? ' ' : 'a' + i % 16;
        g_string_append_c(output, byte);
        if (byte != ' ' || answer->str[answer->len - 1] != ' ')
            g_string_append_c(answer, byte);
    }
    expect_same("", output->str, answer->str);
}
