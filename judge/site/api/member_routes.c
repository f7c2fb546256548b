/* The pages' routes by which a host manages the members. */
#include "site/api/routes.h"
#include "site/members/import_plan.h"
#include "site/members/members.h"
#include "site/members/new_passwords.h"

/* A password is the "file"'s, or "stored" as a hash, or there is "none". */
static json_t *get_accounts(HttpRequest *request, GError **error)
{
    const Site *site = request->access.site;
    json_t *accounts = store_select_json(
        site->store, error,
        "SELECT id, username, username_key, name, team_id, team_name, is_host, is_disabled,"
        " is_listed, iif(password_hash IS NULL, 'none', 'stored') AS password_source"
        " FROM members ORDER BY id",
        "");
    for (size_t index = 0; index < json_array_size(accounts); index++) {
        json_t *account = json_array_get(accounts, index);
        const char *key = json_string_value(json_object_get(account, "username_key"));
        if (g_hash_table_lookup(site->listed_passwords, key)) {
            json_object_set_new(account, "password_source", json_string("file"));
        }
        json_object_del(account, "username_key");
    }
    return accounts;
}

static json_t *post_account(HttpRequest *request, GError **error)
{
    const char *username = request_text(request, "username") ?: "";
    const char *name = request_text(request, "name");
    MemberFields fields = {username, request_text(request, "password") ?: "",
                           name && *name ? name : username,
                           .is_host = request_flag(request, "is_host"),
                           .team_name = request_text(request, "team_name")};
    g_autoptr(Member) member = members_add(request->access.site, fields, error);
    return member ? member_view(member, member->team_id) : NULL;
}

/* A form sends every field, and the log is to tell only of those that have changed. */
static void keep_changes_for_log(json_t *body, const Member *old, const Member *changed)
{
    json_auto_t *before = member_view(old, NULL);
    json_auto_t *after = member_view(changed, NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (after, key, value) {
        if (json_equal(value, json_object_get(before, key))) {
            json_object_del(body, key);
        } else {
            json_object_set(body, key, value);
        }
    }
}

static json_t *post_account_change(HttpRequest *request, GError **error)
{
    gint64 id = request_id(request, 0);
    MemberFields fields = {.password = request_text(request, "password"),
                           .name = request_text(request, "name"),
                           .team_name = request_text(request, "team_name")};
    if (request_has(request, "is_disabled")) {
        fields.state = request_flag(request, "is_disabled") ? MEMBER_DISABLE : MEMBER_ENABLE;
    }
    if (request_has(request, "is_host")) {
        fields.role = request_flag(request, "is_host") ? ROLE_HOST : ROLE_MEMBER;
    }
    if (id == request->access.viewer->id && fields.role == ROLE_MEMBER) {
        refusal_set(error, REFUSED_CONFLICT, "only another host can make you a plain member");
        return NULL;
    }
    if (id == request->access.viewer->id && fields.state == MEMBER_DISABLE) {
        refusal_set(error, REFUSED_CONFLICT, "you cannot disable your own account");
        return NULL;
    }
    Site *site = request->access.site;
    g_autoptr(Member) old = members_read_to_change(site, id, fields, error);
    g_autoptr(Member) member = old ? members_change(site, id, fields, error) : NULL;
    if (!member) {
        return NULL;
    }
    keep_changes_for_log(request->body, old, member);
    return member_view(member, member->team_id);
}

static json_t *post_import_plan(HttpRequest *request, GError **error)
{
    g_autoptr(GBytes) content = request_sent_file(request);
    const char *name = request_text(request, "name") ?: "the sheet";
    g_autoptr(MemberSheet) sheet = member_sheet_parse(name, content, error);
    return sheet ? import_plan_make(request->access.site, sheet, error) : NULL;
}

static json_t *post_passwords(HttpRequest *request, GError **error)
{
    const json_t *ids = json_object_get(request->body, "ids");
    for (size_t index = 0; index < json_array_size(ids); index++) {
        if (json_integer_value(json_array_get(ids, index)) == request->access.viewer->id) {
            refusal_set(error, REFUSED_CONFLICT, "a new password would log you out; use Edit");
            return NULL;
        }
    }
    json_t *slips = new_passwords_make(request->access.site, ids, error);
    /* For the log. */
    json_t *usernames = json_array();
    for (size_t index = 0; index < json_array_size(slips); index++) {
        json_array_append(usernames, json_object_get(json_array_get(slips, index), "username"));
    }
    json_object_set_new(request->body, "usernames", usernames);
    return slips;
}

const Route MEMBER_ROUTES[] = {
    {"GET", "/ui/host/accounts", get_accounts, FOR_HOSTS, 0},
    {"POST", "/ui/host/accounts", post_account, FOR_HOSTS, 0},
    {"POST", "/ui/host/accounts/*", post_account_change, FOR_HOSTS, 0},
    {"POST", "/ui/host/import-plan", post_import_plan, FOR_HOSTS,
     ROUTE_TAKES_FILES | ROUTE_ONLY_READS},
    {"POST", "/ui/host/passwords", post_passwords, FOR_HOSTS, 0},
    {0},
};
