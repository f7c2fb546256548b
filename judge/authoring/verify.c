#include "authoring/verify.h"

#include "authoring/margins.h"
#include "authoring/structure.h"
#include "authoring/validation.h"
#include "base/gather.h"
#include "engine/expectation.h"
#include "engine/prepare.h"
#include "engine/timing.h"
#include "engine/workshop.h"
#include "problem/fingerprint.h"
#include "problem/load.h"

/* An example on its way: one of the two is set. */
typedef struct {
    const Example *example;
    Job *job;
    Verdict *verdict;
} Pending;

static void checked_clear(void *data)
{
    verdict_free(((Checked *)data)->verdict);
    g_free(((Checked *)data)->mismatch);
}

static Verification *verification_new(const char *name, const char *shown_folder)
{
    Verification *verification = g_new0(Verification, 1);
    verification->name = g_strdup(name);
    verification->shown_folder = g_strdup(shown_folder);
    verification->checked = g_array_new(FALSE, FALSE, sizeof(Checked));
    g_array_set_clear_func(verification->checked, checked_clear);
    findings_init(&verification->findings);
    return verification;
}

void verification_free(Verification *verification)
{
    g_free(verification->name);
    g_free(verification->shown_folder);
    g_array_unref(verification->checked);
    findings_clear(&verification->findings);
    g_clear_pointer(&verification->mutation, mutation_free);
    g_clear_pointer(&verification->problem, problem_free);
    g_free(verification);
}

static void give_up(Verification *verification, const GError *error)
{
    findings_add(&verification->findings, FINDING_ERROR, "%s", error->message);
    verification->unusable = error_is_users(error);
    verification->judge_failed = !error_is_users(error);
}

Verification *verify_unreadable(const char *shown_folder, const GError *error)
{
    g_autofree char *name = g_path_get_basename(shown_folder);
    Verification *verification = verification_new(name, shown_folder);
    give_up(verification, error);
    return verification;
}

static bool can_judge(const Engine *engine, const Problem *problem, Findings *findings)
{
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    for (size_t index = 0; index < tools->len; index++) {
        const Tool *tool = tools->pdata[index];
        g_autofree char *obstacle = workshop_obstacle(tool, engine->languages);
        if (obstacle) {
            findings_add(findings, FINDING_SKIPPED,
                         "all %u submissions, since they need %s, and %s", problem->examples->len,
                         tool->path, obstacle);
            return false;
        }
    }
    return true;
}

/* A language that the package names is left for the job to find, or to refuse. */
static char *find_reason_to_skip(const Engine *engine, const Example *example)
{
    g_autoptr(Bundle) files = example->language ? NULL : gather(example->path, GATHER_OWN, NULL);
    char *obstacle = files ? workshop_obstacle(&(Tool){.files = files}, engine->languages) : NULL;
    if (!obstacle && example->expectations->len == 0) {
        return g_strdup("neither its folder nor submissions.yaml says what it should get");
    }
    return obstacle;
}

static Job *start_example(Engine *engine, const Problem *problem, const Example *example, bool all)
{
    return job_start(engine, problem, example->path,
                     (JobOptions){.all = all, .measure_margin = true});
}

/* `known` has the verdicts from deriving the time limit, and may be NULL. */
static GArray *start_examples(Engine *engine, Verification *verification, GHashTable *known)
{
    const Problem *problem = verification->problem;
    GArray *queue = g_array_new(FALSE, FALSE, sizeof(Pending));
    for (size_t index = 0; index < problem->examples->len; index++) {
        Pending pending = {.example = problem->examples->pdata[index]};
        g_autofree char *reason = find_reason_to_skip(engine, pending.example);
        const Verdict *verdict = known ? g_hash_table_lookup(known, pending.example) : NULL;
        if (reason) {
            findings_add(&verification->findings, FINDING_SKIPPED, "%s: %s", pending.example->path,
                         reason);
            continue;
        }
        if (verdict && !expectation_needs_more(pending.example, verdict)) {
            g_hash_table_steal_extended(known, pending.example, NULL, (void **)&pending.verdict);
        } else {
            pending.job = start_example(engine, problem, pending.example,
                                        verdict || example_needs_all_tests(pending.example));
        }
        g_array_append_val(queue, pending);
    }
    return queue;
}

/* A legacy grader may accept a submission that fails whole subtasks. */
static bool is_only_partly_right(const Example *example, const Verdict *verdict)
{
    bool failed = false;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        failed =
            failed || g_array_index(verdict->tests, TestVerdict, index).outcome->code != VERDICT_AC;
    }
    return failed && verdict->code == VERDICT_AC && strcmp(example->expected, "accepted") == 0 &&
           verdict->score != verdict->problem->best_score;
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

