#include "site/members/new_passwords.h"

#include "site/members/members.h"
#include "site/members/passwords.h"

static bool is_repeated(const json_t *ids, size_t index)
{
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (json_equal(json_array_get(ids, earlier), json_array_get(ids, index))) {
            return true;
        }
    }
    return false;
}

/* Returns the hash of the password that it adds to `slips`. */
static char *make_one(Site *site, gint64 id, json_t *slips, GError **error)
{
    g_autofree char *password = passwords_random(MADE_PASSWORD_CHARS);
    g_autoptr(Member) member =
        members_read_to_change(site, id, (MemberFields){.password = password}, error);
    if (!member) {
        return NULL;
    }
    json_array_append_new(slips, json_pack("{ss ss ss? ss}", "name", member->name, "username",
                                           member->username, "team_name", member->team_name,
                                           "password", password));
    return passwords_hash(password, error);
}

static bool store_hashes(Site *site, const json_t *ids, const GPtrArray *hashes, GError **error)
{
    for (size_t index = 0; index < hashes->len; index++) {
        gint64 id = json_integer_value(json_array_get(ids, index));
        if (!store_change(site->store, error, "UPDATE members SET password_hash = ? WHERE id = ?",
                          "si", (const char *)hashes->pdata[index], id)) {
            return false;
        }
    }
    site_announce(site, (Change){.kind = CHANGE_ALL});
    return true;
}

json_t *new_passwords_make(Site *site, const json_t *ids, GError **error)
{
    size_t count = json_array_size(ids);
    if (count == 0 || count > NEW_PASSWORDS_AT_ONCE) {
        refusal_set(error, REFUSED_BAD_REQUEST, "ids must list 1 to %d accounts",
                    NEW_PASSWORDS_AT_ONCE);
        return NULL;
    }
    json_auto_t *slips = json_array();
    g_autoptr(GPtrArray) hashes = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; index < count; index++) {
        if (is_repeated(ids, index)) {
            refusal_set(error, REFUSED_BAD_REQUEST, "ids lists an account twice");
            return NULL;
        }
        char *hash = make_one(site, json_integer_value(json_array_get(ids, index)), slips, error);
        if (!hash) {
            return NULL;
        }
        g_ptr_array_add(hashes, hash);
    }
    if (!store_begin(site->store, error) ||
        !store_end(site->store, store_hashes(site, ids, hashes, error), error)) {
        return NULL;
    }
    return json_incref(slips);
}
