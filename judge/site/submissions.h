/* Submissions and their judgements: keeping them, and who may see what of them. */
#pragma once

#include "site/contest_state.h"

void entry_free(Entry *entry);
bool entries_load(ContestState *hall, GError **error);

/* Once this has returned it, it is on the disk. The caller queues it. */
Entry *entries_add(ContestState *hall, Entry draft, const Bundle *files, GError **error);

Bundle *entry_read_files(ContestState *hall, const Entry *entry, GError **error);

/* A verdict in the form in which it is kept. Making one needs no lock. */
typedef struct {
    VerdictCode code;
    json_t *scores;
    char *shown; /* JSON: what the author may see */
    char *line;  /* JSON: all of it, for hosts; of type "error" if it was refused */
    double cpu_ms;
    gint64 started_ms;
    gint64 ended_ms;
} Judgement;

Judgement judgement_make(const Verdict *verdict, gint64 started_ms);
void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)

bool entry_record(ContestState *hall, Entry *entry, const Judgement *judgement, GError **error);

/* Withdraws the judgements of all of `entries` or of none. The caller queues them. */
bool entries_reopen(ContestState *hall, const GPtrArray *entries, GError **error);

/*
 * An object of "shown" and "line", which are null while it waits, and of "history": the verdicts
 * that were withdrawn.
 */
json_t *entry_read_details(ContestState *hall, const Entry *entry, GError **error);

/* NAN if it has none. */
double entry_score(const Entry *entry);

/* Whether it is a team's, and was made while the contest ran. */
bool entry_counts(const ContestState *hall, const Entry *entry);

/* Whether it counts, and its team is on the scoreboard. */
bool entry_is_ranked(const ContestState *hall, const Entry *entry);

/* `viewer` is NULL for the public. The first is of its source and the details of its verdict. */
bool entry_is_open_to(const Entry *entry, const Account *viewer);
bool entry_shows_verdict(const ContestState *hall, const Entry *entry, const Account *viewer);

/* Refuses alike one that is absent and one that is not open to `viewer`. */
Entry *entries_find_open(const ContestState *hall, gint64 id, const Account *viewer,
                         GError **error);
