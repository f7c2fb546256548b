#include "site/contest/contest_settings.h"

#include "site/contest/submission.h"

/* What messages call the place where the settings were changed. */
static char *name_source(const ContestConfig *config, ContestOrigin origin, const char *file)
{
    return origin == ORIGIN_FILES ? g_build_filename(config->folder, file, NULL)
                                  : g_strdup(config->id);
}

/* NULL if the contest takes all of the site's. */
static char *join_languages(const ContestConfig *config)
{
    if (!config->lists_languages) {
        return NULL;
    }
    GString *ids = g_string_new(NULL);
    for (size_t index = 0; index < config->languages->len; index++) {
        const Language *language = config->languages->pdata[index];
        g_string_append_printf(ids, "%s%s", index > 0 ? " " : "", language->id);
    }
    return g_string_free(ids, FALSE);
}

/* These change no result, so they may change once that is final. */
static bool store_unranked_settings(Site *site, gint64 key, const ContestConfig *config,
                                    GError **error)
{
    g_autofree char *languages = join_languages(config);
    const ContestRules *rules = &config->rules;
    return store_change(site->store, error,
                        "UPDATE contests SET id = ?, name = ?, languages = ?,"
                        " submissions_per_minute = ?, shows_tests = ?, is_rated = ?,"
                        " team_size = ? WHERE key = ?",
                        "sssddddi", config->id, config->name, languages,
                        (int)rules->submissions_per_minute, rules->shows_tests, rules->is_rated,
                        (int)rules->team_size, key);
}

static bool rank_alike(const ContestRules *one, const ContestRules *other)
{
    return one->start_ms == other->start_ms && one->duration_ms == other->duration_ms &&
           one->freeze_ms == other->freeze_ms && one->penalty_minutes == other->penalty_minutes &&
           one->by_score == other->by_score && one->is_practice == other->is_practice;
}

/*
 * Practice goes on from the start that the contest has had, or else begins when first served. It
 * keeps the contest's duration, which tells that there may be results. Format 1 recorded the start
 * of practice as if a host had pressed Start.
 */
static void carry_into_practice(const Contest *old, Contest *changed, gint64 now_ms)
{
    bool has_started = clock_phase(old, now_ms) != PHASE_BEFORE;
    changed->rules.start_ms = has_started ? old->rules.start_ms : now_ms;
    changed->rules.duration_ms = has_started ? old->rules.duration_ms : 0;
    if (has_started && !old->id) {
        changed->rules.start_ms = old->clock.started_ms;
        changed->clock.started_ms = 0;
    }
}

/* What hosts did to the clock in a rehearsal does not carry over to a start that is yet to come. */
static Contest with_rules(const Contest *old, const ContestRules *rules, gint64 now_ms)
{
    Contest changed = *old;
    changed.rules = *rules;
    bool is_put_off = old->id && rules->start_ms != old->rules.start_ms && rules->start_ms > now_ms;
    if (rules->is_practice) {
        carry_into_practice(old, &changed, now_ms);
    } else if (is_put_off && clock_phase(old, now_ms) != PHASE_BEFORE) {
        changed.clock = (ContestClock){.freeze_at_ms = FREEZE_AS_CONFIGURED};
    }
    return changed;
}

/* How many submissions of official teams fall within the contest; -1 on failure. */
static gint64 count_within(Site *site, const Contest *contest, GError **error)
{
    return store_select_number(site->store, error,
                               "SELECT count(*) FROM " CONTEST_COUNTED_SUBMISSIONS, "iii",
                               CONTEST_COUNTED_VALUES(contest));
}

static bool check_results_stay(Site *site, const Contest *old, const Contest *changed,
                               const ContestConfig *config, GError **error)
{
    bool keeps_start = clock_start_ms(changed) == clock_start_ms(old);
    bool has_no_results = old->rules.is_practice && (keeps_start || !old->rules.duration_ms);
    if (!old->id || has_no_results || rank_alike(&old->rules, &changed->rules)) {
        return true;
    }
    gint64 before = count_within(site, old, error);
    gint64 after = before < 0 ? -1 : count_within(site, changed, error);
    if (after < 0 || after >= before) {
        return after >= 0;
    }
    g_autofree char *source = name_source(config, old->origin, "contest.yaml");
    return error_input(error,
                       "%s: with this start and duration, %d submissions that count would no "
                       "longer count. Put them back. For another contest, make another %s",
                       source, (int)(before - after),
                       old->origin == ORIGIN_FILES ? "folder" : "one");
}

