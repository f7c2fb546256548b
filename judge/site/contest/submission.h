/* A contest's submissions in the store, and who may see what of them. */
#pragma once

#include "site/contest/access.h"
#include "site/contest/judgement.h"

/* Its files and the details of its verdict are read apart. */
typedef struct {
    gint64 id;
    gint64 team_key; /* 0 for a host's */
    char *team_id;   /* NULL for a host's */
    char *author;
    TeamKind team_kind;
    gint64 virtual_start_ms;
    const ContestProblem *problem; /* borrowed from the contest */
    char *language;
    gint64 time_ms;
    gint64 round;     /* 1, and one more for each rejudging */
    VerdictCode code; /* VERDICT_NOT_RUN while it waits */
    json_t *scores;   /* by subtask */
    double cpu_ms;
    gint64 started_ms;
    gint64 ended_ms;
} ContestSubmission;

void contest_submission_free(ContestSubmission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContestSubmission, contest_submission_free)

/* What is 0 or NULL does not narrow it. */
typedef struct {
    gint64 after; /* an id */
    gint64 before;
    gint64 team_key;
    const char *team_id;
    const char *problem;
    const char *verdict;
    unsigned limit;
    bool is_newest_first;
} SubmissionQuery;

/* Of ContestSubmission, whoever may see them. Those to a withdrawn problem are left out. */
GPtrArray *contest_submission_list(Site *site, const Contest *contest, SubmissionQuery query,
                                   GError **error);

/* NULL if the contest has no such submission. */
ContestSubmission *contest_submission_read(Site *site, const Contest *contest, gint64 id,
                                           GError **error);

/* One of the viewer's own, or for a host any. It refuses all others alike. */
ContestSubmission *contest_submission_find_open(const Access *access, gint64 id, GError **error);

Bundle *contest_submission_read_files(Site *site, gint64 id, GError **error);

/* {shown, line, history}: the first two as in Judgement, or null; and the earlier verdicts. */
json_t *contest_submission_read_details(Site *site, const ContestSubmission *submission,
                                        GError **error);

/* The details' `shown`, less what `disclosure` keeps back, as a new reference. */
json_t *contest_submission_disclose(const Contest *contest, const ContestSubmission *submission,
                                    json_t *details, Disclosure disclosure);

/* NAN while it waits, and for JE. */
double contest_submission_score(const ContestSubmission *submission);

/* Whether an official team made it while the contest ran. */
bool contest_submission_counts(const Contest *contest, const ContestSubmission *submission);

/*
 * The same rule for a query: those submissions as `s`, with their teams as `t`. Its first three
 * values are CONTEST_COUNTED_VALUES.
 */
#define CONTEST_COUNTED_SUBMISSIONS                                                         \
    "submissions s JOIN teams t ON t.key = s.team AND s.contest = ?1 AND kind = 'official'" \
    " AND ?2 != 0 AND time_ms >= ?2 AND time_ms < ?2 + ?3"
#define CONTEST_COUNTED_VALUES(contest) \
    (contest)->key, clock_start_ms(contest), clock_rules(contest).duration_ms

/* Whether it counts, and the freeze does not hide its verdict. */
bool contest_submission_is_public(const Contest *contest, const ContestSubmission *submission);
