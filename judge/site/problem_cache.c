#include "site/problem_cache.h"

#include "base/json.h"
#include "problem/formats/load.h"
#include "site/contest/config/problems_yaml.h"

struct ProblemCache {
    /*
     * Preparing writes to a problem's folder and to the problem, so one thread does it at a
     * time.
     */
    GMutex preparing;
    GMutex lock;
    GHashTable *versions; /* by make_key */
};

static void problem_version_clear(void *data)
{
    ProblemVersion *version = data;
    g_clear_pointer(&version->reference, reference_free);
    g_clear_pointer(&version->public_problem, public_problem_free);
    g_clear_pointer(&version->problem, problem_free);
    json_decref(version->warnings);
}

void problem_version_unref(ProblemVersion *version)
{
    g_atomic_rc_box_release_full(version, problem_version_clear);
}

ProblemCache *problem_cache_new(void)
{
    ProblemCache *cache = g_new(ProblemCache, 1);
    g_mutex_init(&cache->preparing);
    g_mutex_init(&cache->lock);
    cache->versions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                            (GDestroyNotify)problem_version_unref);
    return cache;
}

void problem_cache_free(ProblemCache *cache)
{
    g_mutex_clear(&cache->preparing);
    g_mutex_clear(&cache->lock);
    g_hash_table_unref(cache->versions);
    g_free(cache);
}

static char *make_key(const ContestProblem *problem)
{
    return g_strdup_printf("%s/%s %a", problem->folder, problem->id, problem->time_limit);
}

ProblemVersion *problem_cache_find(Site *site, const ContestProblem *problem)
{
    ProblemCache *cache = site->problem_cache;
    g_autofree char *key = make_key(problem);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    ProblemVersion *version = g_hash_table_lookup(cache->versions, key);
    return version ? g_atomic_rc_box_acquire(version) : NULL;
}

/*
 * A JE may be a refusal, whose line has no limits. Of the contests that share the version, it is
 * from the one that was last submitted to. Returns NULL only on failure.
 */
static json_t *read_last_verdict(Site *site, const ContestProblem *listed, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        site->store, error,
        "WITH judged AS NOT MATERIALIZED (SELECT contest, s.id, j.rowid AS judgement, j.started_ms"
        "  FROM submissions s JOIN judgements j ON j.submission = s.id"
        "  WHERE problem = ?1 AND j.verdict != 'JE'),"
        " latest AS (SELECT contest FROM contest_problems p"
        "  WHERE problem = ?1 AND folder = ?2 AND time_limit = ?3 ORDER BY"
        "  (SELECT id FROM judged WHERE contest = p.contest ORDER BY id DESC LIMIT 1) DESC LIMIT 1)"
        " SELECT line FROM judgements WHERE rowid = (SELECT judgement FROM judged"
        "  WHERE contest = (SELECT contest FROM latest) ORDER BY started_ms DESC LIMIT 1)",
        "ssf", listed->id, listed->folder, listed->time_limit);
    if (store_next(rows, error)) {
        return store_json(rows, 0);
    }
    return *error ? NULL : json_null();
}

/* Since the server started, a zip may have been unpacked to be corrected. */
static Problem *load_problem(const Site *site, const ContestProblem *listed, GError **error)
{
    g_autofree char *folder = g_build_filename(site->config->folder, listed->folder, NULL);
    g_autofree char *path = problems_yaml_locate(folder, listed->id);
    if (!path) {
        error_input(error, "%s/problems has no folder or zip named %s", folder, listed->id);
        return NULL;
    }
    return problem_load(path, LOAD_TO_JUDGE, error);
}

ProblemVersion *problem_version_new(Site *site, Problem *problem, double time_limit,
                                    json_t *last_verdict, GError **error)
{
    g_autoptr(ProblemVersion) version = g_atomic_rc_box_new0(ProblemVersion);
    version->problem = problem;
    /* A team could earn the time with an import that never runs. */
    problem->limits.import_seconds = 0;
    if (time_limit > 0) {
        problem_limits_set_seconds(&problem->limits, time_limit);
    }
    if (!site->prepare(site->engine, problem, last_verdict, error)) {
        return NULL;
    }
    version->reference = reference_read(site->engine, problem);
    version->public_problem =
        public_problem_new(site->engine, problem, site->config->languages, error);
    version->warnings = json_from_texts(problem->warnings);
    return version->public_problem ? g_steal_pointer(&version) : NULL;
}

static ProblemVersion *load_version(Site *site, const Contest *contest,
                                    const ContestProblem *listed, GError **error)
{
    json_auto_t *last_verdict = read_last_verdict(site, listed, error);
    Problem *problem = last_verdict ? load_problem(site, listed, error) : NULL;
    if (!problem) {
        return NULL;
    }
    const ContestRules *rules = &contest->rules;
    if (problem->reveal == REVEAL_ALL && rules->shows_tests && !rules->is_practice) {
        problem_warn(problem, "%s: \"reveal: all\" shows teams the secret tests that they fail",
                     listed->id);
    }
    return problem_version_new(site, problem, listed->time_limit, last_verdict, error);
}

