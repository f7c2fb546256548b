/*
 * A contest as the objects of the CLICS Contest API 2023-06, for the API and its event feed alike.
 * Each call returns a new reference, and gives only what the viewer may see.
 */
#pragma once

#include "site/contest/submission.h"

/* The objects with a number past `after` and up to `last`. */
typedef struct {
    gint64 after;
    gint64 last;
} ClicsRange;

typedef struct {
    const char *name;

    /* Lists some of the range, or all of a collection that has no numbers, and narrows it. */
    json_t *(*list)(const Access *access, ClicsRange *range, GError **error);

    const char *last_number; /* the query for it, given the contest; NULL if it has no numbers */
    bool id_is_number;       /* an id begins with the object's number */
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

/* All that the collection has now. */
bool clics_objects_range(const Access *access, const ClicsCollection *collection, ClicsRange *range,
                         GError **error);

/* The next piece of a range that is not empty. Long lists take turns at this. */
json_t *clics_objects_next_piece(const Access *access, const ClicsCollection *collection,
                                 ClicsRange *range, GError **error);

/* A whole collection that is short. */
json_t *clics_objects_list(const Access *access, const ClicsCollection *collection, GError **error);

/* NULL if it is not there. */
json_t *clics_objects_read(const Access *access, const ClicsCollection *collection, gint64 number,
                           GError **error);

json_t *clics_objects_contest(const Contest *contest);
json_t *clics_objects_state(const Access *access);

/* The contest is final, and nothing is hidden by the freeze. */
bool clics_objects_are_final(const Access *access);

bool clics_objects_shows_judgement(const Access *access, const ContestSubmission *submission);
char *clics_objects_judgement_id(gint64 submission, gint64 round);
