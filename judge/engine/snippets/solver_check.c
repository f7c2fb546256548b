#include "engine/snippets/solver_check.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/gather.h"
#include "engine/job.h"
#include "engine/submission_language.h"
#include "language/detect.h"

typedef struct {
    Engine *engine;
    const Problem *problem;
    Submission submission;
    Verdict *verdict;
} SolverRun;

static bool judge_solver(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                         GError **error G_GNUC_UNUSED)
{
    SolverRun *run = context;
    JobOptions options = {.is_solver = true, .all = true};
    run->verdict = job_judge_here(run->engine, boxes, run->problem, &run->submission,
                                  run->problem->solver, options);
    return true;
}

static bool fail(const Problem *problem, const char *what, const char *evidence, GError **error)
{
    g_autofree char *message = g_strdup_printf("%s: the solver %s%s%s", problem->solver, what,
                                               evidence && *evidence ? "\n" : "", evidence ?: "");
    g_autofree char *shown = problem_show(problem, message);
    return error_input(error, "%s", shown);
}

/* A timeout or a failure of the judge's own may be this machine's, and says nothing of a snippet.
 */
static bool check_verdict(const Problem *problem, const Verdict *verdict, GError **error)
{
    if (verdict->code == VERDICT_CE) {
        g_autofree char *what = g_strconcat("does not compile: ", verdict->message, NULL);
        return fail(problem, what, verdict->compilation.log, error);
    }
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        const Outcome *outcome = listed->outcome;
        if (listed->test->snippet.code &&
            (outcome->code == VERDICT_WA || outcome->code == VERDICT_RTE)) {
            g_autofree char *cause = outcome_message(outcome, NULL);
            g_autofree char *what =
                g_strdup_printf("fails the test %s, which starts afresh as each does: %s",
                                listed->test->name, cause);
            return fail(problem, what, outcome->judge_message, error);
        }
    }
    return true;
}

bool solver_check_snippets(Engine *engine, const Problem *problem, GError **error)
{
    if (!problem->solver || !problem_has_snippets(problem)) {
        return true;
    }
    g_autoptr(Bundle) files = gather(problem->solver, GATHER_TRUSTED, NULL);
    const Language *language = files ? detect_language(engine->languages, files, NULL) : NULL;
    if (!language || !submission_language_is_allowed(problem, engine->languages, language)) {
        return true; /* it is there for the other tests */
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "the solver passes the snippets");
    digest_add_text(digest, problem->snapshot.hash);
    bundle_add_to_digest(files, digest);
    const char *key = g_checksum_get_string(digest);
    g_autoptr(GVariant) known = cache_get(key, "b");
    if (known) {
        return true;
    }
    SolverRun run = {engine, problem,
                     .submission = {.is_solver = true, .files = files, .language = language}};
    pool_for_each(engine->pool, 1, judge_solver, &run, NULL);
    g_autoptr(Verdict) verdict = run.verdict;
    if (verdict->code == VERDICT_AC) {
        cache_put(key, g_variant_new_boolean(TRUE));
    }
    return check_verdict(problem, verdict, error);
}
