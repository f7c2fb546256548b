#include "site/contest/config/accounts_yaml.h"

#include "site/contest/config/config_yaml.h"

typedef enum { TYPE_TEAM, TYPE_ADMIN, TYPE_JUDGE, TYPE_ANALYST, TYPE_STAFF } AccountType;

static const char *const TYPES[] = {"team", "admin", "judge", "analyst", "staff", NULL};

static const ConfigKeys KEYS = {
    (const char *const[]){"username", "password", "type", "name", "id", "team_id", "was", NULL},
    (const char *const[]){"ip", "person_id", NULL},
};

/* No message quotes a password. */
static bool read_password(const Node *entry, const char **password, GError **error)
{
    const Node *node = node_get(entry, "password");
    if (!node || !node->text || !*node->text) {
        return node_error(node ?: entry, error,
                          "this account needs a password; put it in quotes if it has any signs");
    }
    *password = node->text;
    if (strlen(node->text) <= MAX_PASSWORD_BYTES) {
        return true;
    }
    return node_error(node, error, "a password may have at most %d bytes", MAX_PASSWORD_BYTES);
}

static bool read_username(const Node *entry, const char *key, const char **username, GError **error)
{
    const Node *node = node_get(entry, key);
    if (node && !config_is_username(node->text)) {
        return node_mismatch(node, key, USERNAME_RULE, error);
    }
    *username = node ? node->text : NULL;
    return true;
}

static bool read_account(ContestConfig *config, const Node *entry, GHashTable *taken,
                         GError **error)
{
    const char *username = NULL;
    const char *former_username = NULL;
    const char *password = NULL;
    const char *name = NULL;
    const char *team_id = NULL;
    int type = TYPE_TEAM;
    if (!config_yaml_check_keys(config, entry, KEYS, error) ||
        !read_username(entry, "username", &username, error) ||
        !read_username(entry, "was", &former_username, error) ||
        !setting_choice(entry, "type", TYPES, &type, error)) {
        return false;
    }
    if (!username) {
        return node_error(entry, error, "each account needs \"username: NAME\"");
    }
    if (type > TYPE_JUDGE) {
        config_yaml_warn(config, entry, "%s is left out: there are no %s accounts", username,
                         TYPES[type]);
        return true;
    }
    const char *team_key = config_yaml_spelling(entry, "team_id");
    if (!config_yaml_check_unique(taken, entry, "username", username, error) ||
        !read_password(entry, &password, error) ||
        !config_yaml_read_name(entry, "name", &name, error) ||
        !config_yaml_read_id(entry, "id", &team_id, error) ||
        !config_yaml_read_id(entry, team_key, &team_id, error)) {
        return false;
    }
    g_autofree char *own_team_id = config_team_id_for(username);
    if (type != TYPE_TEAM) {
        team_id = NULL;
    } else if (!team_id) {
        team_id = own_team_id;
    }
    /* Only the key team_id puts two accounts in one team. */
    bool needs_own_team = team_id && !node_get(entry, team_key);
    if (needs_own_team && !config_yaml_check_unique(taken, entry, "id", team_id, error)) {
        return false;
    }
    AccountConfig account = {g_strdup(username), g_strdup(former_username),
                             g_strdup(password), g_strdup(name ?: username),
                             g_strdup(team_id),  NULL};
    g_ptr_array_add(config->accounts, g_memdup2(&account, sizeof account));
    return true;
}

bool accounts_yaml_read(ContestConfig *config, const char *path, GError **error)
{
    g_autoptr(Node) list = config_yaml_load_list(path, "accounts", error);
    if (!list) {
        return false;
    }
    if (node_length(list) == 0) {
        config_yaml_warn(config, list, "the file lists no accounts");
    }
    if (node_length(list) > MAX_ACCOUNTS) {
        return node_error(node_item(list, MAX_ACCOUNTS), error,
                          "a contest may have at most %d accounts", MAX_ACCOUNTS);
    }
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < node_length(list); index++) {
        if (!read_account(config, node_item(list, index), taken, error)) {
            return false;
        }
    }
    return true;
}
