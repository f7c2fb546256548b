#include "engine/unit_tests/suite_trial.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/version.h"
#include "box/describe_end.h"
#include "engine/problem_tool.h"
#include "engine/runner/timed_run.h"
#include "engine/submission.h"
#include "engine/unit_tests/harness_run.h"
#include "engine/verdict_key.h"

/* The events `test`, `skipped` and `warning`. */
#define CACHED_TYPE "aas"

enum { MAX_TESTS = 10000, LISTING_SECONDS = 30, FIELD_ID = 1 };

typedef struct {
    const SuiteTrial *trial;
    Problem problem; /* a shallow copy of the real one, whose suite is the one that is tried */
    Program *program;
    Limits limits;
    GVariant *events;
} SuiteAttempt;

static ListedUnitTest read_listed(char *const *event)
{
    const char *title = harness_run_field(event, 5);
    return (ListedUnitTest){
        .unit = {.id = g_strdup(harness_run_field(event, FIELD_ID)),
                 .file = g_strdup(harness_run_field(event, 3)),
                 .place = g_strdup(harness_run_field(event, 4)),
                 .title = *title ? g_strdup(title) : NULL},
        .short_name = g_strdup(harness_run_field(event, 2)),
        .weight = g_strdup(harness_run_field(event, 6)),
        .visibility = g_strdup(harness_run_field(event, 7)),
    };
}

static bool build(SuiteAttempt *run, WorkerBoxes *boxes, GError **error)
{
    const SuiteTrial *trial = run->trial;
    const ProblemLimits *limits = &run->problem.limits;
    g_autoptr(Verdict) verdict = verdict_new(&run->problem, trial->name);
    verdict->language = trial->language;
    verdict->limits = limits_for_submission(limits->seconds, limits->memory_mib, limits->output_mib,
                                            limits->processes);
    Submission submission = {.is_solver = true, .files = trial->files};
    g_autoptr(GError) cause = NULL;
    run->program = submission_build(&submission, trial->engine, boxes, verdict, &cause);
    run->limits = verdict->limits;
    if (run->program) {
        return true;
    }
    const char *log = verdict->compilation.log ?: "";
    g_set_error(error, JUDGE_ERROR, error_is_users(cause) ? JUDGE_ERROR_INPUT : JUDGE_ERROR_SYSTEM,
                "%s: the unit tests cannot be built with %s: %s%s%s", run->problem.suite.origin,
                trial->name, cause->message, *log ? "\n" : "", log);
    return false;
}

static bool check_listed_whole(const SuiteAttempt *run, const HarnessRun *listing,
                               const Limits *limits, GError **error)
{
    char *const *broken = harness_run_find(listing, "broken");
    if (!broken && harness_run_find(listing, "end")) {
        return true;
    }
    g_autofree char *end = describe_end(&listing->end.report, limits);
    g_autofree char *cause = broken
                                 ? g_strconcat("\n", harness_run_field(broken, 2), NULL)
                                 : g_strconcat("the program ", end, "\n", listing->end.log, NULL);
    return error_input(error, "%s: the unit tests cannot be loaded with %s: %s",
                       run->problem.suite.origin, run->trial->name, g_strchomp(cause));
}

/* Of Test, each named by its id. */
static GPtrArray *make_tests(const SuiteAttempt *run, const HarnessRun *listing, GError **error)
{
    const char *origin = run->problem.suite.origin;
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < listing->events->len; index++) {
        char *const *event = listing->events->pdata[index];
        if (!harness_run_is(event, "test")) {
            continue;
        }
        Test *test = test_new(harness_run_field(event, FIELD_ID));
        test->unit =
            (UnitTest){g_strdup(test->name), .file = g_strdup(harness_run_field(event, 3))};
        g_ptr_array_add(tests, test);
        if (!g_hash_table_add(ids, test->name)) {
            error_input(error, "%s: two unit tests are called %s; rename one", origin, test->name);
            return NULL;
        }
        if (!bundle_find(run->problem.suite.files, test->unit.file)) {
            error_input(error, "%s: the test %s is defined in %s, which is not among unit_tests",
                        origin, test->name, test->unit.file);
            return NULL;
        }
    }
    if (tests->len == 0 || tests->len > MAX_TESTS) {
        error_input(error, "%s: there must be 1 to %d unit tests, and the framework finds %u",
                    origin, MAX_TESTS, tests->len);
        return NULL;
    }
    return g_steal_pointer(&tests);
}

/* Otherwise every submission would lose that test's points, through no fault of its own. */
static bool check_passed(const SuiteAttempt *run, const TestResult *result, GError **error)
{
    const Outcome *outcome = &result->outcome;
    if (result->was_skipped || outcome->code == VERDICT_AC) {
        return true;
    }
    g_autofree char *message = outcome_message(outcome, result->test->name);
    const char *advice = outcome->code == VERDICT_TLE ? "; set a larger time_limit" : "";
    g_set_error(error, JUDGE_ERROR,
                outcome->code == VERDICT_JE ? JUDGE_ERROR_SYSTEM : JUDGE_ERROR_INPUT,
                "%s: %s must pass every unit test, but gets %s%s%s%s", run->problem.suite.origin,
                run->trial->name, message, advice, outcome->judge_message ? "\n" : "",
                outcome->judge_message ?: "");
    return false;
}

