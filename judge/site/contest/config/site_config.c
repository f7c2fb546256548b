#include "site/contest/config/site_config.h"

#include "base/file.h"
#include "base/yaml/settings_name.h"
#include "site/contest/config/accounts_file.h"
#include "site/contest/config/config_load.h"
#include "site/contest/config/config_yaml.h"
#include "site/contest/config/contest_yaml.h"

static const ConfigKeys KEYS = {(const char *const[]){"name", "signup", "languages", NULL},
                                (const char *const[]){NULL}};

void site_config_free(SiteConfig *config)
{
    if (!config->is_one_contest) {
        g_clear_pointer(&config->own, config_free);
    }
    g_ptr_array_unref(config->contests);
    g_free(config);
}

const char *site_config_store_name(const SiteConfig *config)
{
    return config->is_one_contest ? "contest.db" : "site.db";
}

static ContestConfig *read_site_yaml(const char *folder, const char *path,
                                     const Languages *languages, GError **error)
{
    g_autofree char *contest_path = g_build_filename(folder, "contest.yaml", NULL);
    if (file_is_regular(contest_path)) {
        error_input(error,
                    "%s: has both site.yaml and contest.yaml; move the contest's files into "
                    "contests/ID/",
                    folder);
        return NULL;
    }
    g_autoptr(ContestConfig) own = config_new(folder);
    g_autoptr(Node) document = node_read_map(path, error);
    if (!document || !config_yaml_check_keys(own, document, KEYS, error) ||
        !accounts_file_read(own, error) ||
        !contest_yaml_read_shared(own, document, languages, error)) {
        return NULL;
    }
    return g_steal_pointer(&own);
}

/* Members belong to the site, so a contest's own settings for them would be ignored. */
static bool check_contest(const SiteConfig *site, const ContestConfig *contest, GError **error)
{
    if (contest->accounts->len > 0) {
        return error_input(error, "%s: in a site, list the accounts beside site.yaml",
                           contest->folder);
    }
    bool is_taken = strcmp(contest->id, LIBRARY_CONTEST_ID) == 0;
    for (size_t index = 0; index < site->contests->len; index++) {
        is_taken |= strcmp(((ContestConfig *)site->contests->pdata[index])->id, contest->id) == 0;
    }
    if (is_taken) {
        return error_input(error, "%s/contest.yaml: the id %s is taken", contest->folder,
                           contest->id);
    }
    return true;
}

/* The contest was served by itself, and then its folder was moved here. */
static void warn_of_own_store(ContestConfig *contest)
{
    g_autofree char *path = g_build_filename(contest->folder, "contest.db", NULL);
    if (file_is_regular(path)) {
        g_ptr_array_add(contest->warnings,
                        g_strdup_printf("%s: is not read, so the contest has none of its results; "
                                        "move its folder out of the site, and use `judge import`",
                                        path));
    }
}

static bool read_contests(SiteConfig *site, const Languages *languages, GError **error)
{
    g_autofree char *folder = g_build_filename(site->own->folder, "contests", NULL);
    g_auto(GStrv) names = file_is_folder(folder) ? file_list(folder, error) : g_new0(char *, 1);
    for (char **name = names; name && *name; name++) {
        g_autofree char *place = g_build_filename("contests", *name, NULL);
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!file_is_folder(path)) {
            continue;
        }
        g_autoptr(ContestConfig) contest =
            config_load_in_site(site->own->folder, place, languages, error);
        if (!contest || !check_contest(site, contest, error)) {
            return false;
        }
        warn_of_own_store(contest);
        g_ptr_array_add(site->contests, g_steal_pointer(&contest));
    }
    return names != NULL;
}

SiteConfig *site_config_load(const char *folder, const Languages *languages, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "site.yaml", NULL);
    if (!settings_name_check(path, error)) {
        return NULL;
    }
    g_autoptr(SiteConfig) site = g_new0(SiteConfig, 1);
    site->contests = g_ptr_array_new_with_free_func((GDestroyNotify)config_free);
    site->is_one_contest = !g_file_test(path, G_FILE_TEST_EXISTS);
    ContestConfig *own = site->own = site->is_one_contest
                                         ? config_load(folder, languages, error)
                                         : read_site_yaml(folder, path, languages, error);
    if (!own) {
        return NULL;
    }
    if (site->is_one_contest) {
        g_ptr_array_add(site->contests, own);
    } else if (!read_contests(site, languages, error)) {
        return NULL;
    }
    site->folder = own->folder;
    site->id = own->id;
    site->name = own->name;
    site->allows_signup = own->allows_signup;
    site->languages = own->languages;
    site->accounts = own->accounts;
    site->accounts_file = own->accounts_file;
    return g_steal_pointer(&site);
}