static void record(Verification *verification, const Example *example, Verdict *verdict)
{
    /* Signs of Python 2 are trusted only near the start of a source; further on, the compiler is.
     */
    bool python2 = verdict->code == VERDICT_CE &&
                   strstr(verdict->compilation.log ?: "", "Missing parentheses in call to 'print'");
    if (verdict->refusal || python2) {
        g_autofree char *old = g_strconcat(example->path, ": it is in Python 2", NULL);
        findings_add(&verification->findings, FINDING_SKIPPED, "%s", verdict->refusal ?: old);
        verdict_free(verdict);
        return;
    }
    Checked checked = {example, verdict, expectation_check(example, verdict)};
    g_array_append_val(verification->checked, checked);
    verification->judge_failed = verification->judge_failed || verdict->code == VERDICT_JE;
    check_score(&verification->findings, example, verdict);
}

/* A second round runs every test for those whose first failure does not settle the matter. */
static void check_examples(Engine *engine, Verification *verification, GHashTable *known,
                           JobProgress *progress)
{
    g_autoptr(GArray) queue = start_examples(engine, verification, known);
    for (size_t index = 0; index < queue->len; index++) {
        Pending *pending = &g_array_index(queue, Pending, index);
        if (pending->job) {
            pending->verdict =
                job_finish(g_steal_pointer(&pending->job), progress, index, queue->len);
        }
        if (expectation_needs_more(pending->example, pending->verdict)) {
            g_clear_pointer(&pending->verdict, verdict_free);
            pending->job = start_example(engine, verification->problem, pending->example, true);
        }
    }
    for (size_t index = 0; index < queue->len; index++) {
        const Pending *pending = &g_array_index(queue, Pending, index);
        record(verification, pending->example,
               pending->verdict ?: job_finish(pending->job, progress, index, queue->len));
    }
}

static bool check_submissions(Engine *engine, Verification *verification,
                              const VerifyOptions *options, GError **error)
{
    Problem *problem = verification->problem;
    g_autoptr(GHashTable) known = NULL;
    if (problem->limits.source == TIME_LIMIT_UNKNOWN) {
        known = timing_derive(engine, problem, options->judging, error);
        if (!known) {
            return false;
        }
    }
    if (!problem_fingerprint(problem, error)) {
        return false;
    }
    check_examples(engine, verification, known, options->judging);
    margins_check(verification);
    if (options->mutate) {
        verification->mutation =
            mutation_run(engine, problem, options->judging, &verification->findings);
    }
    return true;
}

static bool check_problem(Engine *engine, Verification *verification, const VerifyOptions *options,
                          GError **error)
{
    Problem *problem = verification->problem;
    Findings *findings = &verification->findings;
    bool judgeable = can_judge(engine, problem, findings);
    if (options->seconds > 0) {
        problem->limits.seconds = options->seconds;
        problem->limits.source = TIME_LIMIT_STORED;
    }
    if (!(judgeable ? prepare_problem : prepare_tests)(engine, problem, options->generating,
                                                       error)) {
        return false;
    }
    structure_check(problem, findings);
    return validation_check_inputs(engine, problem, findings, error) &&
           (!judgeable || (validation_check_outputs(engine, problem, findings, error) &&
                           check_submissions(engine, verification, options, error)));
}

static void take_notes(Findings *findings, FindingKind kind, const GPtrArray *notes)
{
    for (size_t index = 0; index < notes->len; index++) {
        findings_add(findings, kind, "%s", (const char *)notes->pdata[index]);
    }
}

Verification *verify_problem(Engine *engine, const Place *place, const VerifyOptions *options)
{
    Verification *verification = verification_new(place->name, place->shown);
    g_autoptr(GError) error = NULL;
    Problem *problem = verification->problem = problem_load_at(place, LOAD_TO_JUDGE, &error);
    verification->findings.problem = problem;
    if (!problem || !check_problem(engine, verification, options, &error)) {
        give_up(verification, error);
    }
    if (problem) {
        take_notes(&verification->findings, FINDING_WARNING, problem->warnings);
        take_notes(&verification->findings, FINDING_SKIPPED, problem->unchecked);
    }
    if (problem && options->pin && problem->limits.source == TIME_LIMIT_DERIVED) {
        margins_pin(verification);
    }
    return verification;
}

size_t verification_mismatches(const Verification *verification)
{
    size_t mismatches = 0;
    for (size_t index = 0; index < verification->checked->len; index++) {
        mismatches += g_array_index(verification->checked, Checked, index).mismatch != NULL;
    }
    return mismatches;
}

bool verification_passes(const Verification *verification, bool strict)
{
    GPtrArray *const *lists = verification->findings.lists;
    return verification_mismatches(verification) == 0 && lists[FINDING_ERROR]->len == 0 &&
           (!strict || lists[FINDING_WARNING]->len + lists[FINDING_SKIPPED]->len == 0);
}
