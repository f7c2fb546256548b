#include "grading/marks/late_penalty.h"

#include <math.h>

enum { DAY_SECONDS = 24 * 60 * 60 };

/* Whether it matters how late the work is, and not only that it is late. */
static bool counts_days(const LatePolicy *policy)
{
    return policy->daily_share > 0 || (isfinite(policy->max_days) && policy->max_days > 0);
}

static bool costs_anything(const LatePolicy *policy)
{
    return counts_days(policy) || policy->flat_share > 0 || policy->max_days == 0;
}

static double share_after_days(const LatePolicy *policy, double days)
{
    if (days > policy->max_days) {
        return 1;
    }
    return fmin(policy->flat_share + policy->daily_share * days, 1);
}

static LatePenalty find_by_time(const LatePolicy *policy, gint64 due, gint64 time)
{
    double seconds = (double)(time - due);
    if (seconds <= policy->grace_seconds) {
        return (LatePenalty){LATE_NO, 0};
    }
    /* A day counts as soon as it has begun. */
    return (LatePenalty){LATE_YES, share_after_days(policy, ceil(seconds / DAY_SECONDS))};
}

static LatePenalty find_by_flag(const Assignment *assignment, gint64 due, Lateness late)
{
    const LatePolicy *policy = &assignment->late;
    /* The platform knows nothing of an extension or a grace period in assignment.yaml. */
    if (late == LATE_YES && (due > assignment->due || policy->grace_seconds > 0)) {
        late = LATE_UNKNOWN;
    }
    if (late == LATE_NO || !costs_anything(policy)) {
        return (LatePenalty){late, 0};
    }
    if (late == LATE_UNKNOWN || counts_days(policy)) {
        return (LatePenalty){late, NAN};
    }
    return (LatePenalty){late, share_after_days(policy, 1)};
}

LatePenalty late_penalty_find(const Assignment *assignment, gint64 due,
                              const SubmittedAttempt *attempt)
{
    if (attempt->time && due) {
        return find_by_time(&assignment->late, due, attempt->time);
    }
    return find_by_flag(assignment, due, attempt->flagged);
}

gint64 late_penalty_find_cutoff(const Assignment *assignment, gint64 due)
{
    const LatePolicy *policy = &assignment->late;
    for (int days = 0; due && days <= MAX_LATE_DAYS; days++) {
        if (share_after_days(policy, days + 1) >= 1) {
            return due + (gint64)fmax((double)days * DAY_SECONDS, policy->grace_seconds);
        }
    }
    return 0;
}
