#include "site/contest/contest.h"

#define SELECT_CONTEST                                                                  \
    "SELECT key, id, name, origin, start_ms, duration_ms, freeze_ms, penalty_minutes,"  \
    " submissions_per_minute, by_score, is_practice, shows_tests, is_rated, languages," \
    " started_ms, extension_ms, freeze_at_ms, thawed_ms, finalized_ms, team_size FROM contests"

const char *const CONTEST_ORIGINS[] = {"files", "browser", "library", NULL};

static void problem_row_free(void *data)
{
    ContestProblem *problem = data;
    g_free(problem->id);
    g_free(problem->label);
    g_free(problem->name);
    g_free(problem->rgb);
    g_free(problem->folder);
    g_free(problem->hash);
    g_free(problem);
}

void contest_free(Contest *contest)
{
    g_free(contest->id);
    g_free(contest->name);
    g_ptr_array_unref(contest->languages);
    g_ptr_array_unref(contest->problems);
    g_free(contest);
}

static ContestOrigin origin_named(const char *name)
{
    ContestOrigin origin = ORIGIN_FILES;
    while (origin < ORIGIN_LIBRARY && strcmp(CONTEST_ORIGINS[origin], name) != 0) {
        origin++;
    }
    return origin;
}

/* `ids` has spaces between them, and is NULL for all. */
static GPtrArray *choose_languages(const Site *site, const char *ids)
{
    const GPtrArray *installed = site->config->languages;
    GPtrArray *languages = g_ptr_array_new();
    if (!ids) {
        g_ptr_array_extend(languages, (GPtrArray *)installed, NULL, NULL);
        return languages;
    }
    g_auto(GStrv) wanted = g_strsplit(ids, " ", -1);
    for (char **id = wanted; *id; id++) {
        for (size_t index = 0; index < installed->len; index++) {
            if (strcmp(((const Language *)installed->pdata[index])->id, *id) == 0) {
                g_ptr_array_add(languages, installed->pdata[index]);
            }
        }
    }
    return languages;
}

static Contest *read_row(const Site *site, StoreRows *rows)
{
    Contest *contest = g_new(Contest, 1);
    *contest = (Contest){
        .key = store_integer(rows, 0),
        .id = g_strdup(store_text(rows, 1)),
        .name = g_strdup(store_text(rows, 2)),
        .origin = origin_named(store_text(rows, 3)),
        .rules = {.start_ms = store_integer(rows, 4),
                  .duration_ms = store_integer(rows, 5),
                  .freeze_ms = store_integer(rows, 6),
                  .penalty_minutes = store_integer(rows, 7),
                  .submissions_per_minute = store_integer(rows, 8),
                  .team_size = store_integer(rows, 19),
                  .by_score = store_integer(rows, 9),
                  .is_practice = store_integer(rows, 10),
                  .shows_tests = store_integer(rows, 11),
                  .is_rated = store_integer(rows, 12)},
        .languages = choose_languages(site, store_text(rows, 13)),
        .clock = {.started_ms = store_integer(rows, 14),
                  .extension_ms = store_integer(rows, 15),
                  .freeze_at_ms = store_integer(rows, 16),
                  .thawed_ms = store_integer(rows, 17),
                  .finalized_ms = store_integer(rows, 18)},
        .problems = g_ptr_array_new_with_free_func(problem_row_free),
    };
    return contest;
}

static bool read_problems(Site *site, Contest *contest, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        site->store, error,
        "SELECT problem, label, coalesce(name, title, problem), rgb, time_limit, folder, is_hidden,"
        " hash, seconds, max_score, test_count FROM contest_problems WHERE contest = ?"
        " ORDER BY ordinal, problem",
        "i", contest->key);
    while (store_next(rows, error)) {
        ContestProblem problem = {
            .id = g_strdup(store_text(rows, 0)),
            .label = g_strdup(store_text(rows, 1)),
            .name = g_strdup(store_text(rows, 2)),
            .rgb = g_strdup(store_text(rows, 3)),
            .index = contest->problems->len,
            .time_limit = store_real(rows, 4),
            .folder = g_strdup(store_text(rows, 5)),
            .is_hidden = store_integer(rows, 6),
            .hash = g_strdup(store_text(rows, 7)),
            .seconds = store_real(rows, 8),
            .max_score = store_is_null(rows, 9) ? INFINITY : store_real(rows, 9),
            .test_count = (int)store_integer(rows, 10),
        };
        g_ptr_array_add(contest->problems, g_memdup2(&problem, sizeof problem));
    }
    return !*error;
}

/* The rows are still open while the problems are read, so both are of the same moment. */
static Contest *read_one(Site *site, StoreRows *rows, GError **error)
{
    if (!store_next(rows, error)) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such contest");
        return NULL;
    }
    g_autoptr(Contest) contest = read_row(site, rows);
    return read_problems(site, contest, error) ? g_steal_pointer(&contest) : NULL;
}

Contest *contest_read(Site *site, gint64 key, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, SELECT_CONTEST " WHERE key = ?", "i", key);
    return read_one(site, rows, error);
}

Contest *contest_find(Site *site, const char *id, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, SELECT_CONTEST " WHERE id = ?", "s", id);
    return read_one(site, rows, error);
}

GPtrArray *contest_list(Site *site, const char *problem_id, GError **error)
{
    g_autoptr(GPtrArray) contests = g_ptr_array_new_with_free_func((GDestroyNotify)contest_free);
    g_autoptr(StoreRows) rows = NULL;
    if (problem_id) {
        rows = store_select(site->store, error,
                            SELECT_CONTEST " WHERE origin != 'library' AND key IN"
                                           " (SELECT contest FROM contest_problems"
                                           " WHERE problem = ?) ORDER BY key",
                            "s", problem_id);
    } else {
        rows = store_select(site->store, error,
                            SELECT_CONTEST " WHERE origin != 'library' ORDER BY key", "");
    }
    while (store_next(rows, error)) {
        g_ptr_array_add(contests, read_row(site, rows));
    }
    return *error ? NULL : g_steal_pointer(&contests);
}

const ContestProblem *contest_find_problem(const Contest *contest, const char *id)
{
    for (size_t index = 0; index < contest->problems->len; index++) {
        const ContestProblem *problem = contest->problems->pdata[index];
        if (g_strcmp0(problem->id, id) == 0) {
            return problem;
        }
    }
    return NULL;
}
