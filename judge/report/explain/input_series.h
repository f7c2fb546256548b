/* Inputs of every size that are like the one test on which a program is too slow. */
#pragma once

#include "problem/description/values.h"
#include "report/explain/stress_tester.h"

typedef enum {
    SERIES_PREFIX,    /* the start of each array, grid and string of the test */
    SERIES_SCALED,    /* its cells at even steps, with numbers in proportion */
    SERIES_NUMBER,    /* the test with one lone number made smaller */
    SERIES_GENERATED, /* its generator's command, with the numbers cut down */
    SERIES_TESTS,     /* the problem's own tests */
} InputSeriesKind;

typedef struct {
    InputSeriesKind kind;
    Values *values;   /* of the test, where there is a description */
    size_t parameter; /* for SERIES_NUMBER */
    guint64 least;    /* the first step, and the last, which gives the test itself */
    guint64 most;
    char *measure; /* "length of nums" */
} InputSeries;

/* Of InputSeries, made from the tester's model. The likeliest to show the growth comes first. */
GArray *input_series_list(const StressTester *tester);

/* The valid input for a step, and its size; or NULL. */
GBytes *input_series_make(const StressTester *tester, const InputSeries *series, guint64 step,
                          double *size);
