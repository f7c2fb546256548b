#include "authoring/verify/verify.h"

#include "authoring/verify/examples.h"
#include "authoring/verify/margins.h"
#include "authoring/verify/structure.h"
#include "authoring/verify/validation.h"
#include "engine/prepare.h"
#include "engine/problem_tool.h"
#include "problem/formats/load.h"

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
    verification->judge_failed |= !error_is_users(error);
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

Verification *verify_load(Engine *engine, const Place *place)
{
    Verification *verification = verification_new(place->name, place->shown);
    g_autoptr(GError) error = NULL;
    memory_quota_reserve(&engine->gate, UNTIMED_WORK_KIB);
    verification->problem = problem_load_at(place, LOAD_TO_JUDGE, &error);
    memory_quota_release(&engine->gate, UNTIMED_WORK_KIB);
    verification->findings.problem = verification->problem;
    if (!verification->problem) {
        give_up(verification, error);
    }
    return verification;
}

static void conclude(Verification *verification, const VerifyOptions *options, const GError *error)
{
    const Problem *problem = verification->problem;
    if (error) {
        give_up(verification, error);
    }
    findings_add_all(&verification->findings, FINDING_WARNING, problem->warnings);
    findings_add_all(&verification->findings, FINDING_SKIPPED, problem->unchecked);
    if (options->pin && problem->limits.source == TIME_LIMIT_DERIVED) {
        margins_pin(verification);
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

/* Nothing waits for the inputs to be validated, so that fills the gaps that the rest leaves. */
typedef struct {
    Engine *engine;
    const Memory *memory;
    Findings findings;
    GError *error;
} InputCheck;

static void *check_inputs(void *data)
{
    InputCheck *check = data;
    validation_check_inputs(check->engine, check->memory, check->findings.problem, &check->findings,
                            &check->error);
    return NULL;
}

static bool check_submissions(Engine *engine, Verification *verification,
                              const VerifyOptions *options, GError **error)
{
    Problem *problem = verification->problem;
    if (!prepare_judging(engine, problem, error) ||
        !validation_check_outputs(engine, options->memory, problem, &verification->findings,
                                  error) ||
        !examples_check(engine, verification, options, error)) {
        return false;
    }
    margins_check(verification);
    return true;
}

void verify_check(Engine *engine, Verification *verification, const VerifyOptions *options)
{
    Problem *problem = verification->problem;
    Findings *findings = &verification->findings;
    InputCheck inputs = {.engine = engine, .memory = options->memory};
    findings_init(&inputs.findings);
    inputs.findings.problem = problem;
    bool judgeable = can_judge(engine, problem, &inputs.findings);
    structure_check(problem, &inputs.findings);

    g_autoptr(GError) error = NULL;
    GThread *thread = g_thread_new("inputs", check_inputs, &inputs);
    bool judged = judgeable && check_submissions(engine, verification, options, &error);
    g_thread_join(thread);
    findings_put_first(findings, &inputs.findings);

    g_autoptr(GError) input_error = inputs.error;
    if (judged && !input_error && options->mutate) {
        verification->mutation = mutation_run(engine, problem, options->judging, findings);
    }
    conclude(verification, options, input_error ?: error);
}

size_t verification_remembered(const Verification *verification)
{
    size_t remembered = 0;
    for (size_t index = 0; index < verification->checked->len; index++) {
        remembered += g_array_index(verification->checked, Checked, index).verdict->is_remembered;
    }
    return remembered;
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
