#include "site/contest/submission.h"

#define SELECT_SUBMISSIONS                                                                       \
    "SELECT s.id, s.team, t.id, coalesce(t.name, (SELECT name FROM members WHERE id = member))," \
    " kind, virtual_start_ms, problem, language, time_ms, round, verdict, scores, cpu_ms,"       \
    " started_ms, ended_ms FROM submissions s LEFT JOIN teams t ON t.key = s.team"               \
    " WHERE s.id > ?3 AND s.id < ?4 AND (?5 IS NULL OR t.id = ?5)"                               \
    " AND (?6 IS NULL OR problem = ?6) AND (?7 IS NULL OR verdict = ?7)"

/* The unary plus keeps SQLite from choosing the index of the whole contest. */
#define OF_CONTEST " AND s.contest = ?1 AND ?2 = 0"
#define OF_TEAM " AND +s.contest = ?1 AND s.team = ?2"

void contest_submission_free(ContestSubmission *submission)
{
    g_free(submission->team_id);
    g_free(submission->author);
    g_free(submission->language);
    json_decref(submission->scores);
    g_free(submission);
}

static ContestSubmission *read_row(StoreRows *rows, const ContestProblem *problem)
{
    ContestSubmission *submission = g_new(ContestSubmission, 1);
    *submission = (ContestSubmission){
        .id = store_integer(rows, 0),
        .team_key = store_integer(rows, 1),
        .team_id = g_strdup(store_text(rows, 2)),
        .author = g_strdup(store_text(rows, 3) ?: ""),
        .team_kind = store_is_null(rows, 4) ? TEAM_UPSOLVING : team_kind_named(store_text(rows, 4)),
        .virtual_start_ms = store_integer(rows, 5),
        .problem = problem,
        .language = g_strdup(store_text(rows, 7)),
        .time_ms = store_integer(rows, 8),
        .round = store_integer(rows, 9),
        .code = verdict_code_named(store_text(rows, 10)),
        .scores = store_json(rows, 11),
        .cpu_ms = store_real(rows, 12),
        .started_ms = store_integer(rows, 13),
        .ended_ms = store_integer(rows, 14),
    };
    return submission;
}

GPtrArray *contest_submission_list(Site *site, const Contest *contest, SubmissionQuery query,
                                   GError **error)
{
    static const char *const STATEMENTS[2][2] = {
        {SELECT_SUBMISSIONS OF_CONTEST " ORDER BY s.id",
         SELECT_SUBMISSIONS OF_CONTEST " ORDER BY s.id DESC"},
        {SELECT_SUBMISSIONS OF_TEAM " ORDER BY s.id",
         SELECT_SUBMISSIONS OF_TEAM " ORDER BY s.id DESC"},
    };
    g_autoptr(GPtrArray) list =
        g_ptr_array_new_with_free_func((GDestroyNotify)contest_submission_free);
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, STATEMENTS[query.team_key != 0][query.is_newest_first],
                     "iiiisss", contest->key, query.team_key, query.after,
                     query.before ?: G_MAXINT64, query.team_id, query.problem, query.verdict);
    while ((query.limit == 0 || list->len < query.limit) && store_next(rows, error)) {
        const ContestProblem *problem = contest_find_problem(contest, store_text(rows, 6));
        if (problem) {
            g_ptr_array_add(list, read_row(rows, problem));
        }
    }
    return *error ? NULL : g_steal_pointer(&list);
}

ContestSubmission *contest_submission_read(Site *site, const Contest *contest, gint64 id,
                                           GError **error)
{
    if (id <= 0 || id == G_MAXINT64) {
        return NULL;
    }
    SubmissionQuery query = {.after = id - 1, .before = id + 1};
    g_autoptr(GPtrArray) list = contest_submission_list(site, contest, query, error);
    return list && list->len > 0 ? g_ptr_array_steal_index(list, 0) : NULL;
}

