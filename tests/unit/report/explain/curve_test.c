#include "report/explain/curve.h"

#include <criterion/criterion.h>
#include <math.h>

TestSuite(curve, .timeout = 30);

enum { FULL_STEP = 1000000 };

/* Times of start-up plus `work(n)` up to half a second, each made up to `noise` times longer. */
static GrowthClass classify(double (*work)(double), double stride, double noise, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(CurvePoint));
    for (guint64 step = 1; step <= FULL_STEP && work(step) < 500;
         step = (guint64)fmax(step * stride, step + 1)) {
        double cpu_ms = (0.6 + work(step)) * g_rand_double_range(random, 1, noise);
        CurvePoint point = {step, step, cpu_ms, false};
        g_array_append_val(points, point);
    }
    return curve_fit(points, (CurvePoint){.step = FULL_STEP, .size = FULL_STEP}).class;
}

static double linear(double n)
{
    return n / 500;
}

static double n_log_n(double n)
{
    return n * log2(n) / 5000;
}

static double quadratic(double n)
{
    return n * n / 1e6;
}

static double cubic(double n)
{
    return n * n * n / 1e6;
}

static double exponential(double n)
{
    return pow(1.6, n) / 1e6;
}

static double threshold(double n)
{
    return quadratic(fmax(n - 900000, 0));
}

Test(curve, each_class_is_found_through_mild_noise)
{
    for (guint32 seed = 0; seed < 200; seed++) {
        cr_assert_eq(classify(linear, 2, 1.25, seed), GROWTH_LINEAR);
        cr_assert_eq(classify(n_log_n, 2, 1.25, seed), GROWTH_LINEAR);
        cr_assert_eq(classify(quadratic, 1.41, 1.25, seed), GROWTH_QUADRATIC);
        cr_assert_eq(classify(cubic, 1.3, 1.25, seed), GROWTH_CUBIC);
        cr_assert_eq(classify(exponential, 1.05, 1.25, seed), GROWTH_EXPONENTIAL);
    }
}

Test(curve, heavy_noise_never_makes_a_linear_program_quadratic)
{
    for (guint32 seed = 0; seed < 2000; seed++) {
        cr_assert_lt(classify(n_log_n, 2, 2, seed), GROWTH_QUADRATIC);
    }
}

Test(curve, a_steep_rise_at_a_large_size_is_not_exponential)
{
    cr_expect_eq(classify(threshold, 1.003, 1.0001, 0), GROWTH_UNKNOWN);
}

Test(curve, two_points_are_no_curve)
{
    cr_expect_eq(classify(quadratic, 100, 1.0001, 0), GROWTH_UNKNOWN);
}
