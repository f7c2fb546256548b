/*
 * The Hall is a running contest: all that the server knows. The engine has the words "problem" and
 * "submission", so the contest's own are
 *
 *   Posed    a problem in its place in this contest; each reload gives it a new Edition
 *   Entry    a submission
 *   Note     a clarification
 *
 * A request goes from http.c through routes.c to a handler in one of the *_routes.c, which calls
 * accounts, clock, entries, notes, posed or queue. These write a change to the store, make it here
 * only if that succeeded, and announce it to the streams of page_events.c and event_feed.c.
 *
 * Each connection has a thread of its own, and so has each worker. All that is here is guarded by
 * `lock`, and every function of the server that takes a Hall expects it held unless it says
 * otherwise. Nothing is freed before the hall is, so pointers may be kept across a wait.
 */
#pragma once

#include "engine/verdict.h"
#include "report/explain/reference.h"
#include "site/contest/config.h"
#include "site/contest/public_problem.h"
#include "site/http/refusal.h"
#include "site/store.h"

/* A problem as it was loaded at one time. */
typedef struct {
    Problem *problem;
    Briefing *briefing;
    json_t *warnings;
    Reference *reference; /* NULL until something is to be explained */
} Edition;

typedef struct {
    const PlannedProblem *planned;
    size_t index;
    Edition *edition; /* the latest */
} Posed;

/* A host has one too, without an id, so that its runs take turns with the others'. */
typedef struct {
    char *id;
    size_t index;
    struct Account *first; /* gives it its name */
    unsigned enabled_accounts;
    unsigned running; /* these three are the queue's */
    guint64 last_turn;
    bool is_trying; /* a trial or an explanation is under way */
} Team;

typedef struct Account {
    gint64 id;
    char *username;
    char *name;
    Team *team;
    bool is_host;
    bool is_disabled;
    char *password_hash;
    const char *listed_password; /* from accounts.yaml, in place of a hash */
    char *known_digest;          /* of the password, once the slow check has passed */
} Account;

/* A submission. Its files and the details of its verdict stay in the store. */
typedef struct {
    gint64 id;
    Account *account;
    Posed *posed; /* NULL if its problem has left the contest */
    const char *language;
    gint64 time_ms;
    gint64 round;     /* 1, and one more for each rejudging */
    VerdictCode code; /* VERDICT_NOT_RUN while it waits */
    bool is_queued;
    bool is_running;
    GArray *scores; /* of double, by subtask */
    double cpu_ms;
    gint64 started_ms;
    gint64 ended_ms;
} Entry;

/* A question, an answer or an announcement. */
typedef struct Note {
    gint64 id;
    Account *account;
    struct Note *reply_to;
    bool is_public;
    bool is_answered;
    Posed *posed; /* may be NULL */
    char *text;
    gint64 time_ms;
} Note;

/* As the table `clock`. */
typedef struct {
    gint64 started_ms;
    gint64 extension_ms;
    gint64 freeze_at_ms;
    gint64 thawed_ms;
    gint64 finalized_ms;
} Clock;

typedef enum {
    CHANGE_ALL, /* anything may look different */
    CHANGE_TEAM,
    CHANGE_ENTRY,
    CHANGE_JUDGED,
    CHANGE_UNJUDGED,
    CHANGE_NOTE,
} ChangeKind;

typedef struct {
    ChangeKind kind;
    size_t index; /* in the hall's teams, entries or notes */
    gint64 round; /* of the judgement that was withdrawn */
} Change;

/* Teams wait in groups, so that a change wakes few but those whom it concerns. */
enum { TEAM_GROUPS = 128 };

/*
 * Generates, builds and fingerprints. `last_verdict` is the line of the latest that the contest has
 * given on the problem, or JSON's null. It is called without the lock.
 */
typedef bool ContestStatePrepare(Engine *engine, Problem *problem, json_t *last_verdict,
                                 GError **error);

typedef struct {
    const Plan *plan;
    Engine *engine;
    ContestStatePrepare *prepare;
    Store *store;

    GMutex lock;
    GCond changed;
    GCond group_changed[TEAM_GROUPS];
    bool is_stopping;
    GArray *changes; /* of Change, since this server started */

    Clock clock;
    unsigned stage;      /* how far the clock was when that was last announced */
    GPtrArray *editions; /* old ones too, as a run may still use them */
    GPtrArray *posed;
    GPtrArray *teams;    /* without the hosts' */
    GPtrArray *accounts; /* in these three, an id is the index plus one */
    GPtrArray *entries;
    GPtrArray *notes;

    struct Queue *queue;
    struct Boards *boards;
    GHashTable *throttles;
} ContestState;

/* Reads the store and prepares the problems, but judges nothing yet. Takes `engine`. */
ContestState *contest_state_open(const Plan *plan, Engine *engine, ContestStatePrepare *prepare,
                                 GError **error);

/* These two are called without the lock. The first ends all waits. */
void contest_state_stop(ContestState *hall);
void contest_state_free(ContestState *hall);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContestState, contest_state_free)

/* Adds to `changes`, and wakes those who wait. */
void contest_state_announce(ContestState *hall, Change change);

/* Waits for a change. False at `deadline_us`, in monotonic time, and if the server is stopping. */
bool contest_state_wait(ContestState *hall, gint64 deadline_us);

/*
 * The same for the hundreds who follow the contest, and must not all wake at each submission. It
 * returns at once for what concerns `viewer`, who may be NULL, and otherwise within a second.
 */
bool contest_state_wait_as(ContestState *hall, const Account *viewer, gint64 deadline_us);

/* The item with this id in one of the three lists that count from one; NULL if there is none. */
void *contest_state_item(const GPtrArray *list, gint64 id);
