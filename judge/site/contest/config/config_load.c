#include "site/contest/config/config_load.h"

#include "site/contest/config/accounts_file.h"
#include "site/contest/config/contest_yaml.h"
#include "site/contest/config/problems_yaml.h"

static bool read_files(ContestConfig *config, const Languages *languages, GError **error)
{
    g_autoptr(Node) document = contest_yaml_open(config, error);
    return document && accounts_file_read(config, error) &&
           contest_yaml_read(config, document, languages, error) &&
           problems_yaml_read(config, error);
}

ContestConfig *config_load(const char *folder, const Languages *languages, GError **error)
{
    g_autoptr(ContestConfig) config = config_new(folder);
    return read_files(config, languages, error) ? g_steal_pointer(&config) : NULL;
}

ContestConfig *config_load_in_site(const char *site_folder, const char *place,
                                   const Languages *languages, GError **error)
{
    g_autofree char *folder = g_build_filename(site_folder, place, NULL);
    g_autoptr(ContestConfig) config = config_new(folder);
    config->site_folder = g_strdup(site_folder);
    config->place = g_strdup(place);
    return read_files(config, languages, error) ? g_steal_pointer(&config) : NULL;
}
