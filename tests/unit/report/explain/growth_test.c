#include "report/explain/growth.h"

#include <criterion/criterion.h>

TestSuite(growth, .timeout = 30);

Test(growth, rounded_sizes_do_not_give_a_tests_number_away)
{
    const CurvePoint points[] = {{.size = 64}, {.size = 11585}, {.size = 731942}};
    g_autoptr(Growth) growth = g_new0(Growth, 1);
    growth->full_size = 731942;
    growth->own.points = g_array_new(FALSE, FALSE, sizeof(CurvePoint));
    g_array_append_vals(growth->own.points, points, G_N_ELEMENTS(points));
    growth_round_sizes(growth);
    cr_assert_eq(growth->full_size, 700000);
    cr_assert_eq(g_array_index(growth->own.points, CurvePoint, 0).size, 64);
    cr_assert_eq(g_array_index(growth->own.points, CurvePoint, 1).size, 12000);
    cr_assert_eq(g_array_index(growth->own.points, CurvePoint, 2).size, 700000);
}
