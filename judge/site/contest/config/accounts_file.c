#include "site/contest/config/accounts_file.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/yaml/settings_name.h"
#include "site/contest/config/accounts_csv.h"
#include "site/contest/config/accounts_yaml.h"

#define YAML_NAME "accounts.yaml"
#define CSV_NAME "accounts.csv"

/* A package from another contest system may have these, and still be meant for sign-up. */
static void warn_of_other_formats(ContestConfig *config)
{
    g_auto(GStrv) names = file_list(config->folder, NULL);
    for (char **name = names; name && *name; name++) {
        if (pattern_matches("\\Aaccounts\\.(tsv|json|txt|xlsx?|ods)(\\.txt)?\\z", PATTERN_CASELESS,
                            *name)) {
            g_ptr_array_add(config->warnings,
                            g_strdup_printf("%s/%s: is not read; list the accounts in " YAML_NAME
                                            ", or save them as " CSV_NAME,
                                            config->folder, *name));
        }
    }
}

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

bool accounts_file_read(ContestConfig *config, GError **error)
{
    g_autofree char *yaml = g_build_filename(config->folder, YAML_NAME, NULL);
    g_autofree char *csv = g_build_filename(config->folder, CSV_NAME, NULL);
    if (!settings_name_check(yaml, error)) {
        return false;
    }
    config->accounts_file = YAML_NAME;
    if (exists(yaml)) {
        if (exists(csv)) {
            g_ptr_array_add(config->warnings,
                            g_strdup_printf("%s: is not read, since " YAML_NAME " is", csv));
        }
        return accounts_yaml_read(config, yaml, error);
    }
    if (!settings_name_check(csv, error)) {
        return false;
    }
    if (exists(csv)) {
        config->accounts_file = CSV_NAME;
        return accounts_csv_read(config, csv, error);
    }
    warn_of_other_formats(config);
    return true;
}
