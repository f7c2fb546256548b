#include "engine/check/output_filter.h"

#include <criterion/criterion.h>

TestSuite(output_filter, .timeout = 30);

static void expect_numbers(const char *text, const char *wanted)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GBytes) numbers = output_filter_numbers(bytes);
    g_autofree char *found = g_strndup(g_bytes_get_data(numbers, NULL), g_bytes_get_size(numbers));
    cr_expect_str_eq(found, wanted, "%s gave %s", text, found);
}

Test(output_filter, each_number_has_one_spelling)
{
    expect_numbers("+5 05.0 5. 100 100.00", "5 5 5 100 100 ");
    expect_numbers("0 -0 -0.00 .5 -.50", "0 0 0 0.5 -0.5 ");
    expect_numbers("1e-3 2E5 3em", "1e-3 2E5 3 ");
}

Test(output_filter, punctuation_and_names_are_no_part_of_a_number)
{
    expect_numbers("num1 a_2 5cm $7, (8)-9", "5 7 8 9 ");
    expect_numbers("3-4 x=-4 done.5 wait...6 -", "3 4 -4 5 6 ");
}

Test(output_filter, lines_are_kept_for_the_message)
{
    expect_numbers("a\n1\n\nb 2", "\n1 \n\n2 ");
}
