#include "problem/formats/inherited_settings.h"

const Node *scope_giving(const Scope *scope, const char *key)
{
    while (scope && !node_get(scope->settings, key)) {
        scope = scope->outer;
    }
    return scope ? scope->settings : NULL;
}

const char *scope_choose_key(const Scope *scope, const char *current, const char *legacy)
{
    for (; scope && !node_get(scope->settings, current); scope = scope->outer) {
        if (node_get(scope->settings, legacy)) {
            return legacy;
        }
    }
    return current;
}
