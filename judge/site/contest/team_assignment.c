#include "site/contest/team_assignment.h"

#include "site/contest/clock.h"
#include "site/contest/team.h"

/* A team that all had left is named after nobody, and has done nothing. */
static bool renew_if_abandoned(Site *site, gint64 key, const Member *member, TeamKind kind,
                               GError **error)
{
    return store_change(site->store, error,
                        "UPDATE teams SET named_after = ?, name = ?, kind = ?, is_hidden = ?"
                        " WHERE key = ? AND named_after = 0",
                        "issdi", member->id, member->team_name ?: member->name, TEAM_KINDS[kind],
                        member->is_disabled, key);
}

static bool join_in_only_contest(Site *site, const Contest *contest, const Member *member,
                                 GError **error)
{
    bool is_final = contest->clock.finalized_ms != 0;
    TeamKind kind = is_final ? TEAM_UPSOLVING : TEAM_OFFICIAL;
    gint64 key = team_find_key(site, contest, member->team_id, error);
    if (key < 0) {
        return false;
    }
    if (key == 0) {
        key = team_add_lasting(site, contest, member, kind, error);
        return team_put_member(site, contest, key, member, error);
    }
    team_announce(site, contest->key, key);
    if (!team_put_member(site, contest, key, member, error) ||
        !renew_if_abandoned(site, key, member, kind, error)) {
        return false;
    }
    if (is_final || member->is_disabled) {
        return true;
    }
    /* All its other members may be disabled. */
    return store_change(site->store, error, "UPDATE teams SET is_hidden = 0 WHERE key = ?", "i",
                        key);
}

/* The accounts' file has given them a team, or made them a host. Their work goes with them. */
static bool move_member_with_submissions(Site *site, const Contest *contest, const Member *member,
                                         GError **error)
{
    bool has_moved = false;
    if (member->is_host) {
        has_moved = store_change(site->store, error, "DELETE FROM team_members WHERE member = ?",
                                 "i", member->id);
    } else {
        has_moved = join_in_only_contest(site, contest, member, error);
    }
    if (!has_moved) {
        return false;
    }
    static const char *const UPDATES[] = {
        "UPDATE submissions SET team = coalesce((SELECT team FROM team_members WHERE member = ?1),"
        " 0) WHERE member = ?1",
        "UPDATE clarifications SET team = coalesce((SELECT team FROM team_members"
        " WHERE member = ?1), 0) WHERE member = ?1",
        "DELETE FROM teams WHERE named_after = ?1 AND key NOT IN (SELECT team FROM team_members)",
        "UPDATE teams SET named_after = (SELECT min(member) FROM team_members WHERE team = key)"
        " WHERE named_after = ?1",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(UPDATES); index++) {
        if (!store_change(site->store, error, UPDATES[index], "i", member->id)) {
            return false;
        }
    }
    return true;
}

bool team_assignment_enrol(Site *site, gint64 member_id, GError **error)
{
    if (!site->only_contest) {
        return true;
    }
    g_autoptr(Member) member = member_read(site, member_id, error);
    g_autoptr(Contest) contest = member ? contest_read(site, site->only_contest, error) : NULL;
    g_autoptr(Team) team = contest ? team_read_own(site, contest->key, member_id, error) : NULL;
    if (*error || !contest) {
        return false;
    }
    bool is_final = contest->clock.finalized_ms != 0;
    if (team) {
        bool stays = is_final || g_strcmp0(team->id, member->team_id) == 0;
        return stays || move_member_with_submissions(site, contest, member, error);
    }
    if (member->is_host) {
        return true;
    }
    if (is_final) {
        return join_in_only_contest(site, contest, member, error);
    }
    return move_member_with_submissions(site, contest, member, error);
}

/* In a contest's folder, what they did as a host stays out of their new team's results. */
static bool change_team_in_only_contest(Site *site, const Contest *contest, const Member *member,
                                        const Team *team, GError **error)
{
    if (team && g_strcmp0(team->id, member->team_id) == 0) {
        return true;
    }
    if (team && (contest->clock.finalized_ms || team->is_active)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "their team has already taken part, so they stay in it");
    }
    if (team && !team_remove_member(site, contest->key, team->key, member->id, error)) {
        return false;
    }
    return join_in_only_contest(site, contest, member, error);
}

/* Past results stay theirs. */
static bool withdraw_new_host(Site *site, const Contest *contest, const Member *member,
                              const Team *team, GError **error)
{
    if (contest->clock.finalized_ms || clock_phase(contest, site_now_ms()) == PHASE_OVER) {
        return true;
    }
    if (team->is_active && !contest->rules.is_practice) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "%s is taking part in %s; make them a host once it is over",
                           member->name, contest->name);
    }
    return team->is_active || team_remove_member(site, contest->key, team->key, member->id, error);
}

bool team_assignment_follow_edit(Site *site, gint64 member_id, GError **error)
{
    g_autoptr(Member) member = member_read(site, member_id, error);
    g_autoptr(GPtrArray) contests = member ? contest_list(site, NULL, error) : NULL;
    for (size_t index = 0; contests && index < contests->len && !*error; index++) {
        const Contest *contest = contests->pdata[index];
        g_autoptr(Team) team = team_read_own(site, contest->key, member_id, error);
        if (team && member->is_host) {
            withdraw_new_host(site, contest, member, team, error);
        } else if (!*error && site->only_contest && !member->is_host) {
            change_team_in_only_contest(site, contest, member, team, error);
        }
    }
    return contests && !*error;
}
