#include "report/explain/growth.h"

#include "report/explain/curve_timing.h"
#include "report/explain/input_series.h"

/* So that a busy machine still gives points. */
enum { WALL_PER_CPU = 5 };

typedef struct {
    const StressTester *tester;
    const InputSeries *series;
} SeriesRuns;

static bool measure_run(void *context, CurvePoint *point, double limit_ms)
{
    const SeriesRuns *runs = context;
    StressTester tester = stress_tester_with_cpu_limit(runs->tester, limit_ms);
    tester.limits.wall_us = WALL_PER_CPU * tester.limits.cpu_us;
    g_autoptr(GBytes) input = input_series_make(&tester, runs->series, point->step, &point->size);
    g_auto(Outcome) outcome = {0};
    if (!input || !stress_tester_run(&tester, input, &outcome)) {
        return false;
    }
    if (outcome.code != VERDICT_TLE) {
        point->cpu_ms = outcome.cpu_ms;
        return outcome.code == VERDICT_AC;
    }
    point->stopped = true;
    point->cpu_ms = tester.limits.cpu_us / 1000.0;
    return outcome.stop != STOP_WALL;
}

static double left_ms(void *context)
{
    return stress_tester_left_ms(((const SeriesRuns *)context)->tester);
}

static Curve time_program(const StressTester *tester, const InputSeries *series, CurvePoint full)
{
    SeriesRuns runs = {tester, series};
    return curve_timing_run(&(CurveTimer){series->least, full, measure_run, left_ms, &runs});
}

/* A curve on which the slow test would be quick is not the reason why that test is slow. */
static bool explains_timeout(const StressTester *tester, CurveFit fit)
{
    return fit.class > GROWTH_FLAT && fit.projected_ms * 1000 >= tester->limits.cpu_us / 3.0;
}

void growth_free(Growth *growth)
{
    g_free(growth->measure);
    g_clear_pointer(&growth->own.points, g_array_unref);
    g_clear_pointer(&growth->solver.points, g_array_unref);
    g_free(growth);
}

static Growth *measure_series(const StressTester *tester, const InputSeries *series)
{
    CurvePoint full = {.step = series->most};
    g_autoptr(GBytes) input = input_series_make(tester, series, full.step, &full.size);
    if (!input) {
        return NULL;
    }
    StressTester own = stress_tester_with_time_share(tester, 0.85);
    Growth *growth = g_new0(Growth, 1);
    growth->measure = g_strdup(series->measure);
    growth->full_size = full.size;
    growth->own = time_program(&own, series, full);
    if (!explains_timeout(tester, growth->own.fit)) {
        growth->own.fit = (CurveFit){GROWTH_UNKNOWN, NAN, NAN};
    } else if (tester->reference->solver) {
        StressTester solving = *tester;
        solving.program = tester->reference->solver->program;
        growth->solver = time_program(&solving, series, full);
    }
    return growth;
}

Growth *growth_measure(const StressTester *tester)
{
    g_autoptr(GArray) all_series = input_series_list(tester);
    g_autoptr(Growth) first = NULL;
    for (size_t index = 0; index < all_series->len && stress_tester_left_ms(tester) > 0; index++) {
        g_autoptr(Growth) growth =
            measure_series(tester, &g_array_index(all_series, InputSeries, index));
        if (growth && growth->own.fit.class != GROWTH_UNKNOWN) {
            return g_steal_pointer(&growth);
        }
        if (growth && !first && growth->own.points->len > 0) {
            first = g_steal_pointer(&growth);
        }
    }
    return g_steal_pointer(&first);
}

static double round_to_digits(double size, int digits)
{
    double unit = pow(10, fmax(floor(log10(fmax(size, 1))) + 1 - digits, 0));
    return round(size / unit) * unit;
}

static void round_curve(const Curve *curve, double full_size)
{
    for (size_t index = 0; curve->points && index < curve->points->len; index++) {
        CurvePoint *point = &g_array_index(curve->points, CurvePoint, index);
        point->size = round_to_digits(point->size, point->size == full_size ? 1 : 2);
    }
}

void growth_round_sizes(Growth *growth)
{
    round_curve(&growth->own, growth->full_size);
    round_curve(&growth->solver, growth->full_size);
    growth->full_size = round_to_digits(growth->full_size, 1);
}
