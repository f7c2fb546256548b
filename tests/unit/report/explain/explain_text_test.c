#include "report/explain/explain_text.h"

#include <criterion/criterion.h>

TestSuite(explain_text, .timeout = 30);

static char *describe(GrowthClass own, double projected_ms, GrowthClass solver)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(CurvePoint));
    Growth growth = {
        .full_size = 1000,
        .own = {points, {.class = own, .projected_ms = projected_ms}},
        .solver = {points, {.class = solver}},
    };
    return explain_text_describe_growth(&growth);
}

Test(explain_text, growth_is_given_with_its_projection_and_the_solvers_class)
{
    g_autofree char *words = describe(GROWTH_QUADRATIC, 2500, GROWTH_LINEAR);
    cr_expect_str_eq(words, "Its growth is quadratic: twice the size takes 4 times as long.\n"
                            "At that rate the test, of size 1000, needs about 2.5 s.\n"
                            "The reference solution's is linear.");
}

Test(explain_text, the_solvers_own_class_points_to_a_constant_factor)
{
    g_autofree char *words = describe(GROWTH_LINEAR, 25000, GROWTH_LINEAR);
    cr_expect(strstr(words, "about 25 s.\nThe reference solution's is linear too, so look"));
}

Test(explain_text, a_huge_projection_is_not_given_as_a_number)
{
    g_autofree char *words = describe(GROWTH_EXPONENTIAL, 1e30, GROWTH_UNKNOWN);
    cr_expect(g_str_has_suffix(words, "needs hours at least."));
}

Test(explain_text, an_unknown_class_has_no_words)
{
    cr_expect_null(describe(GROWTH_UNKNOWN, 0, GROWTH_LINEAR));
}
