#include "report/explain/curve.h"

#include <math.h>

enum {
    /* Small inputs run faster in the cache and slower before a JIT compiler has warmed up. */
    MOST_POINTS = 6,
    LEAST_POINTS = 3,
    /* Any c^n is out of reach long before this, so a steep rise later is a threshold. */
    MOST_EXPONENTIAL_STEP = 200,
};

#define LEAST_RISE 4.0     /* times the first fitted time, by the last */
#define MOST_SCATTER 0.4   /* of a time from the fitted line, in natural logarithms */
#define STEEPEST_POWER 4.8 /* a higher exponent than this is not a polynomial that people write */

static const struct {
    const char *name;
    const char *words;
    double least_exponent;
    double most_exponent;
} CLASSES[] = {
    [GROWTH_UNKNOWN] = {"unknown", NULL, 0, 0},
    [GROWTH_FLAT] = {"flat", "its time hardly grows at all", 0, 0},
    [GROWTH_ROOT] = {"square root", "4 times the size takes twice as long", 0.38, 0.62},
    [GROWTH_LINEAR] = {"linear", "twice the size takes about twice as long", 0.72, 1.32},
    [GROWTH_THREE_HALVES] = {"n^1.5", "4 times the size takes 8 times as long", 1.42, 1.6},
    [GROWTH_QUADRATIC] = {"quadratic", "twice the size takes 4 times as long", 1.7, 2.4},
    [GROWTH_CUBIC] = {"cubic", "twice the size takes 8 times as long", 2.6, 3.4},
    [GROWTH_QUARTIC] = {"quartic", "twice the size takes 16 times as long", 3.6, 4.4},
    [GROWTH_EXPONENTIAL] = {"exponential", "each step in size multiplies its time", 0, 0},
};

typedef struct {
    double slope;
    double intercept;
    double scatter;
} FittedLine;

const char *curve_class_name(GrowthClass class)
{
    return CLASSES[class].name;
}

const char *curve_class_words(GrowthClass class)
{
    return CLASSES[class].words;
}

double curve_start_up_ms(const GArray *points)
{
    double least_ms = INFINITY;
    for (size_t index = 0; index < points->len; index++) {
        least_ms = fmin(least_ms, g_array_index(points, CurvePoint, index).cpu_ms);
    }
    return least_ms;
}

double curve_floor_ms(const GArray *points)
{
    double base_ms = curve_start_up_ms(points);
    return base_ms + fmax(0.8, base_ms * 0.4);
}

/* Least squares. */
static FittedLine fit_line(const double *x, const double *y, size_t count)
{
    double mean_x = 0;
    double mean_y = 0;
    for (size_t index = 0; index < count; index++) {
        mean_x += x[index] / count;
        mean_y += y[index] / count;
    }
    double covariance = 0;
    double variance = 0;
    for (size_t index = 0; index < count; index++) {
        covariance += (x[index] - mean_x) * (y[index] - mean_y);
        variance += (x[index] - mean_x) * (x[index] - mean_x);
    }
    FittedLine line = {covariance / variance, mean_y - covariance / variance * mean_x, 0};
    for (size_t index = 0; index < count; index++) {
        line.scatter = fmax(line.scatter, fabs(y[index] - line.intercept - line.slope * x[index]));
    }
    return line;
}

/* The largest finished runs that are above the floor, from the last back. */
typedef struct {
    size_t count;
    double steps[MOST_POINTS];
    double log_sizes[MOST_POINTS];
    double log_times[MOST_POINTS];
} FitWindow;

static FitWindow take_window(const GArray *points)
{
    FitWindow window = {0};
    double base_ms = curve_start_up_ms(points);
    double floor_ms = curve_floor_ms(points);
    for (size_t index = points->len; index-- > 0 && window.count < MOST_POINTS;) {
        CurvePoint point = g_array_index(points, CurvePoint, index);
        if (point.stopped && window.count == 0) {
            continue;
        }
        if (point.stopped || point.cpu_ms < floor_ms) {
            break;
        }
        window.steps[window.count] = (double)point.step;
        window.log_sizes[window.count] = log(point.size);
        window.log_times[window.count++] = log(point.cpu_ms - base_ms);
    }
    return window;
}

static CurveFit fit_window(const FitWindow *window, CurvePoint full)
{
    CurveFit unknown = {GROWTH_UNKNOWN, NAN, NAN};
    size_t count = window->count;
    if (count < LEAST_POINTS ||
        window->log_times[0] - window->log_times[count - 1] < log(LEAST_RISE)) {
        return unknown;
    }
    FittedLine power = fit_line(window->log_sizes, window->log_times, count);
    FittedLine geometric = fit_line(window->steps, window->log_times, count);
    if (power.slope > STEEPEST_POWER && window->steps[0] <= MOST_EXPONENTIAL_STEP &&
        geometric.scatter <= 2 * MOST_SCATTER) {
        return (CurveFit){GROWTH_EXPONENTIAL, NAN,
                          exp(geometric.intercept + geometric.slope * (double)full.step)};
    }
    for (GrowthClass class = GROWTH_ROOT; class < GROWTH_EXPONENTIAL; class ++) {
        if (power.slope >= CLASSES[class].least_exponent &&
            power.slope <= CLASSES[class].most_exponent && power.scatter <= MOST_SCATTER) {
            return (CurveFit){class, power.slope,
                              exp(power.intercept + power.slope * log(full.size))};
        }
    }
    return unknown;
}

CurveFit curve_fit(const GArray *points, CurvePoint full)
{
    FitWindow window = take_window(points);
    if (points->len >= LEAST_POINTS && window.count == 0) {
        CurvePoint last = g_array_index(points, CurvePoint, points->len - 1);
        if (last.step == full.step && !last.stopped) {
            return (CurveFit){GROWTH_FLAT, NAN, last.cpu_ms};
        }
    }
    CurveFit fit = fit_window(&window, full);
    while (fit.class == GROWTH_UNKNOWN && window.count > LEAST_POINTS) {
        window.count--;
        fit = fit_window(&window, full);
    }
    return fit;
}
