/* Who is looking at which contest, and when; and so what they may see. */
#pragma once

#include "site/contest/clock.h"
#include "site/contest/team.h"

typedef struct {
    Site *site;
    gint64 now_ms;
    Member *viewer;   /* NULL for the public */
    Contest *contest; /* NULL outside any contest */
    Team *team;       /* the viewer's in it; NULL for a host, and until a member has joined */
} Access;

void access_clear(Access *access);

/* Reads the viewer, the contest and the team again. Refuses a viewer whose login has ended. */
bool access_refresh(Access *access, GError **error);

/* Takes `contest`, which may be NULL after a failure, and reads the viewer's team in it. */
bool access_enter(Access *access, Contest *contest, GError **error);

/* Within a transaction: makes sure that a viewer who is no host has a team. */
bool access_join(Access *access, GError **error);

bool access_is_host(const Access *access);

/* 0 if the viewer has no team. */
gint64 access_team_key(const Access *access);

/* The id of the viewer's team, or of the one that they would join; NULL for a host. */
const char *access_team_id(const Access *access);

/* Whether the viewer is in the team of this key, or is a host. */
bool access_is_team_or_host(const Access *access, gint64 team_key);

/* The contest's own phase. */
ContestPhase access_phase(const Access *access);

/* Whether the viewer is taking the contest virtually, and their time is not up. */
bool access_is_on_own_clock(const Access *access);

/* Signing up is on, and has not been closed by the only contest's final results. */
bool access_allows_signup(const Access *access);

/* Whether the viewer may know that the contest has this problem; with NULL, that it has any. */
bool access_lists_problem(const Access *access, const ContestProblem *problem);

/* A problem that the viewer may read. It refuses alike what is absent and what is hidden. */
const ContestProblem *access_find_problem(const Access *access, const char *id, GError **error);

/* How much the viewer may learn of a problem's solution and tests. */
typedef enum {
    DISCLOSE_VERDICTS,  /* and in a contest by score the subtasks' points */
    DISCLOSE_TESTS,     /* as far as the problem's `reveal` allows */
    DISCLOSE_SOLUTIONS, /* editorials and explanations too */
} Disclosure;

/* By this contest alone. The second is what it would be if the viewer were no host. */
Disclosure access_disclosure(const Access *access);
Disclosure access_disclosure_to_members(const Access *access);

/* The same, but no more than any other contest allows that has the problem and is not over. */
bool access_problem_disclosure(const Access *access, const char *problem_id, Disclosure *disclosure,
                               GError **error);

/*
 * Whether the viewer, who has logged in, could try a program here that would cost them a penalty
 * in another contest with this problem. False after a failure too.
 */
bool access_problem_is_in_use(const Access *access, const char *problem_id, GError **error);
