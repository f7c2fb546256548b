#include "site/library/problem_upload.h"

#include "base/file.h"
#include "engine/boxed_unpack.h"
#include "site/contest/config/problems_yaml.h"
#include "site/library/library.h"
#include "site/library/problem_check.h"
#include "site/problem_cache.h"

#include <stdio.h>
#include <unistd.h>

static bool check_id(const Site *site, const ProblemUpload *upload, GError **error)
{
    if (!config_is_id(upload->id)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "a problem's id must be " ID_RULE);
    }
    g_autofree char *present = problems_yaml_locate(site->config->folder, upload->id);
    if (present && !upload->may_replace) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the library already has %s; replace that, or rename the file",
                           upload->id);
    }
    return true;
}

/* An archive's link climbs to the archive's top, which may be above the problem's folder. */
static bool rewrite_link(const char *top, const char *folder, const char *path, const char *climb,
                         GError **error)
{
    g_autofree char *old_target = g_file_read_link(path, NULL);
    g_autofree char *absolute = g_canonicalize_filename(old_target ?: "/", folder);
    if (!file_is_within(absolute, top)) {
        return error_input(error, "the link %s leads out of the problem", path + strlen(top) + 1);
    }
    g_autofree char *target = g_strconcat(climb, ".", absolute + strlen(top), NULL);
    if (unlink(path) != 0 || symlink(target, path) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
    }
    return true;
}

/* So that the folder `top` can be moved. `climb` leads from `folder` up to it. */
static bool rewrite_links(const char *top, const char *folder, const char *climb, GError **error)
{
    g_auto(GStrv) names = file_list_all(folder, error);
    g_autofree char *longer_climb = g_strconcat(climb, "../", NULL);
    for (char **name = names; names && *name && !*error; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            rewrite_link(top, folder, path, climb, error);
        } else if (file_is_folder(path)) {
            rewrite_links(top, path, longer_climb, error);
        }
    }
    return !*error;
}

/* In problems/ID, a file ID.zip would be taken for the problem itself. */
static bool check_holds_no_namesake(const ProblemUpload *upload, const char *folder, GError **error)
{
    g_autofree char *inner = g_strconcat(folder, "/", upload->id, ".zip", NULL);
    if (g_file_test(inner, G_FILE_TEST_EXISTS)) {
        return error_input(error, "%s: holds %s.zip; upload that, or take it out",
                           upload->file_name, upload->id);
    }
    return true;
}

static bool move_into_library(Site *site, const ProblemUpload *upload, const char *folder,
                              const json_t *report, GError **error)
{
    if (!check_id(site, upload, error) || !library_set_files_aside(site, upload->id, error)) {
        return false;
    }
    g_autofree char *target = g_build_filename(site->config->folder, "problems", upload->id, NULL);
    if (rename(folder, target) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", target);
    }
    return library_follow_files(site, error) &&
           library_store_check(site, upload->id, report, error);
}

static bool install(Site *site, const ProblemUpload *upload, const char *folder,
                    const json_t *report, GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    bool is_moved = move_into_library(site, upload, folder, report, error);
    return store_end(site->store, is_moved, error) &&
           problem_cache_follow_library(site, upload->id, error);
}

static json_t *check_and_install(Site *site, const ProblemUpload *upload, const char *scratch,
                                 GError **error)
{
    g_autofree char *unpacked = g_build_filename(scratch, "files", NULL);
    g_autofree char *folder = boxed_unpack_problem(site->engine->box_config, upload->file_name,
                                                   upload->archive, unpacked, error);
    if (!folder || !rewrite_links(folder, folder, "", error) ||
        !check_holds_no_namesake(upload, folder, error)) {
        return NULL;
    }
    ProblemLocation location = {(char *)upload->id, folder, (char *)upload->file_name,
                                .from_archive = true};
    json_auto_t *report = problem_check_run(site, &location);
    bool is_stored = json_is_true(json_object_get(report, "is_usable"));
    if (upload->may_replace && !upload->accepts_errors) {
        is_stored = is_stored && json_is_true(json_object_get(report, "passed"));
    }
    if (is_stored && !install(site, upload, folder, report, error)) {
        return NULL;
    }
    return json_pack("{sb sO}", "is_stored", is_stored, "check", report);
}

json_t *problem_upload_store(Site *site, const ProblemUpload *upload, GError **error)
{
    if (!check_id(site, upload, error)) {
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(site->config->folder, NULL);
    g_autofree char *parent = g_build_filename(absolute, UPLOADS_FOLDER, NULL);
    g_autofree char *scratch = g_build_filename(parent, "XXXXXX", NULL);
    if (g_mkdir_with_parents(parent, 0700) != 0 || !g_mkdtemp(scratch)) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write in %s", parent);
        return NULL;
    }
    json_t *reply = check_and_install(site, upload, scratch, error);
    file_remove_tree(scratch);
    return reply;
}

void problem_upload_remove_unfinished(const Site *site)
{
    g_autofree char *parent = g_build_filename(site->config->folder, UPLOADS_FOLDER, NULL);
    file_remove_tree(parent);
}
