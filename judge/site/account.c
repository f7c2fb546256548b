#include "site/account.h"

void account_team_free(Team *team)
{
    g_free(team->id);
    g_free(team);
}

void account_free(Account *account)
{
    if (account->is_host) {
        account_team_free(account->team);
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

bool account_has_access_to(const Account *viewer, const Team *team)
{
    return viewer && (viewer->is_host || viewer->team == team);
}

const char *account_secret(const Account *account)
{
    if (account->is_disabled) {
        return NULL;
    }
    return account->listed_password ?: account->password_hash;
}

json_t *account_view(const Account *account)
{
    return json_pack("{sI ss ss ss? sb sb}", "id", (json_int_t)account->id, "username",
                     account->username, "name", account->name, "team_id", account->team->id,
                     "is_host", account->is_host, "is_disabled", account->is_disabled);
}
