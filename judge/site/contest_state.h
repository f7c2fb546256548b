/*
 * All that the server knows of a running contest. contest_lifecycle.h opens and closes it.
 *
 * A request goes from http/server.c through api/routes.c to a handler in a table of routes,
 * which calls accounts, clock_control, contest_submission, clarification, contest_problems or
 * judging_queue. These write a change to the store, make it here only if that succeeded, and
 * announce it to the streams of api/page_events.c and api/event_feed.c.
 *
 * Each connection has a thread of its own, and so has each worker. All that is here is guarded by
 * `lock`, and every function that takes a ContestState expects it held unless it says otherwise.
 * Nothing is freed before the state is, so pointers may be kept across a wait.
 */
#pragma once

#include "engine/verdict.h"
#include "report/explain/reference.h"
#include "site/account.h"
#include "site/contest/config/config.h"
#include "site/contest/public_problem.h"
#include "site/http/refusal.h"
#include "site/rate_limit.h"
#include "site/store.h"

/* A problem as it was loaded at one time. Each reload makes a new one. */
typedef struct {
    Problem *problem;
    PublicProblem *public_problem;
    json_t *warnings;
    Reference *reference; /* NULL until something is to be explained */
} ProblemVersion;

/* A problem in its place in this contest. */
typedef struct {
    const ContestProblemConfig *config;
    size_t index;
    ProblemVersion *version; /* the latest */
} ContestProblem;

/* A submission. Its files and the details of its verdict stay in the store. */
typedef struct {
    gint64 id;
    Account *account;
    ContestProblem *contest_problem; /* NULL if its problem has left the contest */
    const char *language;
    gint64 time_ms;
    gint64 round;             /* 1, and one more for each rejudging */
    VerdictCode code;         /* VERDICT_NOT_RUN while it waits */
    const char *problem_hash; /* of its verdict, interned; NULL for JE and while it waits */
    bool is_queued;
    bool is_running;
    GArray *scores; /* of double, by subtask */
    double cpu_ms;
    gint64 started_ms;
    gint64 ended_ms;
} ContestSubmission;

/* A question, an answer or an announcement. */
typedef struct Clarification {
    gint64 id;
    Account *account;
    struct Clarification *reply_to;
    bool is_public;
    bool is_answered;
    ContestProblem *contest_problem; /* may be NULL */
    char *text;
    gint64 time_ms;
} Clarification;

/* As the table `clock`. */
typedef struct {
    gint64 started_ms;
    gint64 extension_ms;
    gint64 freeze_at_ms;
    gint64 thawed_ms;
    gint64 finalized_ms;
} ContestClock;

typedef enum {
    CHANGE_ALL, /* anything may look different */
    CHANGE_TEAM,
    CHANGE_SUBMISSION,
    CHANGE_JUDGEMENT,
    CHANGE_JUDGEMENT_WITHDRAWN,
    CHANGE_CLARIFICATION,
} StateChangeKind;

typedef struct {
    StateChangeKind kind;
    size_t index; /* in the state's teams, submissions or clarifications */
    gint64 round; /* of the judgement that was withdrawn */
} StateChange;

/* Teams share this many condition variables, so that a team's change wakes few other teams. */
enum { TEAM_GROUPS = 128 };

/*
 * Generates, builds and fingerprints. `last_verdict` is the line of the latest that the contest has
 * given on the problem, or JSON's null. It is called without the lock.
 */
typedef bool ContestStatePrepare(Engine *engine, Problem *problem, json_t *last_verdict,
                                 GError **error);

typedef struct {
    const ContestConfig *config;
    Engine *engine;
    ContestStatePrepare *prepare;
    Store *store;

    GMutex lock;
    GCond changed;
    GCond group_changed[TEAM_GROUPS];
    bool is_stopping;
    GArray *changes; /* of StateChange, since this server started */

    ContestClock clock;
    unsigned stage;              /* the clock's phase and freeze, as last announced */
    GPtrArray *problem_versions; /* old ones too, as a run may still use them */
    GPtrArray *problems;
    GPtrArray *teams;    /* without the hosts' */
    GPtrArray *accounts; /* in these three, an id is the index plus one */
    GPtrArray *submissions;
    GPtrArray *clarifications;

    struct JudgingQueue *queue;
    struct ScoreboardCache *scoreboard_cache;
    RateLimits *rate_limits;
} ContestState;

/* Adds to `changes`, and wakes those who wait. */
void contest_state_announce(ContestState *state, StateChange change);

/* Waits for a change. False at `deadline_us`, in monotonic time, and if the server is stopping. */
bool contest_state_wait(ContestState *state, gint64 deadline_us);

/*
 * The same for a stream of events, of which there may be hundreds that must not all wake at each
 * submission. It returns at once for a change that concerns `viewer`, who may be NULL, and
 * otherwise within a second.
 */
bool contest_state_wait_as(ContestState *state, const Account *viewer, gint64 deadline_us);

/* Ends every wait, now and from now on. */
void contest_state_end_waits(ContestState *state);

/* The item with this id in one of the three lists that count from one; NULL if there is none. */
void *contest_state_item(const GPtrArray *list, gint64 id);
