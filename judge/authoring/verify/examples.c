/*
 * Where the package stores no time limit, the examples that bound it are timed first, and their
 * verdicts stand if they hold under the limit that follows. The others are then judged under the
 * limit. Either kind of verdict may be recalled instead, and each has a key of its own.
 */
#include "authoring/verify/examples.h"

#include "base/gather.h"
#include "engine/expectation.h"
#include "engine/problem_tool.h"
#include "engine/submission_language.h"
#include "engine/time_limit.h"
#include "language/detect.h"

/* An example that is being judged. */
typedef struct {
    const Example *example;
    char *files_digest; /* from before any key was made; NULL if it is unreadable */
    char *timed_key;    /* NULL if it has no part in deriving the time limit */
    char *judged_key;   /* NULL if its verdict from being timed holds under the limit */
    Job *job;
    Verdict *verdict;
} PendingExample;

typedef struct {
    Engine *engine;
    Verification *verification;
    const VerifyOptions *options;
    GArray *queue; /* of PendingExample */
} ExampleJudging;

static void pending_clear(void *data)
{
    PendingExample *pending = data;
    g_free(pending->files_digest);
    g_free(pending->timed_key);
    g_free(pending->judged_key);
    g_clear_pointer(&pending->verdict, verdict_free);
}

static void example_judging_clear(ExampleJudging *judging)
{
    g_array_unref(judging->queue);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExampleJudging, example_judging_clear)

static PendingExample *pending_at(const ExampleJudging *judging, size_t index)
{
    return &g_array_index(judging->queue, PendingExample, index);
}

static char *find_reason_to_skip(const Engine *engine, const Problem *problem,
                                 const Example *example)
{
    /* A language that the package names is left for the job to find, or to refuse. */
    if (!example->language) {
        g_autoptr(Bundle) files = gather(example->path, GATHER_TRUSTED, NULL);
        bool is_program =
            files && (!problem->is_output_only || detect_any_language(engine->languages, files));
        char *obstacle =
            is_program ? problem_tool_obstacle(&(Tool){.files = files}, engine->languages) : NULL;
        if (obstacle) {
            return obstacle;
        }
        const Language *language =
            is_program ? detect_packages_language(engine->languages, files, NULL) : NULL;
        if (language && problem->format->is_foreign &&
            !submission_language_is_allowed(problem, engine->languages, language)) {
            return g_strdup_printf("the judge has no grader in %s for this problem",
                                   language->name);
        }
    }
    if (example->expectations->len == 0) {
        return g_strdup("neither its folder nor submissions.yaml says what it should get");
    }
    return NULL;
}

