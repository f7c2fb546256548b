/* Opening a site, with its files put into its store, and closing it. */
#pragma once

#include "site/site.h"

/* Takes `engine`, even if it fails. `config` must outlive the site. */
Site *site_lifecycle_open(const SiteConfig *config, Engine *engine, SitePrepare *prepare,
                          GError **error);

/* One that has no engine and loads no problems, to work on the store that is in `folder`. */
Site *site_lifecycle_open_store(const SiteConfig *config, const char *folder, GError **error);

/* Ends every wait, and starts no more runs. */
void site_lifecycle_stop(Site *site);

/* No request may be under way. */
void site_lifecycle_close(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_lifecycle_close)
