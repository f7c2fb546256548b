/* problems.yaml: which problems there are, where, and in what order. */
#pragma once

#include "base/yaml/node.h"
#include "site/contest/config/config.h"

/* Fills the config's `problems`. Fails as config_load does. */
bool problems_yaml_read(ContestConfig *config, GError **error);
bool problems_yaml_read_list(ContestConfig *config, const Node *list, GError **error);

/* Where the problem of this id is now, in `folder` or bundled, for problem_load; or NULL. */
char *problems_yaml_locate(const char *folder, const char *id);

/* The same, without the bundled problems. */
char *problems_yaml_find_package(const char *folder, const char *id);
