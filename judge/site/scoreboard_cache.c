#include "site/scoreboard_cache.h"

#include "site/accounts.h"
#include "site/clock.h"
#include "site/contest_submission.h"

enum { MANY_TEAMS = 100, MAX_LAG_US = G_USEC_PER_SEC / 2 };

struct ScoreboardCache {
    size_t changes; /* how many there had been when the texts were made */
    gint64 made_us;
    GBytes *texts[SCOREBOARD_FORMATS][2];
};

ScoreboardCache *scoreboard_cache_new(void)
{
    return g_new0(ScoreboardCache, 1);
}

static void clear_texts(ScoreboardCache *cache)
{
    for (ScoreboardFormat format = 0; format < SCOREBOARD_FORMATS; format++) {
        g_clear_pointer(&cache->texts[format][false], g_bytes_unref);
        g_clear_pointer(&cache->texts[format][true], g_bytes_unref);
    }
}

void scoreboard_cache_free(ScoreboardCache *cache)
{
    clear_texts(cache);
    g_free(cache);
}

static AttemptResult result_of(VerdictCode code)
{
    switch (code) {
    case VERDICT_AC:
        return ATTEMPT_SOLVED;
    case VERDICT_NOT_RUN:
        return ATTEMPT_PENDING;
    case VERDICT_CE:
    case VERDICT_JE:
        return ATTEMPT_NO_PENALTY;
    default:
        return ATTEMPT_REJECTED;
    }
}

/* `places` has each team's index on the board. */
static GArray *list_attempts(const ContestState *state, const size_t *places)
{
    GArray *attempts = g_array_new(FALSE, FALSE, sizeof(StandingsAttempt));
    for (size_t index = 0; index < state->submissions->len; index++) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        const Team *team = submission->account->team;
        if (contest_submission_is_ranked(state, submission)) {
            StandingsAttempt attempt = {
                .team = places[team->index],
                .problem = submission->contest_problem->index,
                .time_ms = clock_contest_ms(state, submission->time_ms),
                .result = result_of(submission->code),
                .scores = (const double *)submission->scores->data,
                .score_count = submission->scores->len,
            };
            g_array_append_val(attempts, attempt);
        }
    }
    return attempts;
}

static json_t *compute(const ContestState *state, bool is_full, bool marks_first)
{
    g_autoptr(GPtrArray) team_ids = g_ptr_array_new();
    g_autoptr(GPtrArray) problem_ids = g_ptr_array_new();
    g_autofree size_t *places = g_new(size_t, state->teams->len + 1);
    g_autoptr(GPtrArray) teams = accounts_list_teams(state);
    for (size_t index = 0; index < teams->len; index++) {
        const Team *team = teams->pdata[index];
        places[team->index] = team_ids->len;
        if (team->enabled_accounts > 0) {
            g_ptr_array_add(team_ids, team->id);
        }
    }
    bool shows_problems = is_full || clock_phase(state) != PHASE_BEFORE;
    for (size_t index = 0; shows_problems && index < state->problems->len; index++) {
        g_ptr_array_add(problem_ids,
                        ((const ContestProblem *)state->problems->pdata[index])->config->id);
    }
    g_autoptr(GArray) attempts = list_attempts(state, places);
    if (!shows_problems) {
        g_array_set_size(attempts, 0);
    }
    StandingsRules rules = clock_rules(state);
    if (is_full || state->clock.thawed_ms) {
        rules.freeze_ms = NEVER_MS;
    }
    return standings_rows(rules, &(StandingsInput){team_ids, problem_ids, attempts}, marks_first);
}

json_t *scoreboard_cache_rows(const ContestState *state, bool is_full)
{
    return compute(state, is_full, true);
}

static json_t *view_for_pages(const ContestState *state, bool is_full)
{
    json_t *names = json_object();
    for (size_t index = 0; index < state->teams->len; index++) {
        const Team *team = state->teams->pdata[index];
        if (team->enabled_accounts > 0) {
            json_object_set_new(names, team->id, json_string(team->first_account->name));
        }
    }
    return json_pack("{sb so so}", "is_frozen", !is_full && clock_is_frozen(state), "teams", names,
                     "rows", scoreboard_cache_rows(state, is_full));
}

bool scoreboard_cache_is_stale(const ContestState *state)
{
    const ScoreboardCache *cache = state->scoreboard_cache;
    if (cache->changes == state->changes->len) {
        return false;
    }
    bool may_lag =
        state->teams->len > MANY_TEAMS && g_get_monotonic_time() < cache->made_us + MAX_LAG_US;
    if (!may_lag) {
        return false;
    }
    for (size_t index = cache->changes; index < state->changes->len; index++) {
        if (g_array_index(state->changes, StateChange, index).kind == CHANGE_ALL) {
            return false;
        }
    }
    return true;
}

GBytes *scoreboard_cache_text(ContestState *state, ScoreboardFormat format, bool is_full)
{
    ScoreboardCache *cache = state->scoreboard_cache;
    clock_tick(state);
    if (cache->changes != state->changes->len && !scoreboard_cache_is_stale(state)) {
        cache->changes = state->changes->len;
        cache->made_us = g_get_monotonic_time();
        clear_texts(cache);
    }
    if (!cache->texts[format][is_full]) {
        json_auto_t *board = format == SCOREBOARD_FOR_PAGES ? view_for_pages(state, is_full)
                                                            : compute(state, is_full, false);
        char *text = json_dumps(board, JSON_COMPACT | JSON_REAL_PRECISION(15));
        cache->texts[format][is_full] = g_bytes_new_take(text, strlen(text));
    }
    return cache->texts[format][is_full];
}
