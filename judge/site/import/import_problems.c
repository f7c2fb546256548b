#include "site/import/import_problems.h"

#include "base/digest.h"
#include "base/file.h"
#include "site/backup/folder_listing.h"
#include "site/contest/config/problems_yaml.h"

#include <fcntl.h>
#include <unistd.h>

static void imported_problem_free(void *data)
{
    ImportedProblem *problem = data;
    g_free(problem->id);
    g_free(problem->new_id);
    g_free(problem->copy);
    g_free(problem->place);
    g_free(problem);
}

/* Of a zip, or of a folder. */
static char *digest_package(const char *path, GError **error)
{
    if (!file_is_folder(path)) {
        return digest_file(path, error);
    }
    g_autoptr(GPtrArray) entries = folder_listing_read(path, NULL, error);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t index = 0; entries && index < entries->len; index++) {
        const ListedEntry *entry = entries->pdata[index];
        g_autofree char *content = entry->path ? digest_file(entry->path, error) : NULL;
        if (*error) {
            return NULL;
        }
        digest_add_text(digest, entry->name);
        digest_add_text(digest, entry->target);
        digest_add_text(digest, content);
    }
    return entries ? g_strdup(g_checksum_get_string(digest)) : NULL;
}

static bool copy_entry(const ListedEntry *entry, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, entry->name, NULL);
    if (entry->path) {
        return file_copy_path(entry->path, path, entry->kind == RECORD_EXECUTABLE ? 0700 : 0600,
                              error);
    }
    g_autofree char *link_text = entry->target ? folder_listing_link_text(entry) : NULL;
    if ((link_text ? symlink(link_text, path) : mkdir(path, 0700)) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", path);
    }
    return true;
}

static bool copy_package(const char *path, const char *copy, GError **error)
{
    if (!file_is_folder(path)) {
        return file_copy_path(path, copy, 0600, error);
    }
    if (mkdir(copy, 0700) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", copy);
    }
    g_autoptr(GPtrArray) entries = folder_listing_read(path, NULL, error);
    for (size_t index = 0; entries && index < entries->len; index++) {
        if (!copy_entry(entries->pdata[index], copy, error)) {
            return false;
        }
    }
    return entries != NULL;
}

static bool is_bundled(const char *located, const char *id)
{
    return g_strcmp0(located, id) == 0;
}

/* `taken` has the ids that the contest uses. */
static bool choose_id(ImportedProblem *problem, const char *path, const char *site_folder,
                      GHashTable *taken, bool *is_shared, GError **error)
{
    g_autofree char *own_digest = digest_package(path, error);
    for (unsigned number = 1; !*error; number++) {
        g_autofree char *id =
            number == 1 ? g_strdup(problem->id) : g_strdup_printf("%.30s-%u", problem->id, number);
        if (number > 1 && g_hash_table_contains(taken, id)) {
            continue;
        }
        g_autofree char *other = problems_yaml_locate(site_folder, id);
        g_autofree char *other_digest =
            other && !is_bundled(other, id) ? digest_package(other, error) : NULL;
        *is_shared = g_strcmp0(own_digest, other_digest) == 0;
        if (!other || *is_shared) {
            g_hash_table_add(taken, g_strdup(id));
            problem->new_id = g_steal_pointer(&id);
            return true;
        }
    }
    return false;
}

static bool prepare_one(ImportedProblem *problem, const char *contest_folder,
                        const char *site_folder, const char *work_folder, GHashTable *taken,
                        GError **error)
{
    g_autofree char *path = problems_yaml_locate(contest_folder, problem->id);
    if (!path) {
        return error_input(error, "%s: no longer has the problem %s", contest_folder, problem->id);
    }
    if (is_bundled(path, problem->id)) {
        g_autofree char *other = problems_yaml_locate(site_folder, problem->id);
        problem->new_id = g_strdup(problem->id);
        return is_bundled(other, problem->id) ||
               error_input(error,
                           "%s: would be taken for the bundled problem that the contest "
                           "used; copy the bundled one into %s/problems",
                           other, contest_folder);
    }
    bool is_shared = false;
    if (!choose_id(problem, path, site_folder, taken, &is_shared, error)) {
        return false;
    }
    if (is_shared) {
        return true;
    }
    g_autofree char *name = g_strconcat(problem->new_id, file_is_folder(path) ? "" : ".zip", NULL);
    problem->copy = g_strconcat(work_folder, "/problem-", name, NULL);
    problem->place = g_build_filename(site_folder, "problems", name, NULL);
    return copy_package(path, problem->copy, error);
}

static void add_ids(GHashTable *ids, const GPtrArray *configs)
{
    for (size_t index = 0; index < configs->len; index++) {
        g_hash_table_add(ids, g_strdup(((const ContestProblemConfig *)configs->pdata[index])->id));
    }
}

GPtrArray *import_problems_prepare(const ContestConfig *contest, const char *site_folder,
                                   const char *work_folder, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_ids(taken, contest->problems);
    add_ids(taken, contest->withdrawn_problems);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(imported_problem_free);
    for (size_t index = 0; index < contest->problems->len; index++) {
        ImportedProblem *problem = g_new0(ImportedProblem, 1);
        problem->id = g_strdup(((const ContestProblemConfig *)contest->problems->pdata[index])->id);
        g_ptr_array_add(problems, problem);
        if (!prepare_one(problem, contest->folder, site_folder, work_folder, taken, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&problems);
}

bool import_problems_place(const GPtrArray *problems, const char *site_folder, GError **error)
{
    g_autofree char *library = g_build_filename(site_folder, "problems", NULL);
    g_mkdir_with_parents(library, 0700);
    for (size_t index = 0; index < problems->len; index++) {
        ImportedProblem *problem = problems->pdata[index];
        if (!problem->copy) {
            continue;
        }
        g_autofree char *other = problems_yaml_locate(site_folder, problem->new_id);
        if (other) {
            return error_input(error, "%s: was added meanwhile; try again", other);
        }
        /* The site's problems/ may be a link to another disk. */
        problem->is_placed = true;
        if (rename(problem->copy, problem->place) != 0 &&
            !copy_package(problem->copy, problem->place, error)) {
            return false;
        }
    }
    auto_fd fd = open(library, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0 || syncfs(fd) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "%s: cannot be saved", library);
    }
    return true;
}

void import_problems_take_back(const GPtrArray *problems)
{
    for (size_t index = 0; index < problems->len; index++) {
        const ImportedProblem *problem = problems->pdata[index];
        if (problem->is_placed) {
            file_remove_tree(problem->place);
        }
    }
}

json_t *import_problems_describe(const GPtrArray *problems)
{
    json_t *list = json_array();
    for (size_t index = 0; index < problems->len; index++) {
        const ImportedProblem *problem = problems->pdata[index];
        bool keeps_id = strcmp(problem->id, problem->new_id) == 0;
        g_autofree char *words = g_strconcat(
            problem->copy ? "is added as " : "is the same as the site's ", problem->new_id,
            keeps_id ? "" : ", since another problem has its id", NULL);
        json_array_append_new(list, json_pack("{ss ss sb ss}", "problem", problem->id, "id",
                                              problem->new_id, "is_new", problem->copy != NULL,
                                              "words", words));
    }
    return list;
}
