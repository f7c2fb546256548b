#include "problem/formats/settings_scope.h"

const Node *settings_scope_find(const SettingsScope *scope, const char *key)
{
    while (scope && !node_get(scope->settings, key)) {
        scope = scope->outer;
    }
    return scope ? scope->settings : NULL;
}

const char *settings_scope_choose_key(const SettingsScope *scope, const char *current,
                                      const char *legacy)
{
    for (; scope && !node_get(scope->settings, current); scope = scope->outer) {
        if (node_get(scope->settings, legacy)) {
            return legacy;
        }
    }
    return current;
}

const Node *settings_scope_get(const SettingsScope *scope, const char *key)
{
    return node_get(settings_scope_find(scope, key), key);
}
