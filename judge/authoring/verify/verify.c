#include "authoring/verify/verify.h"

#include "authoring/verify/examples.h"
#include "authoring/verify/starter_check.h"
#include "authoring/verify/structure.h"
#include "authoring/verify/time_margins.h"
#include "authoring/verify/validator_checks.h"
#include "engine/prepare.h"
#include "engine/problem_tool.h"
#include "engine/submission_rules.h"
#include "language/detect.h"
#include "problem/formats/load.h"

Verification *verify_unreadable(const char *shown_folder, const GError *error)
{
    g_autofree char *name = g_path_get_basename(shown_folder);
    Verification *verification = verification_new(name, shown_folder);
    verification_fail(verification, error);
    return verification;
}

static bool can_judge(const Engine *engine, const Problem *problem, Findings *findings)
{
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    for (size_t index = 0; index < tools->len; index++) {
        const Tool *tool = tools->pdata[index];
        g_autofree char *obstacle = problem_tool_obstacle(tool, engine->languages);
        if (obstacle) {
            findings_add(findings, FINDING_SKIPPED,
                         "all %u submissions, since they need %s, and %s", problem->examples->len,
                         tool->path, obstacle);
            return false;
        }
    }
    return true;
}

Verification *verify_load(Engine *engine, const ProblemLocation *location)
{
    Verification *verification = verification_new(location->name, location->shown);
    g_autoptr(GError) error = NULL;
    memory_quota_reserve(&engine->memory_quota, UNTIMED_WORK_KIB);
    verification->problem = problem_load_at(location, LOAD_TO_JUDGE, &error);
    memory_quota_release(&engine->memory_quota, UNTIMED_WORK_KIB);
    verification->findings.problem = verification->problem;
    if (!verification->problem) {
        verification_fail(verification, error);
    }
    return verification;
}

static void conclude(Verification *verification, const VerifyOptions *options, const GError *error)
{
    const Problem *problem = verification->problem;
    if (error) {
        verification_fail(verification, error);
    }
    findings_add_all(&verification->findings, FINDING_WARNING, problem->warnings);
    findings_add_all(&verification->findings, FINDING_SKIPPED, problem->unchecked);
    if (options->pin && problem->limits.source == TIME_LIMIT_DERIVED) {
        time_margins_pin_limit(verification);
    }
}

bool verify_generate(Engine *engine, Verification *verification, const VerifyOptions *options)
{
    Problem *problem = verification->problem;
    if (!problem) {
        return false;
    }
    if (options->seconds > 0) {
        problem_limits_set_seconds(&problem->limits, options->seconds);
    }
    g_autoptr(GError) error = NULL;
    if (!prepare_tests(engine, problem, options->generating, &error)) {
        conclude(verification, options, error);
        return false;
    }
    return true;
}

/*
 * Inputs are validated on a thread of their own, which uses the workers that judging leaves
 * idle.
 */
typedef struct {
    Engine *engine;
    const VerifyCache *cache;
    Findings findings;
    GError *error;
} InputValidation;

static void *check_inputs(void *data)
{
    InputValidation *check = data;
    validator_checks_on_inputs(check->engine, check->cache, check->findings.problem,
                               &check->findings, &check->error);
    return NULL;
}

static bool check_submissions(Engine *engine, Verification *verification,
                              const VerifyOptions *options, GError **error)
{
    Problem *problem = verification->problem;
    if (!prepare_judging(engine, problem, error)) {
        return false;
    }
    if (!validator_checks_on_outputs(engine, options->cache, problem, &verification->findings,
                                     error)) {
        return false;
    }
    if (!examples_check(engine, verification, options, error)) {
        return false;
    }
    time_margins_check(verification);
    starter_check_run(engine, verification);
    return true;
}

/* It makes the answers all the same, but nothing then shows that the rules can be kept. */
static void check_solver_rules(const Engine *engine, const Problem *problem, Findings *findings)
{
    const char *path = problem->solver ?: problem->suite.solver;
    if (!path || (!problem->course.banned && !problem->course.required)) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Tool) solver = tool_read(path, NULL, problem->constants, &error);
    const Language *language =
        solver ? detect_language(engine->languages, solver->files, &error) : NULL;
    if (!language || !submission_rules_check(problem, engine->languages, language, solver->files,
                                             NULL, &error)) {
        findings_add(findings, FINDING_ERROR, "the solver %s does not keep the rules: %s", path,
                     error->message);
    }
}

void verify_check(Engine *engine, Verification *verification, const VerifyOptions *options)
{
    Problem *problem = verification->problem;
    Findings *findings = &verification->findings;
    InputValidation inputs = {.engine = engine, .cache = options->cache};
    findings_init(&inputs.findings);
    inputs.findings.problem = problem;
    bool judgeable = can_judge(engine, problem, &inputs.findings);
    structure_check(engine, problem, &inputs.findings);
    check_solver_rules(engine, problem, &inputs.findings);

    g_autoptr(GError) error = NULL;
    GThread *thread = g_thread_new("inputs", check_inputs, &inputs);
    bool judged = judgeable && check_submissions(engine, verification, options, &error);
    g_thread_join(thread);
    findings_put_first(findings, &inputs.findings);

    g_autoptr(GError) input_error = inputs.error;
    if (judged && !input_error && options->mutate) {
        verification->mutation = mutation_testing_run(engine, problem, options->judging, findings);
    }
    conclude(verification, options, input_error ?: error);
}
