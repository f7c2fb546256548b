#include "report/explain/explain_pooled.h"

#include "base/terminal.h"

typedef struct {
    const Reference *reference;
    const char *path;
    const Verdict *verdict;
    ExplainOptions options;
    Explanation *explanation;
} PooledExplanation;

static bool explain_on_worker(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                              GError **error G_GNUC_UNUSED)
{
    PooledExplanation *pooled = context;
    pooled->explanation =
        explain_verdict(pooled->reference, boxes, pooled->path, pooled->verdict, pooled->options);
    return true;
}

/* The time spent waiting for a test to time out is taken from the budget, up to half of it. */
static double seconds_left(double budget_seconds, const Verdict *verdict)
{
    double waited = verdict->code == VERDICT_TLE ? verdict->wall_ms / 1000 : 0;
    return fmax(budget_seconds - waited, budget_seconds / 2);
}

Explanation *explain_pooled(Engine *engine, Problem *problem, const char *path,
                            const Verdict *verdict, double budget_seconds)
{
    if (verdict->tests->len == 0 || verdict->score == problem->best_score) {
        return explanation_new();
    }
    g_autoptr(Reference) reference = reference_new(engine, problem);
    PooledExplanation pooled = {
        .reference = reference,
        .path = path,
        .verdict = verdict,
        .options = {.seconds = seconds_left(budget_seconds, verdict), .use_secrets = true},
    };
    terminal_progress("looking for the cause", 0);
    pool_for_each(engine->pool, 1, explain_on_worker, &pooled, NULL);
    terminal_end_progress();
    return pooled.explanation;
}
