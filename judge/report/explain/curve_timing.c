/*
 * Sizes are doubled until a run is slow. Then the widest gaps in time are split, which finds the
 * narrow band in which an exponential program can be timed at all. If that shows no class, as after
 * a JVM's long start, slower runs are added. The runs that count are repeated, since noise only
 * ever adds time.
 */
#include "report/explain/curve_timing.h"

#include <math.h>

enum {
    MOST_SPLITS = 12,
    MOST_EXTENSIONS = 4,
    REPEATS = 2,
    RUNS_IN_BUDGET = 7,
    MOST_RUN_MS = 700,
    /* If the program takes longer than this to start, fewer of the small sizes are tried. */
    QUICK_START_MS = 40,
};

#define WIDEST_GAP 2.6 /* between the times of neighbouring points */

typedef struct {
    const CurveTimer *timer;
    double limit_ms; /* of one run */
    GArray *points;
} CurveTiming;

static CurvePoint *point_at(const CurveTiming *timing, size_t index)
{
    return &g_array_index(timing->points, CurvePoint, index);
}

static double left_ms(const CurveTiming *timing)
{
    return timing->timer->left_ms(timing->timer->context);
}

static bool measure(const CurveTiming *timing, guint64 step, CurvePoint *point)
{
    *point = (CurvePoint){.step = step};
    return timing->timer->measure(timing->timer->context, point, fmax(timing->limit_ms, 1));
}

static bool is_new_size(const CurveTiming *timing, CurvePoint point)
{
    for (size_t index = 0; index < timing->points->len; index++) {
        if (point_at(timing, index)->size == point.size) {
            return false;
        }
    }
    return true;
}

/* While the times show nothing but the program's start, the sizes may grow faster. */
static guint64 next_step(CurvePoint last, bool is_rising, guint64 most)
{
    guint64 factor = 2;
    if (!is_rising && last.step >= 16) {
        factor *= 2;
    }
    if (!is_rising && last.cpu_ms >= QUICK_START_MS) {
        factor *= 2;
    }
    return last.step > most / factor ? most : last.step * factor;
}

static void grow_until_slow(const CurveTiming *timing)
{
    guint64 most = timing->timer->full.step;
    guint64 step = timing->timer->least_step;
    while (left_ms(timing) > 0) {
        CurvePoint point;
        bool measured = measure(timing, step, &point);
        if (measured && is_new_size(timing, point)) {
            g_array_append_val(timing->points, point);
        }
        bool is_rising = measured && point.cpu_ms >= curve_floor_ms(timing->points);
        bool is_slow = is_rising && point.cpu_ms > timing->limit_ms / 3;
        if (step == most || point.stopped || is_slow) {
            return;
        }
        step = next_step(point, is_rising, most);
    }
}

static void *gap_key(const CurvePoint *low, const CurvePoint *high)
{
    return GSIZE_TO_POINTER(low->step * G_MAXINT32 + high->step);
}

/* The index of the point after the widest gap that can be split, or 0. */
static size_t find_gap(const CurveTiming *timing, GHashTable *tried)
{
    double floor_ms = curve_floor_ms(timing->points);
    double widest = WIDEST_GAP;
    size_t found = 0;
    for (size_t index = 1; index < timing->points->len; index++) {
        const CurvePoint *low = point_at(timing, index - 1);
        const CurvePoint *high = point_at(timing, index);
        double gap = high->cpu_ms / fmax(low->cpu_ms, floor_ms * 0.7);
        if (high->step - low->step > 1 && gap > widest &&
            !g_hash_table_contains(tried, gap_key(low, high))) {
            widest = gap;
            found = index;
        }
    }
    return found;
}

