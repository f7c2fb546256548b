/* What lateness costs. The policy is read in assignment.c, the dates in students/deadlines.c. */
#pragma once

#include "grading/downloads/download.h"

typedef struct {
    Lateness late;
    double share; /* of the marks earned; NAN if the policy needs a time that is not known */
} LatePenalty;

/* `due` is the student's own deadline, with any extension; 0 if there is none. */
LatePenalty late_penalty_find(const Assignment *assignment, gint64 due,
                              const SubmittedAttempt *attempt);

/* The last second at which work still earns something; 0 if there is no such limit. */
gint64 late_penalty_find_cutoff(const Assignment *assignment, gint64 due);
