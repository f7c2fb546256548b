#include "grading/marks/late_penalty.h"

#include <criterion/criterion.h>

TestSuite(late_penalty, .timeout = 30);

enum { DUE = 1000000, DAY = 24 * 60 * 60 };

static const LatePolicy FLAT = {.flat_share = 0.25, .max_days = INFINITY};
static const LatePolicy DAILY = {.daily_share = 0.25, .max_days = INFINITY};

static LatePenalty after(LatePolicy policy, gint64 seconds)
{
    Assignment assignment = {.due = DUE, .late = policy};
    return late_penalty_find(&assignment, DUE, &(SubmittedAttempt){.time = DUE + seconds});
}

static LatePenalty flagged(LatePolicy policy, Lateness late, gint64 own_due)
{
    Assignment assignment = {.due = DUE, .late = policy};
    return late_penalty_find(&assignment, own_due, &(SubmittedAttempt){.flagged = late});
}

Test(late_penalty, a_day_counts_from_its_first_second)
{
    cr_expect_eq(after(DAILY, 0).late, LATE_NO);
    cr_expect_eq(after(DAILY, 0).share, 0);
    cr_expect_eq(after(DAILY, 1).late, LATE_YES);
    cr_expect_eq(after(DAILY, 1).share, 0.25);
    cr_expect_eq(after(DAILY, DAY).share, 0.25);
    cr_expect_eq(after(DAILY, DAY + 1).share, 0.5);
}

Test(late_penalty, no_more_than_the_whole_mark_is_lost)
{
    cr_expect_eq(after(DAILY, (gint64)9 * DAY).share, 1);
}

Test(late_penalty, grace_does_not_move_the_start_of_the_days)
{
    LatePolicy policy = DAILY;
    policy.grace_seconds = 60;
    cr_expect_eq(after(policy, 60).late, LATE_NO);
    cr_expect_eq(after(policy, 61).share, 0.25);
    cr_expect_eq(after(policy, DAY + 1).share, 0.5);
}

Test(late_penalty, all_is_lost_after_the_last_day)
{
    LatePolicy policy = FLAT;
    policy.max_days = 1;
    cr_expect_eq(after(policy, DAY).share, 0.25);
    cr_expect_eq(after(policy, DAY + 1).share, 1);
}

Test(late_penalty, a_flag_is_enough_only_where_the_time_does_not_matter)
{
    cr_expect_eq(flagged(FLAT, LATE_YES, DUE).share, 0.25);
    cr_expect_eq(flagged(DAILY, LATE_NO, DUE).share, 0);
    cr_expect(isnan(flagged(DAILY, LATE_YES, DUE).share));
    cr_expect(isnan(flagged(FLAT, LATE_UNKNOWN, DUE).share));
    cr_expect_eq(flagged((LatePolicy){.max_days = INFINITY}, LATE_UNKNOWN, DUE).share, 0);
}

Test(late_penalty, a_flag_says_nothing_of_one_who_has_an_extension)
{
    LatePenalty penalty = flagged(FLAT, LATE_YES, DUE + DAY);
    cr_expect_eq(penalty.late, LATE_UNKNOWN);
    cr_expect(isnan(penalty.share));
}