/* Updates what each contest that shares the version lists of it. */
static bool store_facts(Site *site, const ContestProblem *listed, const ProblemVersion *version,
                        GError **error)
{
    const Problem *problem = version->problem;
    return store_change(
        site->store, error,
        "UPDATE contest_problems SET title = ?, hash = ?, seconds = ?, max_score = ?,"
        " test_count = ? WHERE problem = ? AND folder = ? AND time_limit = ?",
        "ssffdssf", version->public_problem->title, problem->snapshot.hash, problem->limits.seconds,
        problem->root->scoring.max_score, (int)problem->tests->len, listed->id, listed->folder,
        listed->time_limit);
}

/* With `preparing` held. */
static ProblemVersion *replace(Site *site, const Contest *contest, const ContestProblem *problem,
                               GError **error)
{
    g_autoptr(ProblemVersion) version = load_version(site, contest, problem, error);
    if (!version || !store_facts(site, problem, version, error)) {
        return NULL;
    }
    ProblemCache *cache = site->problem_cache;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    g_hash_table_insert(cache->versions, make_key(problem), g_atomic_rc_box_acquire(version));
    return g_steal_pointer(&version);
}

ProblemVersion *problem_cache_reload(Site *site, const Contest *contest,
                                     const ContestProblem *problem, GError **error)
{
    GMutex *preparing = &site->problem_cache->preparing;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(preparing);
    ProblemVersion *version = replace(site, contest, problem, error);
    if (version) {
        site_announce(site, (Change){.kind = CHANGE_ALL});
    }
    return version;
}

ProblemVersion *problem_cache_get(Site *site, const Contest *contest, const ContestProblem *problem,
                                  GError **error)
{
    g_autoptr(ProblemVersion) version = problem_cache_find(site, problem);
    if (version && problem->hash) {
        return g_steal_pointer(&version);
    }
    GMutex *preparing = &site->problem_cache->preparing;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(preparing);
    g_autoptr(ProblemVersion) latest = problem_cache_find(site, problem);
    if (!latest) {
        return replace(site, contest, problem, error);
    }
    /* It has been added to this contest since another loaded it. */
    return store_facts(site, problem, latest, error) ? g_steal_pointer(&latest) : NULL;
}

bool problem_cache_store_facts(Site *site, gint64 contest_key, GError **error)
{
    g_autoptr(Contest) contest = contest_read(site, contest_key, error);
    for (size_t index = 0; contest && index < contest->problems->len && !*error; index++) {
        const ContestProblem *problem = contest->problems->pdata[index];
        g_autoptr(ProblemVersion) version = problem_cache_find(site, problem);
        if (version) {
            store_facts(site, problem, version, error);
        }
    }
    return !*error;
}

/* `kept` has the keys of the versions that stay. */
static void drop_versions(ProblemCache *cache, const char *id, GHashTable *kept)
{
    g_autofree char *prefix = g_strdup_printf("/%s ", id);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    GHashTableIter each;
    g_hash_table_iter_init(&each, cache->versions);
    for (void *key = NULL; g_hash_table_iter_next(&each, &key, NULL);) {
        if (g_str_has_prefix(key, prefix) && !g_hash_table_contains(kept, key)) {
            g_hash_table_iter_remove(&each);
        }
    }
}

/* A version that a contest has is never dropped, since a submission may wait for it. */
bool problem_cache_follow_library(Site *site, const char *id, GError **error)
{
    ProblemCache *cache = site->problem_cache;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->preparing);
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_auto_t *rows = store_select_json(site->store, error,
                                          "SELECT max(contest) AS key FROM contest_problems"
                                          " WHERE problem = ? AND folder = '' GROUP BY time_limit",
                                          "s", id);
    for (size_t index = 0; index < json_array_size(rows) && !*error; index++) {
        gint64 key = json_integer_value(json_object_get(json_array_get(rows, index), "key"));
        g_autoptr(Contest) contest = contest_read(site, key, error);
        const ContestProblem *problem = contest ? contest_find_problem(contest, id) : NULL;
        if (problem) {
            g_autoptr(ProblemVersion) version G_GNUC_UNUSED =
                replace(site, contest, problem, error);
            g_hash_table_add(kept, make_key(problem));
        }
    }
    site_announce(site, (Change){.kind = CHANGE_ALL});
    if (*error) {
        return false;
    }
    drop_versions(cache, id, kept);
    return true;
}

const Reference *problem_cache_reference(Site *site, ProblemVersion *version)
{
    GMutex *preparing = &site->problem_cache->preparing;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(preparing);
    reference_build(version->reference);
    return version->reference;
}
