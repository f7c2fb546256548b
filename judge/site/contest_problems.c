#include "site/contest_problems.h"

#include "problem/formats/load.h"
#include "report/json.h"
#include "site/accounts.h"
#include "site/clock.h"

/* Preparing writes to a problem's folder and to the problem, so one thread does it at a time. */
static GMutex preparing;

void edition_free(Edition *edition)
{
    g_clear_pointer(&edition->reference, reference_free);
    g_clear_pointer(&edition->briefing, briefing_free);
    g_clear_pointer(&edition->problem, problem_free);
    json_decref(edition->warnings);
    g_free(edition);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_free)

static Edition *read_edition(const ContestState *hall, const PlannedProblem *planned,
                             json_t *last_verdict, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&preparing);
    g_autoptr(Edition) edition = g_new0(Edition, 1);
    Problem *problem = edition->problem = problem_load(planned->path, LOAD_TO_JUDGE, error);
    if (!problem) {
        return NULL;
    }
    if (problem->reveal == REVEAL_ALL && !hall->plan->is_practice) {
        problem_warn(problem, "%s: \"reveal: all\" shows teams the secret tests that they fail",
                     planned->id);
    }
    if (!problem_has_samples(problem) && !problem_has_rounds(problem)) {
        problem_warn(problem, "%s: " NO_SAMPLES, planned->id);
    }
    edition->warnings = json_from_texts(problem->warnings);
    /* A team could earn the time with an import that never runs. */
    problem->limits.import_seconds = 0;
    if (planned->seconds > 0) {
        problem_limits_set_seconds(&problem->limits, planned->seconds);
    }
    if (!hall->prepare(hall->engine, problem, last_verdict, error)) {
        return NULL;
    }
    edition->briefing = briefing_make(problem, hall->plan->languages, error);
    return edition->briefing ? g_steal_pointer(&edition) : NULL;
}

/* A JE may be a refusal, whose line has no limits. Returns NULL only on failure. */
static json_t *read_last_verdict(ContestState *hall, const char *problem_id, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Rows) rows = store_select(hall->store, &failure,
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

bool posed_reload(ContestState *hall, Posed *posed, GError **error)
{
    json_auto_t *last_verdict = read_last_verdict(hall, posed->planned->id, error);
    if (!last_verdict) {
        return false;
    }
    g_mutex_unlock(&hall->lock);
    Edition *edition = read_edition(hall, posed->planned, last_verdict, error);
    g_mutex_lock(&hall->lock);
    if (edition) {
        g_ptr_array_add(hall->editions, edition);
        posed->edition = edition;
        contest_state_announce(hall, (Change){.kind = CHANGE_ALL});
    }
    return edition != NULL;
}

bool posed_load_all(ContestState *hall, GError **error)
{
    for (size_t index = 0; index < hall->plan->problems->len; index++) {
        Posed *posed = g_new(Posed, 1);
        *posed = (Posed){hall->plan->problems->pdata[index], index, NULL};
        g_ptr_array_add(hall->posed, posed);
        if (!posed_reload(hall, posed, error)) {
            return false;
        }
    }
    return true;
}

Posed *posed_find(const ContestState *hall, const char *id)
{
    for (size_t index = 0; index < hall->posed->len; index++) {
        Posed *posed = hall->posed->pdata[index];
        if (g_strcmp0(posed->planned->id, id) == 0) {
            return posed;
        }
    }
    return NULL;
}

bool posed_are_shown(const ContestState *hall, const Account *viewer)
{
    return account_is_host(viewer) || clock_phase(hall) != PHASE_BEFORE;
}

Posed *posed_find_for(const ContestState *hall, const Account *viewer, const char *id,
                      GError **error)
{
    if (!posed_are_shown(hall, viewer)) {
        refuse(error, REFUSED_FORBIDDEN, "the contest has not started");
        return NULL;
    }
    Posed *posed = posed_find(hall, id);
    if (!posed) {
        refuse(error, REFUSED_ABSENT, "there is no problem \"%.100s\"", id ?: "");
    }
    return posed;
}

const char *posed_name(const Posed *posed)
{
    return posed->planned->name ?: posed->edition->briefing->title;
}

const Reference *edition_reference(ContestState *hall, Edition *edition)
{
    g_mutex_unlock(&hall->lock);
    g_mutex_lock(&preparing);
    if (!edition->reference) {
        edition->reference = reference_new(hall->engine, edition->problem);
    }
    g_mutex_unlock(&preparing);
    g_mutex_lock(&hall->lock);
    return edition->reference;
}
