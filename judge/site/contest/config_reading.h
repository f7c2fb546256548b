/* What the readers of a contest's three files share. All fail as plan_load does. */
#pragma once

#include "base/yaml/setting.h"
#include "site/contest/config.h"

typedef struct {
    const char *const *used;        /* NULL-terminated, as is the next */
    const char *const *passed_over; /* those of other systems */
} PlanKeys;

/* An unknown key is an error if it looks like a slip for a used one, and otherwise a warning. */
bool plan_check_keys(Plan *plan, const Node *map, PlanKeys keys, GError **error);

/* How `map` spells `key`, which may be with dashes; `key` itself if it has no such key. */
const char *plan_spelling(const Node *map, const char *key);

void plan_warn(Plan *plan, const Node *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Each is as setting_text. A name is one line, of at most MAX_NAME_CHARS. */
bool plan_read_name(const Node *map, const char *key, const char **name, GError **error);
bool plan_read_id(const Node *map, const char *key, const char **id, GError **error);

/* Fails unless `node` is an id. */
bool plan_check_id(const Node *node, const char *key, GError **error);

/* Notes in `taken` (from text to Node) that `entry` has `value`; fails if another entry does. */
bool plan_claim(GHashTable *taken, const Node *entry, const char *key, const char *value,
                GError **error);

/* A file whose top is a list, or a map with that list under `key`. An empty file has no items. */
Node *plan_load_list(const char *path, const char *key, GError **error);

/* Each makes its list in `plan`. */
bool plan_read_problems(Plan *plan, GError **error);
bool plan_read_accounts(Plan *plan, GError **error);
