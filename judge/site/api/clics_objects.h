/*
 * The contest as the objects of the CLICS Contest API 2023-06, for the API and its event feed
 * alike. `viewer` is NULL for the public, and each call returns a new reference.
 */
#pragma once

#include "site/contest_state.h"

typedef struct {
    const char *name;
    size_t (*count)(const ContestState *state);
    /* NULL if it is not there, or not for this viewer. */
    json_t *(*view)(const ContestState *state, size_t index, const Account *viewer);
    bool is_numbered; /* an id begins with the index plus one */
    const char *properties;
} ClicsCollection;

extern const ClicsCollection CLICS_LANGUAGES;
extern const ClicsCollection CLICS_PROBLEMS;
extern const ClicsCollection CLICS_TEAMS;
extern const ClicsCollection CLICS_SUBMISSIONS;
extern const ClicsCollection CLICS_JUDGEMENTS;
extern const ClicsCollection CLICS_CLARIFICATIONS;

/* Each refers only to those before it. Ends with NULL. */
enum { CLICS_COLLECTION_COUNT = 8 };
extern const ClicsCollection *const CLICS_COLLECTIONS[CLICS_COLLECTION_COUNT + 1];

json_t *clics_objects_list(const ContestState *state, const ClicsCollection *collection,
                           const Account *viewer);

json_t *clics_objects_contest(const ContestState *state);
json_t *clics_objects_state(const ContestState *state);

/* The contest is final, and nothing is hidden by the freeze. */
bool clics_objects_are_final(const ContestState *state);

bool clics_objects_shows_judgement(const ContestState *state, const ContestSubmission *submission,
                                   const Account *viewer);
char *clics_objects_judgement_id(const ContestSubmission *submission, gint64 round);