static void split_gaps(const CurveTiming *timing)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (int split = 0; split < MOST_SPLITS && left_ms(timing) > 0; split++) {
        size_t index = find_gap(timing, tried);
        if (index == 0) {
            return;
        }
        guint64 low = point_at(timing, index - 1)->step;
        guint64 high = point_at(timing, index)->step;
        guint64 middle = (guint64)round(sqrt((double)low * (double)high));
        CurvePoint point;
        g_hash_table_add(tried, gap_key(point_at(timing, index - 1), point_at(timing, index)));
        if (measure(timing, CLAMP(middle, low + 1, high - 1), &point) &&
            is_new_size(timing, point)) {
            g_array_insert_val(timing->points, index, point);
        }
    }
}

static size_t count_finished(const CurveTiming *timing)
{
    size_t count = 0;
    while (count < timing->points->len && !point_at(timing, count)->stopped) {
        count++;
    }
    return count;
}

/* A step that should take about twice as long as `last`, by the slope that leads up to it. */
static guint64 step_beyond(const CurveTiming *timing, const CurvePoint *before,
                           const CurvePoint *last)
{
    double base_ms = curve_start_up_ms(timing->points);
    double rise = (last->cpu_ms - base_ms) / fmax(before->cpu_ms - base_ms, base_ms / 10);
    double slope = log(rise) / log((double)last->step / (double)before->step);
    double step = round((double)last->step * pow(2, 1 / fmax(slope, 1.5)));
    return (guint64)fmin(fmax(step, (double)last->step + 1), (double)timing->timer->full.step);
}

/* Adds a run after the slowest that finished, with more time than the others had. */
static bool add_slower_run(const CurveTiming *timing)
{
    size_t count = count_finished(timing);
    if (count < 2) {
        return false;
    }
    const CurvePoint *last = point_at(timing, count - 1);
    if (last->step == timing->timer->full.step || last->cpu_ms < curve_floor_ms(timing->points)) {
        return false;
    }
    if (left_ms(timing) < 2 * last->cpu_ms) {
        return false;
    }
    CurveTiming longer = *timing;
    longer.limit_ms = fmin(left_ms(timing), 6 * last->cpu_ms);
    CurvePoint point;
    if (!measure(&longer, step_beyond(timing, last - 1, last), &point)) {
        return false;
    }
    if (point.stopped || point.size == last->size) {
        return false;
    }
    g_array_set_size(timing->points, count);
    g_array_append_val(timing->points, point);
    return true;
}

static void extend_until_classed(const CurveTiming *timing)
{
    for (int round = 0; round < MOST_EXTENSIONS; round++) {
        bool has_class = curve_fit(timing->points, timing->timer->full).class != GROWTH_UNKNOWN;
        if (has_class || !add_slower_run(timing)) {
            return;
        }
    }
}

/* The first run counts because it gives the time to start; the others, if they are well above. */
static void repeat_runs_that_count(const CurveTiming *timing)
{
    for (size_t index = 0; index < timing->points->len; index++) {
        CurvePoint *point = point_at(timing, index);
        bool counts = index == 0 || point->cpu_ms >= curve_floor_ms(timing->points);
        if (!counts || point->stopped || left_ms(timing) <= point->cpu_ms) {
            continue;
        }
        CurvePoint again;
        if (measure(timing, point->step, &again) && again.cpu_ms < point->cpu_ms) {
            *point = again;
        }
    }
}

Curve curve_timing_run(const CurveTimer *timer)
{
    CurveTiming timing = {timer, .points = g_array_new(FALSE, FALSE, sizeof(CurvePoint))};
    timing.limit_ms = fmin(left_ms(&timing) / RUNS_IN_BUDGET, MOST_RUN_MS);
    grow_until_slow(&timing);
    split_gaps(&timing);
    extend_until_classed(&timing);
    for (int round = 0; round < REPEATS; round++) {
        repeat_runs_that_count(&timing);
    }
    /* A quicker repeat may have put a point below the floor, which leaves too few for a class. */
    extend_until_classed(&timing);
    return (Curve){timing.points, curve_fit(timing.points, timer->full)};
}
