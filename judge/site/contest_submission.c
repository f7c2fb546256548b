#include "site/contest_submission.h"

#include "site/clock.h"
#include "site/contest_problems.h"

void contest_submission_free(ContestSubmission *submission)
{
    g_array_unref(submission->scores);
    g_free(submission);
}

static ContestSubmission *add_to_state(ContestState *state, ContestSubmission draft)
{
    draft.id = state->submissions->len + 1;
    draft.language = g_intern_string(draft.language);
    draft.code = VERDICT_NOT_RUN;
    draft.scores = g_array_new(FALSE, FALSE, sizeof(double));
    ContestSubmission *submission = g_memdup2(&draft, sizeof draft);
    g_ptr_array_add(state->submissions, submission);
    return submission;
}

static void apply(ContestSubmission *submission, const Judgement *judgement)
{
    submission->code = judgement->code;
    submission->problem_hash = g_intern_string(judgement->problem_hash);
    submission->cpu_ms = judgement->cpu_ms;
    submission->started_ms = judgement->started_ms;
    submission->ended_ms = judgement->ended_ms;
    g_array_set_size(submission->scores, 0);
    for (size_t index = 0; index < json_array_size(judgement->scores); index++) {
        double score = json_number_value(json_array_get(judgement->scores, index));
        g_array_append_val(submission->scores, score);
    }
}

bool contest_submission_load_all(ContestState *state, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(state->store, error,
                     "SELECT id, account, problem, language, time_ms, s.round, verdict, scores,"
                     " cpu_ms, started_ms, ended_ms,"
                     " iif(verdict = 'JE', NULL, json_extract(line, '$.problem_hash'))"
                     " FROM submissions s LEFT JOIN judgements j"
                     " ON submission = id AND j.round = s.round ORDER BY id",
                     "");
    while (store_next(rows, error)) {
        ContestSubmission draft = {
            .account = contest_state_item(state->accounts, sqlite3_column_int64(rows, 1)),
            .contest_problem = contest_problems_find(state, store_text(rows, 2)),
            .language = store_text(rows, 3),
            .time_ms = sqlite3_column_int64(rows, 4),
            .round = sqlite3_column_int64(rows, 5)};
        g_auto(Judgement) judgement = {.code = verdict_code_named(store_text(rows, 6)),
                                       .scores = store_json(rows, 7),
                                       .problem_hash = store_text(rows, 11),
                                       .cpu_ms = sqlite3_column_double(rows, 8),
                                       .started_ms = sqlite3_column_int64(rows, 9),
                                       .ended_ms = sqlite3_column_int64(rows, 10)};
        ContestSubmission *submission = add_to_state(state, draft);
        apply(submission, &judgement);
        if (!submission->account || submission->id != sqlite3_column_int64(rows, 0)) {
            return error_input(error, ROWS_WERE_DELETED);
        }
    }
    return !*error;
}

ContestSubmission *contest_submission_add(ContestState *state, ContestSubmission draft,
                                          const Bundle *files, GError **error)
{
    gint64 id = state->submissions->len + 1;
    draft.round = 1;
    if (!store_begin(state->store, error)) {
        return NULL;
    }
    bool stored = store_change(state->store, error, "INSERT INTO submissions VALUES (?,?,?,?,?,?)",
                               "iissii", id, draft.account->id, draft.contest_problem->config->id,
                               draft.language, draft.time_ms, draft.round);
    for (size_t index = 0; stored && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        stored = store_change(state->store, error, "INSERT INTO files VALUES (?, ?, ?)", "isb", id,
                              file->name, file->content);
    }
    if (!store_end(state->store, stored, error)) {
        return NULL;
    }
    ContestSubmission *submission = add_to_state(state, draft);
    contest_state_announce(state, (StateChange){CHANGE_SUBMISSION, .index = id - 1});
    return submission;
}

Bundle *contest_submission_read_files(ContestState *state, const ContestSubmission *submission,
                                      GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(StoreRows) rows = store_select(
        state->store, error, "SELECT name, content FROM files WHERE submission = ? ORDER BY rowid",
        "i", submission->id);
    while (store_next(rows, error)) {
        const void *data = sqlite3_column_blob(rows, 1);
        g_autoptr(GBytes) content = g_bytes_new(data, sqlite3_column_bytes(rows, 1));
        bundle_put(files, store_text(rows, 0), content);
    }
    if (!*error && files->len == 0) {
        error_system(error, "contest.db: a submission's files were deleted; restore a copy");
    }
    return *error ? NULL : g_steal_pointer(&files);
}

