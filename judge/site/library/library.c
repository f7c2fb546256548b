#include "site/library/library.h"

#include "base/file.h"
#include "base/json.h"
#include "problem/formats/find.h"
#include "problem/formats/load.h"
#include "site/contest/config/problems_yaml.h"
#include "site/contest/public_problem.h"

#include <stdio.h>

#define LIBRARY_KEY "(SELECT key FROM contests WHERE id = '" LIBRARY_CONTEST_ID "')"
#define OLD_FOLDER "problems/.old"
#define LIBRARY_RGB "#3e63dd"

/* NULL for a file that is no problem, such as a README. */
static char *id_of_entry(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (file_is_folder(path)) {
        return g_strdup(name);
    }
    return strcmp(file_extension(name), "zip") == 0 ? file_stem(name) : NULL;
}

/* Adds to `ids` the names that are valid ids, and to `misnamed` the rest. */
static bool list_files(const Site *site, json_t *ids, json_t *misnamed, GError **error)
{
    g_autofree char *folder = g_build_filename(site->config->folder, "problems", NULL);
    g_auto(GStrv) names = file_is_folder(folder) ? file_list(folder, error) : g_new0(char *, 1);
    for (char **name = names; name && *name; name++) {
        g_autofree char *id = id_of_entry(folder, *name);
        if (id) {
            json_array_append_new(config_is_id(id) ? ids : misnamed, json_from_text(id));
        }
    }
    g_auto(GStrv) bundled = find_bundled_names();
    for (char **name = bundled; *name; name++) {
        json_array_append_new(ids, json_string(*name));
    }
    return names != NULL;
}

static bool store_ids(Site *site, const char *ids, GError **error)
{
    return store_change(site->store, error,
                        "INSERT INTO contests (id, origin, name, is_practice, is_rated, started_ms,"
                        " submissions_per_minute, team_size) SELECT ?1, 'library', 'Library', 1, 0,"
                        " ?2, ?3, 1 WHERE NOT EXISTS " LIBRARY_KEY,
                        "sid", LIBRARY_CONTEST_ID, site_now_ms(), DEFAULT_SUBMISSIONS_PER_MINUTE) &&
           store_change(site->store, error,
                        "DELETE FROM contest_problems WHERE contest = " LIBRARY_KEY
                        " AND problem NOT IN (SELECT value FROM json_each(?))",
                        "s", ids) &&
           store_change(site->store, error,
                        "INSERT OR IGNORE INTO contest_problems"
                        " (contest, problem, ordinal, label, rgb, is_hidden)"
                        " SELECT " LIBRARY_KEY ", value, 0, upper(substr(value, 1, 1)), ?, 1"
                        " FROM json_each(?)",
                        "ss", LIBRARY_RGB, ids);
}

/* The folder is read within the transaction, in which an upload also swaps its files. */
static bool follow_files(Site *site, json_t *misnamed, GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    json_auto_t *ids = json_array();
    bool is_listed = list_files(site, ids, misnamed, error);
    g_autofree char *text = json_dumps(ids, JSON_COMPACT);
    return store_end(site->store, is_listed && store_ids(site, text, error), error);
}

bool library_follow_files(Site *site, GError **error)
{
    json_auto_t *misnamed = json_array();
    return follow_files(site, misnamed, error);
}

/* This prepares nothing. A problem that cannot be read goes by its id, until Check tells why. */
static bool store_title(Site *site, const char *id, GError **error)
{
    g_autofree char *path = problems_yaml_locate(site->config->folder, id);
    g_autoptr(Problem) problem = path ? problem_load(path, LOAD_TO_JUDGE, NULL) : NULL;
    g_autofree char *title = problem ? public_problem_read_title(problem) : NULL;
    return store_change(site->store, error,
                        "UPDATE contest_problems SET title = ? WHERE contest = " LIBRARY_KEY
                        " AND problem = ?",
                        "ss", title ?: id, id);
}

static bool store_missing_titles(Site *site, GError **error)
{
    json_auto_t *rows = store_select_json(
        site->store, error,
        "SELECT problem FROM contest_problems WHERE contest = " LIBRARY_KEY " AND title IS NULL",
        "");
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *id = json_object_get(json_array_get(rows, index), "problem");
        if (!store_title(site, json_string_value(id), error)) {
            return false;
        }
    }
    return rows != NULL;
}

static json_t *list_contests_with(const Access *access, const char *id, GError **error)
{
    g_autoptr(GPtrArray) contests = contest_list(access->site, id, error);
    json_t *list = json_array();
    for (size_t index = 0; contests && index < contests->len; index++) {
        const Contest *contest = contests->pdata[index];
        json_array_append_new(
            list, json_pack("{ss ss ss}", "id", contest->id, "name", contest->name, "phase",
                            clock_phase_name(clock_phase(contest, access->now_ms))));
    }
    return list;
}

static bool is_bundled(const Site *site, const char *id)
{
    g_autofree char *path = problems_yaml_find_package(site->config->folder, id);
    return path == NULL;
}

static const CatalogueEntry *add_to_catalogue(const Site *site, GPtrArray *catalogue,
                                              const char *id)
{
    g_autofree char *path = problems_yaml_locate(site->config->folder, id);
    g_autoptr(ProblemLocation) location = path ? find_problem(path, NULL) : NULL;
    return catalogue_add(catalogue, id, location ? location->folder : NULL);
}

