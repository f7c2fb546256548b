#include "site/contest_problems.h"

#include "base/json.h"
#include "problem/formats/load.h"
#include "site/clock.h"
#include "site/contest/config/problems_yaml.h"

/* Preparing writes to a problem's folder and to the problem, so one thread does it at a time. */
static GMutex preparing;

void contest_problems_free_version(ProblemVersion *version)
{
    g_clear_pointer(&version->reference, reference_free);
    g_clear_pointer(&version->public_problem, public_problem_free);
    g_clear_pointer(&version->problem, problem_free);
    json_decref(version->warnings);
    g_free(version);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProblemVersion, contest_problems_free_version)

static ProblemVersion *load_version(const ContestState *state, const ContestProblemConfig *config,
                                    json_t *last_verdict, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&preparing);
    g_autoptr(ProblemVersion) version = g_new0(ProblemVersion, 1);
    /* Since the server started, a zip may have been unpacked to be corrected. */
    g_autofree char *path = problems_yaml_locate(state->config, config->id);
    Problem *problem = version->problem = problem_load(path ?: config->path, LOAD_TO_JUDGE, error);
    if (!problem) {
        return NULL;
    }
    if (problem->reveal == REVEAL_ALL && !state->config->is_practice) {
        problem_warn(problem, "%s: \"reveal: all\" shows teams the secret tests that they fail",
                     config->id);
    }
    if (!problem_has_samples(problem) && !problem_has_rounds(problem)) {
        problem_warn(problem, "%s: " NO_SAMPLES, config->id);
    }
    /* A team could earn the time with an import that never runs. */
    problem->limits.import_seconds = 0;
    if (config->seconds > 0) {
        problem_limits_set_seconds(&problem->limits, config->seconds);
    }
    if (!state->prepare(state->engine, problem, last_verdict, error)) {
        return NULL;
    }
    version->warnings = json_from_texts(problem->warnings);
    version->reference = reference_read(state->engine, problem);
    version->public_problem = public_problem_new(problem, state->config->languages, error);
    return version->public_problem ? g_steal_pointer(&version) : NULL;
}

/* A JE may be a refusal, whose line has no limits. Returns NULL only on failure. */
static json_t *read_last_verdict(ContestState *state, const char *problem_id, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(StoreRows) rows = store_select(state->store, &failure,
                                             "SELECT line FROM judgements"
                                             " JOIN submissions ON submissions.id = submission"
                                             " WHERE problem = ? AND verdict != 'JE'"
                                             " ORDER BY started_ms DESC LIMIT 1",
                                             "s", problem_id);
    if (store_next(rows, &failure)) {
        return store_json(rows, 0);
    }
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return json_null();
}

bool contest_problems_reload(ContestState *state, ContestProblem *contest_problem, GError **error)
{
    json_auto_t *last_verdict = read_last_verdict(state, contest_problem->config->id, error);
    if (!last_verdict) {
        return false;
    }
    g_mutex_unlock(&state->lock);
    ProblemVersion *version = load_version(state, contest_problem->config, last_verdict, error);
    g_mutex_lock(&state->lock);
    if (version) {
        g_ptr_array_add(state->problem_versions, version);
        contest_problem->version = version;
        contest_state_announce(state, (StateChange){.kind = CHANGE_ALL});
    }
    return version != NULL;
}

bool contest_problems_load(ContestState *state, GError **error)
{
    for (size_t index = 0; index < state->config->problems->len; index++) {
        ContestProblem *contest_problem = g_new(ContestProblem, 1);
        *contest_problem = (ContestProblem){state->config->problems->pdata[index], index, NULL};
        g_ptr_array_add(state->problems, contest_problem);
        if (!contest_problems_reload(state, contest_problem, error)) {
            return false;
        }
    }
    return true;
}

ContestProblem *contest_problems_find(const ContestState *state, const char *id)
{
    for (size_t index = 0; index < state->problems->len; index++) {
        ContestProblem *contest_problem = state->problems->pdata[index];
        if (g_strcmp0(contest_problem->config->id, id) == 0) {
            return contest_problem;
        }
    }
    return NULL;
}

bool contest_problems_are_shown(const ContestState *state, const Account *viewer)
{
    return account_is_host(viewer) || clock_phase(state) != PHASE_BEFORE;
}

ContestProblem *contest_problems_find_for(const ContestState *state, const Account *viewer,
                                          const char *id, GError **error)
{
    if (!contest_problems_are_shown(state, viewer)) {
        refusal_set(error, REFUSED_FORBIDDEN, "the contest has not started");
        return NULL;
    }
    ContestProblem *contest_problem = contest_problems_find(state, id);
    if (!contest_problem) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no problem \"%.100s\"", id ?: "");
    }
    return contest_problem;
}

const char *contest_problems_name(const ContestProblem *contest_problem)
{
    return contest_problem->config->name ?: contest_problem->version->public_problem->title;
}

const Reference *contest_problems_reference(ContestState *state, ProblemVersion *version)
{
    g_mutex_unlock(&state->lock);
    g_mutex_lock(&preparing);
    reference_build(version->reference);
    g_mutex_unlock(&preparing);
    g_mutex_lock(&state->lock);
    return version->reference;
}
