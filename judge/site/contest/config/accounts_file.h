/* Which file of a folder lists its accounts, if any does. */
#pragma once

#include "site/contest/config/config.h"

/* Fills the config's `accounts` and `accounts_file`. Fails as config_load does. */
bool accounts_file_read(ContestConfig *config, GError **error);
