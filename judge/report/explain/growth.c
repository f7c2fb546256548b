/*
 * Sizes are doubled until a run is slow. Then the widest gaps in time are split, which finds the
 * narrow band in which an exponential program can be timed at all. If that shows no class, as after
 * a JVM's long start, slower runs are added. Last, the runs that count are repeated, since noise
 * only ever adds time.
 */
#include "report/explain/growth.h"

#include "report/explain/family.h"

enum {
    MOST_SPLITS = 12,
    MOST_EXTENSIONS = 4,
    REPEATS = 2,
    RUNS_IN_BUDGET = 7,
    MOST_RUN_MS = 700,
    /* Where starting takes longer, the smallest sizes are too dear to try them all. */
    QUICK_START_MS = 40,
    /* So that a busy machine still gives points. */
    WALL_PER_CPU = 5,
};

#define WIDEST_GAP 2.6 /* between the times of neighbouring points */

typedef struct {
    Lab lab; /* its time limit is the most that one run may take */
    const Family *family;
    GArray *points;
} Timing;

static Point *point_at(const Timing *timing, size_t index)
{
    return &g_array_index(timing->points, Point, index);
}

static bool measure(const Timing *timing, guint64 step, Point *point)
{
    g_auto(Outcome) outcome = {0};
    *point = (Point){.step = step};
    g_autoptr(GBytes) input = family_make(&timing->lab, timing->family, step, &point->size);
    if (!input || !lab_run(&timing->lab, input, &outcome)) {
        return false;
    }
    point->stopped = outcome.code == VERDICT_TLE;
    point->cpu_ms = point->stopped ? timing->lab.limits.cpu_us / 1000.0 : outcome.cpu_ms;
    return outcome.code == VERDICT_AC || (point->stopped && outcome.stop != STOP_WALL);
}

static bool is_new_size(const Timing *timing, Point point)
{
    for (size_t index = 0; index < timing->points->len; index++) {
        if (point_at(timing, index)->size == point.size) {
            return false;
        }
    }
    return true;
}

static void climb(const Timing *timing)
{
    const Family *family = timing->family;
    double slow_ms = timing->lab.limits.cpu_us / 1000.0 / 3;
    Point point = {0};
    for (guint64 step = family->least; lab_left_ms(&timing->lab) > 0;) {
        bool measured = measure(timing, step, &point);
        if (measured && is_new_size(timing, point)) {
            g_array_append_val(timing->points, point);
        }
        bool rising = measured && point.cpu_ms >= curve_floor_ms(timing->points);
        if (step == family->most || point.stopped || (rising && point.cpu_ms > slow_ms)) {
            return;
        }
        guint64 stride = (step < 16 ? 2 : 4) * (point.cpu_ms < QUICK_START_MS ? 1 : 2);
        guint64 factor = rising ? 2 : stride;
        step = step > family->most / factor ? family->most : step * factor;
    }
}

static void *key_of(const Point *low, const Point *high)
{
    return GSIZE_TO_POINTER(low->step * G_MAXINT32 + high->step);
}

/* The index of the point after the widest gap that can be split, or 0. */
static size_t find_gap(const Timing *timing, GHashTable *tried)
{
    double floor_ms = curve_floor_ms(timing->points);
    double widest = WIDEST_GAP;
    size_t found = 0;
    for (size_t index = 1; index < timing->points->len; index++) {
        const Point *low = point_at(timing, index - 1);
        const Point *high = point_at(timing, index);
        double gap = high->cpu_ms / fmax(low->cpu_ms, floor_ms * 0.7);
        if (high->step - low->step > 1 && gap > widest &&
            !g_hash_table_contains(tried, key_of(low, high))) {
            widest = gap;
            found = index;
        }
    }
    return found;
}

static void split_gaps(const Timing *timing)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (int split = 0; split < MOST_SPLITS && lab_left_ms(&timing->lab) > 0; split++) {
        size_t index = find_gap(timing, tried);
        if (index == 0) {
            return;
        }
        guint64 low = point_at(timing, index - 1)->step;
        guint64 high = point_at(timing, index)->step;
        guint64 middle = (guint64)round(sqrt((double)low * (double)high));
        Point point;
        g_hash_table_add(tried, key_of(point_at(timing, index - 1), point_at(timing, index)));
        if (measure(timing, CLAMP(middle, low + 1, high - 1), &point) &&
            is_new_size(timing, point)) {
            g_array_insert_val(timing->points, index, point);
        }
    }
}

static Lab limit_runs(const Lab *lab, double cpu_ms)
{
    Lab limited = lab_hurried(lab, fmax(cpu_ms, 1));
    limited.limits.wall_us = WALL_PER_CPU * limited.limits.cpu_us;
    return limited;
}

