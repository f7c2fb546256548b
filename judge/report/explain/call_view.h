/* A small failing run of a function or a class, in the terms in which its author wrote it. */
#pragma once

#include "problem/description/values.h"
#include "report/explain/recorded_run.h"

/* All of its text is inert. */
typedef struct {
    bool is_class;
    char *input;    /* the arguments, or the calls with what each returned */
    char *expected; /* NULL for a class */
    char *actual;   /* NULL for a class, and if the function did not return */
} CallView;

/* `values` is the run's input. NULL if the run is better shown as it was read and written. */
CallView *call_view_new(const Values *values, const RecordedRun *run);
void call_view_free(CallView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallView, call_view_free)
