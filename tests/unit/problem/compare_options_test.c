#include <criterion/criterion.h>

#include "base/error.h"
#include "problem/compare_options.h"

TestSuite(compare_options, .timeout = 30);

static CompareOptions parse(const char *line)
{
    g_auto(GStrv) flags = g_strsplit(line, " ", -1);
    CompareOptions options;
    cr_assert(compare_options_parse(&options, (const char *const *)flags, NULL));
    return options;
}

static void expect_refusal(const char *line, const char *words)
{
    g_auto(GStrv) flags = g_strsplit(line, " ", -1);
    g_autoptr(GError) error = NULL;
    CompareOptions options;
    cr_assert_not(compare_options_parse(&options, (const char *const *)flags, &error), "%s", line);
    cr_expect(g_error_matches(error, JUDGE_ERROR, JUDGE_ERROR_INPUT));
    cr_expect(strstr(error->message, words), "%s", error->message);
}

Test(compare_options, no_flags_give_the_defaults)
{
    CompareOptions options = {true, true, 1, 1, NULL, true, true, true, EQUALITY_NEAR};
    cr_assert(compare_options_parse(&options, NULL, NULL));
    cr_expect(!options.case_sensitive && !options.space_change_sensitive);
    cr_expect(options.absolute_tolerance < 0 && options.relative_tolerance < 0);
}

Test(compare_options, each_flag_sets_its_own_field)
{
    CompareOptions options = parse("float_absolute_tolerance 1E-6 case_sensitive");
    cr_expect(options.case_sensitive && !options.space_change_sensitive);
    cr_expect(options.absolute_tolerance == 1e-6 && options.relative_tolerance < 0);
    options = parse("space_change_sensitive float_relative_tolerance 0");
    cr_expect(!options.case_sensitive && options.space_change_sensitive);
    cr_expect(options.absolute_tolerance < 0 && options.relative_tolerance == 0);
}

Test(compare_options, a_later_flag_overrides_an_earlier_one)
{
    CompareOptions options =
        parse("float_tolerance 1 float_tolerance .5 float_relative_tolerance 2");
    cr_expect(options.absolute_tolerance == 0.5 && options.relative_tolerance == 2);
}

Test(compare_options, an_unknown_flag_gets_a_way_out)
{
    expect_refusal("float_tolerence 1", "\"float_tolerence\"; did you mean float_tolerance?");
    expect_refusal("exact", "the flags are case_sensitive, ");
}

Test(compare_options, a_tolerance_is_a_finite_decimal_of_zero_or_more)
{
    expect_refusal("float_tolerance", "must be followed by a number");
    static const char *const values[] = {"",    "-1",    "1e",  "0,5", "nan",
                                         "inf", "1e999", "0x1", "abc"};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *line = g_strconcat("float_tolerance ", values[i], NULL);
        expect_refusal(line, "float_tolerance must be a number of 0 or more");
    }
}
