/* Adding a submission, recording its judgement, and reopening it to be judged again. */
#pragma once

#include "site/contest/submission.h"

typedef struct {
    const ContestProblem *problem;
    const Language *language;
    const Bundle *files;
    const char *token; /* may be NULL */
} NewSubmission;

/* The id of the viewer's submission with this token, 0 if there is none, and -1 on failure. */
gint64 submission_changes_find_sent(const Access *access, const char *token, GError **error);

/*
 * Stores it as made at `access->now_ms`, and returns its id, or 0 on failure. If the member has
 * sent this token before, it returns that submission instead.
 */
gint64 submission_changes_add(Access *access, NewSubmission submission, GError **error);

/* Does nothing if the submission has been cleared since it was read. */
bool submission_changes_record(Site *site, const Contest *contest,
                               const ContestSubmission *submission, const Judgement *judgement,
                               GError **error);

/*
 * Takes back the verdicts of those that `query` finds, apart from any that count in final results.
 * Refuses if there are none. Returns a list of ContestSubmission, which borrow from `contest`.
 */
GPtrArray *submission_changes_clear_verdicts(Site *site, const Contest *contest,
                                             SubmissionQuery query, GError **error);
