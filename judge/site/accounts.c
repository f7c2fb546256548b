#include "site/accounts.h"

#include "base/pattern.h"
#include "site/contest/standings.h"
#include "site/passwords.h"

enum { MIN_PASSWORD_CHARS = 8, HOST_PASSWORD_CHARS = 14 };

void team_free(Team *team)
{
    g_free(team->id);
    g_free(team);
}

void account_free(Account *account)
{
    if (account->is_host) {
        team_free(account->team);
    }
    g_free(account->username);
    g_free(account->name);
    g_free(account->password_hash);
    g_free(account->known_digest);
    g_free(account);
}

bool account_is_host(const Account *viewer)
{
    return viewer && viewer->is_host;
}

bool account_speaks_for(const Account *viewer, const Team *team)
{
    return viewer && (viewer->is_host || viewer->team == team);
}

const char *account_secret(const Account *account)
{
    const char *secret = account->listed_password ?: account->password_hash;
    return account->is_disabled ? NULL : secret;
}

Account *accounts_find(const ContestState *hall, const char *username)
{
    for (size_t index = 0; index < hall->accounts->len; index++) {
        Account *account = hall->accounts->pdata[index];
        if (g_ascii_strcasecmp(account->username, username) == 0) {
            return account;
        }
    }
    return NULL;
}

