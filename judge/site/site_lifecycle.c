#include "site/site_lifecycle.h"

#include "base/gather.h"
#include "base/terminal.h"
#include "engine/boxed_unpack.h"
#include "site/contest/contest_removal.h"
#include "site/contest/contest_settings.h"
#include "site/contest/scoreboard_cache.h"
#include "site/course/course_removal.h"
#include "site/course/versions/assignment_version.h"
#include "site/judging_queue.h"
#include "site/library/library.h"
#include "site/library/problem_upload.h"
#include "site/members/listed_members.h"
#include "site/members/logins.h"
#include "site/problem_cache.h"

/* A contest's folder has one contest, whatever its id has become. */
static gint64 find_stored(Site *site, const ContestConfig *config, GError **error)
{
    if (site->config->is_one_contest) {
        return store_select_number(site->store, error, "SELECT min(key) FROM contests", "");
    }
    gint64 clashes = store_select_number(
        site->store, error, "SELECT count(*) FROM contests WHERE id = ? AND origin != 'files'", "s",
        config->id);
    if (clashes > 0) {
        error_input(error, "%s: the site already has a contest with the id %s; give this another",
                    config->folder, config->id);
    }
    return *error ? -1
                  : store_select_number(site->store, error, "SELECT key FROM contests WHERE id = ?",
                                        "s", config->id);
}

static bool store_contests(Site *site, GError **error)
{
    const GPtrArray *contests = site->config->contests;
    for (size_t index = 0; index < contests->len; index++) {
        const ContestConfig *config = contests->pdata[index];
        size_t printed = config->warnings->len;
        gint64 key = find_stored(site, config, error);
        key = key < 0 ? 0 : contest_settings_store(site, key, config, ORIGIN_FILES, error);
        if (key == 0) {
            return false;
        }
        for (; printed < config->warnings->len; printed++) {
            terminal_message("warning", "%s", (const char *)config->warnings->pdata[printed]);
        }
        site->only_contest = site->config->is_one_contest ? key : 0;
    }
    return true;
}

static bool store_library(Site *site, GError **error)
{
    if (site->config->is_one_contest) {
        return true;
    }
    return library_follow_files(site, error);
}

/* A mistake in any file leaves the store as it was. */
static bool store_files(Site *site, GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    bool is_stored = store_contests(site, error) && contest_removal_follow_files(site, error) &&
                     store_library(site, error) && listed_members_store(site, error);
    return store_end(site->store, is_stored, error);
}

/*
 * A contest's folder does not start with a broken problem. A site does, for the sake of its other
 * contests, and loads a problem of a contest that is over only when it is wanted.
 */
static bool load_problems(Site *site, const Contest *listed, GError **error)
{
    g_autoptr(Contest) contest = contest_read(site, listed->key, error);
    bool is_over = clock_phase(listed, site_now_ms()) == PHASE_OVER && !site->only_contest;
    for (size_t index = 0; contest && index < contest->problems->len; index++) {
        const ContestProblem *problem = contest->problems->pdata[index];
        if (is_over && problem->hash) {
            continue;
        }
        g_autoptr(ProblemVersion) version = problem_cache_get(site, contest, problem, error);
        if (!version && site->only_contest) {
            return false;
        }
        if (!version) {
            terminal_message("error", "%s: %s", contest->id, (*error)->message);
            g_clear_error(error);
        }
    }
    return contest != NULL;
}

static bool load_all_problems(Site *site, GError **error)
{
    g_autoptr(GPtrArray) contests = contest_list(site, NULL, error);
    for (size_t index = 0; contests && index < contests->len; index++) {
        if (!load_problems(site, contests->pdata[index], error)) {
            return false;
        }
    }
    return contests != NULL;
}

static Bundle *unpack_in_box(const Bundle *archives, const void *box_config, GError **error)
{
    return boxed_unpack_sent_wrapped(box_config, archives, error);
}

static Site *open_with_store_in(const char *folder, const SiteConfig *config, Engine *engine,
                                SitePrepare *prepare, GError **error)
{
    g_autoptr(Site) site = g_new(Site, 1);
    *site = (Site){
        .config = config,
        .engine = engine,
        .prepare = prepare,
        .listed_passwords = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .known_passwords = logins_known_passwords_new(),
        .problem_cache = problem_cache_new(),
        .version_cache = assignment_version_cache_new(),
        .scoreboard_cache = scoreboard_cache_new(site),
        .queue = judging_queue_new(),
        .changes = changes_new(),
        .rate_limits = rate_limit_new(),
    };
    g_mutex_init(&site->listing_lock);
    g_mutex_init(&site->report_lock);
    site->store = store_open(folder, site_config_store_name(config), error);
    if (!site->store || !store_files(site, error)) {
        return NULL;
    }
    return g_steal_pointer(&site);
}

Site *site_lifecycle_open(const SiteConfig *config, Engine *engine, SitePrepare *prepare,
                          GError **error)
{
    g_autoptr(Site) site = open_with_store_in(config->folder, config, engine, prepare, error);
    if (!site) {
        return NULL;
    }
    gather_delegate_unpacking(unpack_in_box, engine->box_config);
    if (!config->is_one_contest) {
        problem_upload_remove_unfinished(site);
        course_removal_remove_leftovers(site);
    }
    return load_all_problems(site, error) ? g_steal_pointer(&site) : NULL;
}

Site *site_lifecycle_open_store(const SiteConfig *config, const char *folder, GError **error)
{
    return open_with_store_in(folder, config, NULL, NULL, error);
}

void site_lifecycle_stop(Site *site)
{
    changes_stop(site->changes);
    judging_queue_stop(site->queue);
    if (site->engine) {
        engine_cancel_remote_jobs(site->engine);
    }
}

void site_lifecycle_close(Site *site)
{
    site_lifecycle_stop(site);
    /* Its threads read site->engine until it has waited for them. */
    if (site->engine) {
        engine_free(site->engine);
        site->engine = NULL;
    }
    gather_delegate_unpacking(NULL, NULL);
    judging_queue_free(site->queue);
    scoreboard_cache_free(site->scoreboard_cache);
    problem_cache_free(site->problem_cache);
    assignment_version_cache_free(site->version_cache);
    logins_known_passwords_free(site->known_passwords);
    g_hash_table_unref(site->listed_passwords);
    rate_limit_free(site->rate_limits);
    changes_free(site->changes);
    g_clear_pointer(&site->store, store_free);
    g_mutex_clear(&site->listing_lock);
    g_mutex_clear(&site->report_lock);
    g_free(site);
}
