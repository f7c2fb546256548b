#include "site/import/import_source.h"

#include "base/file.h"
#include "site/season/season.h"
#include "site/site_lifecycle.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

void import_source_free(ImportSource *source)
{
    g_clear_pointer(&source->config, site_config_free);
    g_free(source->store_path);
    file_close(&source->lock);
    g_free(source);
}

static bool copy_if_there(const char *folder, const char *name, const char *work_folder,
                          GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *copy_path = g_build_filename(work_folder, name, NULL);
    return !file_is_regular(path) || file_copy_path(path, copy_path, 0600, error);
}

/* Format 1 had no season, so a contest that was finalized then has no points. */
static bool bring_up_to_date(const SiteConfig *config, const char *work_folder, GError **error)
{
    g_autoptr(Site) site = site_lifecycle_open_store(config, work_folder, error);
    g_autoptr(Contest) contest = site ? contest_read(site, site->only_contest, error) : NULL;
    if (!contest) {
        return false;
    }
    gint64 count =
        store_select_number(site->store, error, "SELECT count(points) FROM team_members", "");
    if (count != 0 || !contest->clock.finalized_ms) {
        return count >= 0;
    }
    Access access = {.site = site, .now_ms = site_now_ms(), .contest = contest};
    return store_begin(site->store, error) &&
           store_end(site->store, season_record_points(&access, error), error);
}

static bool check_folder(const ImportSource *source, const char *folder, GError **error)
{
    if (!source->config->is_one_contest) {
        return error_input(error,
                           "%s: is a site; give the contest's folder first, and then the "
                           "site's",
                           folder);
    }
    g_autofree char *path = g_build_filename(folder, "contest.db", NULL);
    if (!file_is_regular(path)) {
        return error_input(error,
                           "%s: has no contest.db, so it has no results; put the folder "
                           "into the site's contests/ instead",
                           folder);
    }
    if (flock(source->lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return error_input(error,
                           "%s: is being served, so its results may change; stop that "
                           "server first",
                           folder);
    }
    return true;
}

ImportSource *import_source_open(const char *folder, const Languages *languages,
                                 const char *work_folder, GError **error)
{
    g_autoptr(ImportSource) source = g_new(ImportSource, 1);
    *source = (ImportSource){
        .config = site_config_load(folder, languages, error),
        .store_path = g_build_filename(work_folder, "contest.db", NULL),
        .lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
    };
    /* Copied as files, since SQLite would fold in the log that a crash has left. */
    if (!source->config || !check_folder(source, folder, error) ||
        !copy_if_there(folder, "contest.db", work_folder, error) ||
        !copy_if_there(folder, "contest.db-wal", work_folder, error)) {
        return NULL;
    }
    if (!bring_up_to_date(source->config, work_folder, error)) {
        error_replace(error, work_folder, folder);
        return NULL;
    }
    return g_steal_pointer(&source);
}
