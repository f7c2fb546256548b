/*
 * The contest as the objects of the CLICS Contest API 2023-06, for the API and its event feed
 * alike. `viewer` is NULL for the public, and each call returns a new reference.
 */
#pragma once

#include "site/contest_state.h"

typedef struct {
    const char *name;
    size_t (*count)(const ContestState *hall);
    /* NULL if it is not there, or not for this viewer. */
    json_t *(*view)(const ContestState *hall, size_t index, const Account *viewer);
    bool is_numbered; /* an id begins with the index plus one */
    const char *properties;
} Collection;

extern const Collection CLICS_LANGUAGES;
extern const Collection CLICS_PROBLEMS;
extern const Collection CLICS_TEAMS;
extern const Collection CLICS_SUBMISSIONS;
extern const Collection CLICS_JUDGEMENTS;
extern const Collection CLICS_CLARIFICATIONS;

/* Each refers only to those before it. Ends with NULL. */
enum { CLICS_COLLECTION_COUNT = 8 };
extern const Collection *const CLICS_COLLECTIONS[CLICS_COLLECTION_COUNT + 1];

json_t *clics_list(const ContestState *hall, const Collection *collection, const Account *viewer);

json_t *clics_contest(const ContestState *hall);
json_t *clics_state(const ContestState *hall);

/* The contest is final, and nothing is hidden by the freeze. */
bool clics_has_ended(const ContestState *hall);

bool clics_shows_judgement(const ContestState *hall, const Entry *entry, const Account *viewer);
char *clics_judgement_id(const Entry *entry, gint64 round);
