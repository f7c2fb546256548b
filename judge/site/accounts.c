#include "site/accounts.h"

#include "base/pattern.h"
#include "site/contest/standings/standings.h"
#include "site/passwords.h"

enum { MIN_PASSWORD_CHARS = 8, HOST_PASSWORD_CHARS = 14 };

Account *accounts_find(const ContestState *state, const char *username)
{
    for (size_t index = 0; index < state->accounts->len; index++) {
        Account *account = state->accounts->pdata[index];
        if (g_ascii_strcasecmp(account->username, username) == 0) {
            return account;
        }
    }
    return NULL;
}

Team *accounts_find_team(const ContestState *state, const char *id)
{
    for (size_t index = 0; id && index < state->teams->len; index++) {
        Team *team = state->teams->pdata[index];
        if (strcmp(team->id, id) == 0) {
            return team;
        }
    }
    return NULL;
}

static int compare_keys(const void *left, const void *right, void *data)
{
    char **keys = data;
    return strcmp(keys[(*(Team *const *)left)->index], keys[(*(Team *const *)right)->index]);
}

GPtrArray *accounts_list_teams(const ContestState *state)
{
    GPtrArray *teams = g_ptr_array_new();
    g_auto(GStrv) keys = g_new0(char *, state->teams->len + 1);
    for (size_t index = 0; index < state->teams->len; index++) {
        Team *team = state->teams->pdata[index];
        keys[index] = standings_name_key(team->first_account->name);
        g_ptr_array_add(teams, team);
    }
    g_ptr_array_sort_with_data(teams, compare_keys, keys);
    return teams;
}

static Account *add_to_state(ContestState *state, AccountFields fields, const char *team_id,
                             const char *hash)
{
    Account *account = g_new(Account, 1);
    *account = (Account){
        .id = state->accounts->len + 1,
        .username = g_strdup(fields.username),
        .name = g_strdup(fields.name),
        .team = accounts_find_team(state, team_id),
        .is_host = !team_id,
        .is_disabled = fields.is_disabled,
        .password_hash = g_strdup(hash),
    };
    g_ptr_array_add(state->accounts, account);
    if (!account->team) {
        account->team = g_new(Team, 1);
        *account->team =
            (Team){.id = g_strdup(team_id), .index = state->teams->len, .first_account = account};
        if (team_id) {
            g_ptr_array_add(state->teams, account->team);
        }
    }
    account->team->enabled_accounts += !fields.is_disabled;
    return account;
}

/* accounts.yaml overrides a stored account of the same username, even one that signed up. */
static bool store_listed(ContestState *state, GError **error)
{
    bool stored = store_begin(state->store, error);
    for (size_t index = 0; stored && index < state->config->accounts->len; index++) {
        const AccountConfig *listed = state->config->accounts->pdata[index];
        stored = store_change(state->store, error,
                              "INSERT INTO accounts (username, name, team) VALUES (?1, ?2, ?3)"
                              " ON CONFLICT DO UPDATE SET name = ?2, team = ?3,"
                              " password_hash = NULL",
                              "sss", listed->username, listed->name, listed->team_id);
    }
    return store_end(state->store, stored, error);
}

bool accounts_load(ContestState *state, GError **error)
{
    if (!store_listed(state, error)) {
        return false;
    }
    g_autoptr(StoreRows) rows = store_select(
        state->store, error,
        "SELECT username, name, team, password_hash, is_disabled, id FROM accounts ORDER BY id",
        "");
    while (store_next(rows, error)) {
        AccountFields fields = {.username = store_text(rows, 0),
                                .name = store_text(rows, 1),
                                .is_disabled = sqlite3_column_int(rows, 4)};
        const Account *account =
            add_to_state(state, fields, store_text(rows, 2), store_text(rows, 3));
        if (account->id != sqlite3_column_int64(rows, 5)) {
            return error_input(error, ROWS_WERE_DELETED);
        }
    }
    for (size_t index = 0; !*error && index < state->config->accounts->len; index++) {
        const AccountConfig *listed = state->config->accounts->pdata[index];
        accounts_find(state, listed->username)->listed_password = listed->password;
    }
    return !*error;
}

/* Has a visible character, and no control character or override of the writing direction. */
#define VALID_NAME "\\A(?=.*[\\pL\\pN\\pS\\pP])[^\\p{Cc}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]+\\z"

static bool check_name(const ContestState *state, const Account *own, const char *name,
                       GError **error)
{
    if (g_utf8_strlen(name, -1) > MAX_NAME_CHARS || !pattern_matches(VALID_NAME, 0, name)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "a name must be one line of 1 to %d characters", MAX_NAME_CHARS);
    }
    for (size_t index = 0; index < state->accounts->len; index++) {
        const Account *other = state->accounts->pdata[index];
        if (other != own && g_ascii_strcasecmp(other->name, name) == 0) {
            return refusal_set(error, REFUSED_CONFLICT, "the name \"%s\" is taken", name);
        }
    }
    return true;
}

