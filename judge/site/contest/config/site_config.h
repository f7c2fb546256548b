/* What a served folder says: site.yaml and all under it, or the files of one contest. */
#pragma once

#include "site/contest/config/config.h"

typedef struct {
    ContestConfig *own; /* holds the next six: from site.yaml, or those of the one contest */
    const char *folder;
    const char *id;
    const char *name;
    bool allows_signup;
    GPtrArray *languages; /* of Language, borrowed: all that any contest may allow */
    GPtrArray *accounts;  /* of AccountConfig */

    const char *accounts_file; /* its name, for messages */
    bool is_one_contest;
    GPtrArray *contests; /* of ContestConfig */
} SiteConfig;

/* Fails as config_load does. The warnings are in `own` and in each contest. */
SiteConfig *site_config_load(const char *folder, const Languages *languages, GError **error);
void site_config_free(SiteConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SiteConfig, site_config_free)

/* The name of the database's file in the folder. */
const char *site_config_store_name(const SiteConfig *config);
