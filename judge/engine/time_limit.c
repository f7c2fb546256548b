#include "engine/time_limit.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/gather.h"
#include "engine/executor.h"
#include "engine/expectation.h"
#include "language/compile/sanitizers.h"
#include "language/toolchain.h"
#include "problem/snapshot/snapshot.h"

/* What a solution may take while it is timed; and DOMjudge's limit for a problem without one. */
enum { MEASURING_SECONDS = 30, DEFAULT_SECONDS = 10 };

/* The least multiple of the resolution that leaves the margin. */
static double limit_for(const ProblemLimits *limits, double slowest_ms)
{
    double steps =
        ceil(slowest_ms / 1000 * limits->accepted_margin / limits->resolution_seconds - 1e-9);
    return fmax(steps, 1) * limits->resolution_seconds;
}

char *time_limit_key(const Problem *problem)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "time limit");
    digest_add_text(digest, problem->snapshot.hash);
    digest_add_number(digest, problem->limits.accepted_margin);
    digest_add_number(digest, problem->limits.resolution_seconds);
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Example *example = problem->examples->pdata[index];
        g_autoptr(Bundle) files =
            expectation_bounds(example, false) ? gather(example->path, GATHER_TRUSTED, NULL) : NULL;
        if (files) {
            bundle_add_to_digest(files, digest);
        }
    }
    return g_strdup(g_checksum_get_string(digest));
}

/* A language that is installed later may bring a slower solution into the limit. */
static char *make_cache_key(const Engine *engine, const Problem *problem)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *key = time_limit_key(problem);
    digest_add_text(digest, key);
    digest_add_text(digest, engine->executor ? engine->executor->name : "here");
    for (size_t index = 0; !engine->executor && index < engine->languages->len; index++) {
        digest_add_text(digest, toolchain_missing_tool(engine->languages->pdata[index]));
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

JobOptions time_limit_options(const Example *example)
{
    return (JobOptions){.seconds = MEASURING_SECONDS, .all = is_timed_past_failures(example)};
}

GHashTable *time_limit_verdicts_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)verdict_free);
}

static void measure(Engine *engine, const Problem *problem, GHashTable *verdicts,
                    JobProgress *progress)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    for (size_t index = 0; index < problem->examples->len; index++) {
        Example *example = problem->examples->pdata[index];
        if (expectation_bounds(example, false) && !g_hash_table_contains(verdicts, example)) {
            JobOptions options = time_limit_options(example);
            g_ptr_array_add(jobs, job_start(engine, problem, example->path, options));
            g_ptr_array_add(examples, example);
        }
    }
    for (size_t index = 0; index < jobs->len; index++) {
        g_hash_table_insert(verdicts, examples->pdata[index],
                            job_finish(jobs->pdata[index], progress, index, jobs->len));
    }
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

/* A limit that left out the slowest solution would fail right submissions. */
static bool check_measured(const Problem *problem, GHashTable *verdicts, GError **error)
{
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Verdict *verdict = g_hash_table_lookup(verdicts, problem->examples->pdata[index]);
        if (verdict && !verdict->refusal && verdict->code == VERDICT_JE) {
            return error_system(
                error,
                "%s: cannot be timed, to derive the time limit: %s; mend that, or store a limit",
                verdict->submission, verdict->judge_message);
        }
    }
    return true;
}

/* Unlike this machine, a cluster may have the language later, and be given submissions in it. */
static unsigned count_untimed(const Engine *engine, Problem *problem, GHashTable *verdicts)
{
    unsigned untimed = 0;
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Verdict *verdict = g_hash_table_lookup(verdicts, problem->examples->pdata[index]);
        if (!verdict || !verdict->refusal || !verdict->language) {
            continue;
        }
        untimed++;
        if (engine->executor) {
            problem_warn(problem,
                         "%s: no worker could time it, so the derived time limit may be too "
                         "short for %s",
                         verdict->submission, verdict->language->name);
        }
    }
    return untimed;
}

static gboolean is_outdated(void *example G_GNUC_UNUSED, void *data, void *seconds)
{
    Verdict *verdict = data;
    Limits *limits = &verdict->limits;
    Limits timed = limits_for_submission(*(double *)seconds, 0, 0, 0);
    if (limits->leak_check) {
        timed = sanitizers_limits(timed);
    }
    limits->cpu_us = timed.cpu_us;
    limits->wall_us = timed.wall_us;
    return verdict->cpu_ms * 1000 > limits->cpu_us || verdict->wall_ms * 1000 > limits->wall_us;
}