static bool check_new(const ContestState *state, AccountFields fields, GError **error)
{
    if (!config_is_id(fields.username)) {
        return refusal_set(
            error, REFUSED_BAD_REQUEST,
            "a username must be 1 to 36 letters, digits, dots, dashes or underscores");
    }
    if (accounts_find(state, fields.username) || accounts_find_team(state, fields.username)) {
        return refusal_set(error, REFUSED_CONFLICT, "the username %s is taken", fields.username);
    }
    if (state->accounts->len >= MAX_ACCOUNTS) {
        return refusal_set(error, REFUSED_CONFLICT, "the limit is %d accounts", MAX_ACCOUNTS);
    }
    return check_name(state, NULL, fields.name, error);
}

static char *hash_password(ContestState *state, const char *password, GError **error)
{
    if (g_utf8_strlen(password, -1) < MIN_PASSWORD_CHARS || strlen(password) > MAX_PASSWORD_BYTES) {
        refusal_set(error, REFUSED_BAD_REQUEST,
                    "a password must have from %d characters to %d bytes", MIN_PASSWORD_CHARS,
                    MAX_PASSWORD_BYTES);
        return NULL;
    }
    g_mutex_unlock(&state->lock);
    char *hash = passwords_hash(password, error);
    g_mutex_lock(&state->lock);
    return hash;
}

Account *accounts_add(ContestState *state, AccountFields fields, GError **error)
{
    if (!check_new(state, fields, error)) {
        return NULL;
    }
    g_autofree char *hash = hash_password(state, fields.password, error);
    /* Another request may have taken the names while the lock was let go. */
    if (!hash || !check_new(state, fields, error)) {
        return NULL;
    }
    const char *team_id = fields.is_host ? NULL : fields.username;
    if (!store_change(state->store, error,
                      "INSERT INTO accounts (username, name, team, password_hash)"
                      " VALUES (?, ?, ?, ?)",
                      "ssss", fields.username, fields.name, team_id, hash)) {
        return NULL;
    }
    Account *account = add_to_state(state, fields, team_id, hash);
    if (team_id) {
        contest_state_announce(state, (StateChange){CHANGE_TEAM, .index = account->team->index});
    }
    return account;
}

static void replace(char **text, const char *other)
{
    if (other) {
        g_free(*text);
        *text = g_strdup(other);
    }
}

bool accounts_change(ContestState *state, Account *account, AccountFields fields, GError **error)
{
    if (account->listed_password && (fields.name || fields.password)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "%s is in accounts.yaml; change it there, and start the server again",
                           account->username);
    }
    g_autofree char *hash = NULL;
    if (fields.password) {
        hash = hash_password(state, fields.password, error);
        if (!hash) {
            return false;
        }
    }
    /* Hashing lets go of the lock, so another host may have disabled the account meanwhile. */
    if (!fields.sets_disabled) {
        fields.is_disabled = account->is_disabled;
    }
    if (fields.name && !check_name(state, account, fields.name, error)) {
        return false;
    }
    if (!store_change(state->store, error,
                      "UPDATE accounts SET name = coalesce(?, name), is_disabled = ?,"
                      " password_hash = coalesce(?, password_hash) WHERE id = ?",
                      "sisi", fields.name, (gint64)fields.is_disabled, hash, account->id)) {
        return false;
    }
    replace(&account->name, fields.name);
    replace(&account->password_hash, hash);
    account->team->enabled_accounts += account->is_disabled - fields.is_disabled;
    account->is_disabled = fields.is_disabled;
    contest_state_announce(state, (StateChange){.kind = CHANGE_ALL});
    return true;
}

static Account *find_host(const ContestState *state)
{
    for (size_t index = 0; index < state->accounts->len; index++) {
        Account *account = state->accounts->pdata[index];
        if (account->is_host && account_secret(account)) {
            return account;
        }
    }
    return NULL;
}

/* As "host", or if that is taken "host2", and so on. */
static Account *add_host(ContestState *state, const char *password, GError **error)
{
    char name[sizeof "host4294967295"] = "host";
    AccountFields fields = {.username = name, .password = password, .name = name, .is_host = true};
    for (unsigned number = 2;
         state->accounts->len < MAX_ACCOUNTS && !check_new(state, fields, NULL); number++) {
        g_snprintf(name, sizeof name, "host%u", number);
    }
    return accounts_add(state, fields, error);
}

Account *accounts_provide_host(ContestState *state, bool reset, char **password, GError **error)
{
    Account *host = find_host(state);
    if (host && !reset) {
        return host;
    }
    *password = passwords_random(HOST_PASSWORD_CHARS);
    if (!host) {
        return add_host(state, *password, error);
    }
    if (!accounts_change(state, host, (AccountFields){.password = *password, .sets_disabled = true},
                         error)) {
        return NULL;
    }
    return host;
}
