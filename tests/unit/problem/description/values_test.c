#include "tests/support/described.h"
#include "tests/support/saved_file.h"

TestSuite(values, .timeout = 30);

static void expect_refused(const char *entries, const char *input, const char *words)
{
    g_autoptr(Description) description = described_input(entries);
    g_autoptr(GError) error = NULL;
    g_autoptr(Values) values = described_values(description, input, &error);
    cr_assert_null(values, "%s", input);
    expect_input_error(error, words);
}

static const char MIXED[] = "{name: n, type: int, range: [-9, 9]}, {name: f, type: bool},"
                            "{name: a, type: 'double[]', length: [0, 3], range: [0, 9]},"
                            "{name: g, type: 'string[][]', length: [0, 3], word_length: [1, 3]}";

Test(values, an_input_is_printed_in_one_layout_whatever_its_spacing_was)
{
    g_autoptr(Description) description = described_input(MIXED);
    g_autoptr(Values) values =
        described_values(description, " -3\r\ntrue 2 0.50 1e0\t2 1 ab c", NULL);
    expect_values(values, "n = -3, f = true, a = [0.5, 1], g = [[\"ab\"], [\"c\"]]");
    g_autoptr(GBytes) printed = values_print(values);
    cr_expect_str_eq(g_bytes_get_data(printed, NULL), "-3 true\n2\n0.5 1\n2 1\nab\nc\n");
    cr_expect_eq(values_count_tokens(values), 9);
}

Test(values, an_empty_array_has_an_empty_line_and_an_empty_grid_has_none)
{
    g_autoptr(Description) description = described_input(MIXED);
    g_autoptr(Values) values = described_values(description, "0 false 0 0 0", NULL);
    g_autoptr(GBytes) printed = values_print(values);
    cr_expect_str_eq(g_bytes_get_data(printed, NULL), "0 false\n0\n\n0 0\n");
}

Test(values, a_refusal_names_the_line_the_parameter_and_the_token)
{
    expect_refused(MIXED, "", "line 1: n must be a whole number from -9 to 9, but the input ends");
    expect_refused(MIXED, "1\nTrue", "line 2: f must be true or false, not \"True\"");
    expect_refused(MIXED, "1 true\n4", "line 2: the length of a must be from 0 to 3, not \"4\"");
    expect_refused(MIXED, "1 true 1 0x1", "each of a must be a number from 0 to 9");
    expect_refused(MIXED, "1 true 0 1 4", "each side of g must be from 0 to 3");
    expect_refused(MIXED, "1 true 0 1 2 a B", "each of g must be 1 to 3 of the characters");
    expect_refused(MIXED, "1 true 0 0 0\n\nx", "line 3: the input should end before \"x\"");
}

Test(values, an_integer_is_read_exactly)
{
    static const char LONG[] = "{name: n, type: long, range: [-1, 9223372036854775807]}";
    g_autoptr(Description) description = described_input(LONG);
    g_autoptr(Values) values = described_values(description, "9223372036854775807", NULL);
    expect_values(values, "n = 9223372036854775807");
    expect_refused(LONG, "9223372036854775808", "a whole number");
    expect_refused(LONG, "1.0", "a whole number");
    expect_refused(LONG, "-", "a whole number");
}

Test(values, order_and_repeats_are_checked)
{
    expect_refused("{name: a, type: 'int[]', length: 3, range: [0, 9], sorted: true}", "3 1 9 2",
                   "the numbers of a must be sorted");
    expect_refused("{name: a, type: 'int[]', length: 3, range: [0, 9], distinct: true}", "3 2 1 2",
                   "the numbers of a must be distinct");
}

Test(values, a_copy_outlives_its_original)
{
    g_autoptr(Description) description = described_input(MIXED);
    Values *original = described_values(description, "1 true 1 2.5 1 1 ab", NULL);
    g_autoptr(Values) copy = values_copy(original);
    values_unref(original);
    expect_values(copy, "n = 1, f = true, a = [2.5], g = [[\"ab\"]]");
}

Test(values, scaling_takes_the_start_or_else_even_steps_with_smaller_numbers)
{
    g_autoptr(Description) description =
        described_input("{name: a, type: 'int[]', length: [1, 9], range: [2, 99]},"
                        "{name: s, type: string, length: [3, 9]}");
    g_autoptr(Values) values = described_values(description, "5 2 20 30 40 50 abcd", NULL);
    g_autoptr(Values) start = values_scale(values, (ValueScale){0.5, 1, .evenly = false});
    g_autoptr(Values) even = values_scale(values, (ValueScale){0.5, 0.5, .evenly = true});
    expect_values(start, "a = [2, 20, 30], s = \"abc\"");
    expect_values(even, "a = [2, 15, 25], s = \"abc\"");
}

Test(values, a_grid_is_measured_by_its_longer_side_and_its_cells)
{
    g_autoptr(Description) description = described_input(MIXED);
    g_autoptr(Values) values = described_values(description, "0 true 0 2 3 a b c d eee f", NULL);
    ValueSize size = values_measure(values, 3);
    cr_expect_eq(size.length, 3);
    cr_expect_eq(size.cells, 6);
    cr_expect_eq(size.longest_string, 3);
}