Team *accounts_find_team(const ContestState *hall, const char *id)
{
    for (size_t index = 0; id && index < hall->teams->len; index++) {
        Team *team = hall->teams->pdata[index];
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

GPtrArray *accounts_list_teams(const ContestState *hall)
{
    GPtrArray *teams = g_ptr_array_new();
    g_auto(GStrv) keys = g_new0(char *, hall->teams->len + 1);
    for (size_t index = 0; index < hall->teams->len; index++) {
        Team *team = hall->teams->pdata[index];
        keys[index] = standings_name_key(team->first->name);
        g_ptr_array_add(teams, team);
    }
    g_ptr_array_sort_with_data(teams, compare_keys, keys);
    return teams;
}

static Account *remember(ContestState *hall, AccountFields fields, const char *team_id,
                         const char *hash)
{
    Account *account = g_new(Account, 1);
    *account = (Account){
        .id = hall->accounts->len + 1,
        .username = g_strdup(fields.username),
        .name = g_strdup(fields.name),
        .team = accounts_find_team(hall, team_id),
        .is_host = !team_id,
        .is_disabled = fields.is_disabled,
        .password_hash = g_strdup(hash),
    };
    g_ptr_array_add(hall->accounts, account);
    if (!account->team) {
        account->team = g_new(Team, 1);
        *account->team =
            (Team){.id = g_strdup(team_id), .index = hall->teams->len, .first = account};
        if (team_id) {
            g_ptr_array_add(hall->teams, account->team);
        }
    }
    account->team->enabled_accounts += !fields.is_disabled;
    return account;
}

/* The file has the last word on an account that it lists, even one that began by signing up. */
static bool store_listed(ContestState *hall, GError **error)
{
    bool stored = store_begin(hall->store, error);
    for (size_t index = 0; stored && index < hall->plan->accounts->len; index++) {
        const PlannedAccount *listed = hall->plan->accounts->pdata[index];
        stored = store_change(hall->store, error,
                              "INSERT INTO accounts (username, name, team) VALUES (?1, ?2, ?3)"
                              " ON CONFLICT DO UPDATE SET name = ?2, team = ?3,"
                              " password_hash = NULL",
                              "sss", listed->username, listed->name, listed->team_id);
    }
    return store_end(hall->store, stored, error);
}

bool accounts_load(ContestState *hall, GError **error)
{
    if (!store_listed(hall, error)) {
        return false;
    }
    g_autoptr(Rows) rows = store_select(
        hall->store, error,
        "SELECT username, name, team, password_hash, is_disabled, id FROM accounts ORDER BY id",
        "");
    while (store_next(rows, error)) {
        AccountFields fields = {.username = store_text(rows, 0),
                                .name = store_text(rows, 1),
                                .is_disabled = sqlite3_column_int(rows, 4)};
        const Account *account = remember(hall, fields, store_text(rows, 2), store_text(rows, 3));
        if (account->id != sqlite3_column_int64(rows, 5)) {
            return error_input(error, ROWS_WERE_DELETED);
        }
    }
    for (size_t index = 0; !*error && index < hall->plan->accounts->len; index++) {
        const PlannedAccount *listed = hall->plan->accounts->pdata[index];
        accounts_find(hall, listed->username)->listed_password = listed->password;
    }
    return !*error;
}

static bool check_name(const ContestState *hall, const Account *own, const char *name,
                       GError **error)
{
    if (g_utf8_strlen(name, -1) > MAX_NAME_CHARS ||
        !pattern_matches("\\A(?=.*[\\pL\\pN\\pS\\pP])[^\\p{Cc}\\x{202a}-\\x{202e}\\x{2066}-"
                         "\\x{2069}]+\\z",
                         0, name)) {
        return refuse(error, REFUSED_BAD, "a name must be one line of 1 to %d characters",
                      MAX_NAME_CHARS);
    }
    for (size_t index = 0; index < hall->accounts->len; index++) {
        const Account *other = hall->accounts->pdata[index];
        if (other != own && g_ascii_strcasecmp(other->name, name) == 0) {
            return refuse(error, REFUSED_CONFLICT, "the name \"%s\" is taken", name);
        }
    }
    return true;
}

static bool check_new(const ContestState *hall, AccountFields fields, GError **error)
{
    if (!plan_is_id(fields.username)) {
        return refuse(error, REFUSED_BAD,
                      "a username must be 1 to 36 letters, digits, dots, dashes or underscores");
    }
    if (accounts_find(hall, fields.username) || accounts_find_team(hall, fields.username)) {
        return refuse(error, REFUSED_CONFLICT, "the username %s is taken", fields.username);
    }
    if (hall->accounts->len >= MAX_ACCOUNTS) {
        return refuse(error, REFUSED_CONFLICT, "the limit is %d accounts", MAX_ACCOUNTS);
    }
    return check_name(hall, NULL, fields.name, error);
}

static char *hash_password(ContestState *hall, const char *password, GError **error)
{
    if (g_utf8_strlen(password, -1) < MIN_PASSWORD_CHARS || strlen(password) > MAX_PASSWORD_BYTES) {
        refuse(error, REFUSED_BAD, "a password must have from %d characters to %d bytes",
               MIN_PASSWORD_CHARS, MAX_PASSWORD_BYTES);
        return NULL;
    }
    g_mutex_unlock(&hall->lock);
    char *hash = secrets_hash(password, error);
    g_mutex_lock(&hall->lock);
    return hash;
}

/* The names are checked again, as another may have taken them while the lock was let go. */
Account *accounts_add(ContestState *hall, AccountFields fields, GError **error)
{
    const char *team_id = fields.is_host ? NULL : fields.username;
    g_autofree char *hash =
        check_new(hall, fields, error) ? hash_password(hall, fields.password, error) : NULL;
    if (!hash || !check_new(hall, fields, error) ||
        !store_change(hall->store, error,
                      "INSERT INTO accounts (username, name, team, password_hash)"
                      " VALUES (?, ?, ?, ?)",
                      "ssss", fields.username, fields.name, team_id, hash)) {
        return NULL;
    }
    Account *account = remember(hall, fields, team_id, hash);
    if (team_id) {
        contest_state_announce(hall, (Change){CHANGE_TEAM, .index = account->team->index});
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

bool accounts_change(ContestState *hall, Account *account, AccountFields fields, GError **error)
{
    if (account->listed_password && (fields.name || fields.password)) {
        return refuse(error, REFUSED_CONFLICT,
                      "%s is in accounts.yaml; change it there, and start the server again",
                      account->username);
    }
    g_autofree char *hash = fields.password ? hash_password(hall, fields.password, error) : NULL;
    if ((fields.password && !hash) ||
        (fields.name && !check_name(hall, account, fields.name, error)) ||
        !store_change(hall->store, error,
                      "UPDATE accounts SET name = coalesce(?, name), is_disabled = ?,"
                      " password_hash = coalesce(?, password_hash) WHERE id = ?",
                      "sisi", fields.name, (gint64)fields.is_disabled, hash, account->id)) {
        return false;
    }
    replace(&account->name, fields.name);
    replace(&account->password_hash, hash);
    account->team->enabled_accounts += account->is_disabled - fields.is_disabled;
    account->is_disabled = fields.is_disabled;
    contest_state_announce(hall, (Change){.kind = CHANGE_ALL});
    return true;
}

json_t *account_view(const Account *account)
{
    return json_pack("{sI ss ss ss? sb sb}", "id", (json_int_t)account->id, "username",
                     account->username, "name", account->name, "team_id", account->team->id,
                     "is_host", account->is_host, "is_disabled", account->is_disabled);
}

static Account *find_host(const ContestState *hall)
{
    for (size_t index = 0; index < hall->accounts->len; index++) {
        Account *account = hall->accounts->pdata[index];
        if (account->is_host && account_secret(account)) {
            return account;
        }
    }
    return NULL;
}

/* As "host", or if that is taken "host2", and so on. */
static Account *add_host(ContestState *hall, const char *password, GError **error)
{
    char name[sizeof "host4294967295"] = "host";
    AccountFields fields = {.username = name, .password = password, .name = name, .is_host = true};
    for (unsigned number = 2; hall->accounts->len < MAX_ACCOUNTS && !check_new(hall, fields, NULL);
         number++) {
        g_snprintf(name, sizeof name, "host%u", number);
    }
    return accounts_add(hall, fields, error);
}

Account *accounts_provide_host(ContestState *hall, bool reset, char **password, GError **error)
{
    Account *host = find_host(hall);
    if (host && !reset) {
        return host;
    }
    *password = secrets_random(HOST_PASSWORD_CHARS);
    if (!host) {
        return add_host(hall, *password, error);
    }
    return accounts_change(hall, host, (AccountFields){.password = *password}, error) ? host : NULL;
}
