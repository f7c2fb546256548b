#include "site/members/member.h"

#define SELECT_MEMBER                                                                       \
    "SELECT id, username, name, team_id, is_host, is_disabled, password_hash, username_key" \
    ", team_name FROM members"

void member_free(Member *member)
{
    g_free(member->username);
    g_free(member->name);
    g_free(member->team_id);
    g_free(member->team_name);
    g_free(member->password_hash);
    g_free(member);
}

static Member *read_row(const Site *site, StoreRows *rows, GError **error)
{
    if (!store_next(rows, error)) {
        return NULL;
    }
    Member *member = g_new(Member, 1);
    *member = (Member){
        .id = store_integer(rows, 0),
        .username = g_strdup(store_text(rows, 1)),
        .name = g_strdup(store_text(rows, 2)),
        .team_id = g_strdup(store_text(rows, 3)),
        .team_name = g_strdup(store_text(rows, 8)),
        .is_listed = g_hash_table_contains(site->listed_passwords, store_text(rows, 7)),
        .is_host = store_integer(rows, 4),
        .is_disabled = store_integer(rows, 5),
        .password_hash = g_strdup(store_text(rows, 6)),
        .listed_password = g_hash_table_lookup(site->listed_passwords, store_text(rows, 7)),
    };
    return member;
}

Member *member_read(Site *site, gint64 id, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, SELECT_MEMBER " WHERE id = ?", "i", id);
    return read_row(site, rows, error);
}

Member *member_find(Site *site, const char *username, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        site->store, error, SELECT_MEMBER " WHERE username_key = text_key(?)", "s", username);
    return read_row(site, rows, error);
}

const char *member_secret(const Member *member)
{
    if (member->is_disabled) {
        return NULL;
    }
    return member->listed_password ?: member->password_hash;
}

bool member_is_host(const Member *viewer)
{
    return viewer && viewer->is_host;
}

json_t *member_view(const Member *member, const char *team_id)
{
    return json_pack("{sI ss ss ss? ss? sb sb}", "id", (json_int_t)member->id, "username",
                     member->username, "name", member->name, "team_id", team_id, "team_name",
                     member->team_name, "is_host", member->is_host, "is_disabled",
                     member->is_disabled);
}