json_t *library_list(const Access *access, GError **error)
{
    Site *site = access->site;
    json_auto_t *misnamed = json_array();
    if (!follow_files(site, misnamed, error) || !store_missing_titles(site, error)) {
        return NULL;
    }
    json_auto_t *problems = json_array();
    json_auto_t *bundled = json_array();
    g_autoptr(GPtrArray) catalogue = catalogue_new();
    g_autoptr(StoreRows) rows =
        store_select(site->store, error,
                     "SELECT problem, coalesce(title, problem), is_hidden, check_report"
                     " FROM contest_problems WHERE contest = " LIBRARY_KEY " ORDER BY problem",
                     "");
    while (!*error && store_next(rows, error)) {
        const char *id = store_text(rows, 0);
        const CatalogueEntry *entry = add_to_catalogue(site, catalogue, id);
        bool comes_with_judge = is_bundled(site, id);
        json_array_append_new(
            comes_with_judge ? bundled : problems,
            json_pack("{ss ss sb sb so so si so}", "id", id, "name", store_text(rows, 1),
                      "is_hidden", (int)store_integer(rows, 2), "is_bundled", comes_with_judge,
                      "check", store_json(rows, 3), "contests",
                      list_contests_with(access, id, error), "difficulty", (int)entry->difficulty,
                      "topics", json_from_words(entry->topics)));
    }
    json_array_extend(problems, bundled);
    return *error ? NULL : json_pack("{sO sO}", "problems", problems, "misnamed", misnamed);
}

json_t *library_pick(Site *site, CatalogueFilter filter, unsigned count, GError **error)
{
    if (!library_follow_files(site, error)) {
        return NULL;
    }
    json_auto_t *rows = store_select_json(
        site->store, error,
        "SELECT problem, (NOT is_hidden OR problem IN (SELECT problem FROM contest_problems"
        " WHERE contest != " LIBRARY_KEY ")) AS is_used"
        " FROM contest_problems WHERE contest = " LIBRARY_KEY,
        "");
    g_autoptr(GPtrArray) catalogue = catalogue_new();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        const char *id = json_string_value(json_object_get(row, "problem"));
        add_to_catalogue(site, catalogue, id);
        if (json_is_true(json_object_get(row, "is_used"))) {
            g_hash_table_add(filter.used, g_strdup(id));
        }
    }
    g_autoptr(GPtrArray) picked = rows ? catalogue_pick(catalogue, filter, count, error) : NULL;
    if (!picked) {
        return NULL;
    }
    json_t *ids = json_array();
    for (size_t index = 0; index < picked->len; index++) {
        json_array_append_new(ids, json_string(((CatalogueEntry *)picked->pdata[index])->id));
    }
    return ids;
}

bool library_set_hidden(Site *site, const char *id, bool is_hidden, GError **error)
{
    if (!store_change(site->store, error,
                      "UPDATE contest_problems SET is_hidden = ? WHERE contest = " LIBRARY_KEY
                      " AND problem = ?",
                      "ds", is_hidden, id)) {
        return false;
    }
    site_announce(site, (Change){.kind = CHANGE_ALL});
    return true;
}

bool library_store_check(Site *site, const char *id, const json_t *report, GError **error)
{
    g_autofree char *text = json_dumps(report, JSON_COMPACT);
    return store_change(site->store, error,
                        "UPDATE contest_problems SET check_report = ? WHERE contest = " LIBRARY_KEY
                        " AND problem = ?",
                        "ss", text, id);
}

static char *make_old_folder(const Site *site, const char *id, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F-%H%M%S");
    g_autofree char *parent = g_build_filename(site->config->folder, OLD_FOLDER, NULL);
    g_autofree char *folder = g_strdup_printf("%s/%s-%s-XXXXXX", parent, id, date);
    if (g_mkdir_with_parents(parent, 0700) != 0 || !g_mkdtemp(folder)) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write in %s", parent);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

bool library_set_files_aside(const Site *site, const char *id, GError **error)
{
    static const char *const PLACES[][2] = {{"problems", ""}, {"problems", ".zip"}, {".", ".zip"}};
    for (size_t index = 0; index < G_N_ELEMENTS(PLACES); index++) {
        g_autofree char *name = g_strconcat(id, PLACES[index][1], NULL);
        g_autofree char *path =
            g_build_filename(site->config->folder, PLACES[index][0], name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            continue;
        }
        g_autofree char *old_folder = make_old_folder(site, id, error);
        if (!old_folder) {
            return false;
        }
        g_autofree char *target = g_build_filename(old_folder, name, NULL);
        if (rename(path, target) != 0) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot move %s", path);
        }
    }
    return true;
}

static bool check_removable(Site *site, const char *id, GError **error)
{
    if (is_bundled(site, id)) {
        return refusal_set(error, REFUSED_CONFLICT, "%s comes with judge; hide it instead", id);
    }
    g_autoptr(GPtrArray) contests = contest_list(site, id, error);
    if (!contests) {
        return false;
    }
    if (contests->len > 0) {
        return refusal_set(error, REFUSED_CONFLICT, "the contest \"%s\" has this problem",
                           ((const Contest *)contests->pdata[0])->name);
    }
    /* That includes a contest from which it is withdrawn, and may be put back. */
    gint64 count = store_select_number(
        site->store, error, "SELECT count(*) FROM submissions WHERE problem = ? AND team != 0", "s",
        id);
    if (count > 0) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "members have submitted to this problem; hide it instead");
    }
    return count == 0;
}

bool library_remove(Site *site, const char *id, GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    site_announce(site, (Change){.kind = CHANGE_ALL});
    bool is_removed =
        check_removable(site, id, error) &&
        store_change(site->store, error,
                     "DELETE FROM contest_problems WHERE contest = " LIBRARY_KEY " AND problem = ?",
                     "s", id) &&
        library_set_files_aside(site, id, error);
    return store_end(site->store, is_removed, error);
}
