/* The teams of a contest. A member is in at most one for each contest, and a host is in none. */
#pragma once

#include "site/contest/contest.h"
#include "site/members/member.h"

typedef enum {
    TEAM_OFFICIAL,
    TEAM_UPSOLVING, /* it came after the end */
    TEAM_VIRTUAL,   /* it takes the contest after the end, on a clock of its own */
} TeamKind;

extern const char *const TEAM_KINDS[];

TeamKind team_kind_named(const char *name);

typedef struct {
    gint64 key;
    char *id;
    char *name;
    TeamKind kind;
    gint64 virtual_start_ms;
} Team;

void team_free(Team *team);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Team, team_free)

/* NULL if they have none. */
Team *team_read_own(Site *site, gint64 contest_key, gint64 member_id, GError **error);

/*
 * The member's team. If they have none yet they join the one of their `team_id`, which is made if
 * need be. Not for a host.
 */
Team *team_provide(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                   GError **error);

/*
 * Makes the member's team, and starts its own clock. Refuses a host, a team that is in the contest
 * already, and a contest that is not over or is still frozen.
 */
bool team_start_virtual(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                        GError **error);

/*
 * In a contest's folder, everyone but the hosts is in a team from the start. Within a
 * transaction.
 */
bool team_enrol_in_only_contest(Site *site, gint64 member_id, GError **error);

/*
 * Within a transaction: hides the teams whose members are all disabled, and gives each the name of
 * the member that it is named after, except where the results are final. With a `member_id` other
 * than 0 it looks only at that member's teams.
 */
bool team_follow_members(Site *site, gint64 member_id, GError **error);
