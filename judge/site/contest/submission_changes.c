#include "site/contest/submission_changes.h"

/* -1 on failure, and if the contest has been deleted. */
static gint64 read_finalized_ms(Site *site, const Contest *contest, GError **error)
{
    g_autoptr(Contest) current = contest_read(site, contest->key, error);
    return current ? current->clock.finalized_ms : -1;
}

static bool insert_files(Site *site, gint64 id, const Bundle *files, GError **error)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!store_change(site->store, error, "INSERT INTO files VALUES (?, ?, ?)", "isb", id,
                          file->name, file->content)) {
            return false;
        }
    }
    return true;
}

gint64 submission_changes_find_sent(const Access *access, const char *token, GError **error)
{
    return store_select_number(access->site->store, error,
                               "SELECT id FROM submissions WHERE member = ? AND token = ?", "is",
                               access->viewer->id, token);
}

static gint64 insert(Access *access, NewSubmission submission, GError **error)
{
    Site *site = access->site;
    const Contest *contest = access->contest;
    gint64 id = submission_changes_find_sent(access, submission.token, error);
    if (id != 0) {
        return MAX(id, 0);
    }
    /* One that arrived in time, but was still being unpacked, does not change final results. */
    gint64 finalized_ms = read_finalized_ms(site, contest, error);
    access->now_ms = MAX(access->now_ms, finalized_ms);
    if (finalized_ms < 0 || !access_join(access, error)) {
        return 0;
    }
    id = store_insert(site->store, error,
                      "INSERT INTO submissions (id, contest, member, team, problem, language,"
                      " time_ms, token)"
                      " VALUES ((SELECT submission + 1 FROM last_ids), ?, ?, ?, ?, ?, ?, ?)",
                      "iiissis", contest->key, access->viewer->id, access_team_key(access),
                      submission.problem->id, submission.language->id, access->now_ms,
                      submission.token);
    bool counts = access->team && access->team->kind == TEAM_OFFICIAL &&
                  access_phase(access) == PHASE_RUNNING;
    site_announce(
        site, (Change){CHANGE_SUBMISSION, counts, contest->key, access_team_key(access), .id = id});
    return id != 0 && insert_files(site, id, submission.files, error) ? id : 0;
}

gint64 submission_changes_add(Access *access, NewSubmission submission, GError **error)
{
    Store *store = access->site->store;
    if (!store_begin(store, error)) {
        return 0;
    }
    gint64 id = insert(access, submission, error);
    return store_end(store, id != 0, error) ? id : 0;
}

static void announce_verdict(Site *site, const Contest *contest,
                             const ContestSubmission *submission, ChangeKind kind)
{
    site_announce(site,
                  (Change){kind, contest_submission_is_public(contest, submission), contest->key,
                           submission->team_key, submission->id, submission->round});
}

static bool insert_judgement(Site *site, const Contest *contest,
                             const ContestSubmission *submission, const Judgement *judgement,
                             GError **error)
{
    gint64 is_waiting = store_select_number(
        site->store, error, "SELECT verdict IS NULL FROM submissions WHERE id = ? AND round = ?",
        "ii", submission->id, submission->round);
    if (is_waiting <= 0) {
        return is_waiting == 0;
    }
    const char *verdict = verdict_code_name(judgement->code);
    g_autofree char *scores = json_dumps(judgement->scores, JSON_COMPACT);
    announce_verdict(site, contest, submission, CHANGE_JUDGEMENT);
    return store_change(site->store, error, "INSERT INTO judgements VALUES (?,?,?,?,?,?,?,?,?)",
                        "iissfiiss", submission->id, submission->round, verdict, scores,
                        judgement->cpu_ms, judgement->started_ms, judgement->ended_ms,
                        judgement->shown, judgement->line) &&
           store_change(site->store, error,
                        "UPDATE submissions SET verdict = ?, scores = ?, cpu_ms = ?,"
                        " started_ms = ?, ended_ms = ?, problem_hash = ? WHERE id = ?",
                        "ssfiisi", verdict, scores, judgement->cpu_ms, judgement->started_ms,
                        judgement->ended_ms, judgement->problem_hash, submission->id);
}

bool submission_changes_record(Site *site, const Contest *contest,
                               const ContestSubmission *submission, const Judgement *judgement,
                               GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    /* A host may have lifted the freeze while it was judged. */
    g_autoptr(Contest) current = contest_read(site, contest->key, error);
    bool is_stored = current && insert_judgement(site, current, submission, judgement, error);
    return store_end(site->store, is_stored, error);
}

static bool clear_verdict(Site *site, const Contest *contest, ContestSubmission *submission,
                          GError **error)
{
    if (submission->code != VERDICT_NOT_RUN) {
        announce_verdict(site, contest, submission, CHANGE_JUDGEMENT_WITHDRAWN);
    }
    submission->round++;
    submission->code = VERDICT_NOT_RUN;
    return store_change(site->store, error,
                        "UPDATE submissions SET round = round + 1, verdict = NULL, scores = NULL,"
                        " cpu_ms = NULL, problem_hash = NULL WHERE id = ?",
                        "i", submission->id);
}

static GPtrArray *clear_all(Site *site, const Contest *contest, SubmissionQuery query,
                            GError **error)
{
    gint64 finalized_ms = read_finalized_ms(site, contest, error);
    g_autoptr(GPtrArray) list =
        finalized_ms < 0 ? NULL : contest_submission_list(site, contest, query, error);
    if (!list) {
        return NULL;
    }
    for (size_t index = list->len; finalized_ms && index-- > 0;) {
        if (contest_submission_counts(contest, list->pdata[index])) {
            g_ptr_array_remove_index(list, index);
        }
    }
    if (list->len == 0) {
        refusal_set(error, REFUSED_CONFLICT, "there is nothing to rejudge%s",
                    finalized_ms ? ", as the results are final" : "");
        return NULL;
    }
    for (size_t index = 0; index < list->len; index++) {
        if (!clear_verdict(site, contest, list->pdata[index], error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&list);
}

GPtrArray *submission_changes_clear_verdicts(Site *site, const Contest *contest,
                                             SubmissionQuery query, GError **error)
{
    if (!store_begin(site->store, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) list = clear_all(site, contest, query, error);
    return store_end(site->store, list != NULL, error) ? g_steal_pointer(&list) : NULL;
}
