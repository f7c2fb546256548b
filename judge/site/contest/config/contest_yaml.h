/* contest.yaml: the clock, the rules and the languages. Both calls fail as config_load does. */
#pragma once

#include "base/yaml/node.h"
#include "site/contest/config/config.h"

/* Parses the file, and checks its keys. */
Node *contest_yaml_open(ContestConfig *config, GError **error);

/* `config` must have its accounts, since they decide whether signing up is on by default. */
bool contest_yaml_read(ContestConfig *config, const Node *document, const Languages *languages,
                       GError **error);

/* Only the keys that site.yaml has too: the name, signing up and the languages. */
bool contest_yaml_read_shared(ContestConfig *config, const Node *document,
                              const Languages *languages, GError **error);
