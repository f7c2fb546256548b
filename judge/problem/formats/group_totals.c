#include "problem/formats/group_totals.h"

size_t group_totals_own_tests(const Group *group)
{
    size_t tests = 0;
    for (size_t index = 0; index < group->members->len; index++) {
        tests += g_array_index(group->members, GroupMember, index).test != NULL;
    }
    return tests;
}

double group_totals_best_score(const Group *group)
{
    ScoreTally tally = {0};
    for (size_t index = 0; index < group->members->len; index++) {
        GroupMember member = g_array_index(group->members, GroupMember, index);
        if (member.test) {
            score_tally_add(&tally, test_full_score(member.test));
        } else if (!member.group->scoring.score_ignored) {
            score_tally_add(&tally, member.group->scoring.max_score);
        }
    }
    return score_tally_result(&tally, group->scoring.score_rule);
}