/* Whoever came after the end is ranked if the contest turns out not to be over. */
static bool rank_late_teams(Site *site, const Contest *changed, GError **error)
{
    if (clock_phase(changed, site_now_ms()) == PHASE_OVER) {
        return true;
    }
    return store_change(site->store, error,
                        "UPDATE teams SET kind = 'official', virtual_start_ms = 0"
                        " WHERE contest = ? AND kind != 'official'",
                        "i", changed->key);
}

static bool store_rules(Site *site, const Contest *old, const ContestConfig *config, GError **error)
{
    Contest changed = with_rules(old, &config->rules, site_now_ms());
    const ContestRules *rules = &changed.rules;
    if (!check_results_stay(site, old, &changed, config, error) ||
        !rank_late_teams(site, &changed, error)) {
        return false;
    }
    ContestClock clock = changed.clock;
    return store_change(site->store, error,
                        "UPDATE contests SET start_ms = ?, duration_ms = ?, freeze_ms = ?,"
                        " penalty_minutes = ?, by_score = ?, is_practice = ?, started_ms = ?,"
                        " extension_ms = ?, freeze_at_ms = ?, thawed_ms = ? WHERE key = ?",
                        "iiidddiiiii", rules->start_ms, rules->duration_ms, rules->freeze_ms,
                        (int)rules->penalty_minutes, rules->by_score, rules->is_practice,
                        clock.started_ms, clock.extension_ms, clock.freeze_at_ms, clock.thawed_ms,
                        old->key);
}

/* Does nothing once the contest has the new id. */
static bool rename_problem(Site *site, const Contest *old, const ContestProblemConfig *problem,
                           GError **error)
{
    static const char *const UPDATES[] = {
        "UPDATE submissions SET problem = ?1 WHERE contest = ?2 AND problem = ?3",
        "UPDATE clarifications SET problem = ?1 WHERE contest = ?2 AND problem = ?3",
        "UPDATE OR IGNORE contest_problems SET problem = ?1 WHERE contest = ?2 AND problem = ?3",
    };
    if (!problem->former_id || contest_find_problem(old, problem->id)) {
        return true;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(UPDATES); index++) {
        if (!store_change(site->store, error, UPDATES[index], "sis", problem->id, old->key,
                          problem->former_id)) {
            return false;
        }
    }
    return true;
}

static bool store_problem(Site *site, gint64 key, const ContestProblemConfig *problem,
                          size_t ordinal, GError **error)
{
    return store_change(site->store, error,
                        "INSERT INTO contest_problems"
                        " (contest, problem, ordinal, label, name, rgb, time_limit, folder)"
                        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE"
                        " SET ordinal = ?3, label = ?4, name = ?5, rgb = ?6, time_limit = ?7,"
                        " folder = ?8",
                        "isdsssfs", key, problem->id, (int)ordinal, problem->label, problem->name,
                        problem->rgb, problem->seconds, problem->folder ?: "");
}

static bool is_listed(const GPtrArray *problems, const char *id)
{
    for (size_t index = 0; index < problems->len; index++) {
        if (strcmp(((const ContestProblemConfig *)problems->pdata[index])->id, id) == 0) {
            return true;
        }
    }
    return false;
}

/*
 * Only a problem that the contest has had until now is missed. Format 1 kept no list and allowed a
 * problem to be dropped, so such a contest opens with a warning.
 */
