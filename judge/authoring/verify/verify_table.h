/* A verification for people: a grid of submissions by tests, the timing, and the findings. */
#pragma once

#include "authoring/verify/verify.h"

typedef struct {
    unsigned packages;
    unsigned failed_packages;
    size_t submissions;
    size_t mismatches;
    size_t remembered;
    size_t findings[FINDING_KINDS];
} VerifyTotals;

void verify_table_print(const Verification *verification);

void verify_totals_add(VerifyTotals *totals, const Verification *verification, bool strict);
void verify_totals_print(const VerifyTotals *totals);
