/* From a program's times on growing inputs to a class of growth, or to none. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    GROWTH_UNKNOWN,
    GROWTH_FLAT, /* too little to measure, up to the largest input */
    GROWTH_ROOT,
    GROWTH_LINEAR, /* n log n cannot be told from it */
    GROWTH_THREE_HALVES,
    GROWTH_QUADRATIC,
    GROWTH_CUBIC,
    GROWTH_QUARTIC,
    GROWTH_EXPONENTIAL,
} GrowthClass;

typedef struct {
    guint64 step; /* what the input was made with: a length, a grid's side, a number */
    double size;  /* what growth is measured against: for a grid, its cells */
    double cpu_ms;
    bool stopped; /* it would have taken longer */
} CurvePoint;

typedef struct {
    GrowthClass class;
    double exponent;     /* NAN unless the class is a power */
    double projected_ms; /* at the full size; NAN for an unknown class */
} CurveFit;

typedef struct {
    GArray *points; /* of CurvePoint */
    CurveFit fit;
} Curve;

/* "quadratic". */
const char *curve_class_name(GrowthClass class);

/* "twice the size takes 4 times as long". NULL for an unknown class. */
const char *curve_class_words(GrowthClass class);

/* The least time of any run. */
double curve_start_up_ms(const GArray *points);

/* The time above which a run says something about more than starting up. */
double curve_floor_ms(const GArray *points);

/* `points` (of CurvePoint) ascend, and `full` is the input that they lead up to. */
CurveFit curve_fit(const GArray *points, CurvePoint full);
