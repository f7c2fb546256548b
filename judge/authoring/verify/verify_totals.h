/* The last line of `verify`: the counts over all the packages. */
#pragma once

#include "authoring/verify/verification.h"

typedef struct {
    unsigned packages;
    unsigned failed_packages;
    size_t submissions;
    size_t mismatches;
    size_t remembered;
    size_t findings[FINDING_KINDS];
} VerifyTotals;

void verify_totals_add(VerifyTotals *totals, const Verification *verification, bool strict);
void verify_totals_print(const VerifyTotals *totals);
