#include "site/members/listed_members.h"

#include "base/terminal.h"
#include "site/contest/team.h"
#include "site/contest/team_assignment.h"
#include "site/members/members.h"
#include "site/store/text_key.h"

/* Does nothing once the new username is there. */
static bool rename_member(Site *site, const AccountConfig *listed, GError **error)
{
    return store_change(site->store, error,
                        "UPDATE OR IGNORE members SET username = ?1, username_key = text_key(?1)"
                        " WHERE username_key = text_key(?2)",
                        "ss", listed->username, listed->former_username);
}

static bool store_one(Site *site, const AccountConfig *listed, GError **error)
{
    if (listed->former_username && !rename_member(site, listed, error)) {
        return false;
    }
    g_hash_table_insert(site->listed_passwords, text_key(listed->username), listed->password);
    /* Whoever signed up under this username does not keep their password into a team or a role. */
    if (!store_change(site->store, error,
                      "INSERT INTO members (username, username_key, name, name_key, team_id,"
                      " team_name, is_host)"
                      " VALUES (?1, text_key(?1), ?2, text_key(?2), ?3, ?4, ?3 IS NULL)"
                      " ON CONFLICT DO UPDATE SET name = ?2, name_key = text_key(?2), team_id = ?3,"
                      " team_name = ?4, is_host = ?3 IS NULL, password_hash ="
                      " iif(NOT ?5 AND (is_listed OR team_id IS ?3), password_hash, NULL)",
                      "ssssd", listed->username, listed->name, listed->team_id, listed->team_name,
                      listed->password != NULL)) {
        return false;
    }
    gint64 id = store_select_number(site->store, error,
                                    "SELECT id FROM members WHERE username_key = text_key(?)", "s",
                                    listed->username);
    return id > 0 && team_assignment_enrol(site, id, error);
}

/* When one username has left the file as another has come, it is most likely the same member. */
static bool check_none_is_renamed(Site *site, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error,
                     "SELECT username, username_key FROM members m"
                     " WHERE is_listed AND NOT is_disabled AND NOT is_host AND EXISTS ("
                     "  SELECT 1 FROM team_members t JOIN submissions s ON s.team = t.team"
                     "  WHERE t.member = m.id AND s.member = m.id)",
                     "");
    while (store_next(rows, error)) {
        if (!g_hash_table_contains(site->listed_passwords, store_text(rows, 1))) {
            const char *username = store_text(rows, 0);
            return error_input(error,
                               "%s/%s: no longer lists %s, who has submissions. If the username "
                               "has changed, add \"was: %s\" to the new entry in accounts.yaml, or "
                               "put it back. Otherwise start the server once without the new "
                               "entries",
                               site->config->folder, site->config->accounts_file, username,
                               username);
        }
    }
    return !*error;
}

/* A password from the file goes with its row, but one that a host made is not the file's to end. */
static bool warn_of_unlisted(Site *site, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error,
                     "SELECT username, username_key FROM members"
                     " WHERE is_listed AND NOT is_disabled AND password_hash IS NOT NULL",
                     "");
    while (store_next(rows, error)) {
        if (!g_hash_table_contains(site->listed_passwords, store_text(rows, 1))) {
            terminal_message("warning",
                             "%s: the accounts' file no longer lists %s, who can still log in; to "
                             "end that, disable them under Accounts",
                             site->config->folder, store_text(rows, 0));
        }
    }
    return !*error;
}

static bool mark_listed(Site *site, GError **error)
{
    json_auto_t *keys = json_array();
    GHashTableIter each;
    g_hash_table_iter_init(&each, site->listed_passwords);
    for (void *key = NULL; g_hash_table_iter_next(&each, &key, NULL);) {
        json_array_append_new(keys, json_string(key));
    }
    g_autofree char *text = json_dumps(keys, JSON_COMPACT);
    return store_change(
        site->store, error,
        "UPDATE members SET is_listed = username_key IN (SELECT value FROM json_each(?))", "s",
        text);
}

bool listed_members_store(Site *site, GError **error)
{
    gint64 before = members_count(site, error);
    if (before < 0) {
        return false;
    }
    const GPtrArray *accounts = site->config->accounts;
    for (size_t index = 0; index < accounts->len; index++) {
        if (!store_one(site, accounts->pdata[index], error)) {
            return false;
        }
    }
    gint64 after = members_count(site, error);
    if (after < 0 || (after > before && !check_none_is_renamed(site, error))) {
        return false;
    }
    return warn_of_unlisted(site, error) && mark_listed(site, error) &&
           team_follow_members(site, 0, error);
}
