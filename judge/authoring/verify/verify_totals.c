#include "authoring/verify/verify_totals.h"

#include "base/terminal.h"

void verify_totals_add(VerifyTotals *totals, const Verification *verification, bool strict)
{
    totals->packages++;
    totals->failed_packages += !verification_passes(verification, strict);
    totals->submissions += verification->checked->len;
    totals->remembered += verification_remembered(verification);
    totals->mismatches += verification_mismatches(verification);
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        totals->findings[kind] += verification->findings.lists[kind]->len;
    }
}

void verify_totals_print(const VerifyTotals *totals)
{
    if (totals->remembered > 0) {
        terminal_print(stdout, STYLE_NOTICE,
                       "%zu of %zu verdicts and their timings are remembered from an earlier run; "
                       "--fresh runs them again\n",
                       totals->remembered, totals->submissions);
    }
    terminal_print(stdout, totals->failed_packages ? STYLE_BAD : STYLE_GOOD,
                   "%u of %u packages pass", totals->packages - totals->failed_packages,
                   totals->packages);
    printf("; %zu of %zu submissions as expected; errors: %zu, warnings: %zu, skipped: %zu\n",
           totals->submissions - totals->mismatches, totals->submissions,
           totals->findings[FINDING_ERROR], totals->findings[FINDING_WARNING],
           totals->findings[FINDING_SKIPPED]);
}
