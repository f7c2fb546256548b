/* Settings that are inherited: those of a test or a folder, and of the folders around it. */
#pragma once

#include "base/yaml/node.h"

typedef struct SettingsScope {
    const Node *settings; /* NULL if it has none */
    const struct SettingsScope *outer;
} SettingsScope;

/* The nearest settings that give `key`, or NULL. */
const Node *settings_scope_find(const SettingsScope *scope, const char *key);

/* The nearest value of `key`, or NULL. */
const Node *settings_scope_get(const SettingsScope *scope, const char *key);

/* Of a setting's two names, the one that is given nearest; `current` if both are, or neither. */
const char *settings_scope_choose_key(const SettingsScope *scope, const char *current,
                                      const char *legacy);
