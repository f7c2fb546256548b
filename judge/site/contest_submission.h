/* Submissions and their judgements: keeping them, and who may see what of them. */
#pragma once

#include "site/contest_state.h"
#include "site/judgement.h"

void contest_submission_free(ContestSubmission *submission);
bool contest_submission_load_all(ContestState *state, GError **error);

/* The submission is on the disk when this returns. The caller queues it. */
ContestSubmission *contest_submission_add(ContestState *state, ContestSubmission draft,
                                          const Bundle *files, GError **error);

Bundle *contest_submission_read_files(ContestState *state, const ContestSubmission *submission,
                                      GError **error);

bool contest_submission_record(ContestState *state, ContestSubmission *submission,
                               const Judgement *judgement, GError **error);

/* Withdraws the judgements of all of `submissions` or of none. The caller queues them. */
bool contest_submission_reopen_all(ContestState *state, const GPtrArray *submissions,
                                   GError **error);

/*
 * An object of "shown" and "line", which are null while it waits, and of "history": the verdicts
 * that were withdrawn.
 */
json_t *contest_submission_read_details(ContestState *state, const ContestSubmission *submission,
                                        GError **error);

/* NAN if it has none. */
double contest_submission_score(const ContestSubmission *submission);

/* Whether its verdict is from another version of the problem than the one now in use. */
bool contest_submission_is_outdated(const ContestSubmission *submission);

/* Whether it is a team's, and was made while the contest ran. */
bool contest_submission_counts(const ContestState *state, const ContestSubmission *submission);

/* Whether it counts, and its team is on the scoreboard. */
bool contest_submission_is_ranked(const ContestState *state, const ContestSubmission *submission);

/* `viewer` is NULL for the public. The first is of its source and the details of its verdict. */
bool contest_submission_is_open_to(const ContestSubmission *submission, const Account *viewer);
bool contest_submission_shows_verdict(const ContestState *state,
                                      const ContestSubmission *submission, const Account *viewer);

/* Refuses alike one that is absent and one that is not open to `viewer`. */
ContestSubmission *contest_submission_find_open(const ContestState *state, gint64 id,
                                                const Account *viewer, GError **error);
