#include "engine/timing.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/gather.h"
#include "engine/expectation.h"
#include "problem/fingerprint.h"

/* What a solution may take while it is measured, and what DOMjudge gives a problem without a limit.
 */
enum { MEASURING_SECONDS = 30, DEFAULT_SECONDS = 10 };

double timing_limit_for(const ProblemLimits *limits, double slowest_ms)
{
    double steps =
        ceil(slowest_ms / 1000 * limits->accepted_margin / limits->resolution_seconds - 1e-9);
    return fmax(steps, 1) * limits->resolution_seconds;
}

/* Of the problem while its limit is still unknown, and of the solutions that decide it. */
static char *identify(Problem *problem, GError **error)
{
    if (!problem_fingerprint(problem, error)) {
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *hash = g_steal_pointer(&problem->hash);
    digest_add_text(digest, "time limit");
    digest_add_text(digest, hash);
    digest_add_number(digest, problem->limits.accepted_margin);
    digest_add_number(digest, problem->limits.resolution_seconds);
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Example *example = problem->examples->pdata[index];
        g_autoptr(Bundle) files =
            expectation_bounds(example, false) ? gather(example->path, GATHER_OWN, NULL) : NULL;
        if (files) {
            bundle_add_to_digest(files, digest);
        }
    }
    return g_strdup(g_checksum_get_string(digest));
}

/* A wrong solution that may never be too slow can be at its slowest after its first failure. */
static bool is_timed_past_failures(const Example *example)
{
    for (size_t index = 0; index < example->expectations->len; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        if (expectation->bounds_limit_below && !expectation->scope &&
            (expectation->permitted & RESULT_FAILURE)) {
            return true;
        }
    }
    return false;
}

static GHashTable *measure(Engine *engine, const Problem *problem, JobProgress *progress)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    for (size_t index = 0; index < problem->examples->len; index++) {
        Example *example = problem->examples->pdata[index];
        if (expectation_bounds(example, false)) {
            JobOptions options = {.seconds = MEASURING_SECONDS,
                                  .all = is_timed_past_failures(example)};
            g_ptr_array_add(jobs, job_start(engine, problem, example->path, options));
            g_ptr_array_add(examples, example);
        }
    }
    GHashTable *verdicts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)verdict_free);
    for (size_t index = 0; index < jobs->len; index++) {
        g_hash_table_insert(verdicts, examples->pdata[index],
                            job_finish(jobs->pdata[index], progress, index, jobs->len));
    }
    return verdicts;
}

/* One that does not end says nothing about the time that a solution needs. */
static double find_slowest_ms(GHashTable *verdicts)
{
    GHashTableIter each;
    void *example = NULL;
    void *verdict = NULL;
    double slowest_ms = NAN;
    g_hash_table_iter_init(&each, verdicts);
    while (g_hash_table_iter_next(&each, &example, &verdict)) {
        double bound_ms = expectation_bound_ms(example, verdict, false);
        slowest_ms = bound_ms <= MEASURING_SECONDS * 1000 ? fmax(slowest_ms, bound_ms) : slowest_ms;
    }
    return slowest_ms;
}

static gboolean is_outdated(void *example G_GNUC_UNUSED, void *data, void *seconds)
{
    Verdict *verdict = data;
    Limits *limits = &verdict->limits;
    Limits timed = crew_submission_limits(*(double *)seconds, 0, 0, 0);
    limits->cpu_us = timed.cpu_us;
    limits->wall_us = timed.wall_us;
    return verdict->cpu_ms * 1000 > limits->cpu_us || verdict->wall_ms * 1000 > limits->wall_us;
}

static GHashTable *derive(Engine *engine, Problem *problem, const char *key, JobProgress *progress)
{
    ProblemLimits *limits = &problem->limits;
    GHashTable *verdicts = measure(engine, problem, progress);
    double slowest_ms = find_slowest_ms(verdicts);
    if (isnan(slowest_ms)) {
        limits->source = TIME_LIMIT_DEFAULT;
        limits->seconds = DEFAULT_SECONDS;
        problem_warn(problem,
                     "%s: stores no time limit, and has no solution to derive one from; "
                     "using %d s",
                     problem->folder, DEFAULT_SECONDS);
    } else {
        limits->source = TIME_LIMIT_DERIVED;
        limits->seconds = timing_limit_for(limits, slowest_ms);
        cache_put(key, g_variant_new_double(limits->seconds));
    }
    g_hash_table_foreach_remove(verdicts, is_outdated, &limits->seconds);
    return verdicts;
}

GHashTable *timing_derive(Engine *engine, Problem *problem, JobProgress *progress, GError **error)
{
    g_autofree char *key = identify(problem, error);
    return key ? derive(engine, problem, key, progress) : NULL;
}

bool timing_recall_or_derive(Engine *engine, Problem *problem, JobProgress *progress,
                             GError **error)
{
    g_autofree char *key = identify(problem, error);
    g_autoptr(GVariant) known = key ? cache_get(key, "d") : NULL;
    if (known) {
        problem->limits.source = TIME_LIMIT_DERIVED;
        problem->limits.seconds = g_variant_get_double(known);
    } else if (key) {
        g_hash_table_unref(derive(engine, problem, key, progress));
    }
    return key != NULL;
}
