/* Inputs of every size that are like the one test on which a program is too slow. */
#pragma once

#include "problem/description/values.h"
#include "report/explain/lab.h"

typedef enum {
    FAMILY_START,     /* the start of each array, grid and string of the test */
    FAMILY_MINIATURE, /* its cells at even steps, with numbers in proportion */
    FAMILY_NUMBER,    /* the test with one lone number made smaller */
    FAMILY_GENERATED, /* its generator's command, with the numbers cut down */
    FAMILY_TESTS,     /* the problem's own tests */
} FamilyKind;

typedef struct {
    FamilyKind kind;
    Values *values;   /* of the test, where there is a description */
    size_t parameter; /* for FAMILY_NUMBER */
    guint64 least;    /* steps */
    guint64 most;
    char *measure; /* "length of nums" */
} Family;

/* Of Family, the most telling first. They are about the lab's model. */
GArray *family_list(const Lab *lab);

/* The valid input for a step, and its size; or NULL. */
GBytes *family_make(const Lab *lab, const Family *family, guint64 step, double *size);