static size_t count_finished(const Timing *timing)
{
    size_t count = 0;
    while (count < timing->points->len && !point_at(timing, count)->stopped) {
        count++;
    }
    return count;
}

/* A step that should take about twice as long as `last`, by the slope that leads up to it. */
static guint64 step_beyond(const Timing *timing, const Point *before, const Point *last)
{
    double base_ms = curve_start_up_ms(timing->points);
    double rise = (last->cpu_ms - base_ms) / fmax(before->cpu_ms - base_ms, base_ms / 10);
    double slope = log(rise) / log((double)last->step / (double)before->step);
    double step = round((double)last->step * pow(2, 1 / fmax(slope, 1.5)));
    return (guint64)fmin(fmax(step, (double)last->step + 1), (double)timing->family->most);
}

/* Adds a run after the slowest that finished, with more time than the others had. */
static bool extend(const Timing *timing)
{
    size_t count = count_finished(timing);
    const Point *last = count >= 2 ? point_at(timing, count - 1) : NULL;
    if (!last || last->step == timing->family->most ||
        last->cpu_ms < curve_floor_ms(timing->points) ||
        lab_left_ms(&timing->lab) < 2 * last->cpu_ms) {
        return false;
    }
    Timing patient = *timing;
    patient.lab = limit_runs(&timing->lab, fmin(lab_left_ms(&timing->lab), 6 * last->cpu_ms));
    Point point;
    if (!measure(&patient, step_beyond(timing, last - 1, last), &point) || point.stopped ||
        point.size == last->size) {
        return false;
    }
    g_array_set_size(timing->points, count);
    g_array_append_val(timing->points, point);
    return true;
}

static void repeat(const Timing *timing)
{
    for (size_t index = 0; index < timing->points->len; index++) {
        Point *point = point_at(timing, index);
        Point again;
        bool counts = index == 0 || point->cpu_ms >= curve_floor_ms(timing->points);
        if (counts && !point->stopped && lab_left_ms(&timing->lab) > point->cpu_ms &&
            measure(timing, point->step, &again) && again.cpu_ms < point->cpu_ms) {
            *point = again;
        }
    }
}

static Curve trace(const Lab *lab, const Family *family, Point full)
{
    double run_ms = fmin(lab_left_ms(lab) / RUNS_IN_BUDGET, MOST_RUN_MS);
    Timing timing = {limit_runs(lab, run_ms), family, g_array_new(FALSE, FALSE, sizeof(Point))};
    climb(&timing);
    split_gaps(&timing);
    for (int round = 0; round < MOST_EXTENSIONS; round++) {
        if (curve_fit(timing.points, full).class != GROWTH_UNKNOWN || !extend(&timing)) {
            break;
        }
    }
    for (int round = 0; round < REPEATS; round++) {
        repeat(&timing);
    }
    return (Curve){timing.points, curve_fit(timing.points, full)};
}

/* A curve on which the slow test would be quick is not the reason why that test is slow. */
static bool explains_timeout(const Lab *lab, Fit fit)
{
    return fit.class > GROWTH_FLAT && fit.projected_ms * 1000 >= lab->limits.cpu_us / 3.0;
}

void growth_free(Growth *growth)
{
    g_free(growth->measure);
    g_clear_pointer(&growth->own.points, g_array_unref);
    g_clear_pointer(&growth->solver.points, g_array_unref);
    g_free(growth);
}

static Growth *try_family(const Lab *lab, const Family *family)
{
    Point full = {.step = family->most};
    g_autoptr(GBytes) input = family_make(lab, family, full.step, &full.size);
    if (!input) {
        return NULL;
    }
    Lab own = lab_part(lab, 0.85);
    Growth *growth = g_new0(Growth, 1);
    growth->measure = g_strdup(family->measure);
    growth->full_size = full.size;
    growth->own = trace(&own, family, full);
    if (!explains_timeout(lab, growth->own.fit)) {
        growth->own.fit = (Fit){GROWTH_UNKNOWN, NAN, NAN};
    } else if (lab->reference->solver) {
        Lab solving = *lab;
        solving.program = lab->reference->solver->program;
        growth->solver = trace(&solving, family, full);
    }
    return growth;
}

Growth *growth_measure(const Lab *lab)
{
    g_autoptr(GArray) families = family_list(lab);
    g_autoptr(Growth) first = NULL;
    for (size_t index = 0; index < families->len && lab_left_ms(lab) > 0; index++) {
        g_autoptr(Growth) growth = try_family(lab, &g_array_index(families, Family, index));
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
        Point *point = &g_array_index(curve->points, Point, index);
        point->size = round_to_digits(point->size, point->size == full_size ? 1 : 2);
    }
}

void growth_round_sizes(Growth *growth)
{
    round_curve(&growth->own, growth->full_size);
    round_curve(&growth->solver, growth->full_size);
    growth->full_size = round_to_digits(growth->full_size, 1);
}
