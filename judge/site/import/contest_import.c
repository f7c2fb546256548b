#include "site/import/contest_import.h"

#include "base/file.h"
#include "base/json.h"
#include "site/backup/maintenance.h"
#include "site/backup/workspace.h"
#include "site/host_log.h"
#include "site/import/import_problems.h"
#include "site/import/import_rows.h"
#include "site/import/import_source.h"
#include "site/site_lifecycle.h"

typedef struct {
    const ImportOptions *options;
    const char *id;
    const ImportSource *source;
    const GPtrArray *problems;
    GHashTable *hashes;
} ContestImport;

static bool log_import(const ContestImport *import, Site *site, GError **error)
{
    g_autoptr(Contest) contest = contest_find(site, import->id, error);
    if (!contest) {
        return false;
    }
    g_autofree char *folder = g_canonicalize_filename(import->options->contest_folder, NULL);
    json_auto_t *fields = json_pack("{so}", "folder", json_from_text(folder));
    host_log_add(&(Access){.site = site, .now_ms = site_now_ms(), .contest = contest}, "import",
                 fields);
    return true;
}

static json_t *add_contest(const ContestImport *import, Site *site, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(import->source->store_path, NULL);
    if (!store_change(site->store, error, "ATTACH ? AS source", "s", path) ||
        !import_rows_check_new(site, import->id, error)) {
        return NULL;
    }
    json_auto_t *accounts = import_accounts_match(site, import->source->config,
                                                  import->options->choices, import->hashes, error);
    if (!accounts || !import_rows_copy(site, import->id, import->problems, error) ||
        !log_import(import, site, error)) {
        return NULL;
    }
    gint64 count =
        store_select_number(site->store, error, "SELECT count(*) FROM source.submissions", "");
    if (count < 0) {
        return NULL;
    }
    return json_pack("{ss sI sO so}", "contest", import->id, "submissions", (json_int_t)count,
                     "accounts", accounts, "problems", import_problems_describe(import->problems));
}

/* Into the store that is in `folder`, in one transaction. */
static json_t *import_into(const ContestImport *import, const char *folder, GError **error)
{
    const ImportOptions *options = import->options;
    g_autoptr(SiteConfig) config =
        site_config_load(options->site_folder, options->languages, error);
    g_autoptr(Site) site = config ? site_lifecycle_open_store(config, folder, error) : NULL;
    if (!site || !store_begin(site->store, error)) {
        return NULL;
    }
    json_auto_t *report = add_contest(import, site, error);
    return store_end(site->store, report != NULL, error) ? json_incref(report) : NULL;
}

static json_t *rehearse(const ContestImport *import, const Workspace *workspace, GError **error)
{
    const char *folder = import->options->site_folder;
    g_autofree char *path = g_build_filename(folder, "site.db", NULL);
    g_autofree char *copy = g_build_filename(workspace->path, "site.db", NULL);
    auto_fd lock = -1;
    if (!maintenance_hold_off(folder, &lock, error) ||
        (file_is_regular(path) && !store_file_copy(path, copy, error))) {
        return NULL;
    }
    return import_into(import, workspace->path, error);
}

/* The problems go first. Those that a crash leaves are hidden, and the next try shares them. */
static json_t *perform(const ContestImport *import, GError **error)
{
    const char *folder = import->options->site_folder;
    auto_fd lock = maintenance_begin(folder, error);
    if (lock < 0) {
        return NULL;
    }
    json_t *report = NULL;
    if (import_problems_place(import->problems, folder, error)) {
        report = import_into(import, folder, error);
    }
    if (!report) {
        import_problems_take_back(import->problems);
    }
    return report;
}

static bool check_options(const ImportOptions *options, GError **error)
{
    if (options->id && !config_is_id(options->id)) {
        return error_input(error,
                           "--id must be 1 to 36 letters, digits, or the signs . _ -, not "
                           "\"%s\"",
                           options->id);
    }
    g_autofree char *path = g_build_filename(options->site_folder, "site.yaml", NULL);
    if (!file_is_regular(path)) {
        return error_input(error,
                           "%s: has no site.yaml; give the contest's folder first, and then "
                           "the site's. `judge new site DIR` makes one",
                           options->site_folder);
    }
    return maintenance_check_user(options->site_folder, error);
}

json_t *contest_import_run(const ImportOptions *options, GError **error)
{
    if (!check_options(options, error)) {
        return NULL;
    }
    g_autoptr(Workspace) workspace = workspace_new(options->site_folder, error);
    if (!workspace) {
        return NULL;
    }
    g_autoptr(ImportSource) source =
        import_source_open(options->contest_folder, options->languages, workspace->path, error);
    if (!source) {
        return NULL;
    }
    g_autoptr(GPtrArray) problems =
        import_problems_prepare(source->config->own, options->site_folder, workspace->path, error);
    g_autoptr(GHashTable) hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ContestImport import = {options, options->id ?: source->config->id, source, problems, hashes};
    json_auto_t *rehearsed = problems ? rehearse(&import, workspace, error) : NULL;
    if (!rehearsed || options->is_dry_run) {
        return json_incref(rehearsed);
    }
    return perform(&import, error);
}
