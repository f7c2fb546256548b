#include "report/explain/curve_timing.h"

#include <criterion/criterion.h>
#include <math.h>

TestSuite(curve_timing, .timeout = 30);

enum { BUDGET_MS = 8000, SEEDS = 50 };

/* A program whose times are computed, and the clock that its runs advance. */
typedef struct {
    double (*work_ms)(double size);
    double start_up_ms;
    double left_ms;
    GRand *random;
} SimulatedProgram;

/* Each run takes up to a tenth longer than it should. */
static bool simulate_run(void *context, CurvePoint *point, double limit_ms)
{
    SimulatedProgram *program = context;
    point->size = (double)point->step;
    double exact_ms = program->start_up_ms + program->work_ms(point->size);
    double taken_ms = exact_ms * g_rand_double_range(program->random, 1, 1.1);
    point->stopped = taken_ms > limit_ms;
    point->cpu_ms = fmin(taken_ms, limit_ms);
    program->left_ms -= point->cpu_ms;
    return program->left_ms >= 0;
}

static double simulated_left_ms(void *context)
{
    return fmax(((SimulatedProgram *)context)->left_ms, 0);
}

static CurveFit simulate(double (*work_ms)(double), double start_up_ms, guint64 full_step,
                         double budget_ms, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    SimulatedProgram program = {work_ms, start_up_ms, budget_ms, random};
    CurveTimer timer = {
        .least_step = 1,
        .full = {.step = full_step, .size = (double)full_step},
        .measure = simulate_run,
        .left_ms = simulated_left_ms,
        .context = &program,
    };
    Curve curve = curve_timing_run(&timer);
    for (size_t index = 1; index < curve.points->len; index++) {
        const CurvePoint *point = &g_array_index(curve.points, CurvePoint, index);
        cr_assert(point[-1].step < point->step && point->step <= full_step);
    }
    g_array_unref(curve.points);
    return curve.fit;
}

static void expect_class(double (*work_ms)(double), double start_up_ms, guint64 full_step,
                         GrowthClass wanted)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        CurveFit fit = simulate(work_ms, start_up_ms, full_step, BUDGET_MS, seed);
        cr_assert_eq(fit.class, wanted, "seed %u: %s, not %s", seed, curve_class_name(fit.class),
                     curve_class_name(wanted));
    }
}

static double constant(double size G_GNUC_UNUSED)
{
    return 0;
}

static double linear(double size)
{
    return size / 20;
}

static double quadratic(double size)
{
    return size * size / 1e6;
}

static double cubic(double size)
{
    return size * size * size / 1e6;
}

static double exponential(double size)
{
    return pow(2, size) / 1e6;
}

static double endless_above_5000(double size)
{
    return size > 5000 ? INFINITY : 0;
}

Test(curve_timing, each_class_is_found_within_the_budget)
{
    expect_class(constant, 1, 100000, GROWTH_FLAT);
    expect_class(linear, 1, 100000, GROWTH_LINEAR);
    expect_class(quadratic, 1, 100000, GROWTH_QUADRATIC);
    expect_class(cubic, 1, 100000, GROWTH_CUBIC);
    expect_class(exponential, 1, 200, GROWTH_EXPONENTIAL);
}

/* The noise in a long start is large beside the work, so there may be no class. */
Test(curve_timing, after_a_slow_start_the_class_is_usually_found_and_never_wrong)
{
    unsigned found = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        GrowthClass class = simulate(quadratic, 150, 100000, BUDGET_MS, seed).class;
        cr_assert(class == GROWTH_QUADRATIC || class == GROWTH_UNKNOWN, "seed %u", seed);
        found += class == GROWTH_QUADRATIC;
    }
    cr_expect_geq(found, SEEDS * 9 / 10, "found %u times", found);
}

Test(curve_timing, a_sudden_endless_loop_has_no_class)
{
    expect_class(endless_above_5000, 1, 100000, GROWTH_UNKNOWN);
}

Test(curve_timing, the_time_at_the_full_size_is_projected)
{
    CurveFit fit = simulate(quadratic, 1, 100000, BUDGET_MS, 0);
    cr_expect_float_eq(fit.projected_ms, quadratic(100000), quadratic(100000) / 4);
}

Test(curve_timing, too_little_time_gives_no_class)
{
    cr_expect_eq(simulate(quadratic, 1, 100000, 0, 0).class, GROWTH_UNKNOWN);
    cr_expect_eq(simulate(quadratic, 1, 100000, 5, 0).class, GROWTH_UNKNOWN);
}
