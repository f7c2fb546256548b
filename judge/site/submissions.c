#include "site/submissions.h"

#include "grading/pages/view.h"
#include "report/json.h"
#include "site/accounts.h"
#include "site/clock.h"
#include "site/contest_problems.h"

void entry_free(Entry *entry)
{
    g_array_unref(entry->scores);
    g_free(entry);
}

static Entry *remember(ContestState *hall, Entry draft)
{
    draft.id = hall->entries->len + 1;
    draft.language = g_intern_string(draft.language);
    draft.code = VERDICT_NOT_RUN;
    draft.scores = g_array_new(FALSE, FALSE, sizeof(double));
    Entry *entry = g_memdup2(&draft, sizeof draft);
    g_ptr_array_add(hall->entries, entry);
    return entry;
}

static void apply(Entry *entry, const Judgement *judgement)
{
    entry->code = judgement->code;
    entry->cpu_ms = judgement->cpu_ms;
    entry->started_ms = judgement->started_ms;
    entry->ended_ms = judgement->ended_ms;
    g_array_set_size(entry->scores, 0);
    for (size_t index = 0; index < json_array_size(judgement->scores); index++) {
        double score = json_number_value(json_array_get(judgement->scores, index));
        g_array_append_val(entry->scores, score);
    }
}

bool entries_load(ContestState *hall, GError **error)
{
    g_autoptr(Rows) rows =
        store_select(hall->store, error,
                     "SELECT id, account, problem, language, time_ms, s.round, verdict, scores,"
                     " cpu_ms, started_ms, ended_ms FROM submissions s LEFT JOIN judgements j"
                     " ON submission = id AND j.round = s.round ORDER BY id",
                     "");
    while (store_next(rows, error)) {
        Entry draft = {.account = contest_state_item(hall->accounts, sqlite3_column_int64(rows, 1)),
                       .posed = posed_find(hall, store_text(rows, 2)),
                       .language = store_text(rows, 3),
                       .time_ms = sqlite3_column_int64(rows, 4),
                       .round = sqlite3_column_int64(rows, 5)};
        g_auto(Judgement) judgement = {.code = verdict_code_named(store_text(rows, 6)),
                                       .scores = store_json(rows, 7),
                                       .cpu_ms = sqlite3_column_double(rows, 8),
                                       .started_ms = sqlite3_column_int64(rows, 9),
                                       .ended_ms = sqlite3_column_int64(rows, 10)};
        Entry *entry = remember(hall, draft);
        apply(entry, &judgement);
        if (!entry->account || entry->id != sqlite3_column_int64(rows, 0)) {
            return error_input(error, ROWS_WERE_DELETED);
        }
    }
    return !*error;
}

Entry *entries_add(ContestState *hall, Entry draft, const Bundle *files, GError **error)
{
    gint64 id = hall->entries->len + 1;
    draft.round = 1;
    bool stored = store_begin(hall->store, error) &&
                  store_change(hall->store, error, "INSERT INTO submissions VALUES (?,?,?,?,?,?)",
                               "iissii", id, draft.account->id, draft.posed->planned->id,
                               draft.language, draft.time_ms, draft.round);
    for (size_t index = 0; stored && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        stored = store_change(hall->store, error, "INSERT INTO files VALUES (?, ?, ?)", "isb", id,
                              file->name, file->content);
    }
    if (!store_end(hall->store, stored, error)) {
        return NULL;
    }
    Entry *entry = remember(hall, draft);
    contest_state_announce(hall, (Change){CHANGE_ENTRY, .index = id - 1});
    return entry;
}

Bundle *entry_read_files(ContestState *hall, const Entry *entry, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(Rows) rows = store_select(
        hall->store, error, "SELECT name, content FROM files WHERE submission = ? ORDER BY rowid",
        "i", entry->id);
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

/* What the subtasks leave over of the score is one more subtask; with none, that is all of it. */
static json_t *list_scores(const Verdict *verdict)
{
    json_t *scores = json_array();
    double rest = verdict->score;
    bool adds_up = verdict->problem->root->scoring.score_rule == SCORE_SUM;
    for (size_t index = 0; adds_up && index < verdict->groups->len; index++) {
        double score = g_array_index(verdict->groups, GroupVerdict, index).score;
        json_array_append_new(scores, json_from_number(score));
        rest -= isnan(score) ? 0 : score;
    }
    if (rest < -1e-6 || isnan(rest)) {
        json_array_clear(scores);
        rest = verdict->score;
    }
    json_array_insert_new(scores, 0, json_from_number(round(rest * 1e6) / 1e6));
    return scores;
}

Judgement judgement_make(const Verdict *verdict, gint64 started_ms)
{
    VerdictCode code = verdict->refusal ? VERDICT_JE : verdict->code;
    json_auto_t *shown = code == VERDICT_JE ? json_null() : view_verdict(verdict);
    json_auto_t *line = json_from_verdict(verdict);
    return (Judgement){
        .code = code,
        .scores = list_scores(verdict),
        .shown = json_dumps(shown, JSON_COMPACT | JSON_ENCODE_ANY),
        .line = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(15)),
        .cpu_ms = verdict->cpu_ms,
        .started_ms = started_ms,
        .ended_ms = clock_now_ms(),
    };
}

