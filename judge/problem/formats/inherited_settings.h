/* Settings that are inherited: those of a test or a folder, and of the folders around it. */
#pragma once

#include "base/yaml/node.h"

typedef struct Scope {
    const Node *settings; /* NULL if it has none */
    const struct Scope *outer;
} Scope;

/* The nearest settings that give `key`, or NULL. */
const Node *scope_giving(const Scope *scope, const char *key);

/* Of a setting's two names, the one that is given nearest; `current` if both are, or neither. */
const char *scope_choose_key(const Scope *scope, const char *current, const char *legacy);
