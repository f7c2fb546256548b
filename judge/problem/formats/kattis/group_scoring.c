#include "problem/formats/kattis/group_scoring.h"

#include "problem/formats/group_totals.h"
#include "problem/formats/kattis/scoring_2025.h"
#include "problem/formats/kattis/scoring_legacy.h"

static void warn_of_unused_points(Problem *problem, const Node *settings)
{
    const Node *points = node_get(settings, "max_score") ?: node_get(settings, "accept_score");
    if (points && !problem->is_scored) {
        problem_warn(
            problem,
            "%s:%d: these points are not used, because problem.yaml does not say \"type: scoring\"",
            points->file, points->line);
    }
}

bool group_scoring_read(Loading *loading, Group *group, const SettingsScope *scope, GError **error)
{
    /* `secret` itself is a subtask only if it has no groups. */
    bool has_only_tests = group_totals_own_tests(group) == group->members->len;
    if (loading->problem->is_scored && g_str_has_prefix(group->name, "secret")) {
        group->is_subtask = strchr(group->name, '/') || has_only_tests;
    }
    warn_of_unused_points(loading->problem, scope->settings);
    if (loading->group_rules == GROUP_RULES_LEGACY) {
        return scoring_legacy_read(loading, group, scope, error);
    }
    return scoring_2025_read(loading, group, scope->settings, error);
}
