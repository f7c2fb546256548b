/* accounts.yaml: the logins that the host hands out. */
#pragma once

#include "site/contest/config/config.h"

/* Fills the config's `accounts`. Fails as config_load does. */
bool accounts_yaml_read(ContestConfig *config, const char *path, GError **error);