bool time_limit_derive(Engine *engine, Problem *problem, GHashTable *verdicts,
                       JobProgress *progress, GError **error)
{
    ProblemLimits *limits = &problem->limits;
    g_autofree char *key = make_cache_key(engine, problem);
    measure(engine, problem, verdicts, progress);
    if (!check_measured(problem, verdicts, error)) {
        return false;
    }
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
        limits->seconds = limit_for(limits, slowest_ms);
    }
    limits->untimed = count_untimed(engine, problem, verdicts);
    bool is_doubtful = engine->executor && limits->untimed > 0;
    if (limits->source == TIME_LIMIT_DERIVED && !is_doubtful) {
        cache_put(key, g_variant_new("(du)", limits->seconds, limits->untimed));
    }
    g_hash_table_foreach_remove(verdicts, is_outdated, &limits->seconds);
    snapshot_retake(problem);
    return true;
}

bool time_limit_recall_or_derive(Engine *engine, Problem *problem, JobProgress *progress,
                                 GError **error)
{
    g_autofree char *key = make_cache_key(engine, problem);
    g_autoptr(GVariant) known = cache_get(key, "(du)");
    if (!known) {
        g_autoptr(GHashTable) verdicts = time_limit_verdicts_new();
        return time_limit_derive(engine, problem, verdicts, progress, error);
    }
    problem->limits.source = TIME_LIMIT_DERIVED;
    g_variant_get(known, "(du)", &problem->limits.seconds, &problem->limits.untimed);
    snapshot_retake(problem);
    return true;
}

void time_limit_keep(Problem *problem, double seconds)
{
    problem->limits.source = TIME_LIMIT_KEPT;
    problem->limits.seconds = seconds;
    snapshot_retake(problem);
}

static bool has_timed_example(const Problem *problem)
{
    for (size_t index = 0; index < problem->examples->len; index++) {
        if (expectation_bounds(problem->examples->pdata[index], false)) {
            return true;
        }
    }
    return false;
}

/* The hash has every bit of the limit, so that is rounded just as limit_for does it. */
static bool keep_if_same(Problem *problem, double seconds, const char *hash)
{
    double resolution = problem->limits.resolution_seconds;
    double rounded = round(seconds / resolution) * resolution;
    g_autofree char *own_hash = snapshot_hash_with_limit(problem, rounded);
    if (g_strcmp0(own_hash, hash) != 0) {
        return false;
    }
    time_limit_keep(problem, rounded);
    return true;
}

double time_limit_of_line(const json_t *line)
{
    return json_number_value(json_object_get(json_object_get(line, "limits"), "cpu_ms")) / 1000;
}

bool time_limit_resume(Problem *problem, const json_t *earlier_line)
{
    double seconds = time_limit_of_line(earlier_line);
    const char *hash = json_string_value(json_object_get(earlier_line, "problem_hash"));
    if (seconds <= 0 || problem->limits.source != TIME_LIMIT_UNKNOWN) {
        return false;
    }
    if (!has_timed_example(problem)) {
        return false;
    }
    /* A sanitized program was given more than the problem's limit. */
    if (problem->course.sanitize &&
        keep_if_same(problem, seconds / sanitizers_time_factor(), hash)) {
        return true;
    }
    return keep_if_same(problem, seconds, hash);
}

static bool is_same_limit(double one_seconds, double other_seconds)
{
    return fabs(one_seconds - other_seconds) < 0.001;
}

void time_limit_warn_if_changed(Problem *problem, const json_t *earlier_line)
{
    double earlier = time_limit_of_line(earlier_line);
    double now = problem->limits.seconds;
    if (earlier <= 0 || problem->limits.source != TIME_LIMIT_DERIVED) {
        return;
    }
    double sanitized = problem->course.sanitize ? now * sanitizers_time_factor() : now;
    if (is_same_limit(earlier, now) || is_same_limit(earlier, sanitized)) {
        return;
    }
    problem_warn(problem,
                 "%s: its derived time limit is now %.10g s, where earlier verdicts "
                 "had %.10g s; to choose the limit, write it in the package's .timelimit",
                 problem->name, now, earlier);
}
