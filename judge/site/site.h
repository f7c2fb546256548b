/*
 * A running site. A contest's folder is served as a site of one contest.
 *
 * The store is the truth. A request goes from http/server.c through api/routes.c to a handler,
 * which reads what it needs, works without a lock, and commits. All else here is either fixed at
 * the start or a cache that has a lock of its own. site_lifecycle.h opens and closes it.
 *
 * Each connection has a thread, and so has each worker. In site/, a GError must always be given,
 * since some functions return NULL both for "there is none" and on failure.
 */
#pragma once

#include "engine/engine.h"
#include "site/changes.h"
#include "site/contest/config/site_config.h"
#include "site/http/refusal.h"
#include "site/rate_limit.h"
#include "site/store/store.h"

/*
 * Generates, builds and takes the snapshot. `last_verdict` is the line of the latest that the
 * contest has given on the problem, or JSON's null.
 */
typedef bool SitePrepare(Engine *engine, Problem *problem, json_t *last_verdict, GError **error);

typedef struct {
    const SiteConfig *config;
    Engine *engine;
    SitePrepare *prepare;
    Store *store;
    gint64 only_contest; /* its key, if this is a contest's folder; otherwise 0 */

    GHashTable
        *listed_passwords; /* from the accounts' file, by text_key of username; may be NULL */
    struct KnownPasswords *known_passwords;
    struct ProblemCache *problem_cache;
    struct VersionCache *version_cache;
    struct ScoreboardCache *scoreboard_cache;
    struct JudgingQueue *queue;
    Changes *changes;
    RateLimits *rate_limits;

    /* Held while a piece of a long list is made, so that all such lists share one core. */
    GMutex listing_lock;
    GMutex report_lock; /* held while a class's report is written or read */
} Site;

/* Tells the streams and the caches of a change, once the thread's transaction is committed. */
void site_announce(Site *site, Change change);

/* In Unix time. */
gint64 site_now_ms(void);
