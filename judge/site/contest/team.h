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
    bool is_active; /* it has submitted or asked a question */
} Team;

void team_free(Team *team);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Team, team_free)

/* Whether the row `t` of the table `teams` has submitted or asked a question. */
#define TEAM_IS_ACTIVE_SQL                                   \
    "(EXISTS (SELECT 1 FROM submissions WHERE team = t.key)" \
    " OR EXISTS (SELECT 1 FROM clarifications WHERE team = t.key))"

/* Each is random. */
char *team_make_id(void);
char *team_make_join_code(void);

/* Tells of a new team, or of a change in its name or its members. */
void team_announce(Site *site, gint64 contest_key, gint64 key);

/* 0 if there is none, and -1 on failure. */
gint64 team_find_key(Site *site, const Contest *contest, const char *id, GError **error);

/*
 * Within the transaction that read `member`. The first makes their lasting team, as yet with nobody
 * in it, under its own name or that of its oldest account. It returns the key, or 0 on failure,
 * which the second passes on.
 */
gint64 team_add_lasting(Site *site, const Contest *contest, const Member *member, TeamKind kind,
                        GError **error);
bool team_put_member(Site *site, const Contest *contest, gint64 key, const Member *member,
                     GError **error);

/*
 * Within a transaction. The team gets another join code, since the leaver knows the old one. If
 * nobody is left it is hidden rather than deleted, so that an event feed can tell of that.
 */
bool team_remove_member(Site *site, gint64 contest_key, gint64 key, gint64 member_id,
                        GError **error);

/* False for a team that was formed, and has done nothing. */
bool team_has_taken_part(const Team *team);

/* NULL if they have none. */
Team *team_read_own(Site *site, gint64 contest_key, gint64 member_id, GError **error);

/*
 * The member's team. If they have none yet it is made, of all who have their `team_id` and no team.
 * If that team is in the contest without them, they get one of their own. Not for a host.
 */
Team *team_provide(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                   GError **error);

/*
 * Makes the member's team, and starts its own clock. Refuses a host, a member whose team has taken
 * part, and a contest that is not over or is still frozen.
 */
bool team_start_virtual(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                        GError **error);

/*
 * Within a transaction: hides the teams whose members are all disabled, and gives each the name of
 * the member that it is named after, except where the results are final. With a `member_id` other
 * than 0 it looks only at that member's teams.
 */
bool team_follow_members(Site *site, gint64 member_id, GError **error);