bool contest_submission_record(ContestState *state, ContestSubmission *submission,
                               const Judgement *judgement, GError **error)
{
    g_autofree char *scores = json_dumps(judgement->scores, JSON_COMPACT);
    if (!store_change(state->store, error, "INSERT INTO judgements VALUES (?,?,?,?,?,?,?,?,?)",
                      "iissfiiss", submission->id, submission->round,
                      verdict_code_name(judgement->code), scores, judgement->cpu_ms,
                      judgement->started_ms, judgement->ended_ms, judgement->shown,
                      judgement->line)) {
        return false;
    }
    apply(submission, judgement);
    contest_state_announce(state, (StateChange){CHANGE_JUDGEMENT, .index = submission->id - 1});
    return true;
}

bool contest_submission_reopen_all(ContestState *state, const GPtrArray *submissions,
                                   GError **error)
{
    bool stored = store_begin(state->store, error);
    for (size_t index = 0; stored && index < submissions->len; index++) {
        stored = store_change(state->store, error,
                              "UPDATE submissions SET round = round + 1 WHERE id = ?", "i",
                              ((const ContestSubmission *)submissions->pdata[index])->id);
    }
    if (!store_end(state->store, stored, error)) {
        return false;
    }
    for (size_t index = 0; index < submissions->len; index++) {
        ContestSubmission *submission = submissions->pdata[index];
        if (submission->code != VERDICT_NOT_RUN) {
            contest_state_announce(state, (StateChange){CHANGE_JUDGEMENT_WITHDRAWN,
                                                        submission->id - 1, submission->round});
        }
        submission->round++;
        apply(submission, &(Judgement){.code = VERDICT_NOT_RUN});
    }
    return true;
}

json_t *contest_submission_read_details(ContestState *state, const ContestSubmission *submission,
                                        GError **error)
{
    json_auto_t *details = json_pack("{sn sn s[]}", "shown", "line", "history");
    g_autoptr(StoreRows) rows = store_select(state->store, error,
                                             "SELECT round, verdict, ended_ms, shown, line"
                                             " FROM judgements WHERE submission = ? ORDER BY round",
                                             "i", submission->id);
    while (store_next(rows, error)) {
        if (sqlite3_column_int64(rows, 0) == submission->round) {
            json_object_set_new(details, "shown", store_json(rows, 3));
            json_object_set_new(details, "line", store_json(rows, 4));
        } else {
            json_array_append_new(json_object_get(details, "history"),
                                  json_pack("{ss sI}", "verdict", store_text(rows, 1), "time_ms",
                                            sqlite3_column_int64(rows, 2)));
        }
    }
    return *error ? NULL : json_incref(details);
}

double contest_submission_score(const ContestSubmission *submission)
{
    if (submission->code == VERDICT_JE || submission->code == VERDICT_NOT_RUN) {
        return NAN;
    }
    double sum = 0;
    for (size_t index = 0; index < submission->scores->len; index++) {
        sum += g_array_index(submission->scores, double, index);
    }
    return round(sum * 1e6) / 1e6;
}

bool contest_submission_counts(const ContestState *state, const ContestSubmission *submission)
{
    if (!submission->contest_problem || submission->account->is_host || !clock_start_ms(state)) {
        return false;
    }
    gint64 contest_ms = clock_contest_ms(state, submission->time_ms);
    return contest_ms >= 0 && contest_ms < clock_rules(state).duration_ms;
}

bool contest_submission_is_ranked(const ContestState *state, const ContestSubmission *submission)
{
    return contest_submission_counts(state, submission) &&
           submission->account->team->enabled_accounts > 0;
}

bool contest_submission_is_outdated(const ContestSubmission *submission)
{
    if (!submission->contest_problem || !submission->problem_hash) {
        return false;
    }
    const Problem *problem = submission->contest_problem->version->problem;
    return strcmp(submission->problem_hash, problem->snapshot.hash) != 0;
}

bool contest_submission_is_open_to(const ContestSubmission *submission, const Account *viewer)
{
    return submission->contest_problem && account_has_access_to(viewer, submission->account->team);
}

bool contest_submission_shows_verdict(const ContestState *state,
                                      const ContestSubmission *submission, const Account *viewer)
{
    if (contest_submission_is_open_to(submission, viewer)) {
        return true;
    }
    if (!contest_submission_counts(state, submission)) {
        return false;
    }
    bool is_before_freeze =
        clock_contest_ms(state, submission->time_ms) < clock_rules(state).freeze_ms;
    return is_before_freeze || state->clock.thawed_ms;
}

ContestSubmission *contest_submission_find_open(const ContestState *state, gint64 id,
                                                const Account *viewer, GError **error)
{
    ContestSubmission *submission = contest_state_item(state->submissions, id);
    if (!submission || !contest_submission_is_open_to(submission, viewer)) {
        refusal_set(error, REFUSED_NOT_FOUND, "you have no such submission");
        return NULL;
    }
    return submission;
}