static char *digest_example(const Example *example)
{
    g_autoptr(Bundle) files = gather(example->path, GATHER_TRUSTED, NULL);
    if (!files) {
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    bundle_add_to_digest(files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

static void list_examples(ExampleJudging *judging)
{
    Verification *verification = judging->verification;
    const GPtrArray *examples = verification->problem->examples;
    for (size_t index = 0; index < examples->len; index++) {
        PendingExample pending = {.example = examples->pdata[index]};
        g_autofree char *reason =
            find_reason_to_skip(judging->engine, verification->problem, pending.example);
        if (reason) {
            findings_add(&verification->findings, FINDING_SKIPPED, "%s: %s", pending.example->path,
                         reason);
        } else {
            pending.files_digest = digest_example(pending.example);
            g_array_append_val(judging->queue, pending);
        }
    }
}

static JobOptions judging_options(bool all)
{
    return (JobOptions){.all = all, .measure_margin = true};
}

static char *make_timed_key(const ExampleJudging *judging, const Example *example)
{
    return verify_cache_verdict_key(judging->options->cache, judging->verification->problem,
                                    example, time_limit_options(example));
}

static char *make_judged_key(const ExampleJudging *judging, const Example *example)
{
    const Problem *problem = judging->verification->problem;
    return verify_cache_verdict_key(judging->options->cache, problem, example,
                                    judging_options(example_needs_all_tests(example)));
}

/* Leaves each example the verdict from this, if that holds under the new limit. */
static bool derive_limit(const ExampleJudging *judging, GError **error)
{
    Verification *verification = judging->verification;
    Problem *problem = verification->problem;
    g_autoptr(GHashTable) verdicts = time_limit_verdicts_new();
    for (size_t index = 0; index < judging->queue->len; index++) {
        PendingExample *pending = pending_at(judging, index);
        const Example *example = pending->example;
        pending->timed_key =
            expectation_bounds(example, false) ? make_timed_key(judging, example) : NULL;
        Verdict *verdict = verify_cache_recall_verdict(judging->options->cache, pending->timed_key,
                                                       problem, example);
        if (verdict) {
            g_hash_table_insert(verdicts, (void *)example, verdict);
            verification->limit_is_remembered = true;
        }
    }
    if (!time_limit_derive(judging->engine, problem, verdicts, judging->options->judging, error)) {
        return false;
    }
    for (size_t index = 0; index < judging->queue->len; index++) {
        PendingExample *pending = pending_at(judging, index);
        g_hash_table_steal_extended(verdicts, pending->example, NULL, (void **)&pending->verdict);
    }
    return true;
}

static void start_job(const ExampleJudging *judging, PendingExample *pending, bool all)
{
    pending->job = job_start(judging->engine, judging->verification->problem,
                             pending->example->path, judging_options(all));
}

static void start_example(const ExampleJudging *judging, PendingExample *pending)
{
    const Example *example = pending->example;
    if (pending->verdict && !expectation_needs_more(example, pending->verdict)) {
        return;
    }
    bool all = pending->verdict || example_needs_all_tests(example);
    g_clear_pointer(&pending->verdict, verdict_free);
    pending->judged_key = make_judged_key(judging, example);
    pending->verdict = verify_cache_recall_verdict(judging->options->cache, pending->judged_key,
                                                   judging->verification->problem, example);
    if (!pending->verdict) {
        start_job(judging, pending, all);
    }
}

/* One long run cannot be shared, so those that should be too slow are not left for last. */
static void start_examples(const ExampleJudging *judging, bool too_slow)
{
    for (size_t index = 0; index < judging->queue->len; index++) {
        if (expectation_bounds(pending_at(judging, index)->example, true) == too_slow) {
            start_example(judging, pending_at(judging, index));
        }
    }
}

static void finish_example(const ExampleJudging *judging, size_t index)
{
    PendingExample *pending = pending_at(judging, index);
    if (pending->job) {
        g_clear_pointer(&pending->verdict, verdict_free);
        pending->verdict = job_finish(g_steal_pointer(&pending->job), judging->options->judging,
                                      index, judging->queue->len);
    }
}

/* A second pass runs every test for those whose first failure does not settle the matter. */
static void finish_examples(const ExampleJudging *judging)
{
    for (size_t index = 0; index < judging->queue->len; index++) {
        PendingExample *pending = pending_at(judging, index);
        finish_example(judging, index);
        if (expectation_needs_more(pending->example, pending->verdict)) {
            start_job(judging, pending, true);
        }
    }
    for (size_t index = 0; index < judging->queue->len; index++) {
        finish_example(judging, index);
    }
}

/* The key of the verdict that it ended with. */
static const char *final_key(const PendingExample *pending)
{
    return pending->judged_key ?: pending->timed_key;
}

/* A submission that is edited during the run may have been read in either state. */
static bool is_example_unchanged(const PendingExample *pending)
{
    g_autofree char *digest = digest_example(pending->example);
    return g_strcmp0(digest, pending->files_digest) == 0;
}

/* A new verdict that is not to be kept still displaces the old, which it may contradict. */
static void keep_verdicts(const ExampleJudging *judging)
{
    const VerifyCache *cache = judging->options->cache;
    for (size_t index = 0; index < judging->queue->len; index++) {
        const PendingExample *pending = pending_at(judging, index);
        if (pending->verdict->is_remembered) {
            continue;
        }
        g_autofree char *mismatch = expectation_check(pending->example, pending->verdict);
        bool stands = !mismatch && is_example_unchanged(pending);
        if (pending->judged_key) {
            verify_cache_keep_verdict(cache, pending->timed_key, NULL);
        }
        verify_cache_keep_verdict(cache, final_key(pending), stands ? pending->verdict : NULL);
    }
}

/* A legacy grader may accept a submission that fails whole subtasks. */
static bool is_only_partly_right(const Example *example, const Verdict *verdict)
{
    if (!example_is_accepted(example) || verdict->code != VERDICT_AC ||
        verdict->score == verdict->problem->best_score) {
        return false;
    }
    for (size_t index = 0; index < verdict->tests->len; index++) {
        if (g_array_index(verdict->tests, TestVerdict, index).outcome->code != VERDICT_AC) {
            return true;
        }
    }
    return false;
}

static void check_score(Findings *findings, const Example *example, const Verdict *verdict)
{
    if (verdict->score > verdict->max_score + 1e-6) {
        findings_add(findings, FINDING_ERROR,
                     "%s: scores %.10g, above the most that the package allows, %.10g",
                     example->path, verdict->score, verdict->max_score);
    } else if (is_only_partly_right(example, verdict)) {
        findings_add(
            findings, FINDING_WARNING,
            "%s: fails some tests and scores %.10g; mend it, or move it to partially_accepted",
            example->path, verdict->score);
    }
}

/* Only the start of a source is searched for signs of Python 2, so the compiler may find others. */
static bool turns_out_python2(const Verdict *verdict)
{
    return verdict->code == VERDICT_CE &&
           strstr(verdict->compilation.log ?: "", "Missing parentheses in call to 'print'");
}

static void record(Verification *verification, PendingExample *pending)
{
    Findings *findings = &verification->findings;
    const Example *example = pending->example;
    const Verdict *verdict = pending->verdict;
    if (verdict->refusal) {
        findings_add(findings, FINDING_SKIPPED, "%s", verdict->refusal);
    } else if (turns_out_python2(verdict)) {
        findings_add(findings, FINDING_SKIPPED, "%s: it is in Python 2", example->path);
    } else {
        CheckedExample checked = {example, g_steal_pointer(&pending->verdict),
                                  expectation_check(example, verdict)};
        g_array_append_val(verification->checked, checked);
        verification->judge_failed |= verdict->code == VERDICT_JE;
        check_score(findings, example, verdict);
    }
}

bool examples_check(Engine *engine, Verification *verification, const VerifyOptions *options,
                    GError **error)
{
    Problem *problem = verification->problem;
    g_auto(ExampleJudging) judging = {
        .engine = engine,
        .verification = verification,
        .options = options,
        .queue = g_array_new(FALSE, FALSE, sizeof(PendingExample)),
    };
    g_array_set_clear_func(judging.queue, pending_clear);
    list_examples(&judging);
    if (problem->limits.source == TIME_LIMIT_UNKNOWN && !derive_limit(&judging, error)) {
        return false;
    }
    start_examples(&judging, true);
    start_examples(&judging, false);
    finish_examples(&judging);
    keep_verdicts(&judging);
    for (size_t index = 0; index < judging.queue->len; index++) {
        record(verification, pending_at(&judging, index));
    }
    return true;
}
