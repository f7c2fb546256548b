/* accounts.csv: the logins that the host hands out, as a spreadsheet. */
#pragma once

#include "site/contest/config/config.h"

/* Fills the config's `accounts`. Fails as config_load does. */
bool accounts_csv_read(ContestConfig *config, const char *path, GError **error);