void judgement_clear(Judgement *judgement)
{
    json_decref(judgement->scores);
    free(judgement->shown);
    free(judgement->line);
}

bool entry_record(ContestState *hall, Entry *entry, const Judgement *judgement, GError **error)
{
    g_autofree char *scores = json_dumps(judgement->scores, JSON_COMPACT);
    if (!store_change(hall->store, error, "INSERT INTO judgements VALUES (?,?,?,?,?,?,?,?,?)",
                      "iissfiiss", entry->id, entry->round, verdict_code_name(judgement->code),
                      scores, judgement->cpu_ms, judgement->started_ms, judgement->ended_ms,
                      judgement->shown, judgement->line)) {
        return false;
    }
    apply(entry, judgement);
    contest_state_announce(hall, (Change){CHANGE_JUDGED, .index = entry->id - 1});
    return true;
}

bool entries_reopen(ContestState *hall, const GPtrArray *entries, GError **error)
{
    bool stored = store_begin(hall->store, error);
    for (size_t index = 0; stored && index < entries->len; index++) {
        stored = store_change(hall->store, error,
                              "UPDATE submissions SET round = round + 1 WHERE id = ?", "i",
                              ((const Entry *)entries->pdata[index])->id);
    }
    stored = store_end(hall->store, stored, error);
    for (size_t index = 0; stored && index < entries->len; index++) {
        Entry *entry = entries->pdata[index];
        if (entry->code != VERDICT_NOT_RUN) {
            contest_state_announce(hall, (Change){CHANGE_UNJUDGED, entry->id - 1, entry->round});
        }
        entry->round++;
        apply(entry, &(Judgement){.code = VERDICT_NOT_RUN});
    }
    return stored;
}

json_t *entry_read_details(ContestState *hall, const Entry *entry, GError **error)
{
    json_auto_t *details = json_pack("{sn sn s[]}", "shown", "line", "history");
    g_autoptr(Rows) rows = store_select(hall->store, error,
                                        "SELECT round, verdict, ended_ms, shown, line"
                                        " FROM judgements WHERE submission = ? ORDER BY round",
                                        "i", entry->id);
    while (store_next(rows, error)) {
        if (sqlite3_column_int64(rows, 0) == entry->round) {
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

double entry_score(const Entry *entry)
{
    double sum = 0;
    for (size_t index = 0; index < entry->scores->len; index++) {
        sum += g_array_index(entry->scores, double, index);
    }
    return entry->code >= VERDICT_JE ? NAN : round(sum * 1e6) / 1e6;
}

bool entry_counts(const ContestState *hall, const Entry *entry)
{
    gint64 contest_ms = clock_contest_ms(hall, entry->time_ms);
    return entry->posed && !entry->account->is_host && clock_start_ms(hall) && contest_ms >= 0 &&
           contest_ms < clock_rules(hall).duration_ms;
}

bool entry_is_ranked(const ContestState *hall, const Entry *entry)
{
    return entry_counts(hall, entry) && entry->account->team->enabled_accounts > 0;
}

bool entry_is_open_to(const Entry *entry, const Account *viewer)
{
    return entry->posed && account_speaks_for(viewer, entry->account->team);
}

bool entry_shows_verdict(const ContestState *hall, const Entry *entry, const Account *viewer)
{
    bool is_frozen = clock_contest_ms(hall, entry->time_ms) >= clock_rules(hall).freeze_ms &&
                     !hall->clock.thawed_ms;
    return entry_is_open_to(entry, viewer) || (entry_counts(hall, entry) && !is_frozen);
}

Entry *entries_find_open(const ContestState *hall, gint64 id, const Account *viewer, GError **error)
{
    Entry *entry = contest_state_item(hall->entries, id);
    if (!entry || !entry_is_open_to(entry, viewer)) {
        refuse(error, REFUSED_ABSENT, "you have no such submission");
        return NULL;
    }
    return entry;
}