/* The set of the ids of those that were skipped, borrowed from `tests`. */
static GHashTable *run_tests(const SuiteAttempt *run, WorkerBoxes *boxes, const GPtrArray *tests,
                             GError **error)
{
    g_autoptr(GHashTable) skipped = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) results = run_results_new(tests);
    TimedRun timed = {
        .engine = run->trial->engine,
        .setup = {.problem = &run->problem, .program = run->program, .limits = run->limits}};
    for (size_t index = 0; run->trial->must_pass && index < results->len; index++) {
        TestResult *result = &g_array_index(results, TestResult, index);
        timed_run_first(&timed, boxes, result, results->len - index);
        if (!check_passed(run, result, error)) {
            return NULL;
        }
        if (result->was_skipped) {
            g_hash_table_add(skipped, result->test->name);
        }
    }
    return g_steal_pointer(&skipped);
}

static GVariant *keep_events(const HarnessRun *listing, GHashTable *skipped)
{
    GVariantBuilder kept = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(CACHED_TYPE));
    for (size_t index = 0; index < listing->events->len; index++) {
        char *const *event = listing->events->pdata[index];
        const char *id = harness_run_field(event, FIELD_ID);
        if (harness_run_is(event, "test") && g_hash_table_contains(skipped, id)) {
            g_autofree char *text =
                g_strdup_printf("%s is skipped on the solver, so it does not count", id);
            g_variant_builder_add(&kept, "^as", (const char *[]){"warning", text, NULL});
            g_auto(GStrv) renamed = g_strdupv((char **)event);
            g_free(renamed[0]);
            renamed[0] = g_strdup("skipped");
            g_variant_builder_add(&kept, "^as", renamed);
        } else if (harness_run_is(event, "test") || harness_run_is(event, "skipped") ||
                   harness_run_is(event, "warning")) {
            g_variant_builder_add(&kept, "^as", event);
        }
    }
    return g_variant_ref_sink(g_variant_builder_end(&kept));
}

static GVariant *list_and_run(const SuiteAttempt *run, WorkerBoxes *boxes, GError **error)
{
    HarnessRequest request = {&run->problem, run->program->whole_suite, run->problem.suite.files,
                              .limits = run->limits};
    request.limits.cpu_us = LISTING_SECONDS * G_USEC_PER_SEC;
    request.limits.wall_us = 2 * request.limits.cpu_us;
    g_auto(HarnessRun) listing = {0};
    MemoryQuota *quota = &run->trial->engine->memory_quota;
    memory_quota_reserve(quota, UNTIMED_WORK_KIB);
    bool has_run =
        harness_run(&request, worker_boxes_submission_box(boxes, &run->limits), &listing, error);
    memory_quota_release(quota, UNTIMED_WORK_KIB);
    if (!has_run || !check_listed_whole(run, &listing, &request.limits, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) tests = make_tests(run, &listing, error);
    g_autoptr(GHashTable) skipped = tests ? run_tests(run, boxes, tests, error) : NULL;
    return skipped ? keep_events(&listing, skipped) : NULL;
}

static char *make_key(const SuiteAttempt *run)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(VerdictKeyMaker) maker = verdict_key_maker_new(run->trial->engine);
    digest_add_text(digest, "unit tests " CACHED_TYPE);
    digest_add_number(digest, JUDGE_RULES_VERSION);
    digest_add_text(digest, run->program->whole_suite->id);
    verdict_key_add_toolchain(maker, run->trial->language, digest);
    digest_add_list(digest, run->problem.suite.expected_files);
    digest_add_number(digest, run->problem.suite.runs_disabled);
    digest_add_number(digest, run->trial->must_pass);
    digest_add_number(digest, run->limits.cpu_us);
    digest_add_number(digest, run->limits.memory_kib);
    digest_add_number(digest, run->limits.processes);
    return g_strdup(g_checksum_get_string(digest));
}

static bool try_on_worker(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                          GError **error)
{
    SuiteAttempt *run = context;
    if (!build(run, boxes, error)) {
        return false;
    }
    g_autofree char *key = make_key(run);
    run->events = cache_get(key, CACHED_TYPE);
    if (run->events) {
        return true;
    }
    run->events = list_and_run(run, boxes, error);
    if (run->events) {
        cache_put(key, run->events);
    }
    return run->events != NULL;
}

static void add_skipped(UnitSuite *suite, ListedUnitTest listed)
{
    if (!suite->skipped) {
        suite->skipped = unit_listing_new();
    }
    g_array_append_val(suite->skipped, listed);
}

GArray *suite_trial_list(const SuiteTrial *trial, Bundle *test_files, GError **error)
{
    g_autoptr(GPtrArray) no_tests = g_ptr_array_new();
    SuiteAttempt run = {.trial = trial, .problem = *trial->problem};
    run.problem.tests = no_tests;
    run.problem.suite.files = test_files;
    run.problem.suite.shown_files = NULL;
    bool has_run = pool_for_each(trial->engine->pool, 1, try_on_worker, &run, error);
    g_clear_pointer(&run.program, program_free);
    if (!has_run) {
        return NULL;
    }
    g_autoptr(GVariant) events = run.events;
    GArray *listing = unit_listing_new();
    for (size_t index = 0; index < g_variant_n_children(events); index++) {
        g_auto(GStrv) event = NULL;
        g_variant_get_child(events, index, "^as", &event);
        if (harness_run_is(event, "warning")) {
            problem_warn(trial->problem, "%s: %s", trial->problem->suite.origin,
                         harness_run_field(event, 1));
        } else if (harness_run_is(event, "skipped")) {
            add_skipped(&trial->problem->suite, read_listed(event));
        } else {
            ListedUnitTest listed = read_listed(event);
            g_array_append_val(listing, listed);
        }
    }
    return listing;
}
