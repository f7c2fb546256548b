#include "site/contest/contest_removal.h"

static bool has_folder(const Site *site, const Contest *contest)
{
    const GPtrArray *configs = site->config->contests;
    for (size_t index = 0; index < configs->len; index++) {
        if (strcmp(((const ContestConfig *)configs->pdata[index])->id, contest->id) == 0) {
            return true;
        }
    }
    return false;
}

static bool delete_rows(Site *site, const Contest *contest, GError **error)
{
    static const char *const DELETIONS[] = {
        "DELETE FROM files WHERE submission IN (SELECT id FROM submissions WHERE contest = ?)",
        "DELETE FROM judgements WHERE submission IN (SELECT id FROM submissions WHERE contest = ?)",
        "DELETE FROM submissions WHERE contest = ?",
        "DELETE FROM clarifications WHERE contest = ?",
        "DELETE FROM team_members WHERE contest = ?",
        "DELETE FROM teams WHERE contest = ?",
        "DELETE FROM contest_problems WHERE contest = ?",
        "DELETE FROM contests WHERE key = ?",
    };
    if (!store_change(site->store, error,
                      "UPDATE retired_ids SET (submission, clarification) ="
                      " (SELECT submission, clarification FROM last_ids)",
                      "")) {
        return false;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(DELETIONS); index++) {
        if (!store_change(site->store, error, DELETIONS[index], "i", contest->key)) {
            return false;
        }
    }
    return true;
}

/* A submission to a withdrawn problem is not judged, so it would wait for ever. */
static bool delete_unless_busy(Site *site, const Contest *contest, GError **error)
{
    gint64 waiting =
        store_select_number(site->store, error,
                            "SELECT count(*) FROM submissions INDEXED BY"
                            " submissions_waiting JOIN contest_problems USING (contest, problem)"
                            " WHERE verdict IS NULL AND contest = ?",
                            "i", contest->key);
    if (waiting != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "its submissions are still being judged; try again soon");
    }
    site_announce(site, (Change){.kind = CHANGE_ALL});
    return delete_rows(site, contest, error);
}

bool contest_removal_delete(Site *site, const Contest *contest, GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    return store_end(site->store, delete_unless_busy(site, contest, error), error);
}

static bool remove_unless_played(Site *site, const Contest *contest, GError **error)
{
    gint64 count = store_select_number(
        site->store, error, "SELECT count(*) FROM submissions WHERE contest = ? AND team != 0", "i",
        contest->key);
    if (count > 0) {
        return error_input(error,
                           "%s/contests: no longer has the contest %s, which has %d submissions. "
                           "If its folder was renamed, write \"id: %s\" in its contest.yaml. "
                           "Otherwise put the folder back",
                           site->config->folder, contest->id, (int)count, contest->id);
    }
    return count == 0 && delete_rows(site, contest, error);
}

bool contest_removal_follow_files(Site *site, GError **error)
{
    g_autoptr(GPtrArray) contests = contest_list(site, NULL, error);
    for (size_t index = 0; contests && index < contests->len; index++) {
        const Contest *contest = contests->pdata[index];
        if (contest->origin == ORIGIN_FILES && !has_folder(site, contest) &&
            !remove_unless_played(site, contest, error)) {
            return false;
        }
    }
    return contests != NULL;
}
