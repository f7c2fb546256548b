/* What the readers of a contest's three files share. All fail as config_load does. */
#pragma once

#include "base/yaml/setting.h"
#include "site/contest/config/config.h"

typedef struct {
    const char *const *used;    /* NULL-terminated, as is the next */
    const char *const *ignored; /* those of other systems */
} ConfigKeys;

/* An unknown key is an error if it looks like a typo of a used one, and otherwise a warning. */
bool config_yaml_check_keys(ContestConfig *config, const Node *map, ConfigKeys keys,
                            GError **error);

/* How `map` spells `key`, which may be with dashes; `key` itself if it has no such key. */
const char *config_yaml_spelling(const Node *map, const char *key);

void config_yaml_warn(ContestConfig *config, const Node *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Each is as setting_text. A name is one line, of at most MAX_NAME_CHARS. */
bool config_yaml_read_name(const Node *map, const char *key, const char **name, GError **error);
bool config_yaml_read_id(const Node *map, const char *key, const char **id, GError **error);

/* Fails unless `node` is an id. */
bool config_yaml_check_id(const Node *node, const char *key, GError **error);

/* Records in `taken` (from text to Node) that `entry` has `value`; fails if another entry does. */
bool config_yaml_check_unique(GHashTable *taken, const Node *entry, const char *key,
                              const char *value, GError **error);

/* A file whose top is a list, or a map with that list under `key`. An empty file has no items. */
Node *config_yaml_load_list(const char *path, const char *key, GError **error);