ContestSubmission *contest_submission_find_open(const Access *access, gint64 id, GError **error)
{
    g_autoptr(ContestSubmission) submission =
        contest_submission_read(access->site, access->contest, id, error);
    if (!submission || !access_is_team_or_host(access, submission->team_key)) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "you have no such submission");
        return NULL;
    }
    return g_steal_pointer(&submission);
}

Bundle *contest_submission_read_files(Site *site, gint64 id, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(StoreRows) rows = store_select(
        site->store, error, "SELECT name, content FROM files WHERE submission = ? ORDER BY rowid",
        "i", id);
    while (store_next(rows, error)) {
        g_autoptr(GBytes) content = store_bytes(rows, 1);
        bundle_put(files, store_text(rows, 0), content);
    }
    if (!*error && files->len == 0) {
        error_system(error, "a submission's files were deleted from the database; restore a copy");
    }
    return *error ? NULL : g_steal_pointer(&files);
}

json_t *contest_submission_read_details(Site *site, const ContestSubmission *submission,
                                        GError **error)
{
    json_auto_t *details = json_pack("{sn sn s[]}", "shown", "line", "history");
    g_autoptr(StoreRows) rows = store_select(site->store, error,
                                             "SELECT round, verdict, ended_ms, shown, line"
                                             " FROM judgements WHERE submission = ? ORDER BY round",
                                             "i", submission->id);
    while (store_next(rows, error)) {
        if (store_integer(rows, 0) < submission->round) {
            json_array_append_new(json_object_get(details, "history"),
                                  json_pack("{ss sI}", "verdict", store_text(rows, 1), "time_ms",
                                            (json_int_t)store_integer(rows, 2)));
        } else if (store_integer(rows, 0) == submission->round &&
                   submission->code != VERDICT_NOT_RUN) {
            json_object_set_new(details, "shown", store_json(rows, 3));
            json_object_set_new(details, "line", store_json(rows, 4));
        }
    }
    return *error ? NULL : json_incref(details);
}

/* Without how each subtask failed, which a program could choose by what it read. */
static json_t *list_points(const json_t *groups)
{
    json_t *points = json_array();
    for (size_t index = 0; index < json_array_size(groups); index++) {
        json_t *group = json_copy(json_array_get(groups, index));
        json_object_del(group, "code");
        json_array_append_new(points, group);
    }
    return points;
}

/* A program that did not compile has met no test, so its message tells nothing of them. */
json_t *contest_submission_disclose(const Contest *contest, const ContestSubmission *submission,
                                    json_t *details, Disclosure disclosure)
{
    json_t *shown = json_object_get(details, "shown");
    if (!json_is_object(shown) || disclosure > DISCLOSE_VERDICTS ||
        submission->code == VERDICT_CE) {
        return json_incref(shown);
    }
    json_t *groups = contest->rules.by_score ? json_object_get(shown, "groups") : NULL;
    return json_pack("{ss sO? sb s[] so}", "message", verdict_code_words(submission->code), "log",
                     json_object_get(shown, "log"), "is_long", false, "tests", "groups",
                     list_points(groups));
}

double contest_submission_score(const ContestSubmission *submission)
{
    if (submission->code == VERDICT_JE || submission->code == VERDICT_NOT_RUN) {
        return NAN;
    }
    double sum = 0;
    for (size_t index = 0; index < json_array_size(submission->scores); index++) {
        sum += json_number_value(json_array_get(submission->scores, index));
    }
    return round(sum * 1e6) / 1e6;
}

bool contest_submission_counts(const Contest *contest, const ContestSubmission *submission)
{
    if (submission->team_kind != TEAM_OFFICIAL || !clock_start_ms(contest)) {
        return false;
    }
    gint64 contest_ms = clock_contest_ms(contest, submission->time_ms);
    return contest_ms >= 0 && contest_ms < clock_rules(contest).duration_ms;
}

bool contest_submission_is_public(const Contest *contest, const ContestSubmission *submission)
{
    if (!contest_submission_counts(contest, submission)) {
        return false;
    }
    return contest->clock.thawed_ms ||
           clock_contest_ms(contest, submission->time_ms) < clock_rules(contest).freeze_ms;
}
