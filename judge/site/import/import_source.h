/* A contest's folder that is to be imported. Nothing in it is changed. */
#pragma once

#include "site/contest/config/site_config.h"

typedef struct {
    SiteConfig *config;
    char *store_path; /* of a copy, as a server would have it after a start */
    int lock;         /* keeps a server from starting on the folder */
} ImportSource;

/* The copy is made in `work_folder`. */
ImportSource *import_source_open(const char *folder, const Languages *languages,
                                 const char *work_folder, GError **error);
void import_source_free(ImportSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportSource, import_source_free)
