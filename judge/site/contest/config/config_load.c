#include "site/contest/config/config_load.h"

#include "site/contest/config/accounts_yaml.h"
#include "site/contest/config/contest_yaml.h"
#include "site/contest/config/problems_yaml.h"

ContestConfig *config_load(const char *folder, const Languages *languages, GError **error)
{
    g_autoptr(ContestConfig) config = config_new(folder);
    g_autoptr(Node) document = contest_yaml_open(config, error);
    if (!document || !accounts_yaml_read(config, error) ||
        !contest_yaml_read(config, document, languages, error) ||
        !problems_yaml_read(config, error)) {
        return NULL;
    }
    return g_steal_pointer(&config);
}
