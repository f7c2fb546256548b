/* The standings: one pure function of the submissions and their judgements. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define NEVER_MS G_MAXINT64

/* Times here count from the start of the contest. */
typedef struct {
    bool by_score; /* IOI's rules, and not the ICPC's */
    unsigned penalty_minutes;
    gint64 duration_ms;
    gint64 freeze_ms; /* attempts from then on show as pending; NEVER_MS shows them all */
} StandingsRules;

typedef enum {
    ATTEMPT_PENDING,
    ATTEMPT_SOLVED,
    ATTEMPT_REJECTED,
    ATTEMPT_NO_PENALTY, /* CE or JE: it costs nothing */
} AttemptResult;

typedef struct {
    size_t team;
    size_t problem;
    gint64 time_ms; /* one outside the contest does not count */
    AttemptResult result;
    const double *scores; /* by subtask; a problem without any is one subtask */
    size_t score_count;
} StandingsAttempt;

/* Who competes on what, and what they have sent. */
typedef struct {
    GPtrArray *team_ids;    /* of char; teams that tie are listed in this order */
    GPtrArray *problem_ids; /* of char */
    GArray
        *attempts; /* of StandingsAttempt, in any order; of two at one time the first is earlier */
} StandingsInput;

/*
 * The `rows` of a CLICS 2023-06 scoreboard, as a new reference. With `marks_first`, the cell of
 * each problem's first solver has "first_to_solve": true, once no earlier attempt on it is pending.
 */
json_t *standings_rows(StandingsRules rules, const StandingsInput *input, bool marks_first);

/* The same standings, for resolver.h to change a cell at a time. A place is a row's index. */
typedef struct Standings Standings;

/* It borrows `input`. */
Standings *standings_new(StandingsRules rules, const StandingsInput *input, bool marks_first);
void standings_free(Standings *standings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Standings, standings_free)

bool standings_is_pending(const Standings *standings, size_t place, size_t problem);

/* Whether the row shares the rank of the one above it. */
bool standings_is_tied(const Standings *standings, size_t place);

/*
 * Gives a cell the result that it has in `later`, which is made from the same input with a later
 * freeze. Returns the place to which the row has then risen.
 */
size_t standings_reveal(Standings *standings, const Standings *later, size_t place, size_t problem);

/* New references to all the rows, to the `score` of one, and to one of its `problems`. */
json_t *standings_view_rows(const Standings *standings);
json_t *standings_view_score(const Standings *standings, size_t place);
json_t *standings_view_cell(const Standings *standings, size_t place, size_t problem);

/* `name` without letter case and accents. These sort close to the collation that CLICS asks for. */
char *standings_name_key(const char *name);