static bool check_results_of_problem_stay(Site *site, const Contest *old,
                                          const ContestConfig *config, const char *id,
                                          GError **error)
{
    if (is_listed(config->problems, id) || is_listed(config->withdrawn_problems, id)) {
        return true;
    }
    gint64 count = store_select_number(
        site->store, error,
        "SELECT count(*) FROM submissions WHERE contest = ? AND problem = ? AND team != 0", "is",
        old->key, id);
    if (count <= 0) {
        return count == 0;
    }
    g_autofree char *source = name_source(config, old->origin, "problems.yaml");
    if (!old->id) {
        g_ptr_array_add(config->warnings,
                        g_strdup_printf("%s: does not list %s, so its %d submissions are kept but "
                                        "do not count",
                                        source, id, (int)count));
        return true;
    }
    if (old->origin != ORIGIN_FILES) {
        return error_input(error, "%s: teams have submitted to %s, so it can only be withdrawn",
                           source, id);
    }
    return error_input(error,
                       "%s: no longer lists %s, which has %d submissions. If its id has changed, "
                       "add \"was: %s\" to its entry. To drop it and its results, list it as "
                       "\"{id: %s, withdrawn: true}\". For another contest, make another folder",
                       source, id, (int)count, id, id);
}

static bool remove_unlisted(Site *site, const Contest *old, const ContestConfig *config,
                            GError **error)
{
    json_auto_t *rows =
        store_select_json(site->store, error,
                          old->id ? "SELECT problem FROM contest_problems WHERE contest = ?"
                                  : "SELECT DISTINCT problem FROM submissions WHERE contest = ?",
                          "i", old->key);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const char *id = json_string_value(json_object_get(json_array_get(rows, index), "problem"));
        if (!check_results_of_problem_stay(site, old, config, id, error)) {
            return false;
        }
        if (!is_listed(config->problems, id) &&
            !store_change(site->store, error,
                          "DELETE FROM contest_problems WHERE contest = ? AND problem = ?", "is",
                          old->key, id)) {
            return false;
        }
    }
    return rows != NULL;
}

static bool has_same_problems(const Contest *contest, const ContestConfig *config)
{
    bool is_same = contest->problems->len == config->problems->len;
    for (size_t index = 0; is_same && index < config->problems->len; index++) {
        const ContestProblemConfig *problem = config->problems->pdata[index];
        is_same = contest_find_problem(contest, problem->id) ||
                  contest_find_problem(contest, problem->former_id);
    }
    return is_same;
}

static bool store_problems(Site *site, const Contest *old, const ContestConfig *config,
                           GError **error)
{
    for (size_t index = 0; index < config->problems->len; index++) {
        const ContestProblemConfig *problem = config->problems->pdata[index];
        if (!rename_problem(site, old, problem, error) ||
            !store_problem(site, old->key, problem, index, error)) {
            return false;
        }
    }
    return remove_unlisted(site, old, config, error);
}

/* Another set of problems is most often a folder that is being used for another week. */
static bool store_final(Site *site, const Contest *old, const ContestConfig *config, GError **error)
{
    g_autofree char *source = name_source(config, old->origin, "contest.yaml");
    if (!has_same_problems(old, config)) {
        return error_input(error,
                           "%s: the results are final, so the contest's problems cannot change. "
                           "Put them back, and press Reopen first. For another contest, make "
                           "another %s",
                           source, old->origin == ORIGIN_FILES ? "folder" : "one");
    }
    if (!rank_alike(&old->rules, &config->rules)) {
        g_ptr_array_add(config->warnings,
                        g_strdup_printf("%s: the results are final, so the clock and the scoring "
                                        "stay as they were; to change them, press Reopen and "
                                        "start the server again",
                                        source));
    }
    return store_problems(site, old, config, error);
}

static bool store_all(Site *site, gint64 key, const ContestConfig *config, GError **error)
{
    g_autoptr(Contest) old = contest_read(site, key, error);
    if (!old || !store_unranked_settings(site, key, config, error)) {
        return false;
    }
    site_announce(site, (Change){.kind = CHANGE_ALL});
    if (old->id && old->clock.finalized_ms) {
        return store_final(site, old, config, error);
    }
    return store_rules(site, old, config, error) && store_problems(site, old, config, error);
}

gint64 contest_settings_store(Site *site, gint64 key, const ContestConfig *config,
                              ContestOrigin origin, GError **error)
{
    if (!store_begin(site->store, error)) {
        return 0;
    }
    if (key == 0) {
        key = store_insert(site->store, error, "INSERT INTO contests (origin) VALUES (?)", "s",
                           CONTEST_ORIGINS[origin]);
    }
    bool is_stored = key != 0 && store_all(site, key, config, error);
    return store_end(site->store, is_stored, error) ? key : 0;
}
