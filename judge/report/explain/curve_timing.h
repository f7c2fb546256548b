/* Choosing the input sizes at which to time a program, so that few runs show its curve. */
#pragma once

#include "report/explain/curve.h"

/* How to run the program, and how much time there is for it. */
typedef struct {
    guint64 least_step;
    CurvePoint full; /* the step and the size of the largest input */

    /*
     * Runs the program on the input for `point->step`, stops it after `limit_ms`, and fills in the
     * rest of `point`. Returns false if that says nothing about its speed.
     */
    bool (*measure)(void *context, CurvePoint *point, double limit_ms);
    double (*left_ms)(void *context);
    void *context;
} CurveTimer;

/* The caller frees the points. */
Curve curve_timing_run(const CurveTimer *timer);
