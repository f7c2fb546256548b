/* Reads the three files of a contest's folder. */
#pragma once

#include "site/contest/config/config.h"

/* Fails with JUDGE_ERROR_INPUT, the file and the line. The problems are found but not loaded. */
ContestConfig *config_load(const char *folder, const Languages *languages, GError **error);

/* The same for the contest at `place` in a site, whose library it may take problems from. */
ContestConfig *config_load_in_site(const char *site_folder, const char *place,
                                   const Languages *languages, GError **error);
