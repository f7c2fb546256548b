/* The pages' routes by which a host manages the members. */
#include "site/api/routes.h"
#include "site/members/members.h"

static json_t *get_accounts(HttpRequest *request, GError **error)
{
    return store_select_json(
        request->access.site->store, error,
        "SELECT id, username, name, team_id, is_host, is_disabled FROM members ORDER BY id", "");
}

static json_t *post_account(HttpRequest *request, GError **error)
{
    const char *username = request_text(request, "username") ?: "";
    const char *name = request_text(request, "name");
    MemberFields fields = {username, request_text(request, "password") ?: "",
                           name && *name ? name : username,
                           .is_host = request_flag(request, "is_host")};
    g_autoptr(Member) member = members_add(request->access.site, fields, error);
    return member ? member_view(member, member->team_id) : NULL;
}

static json_t *post_account_change(HttpRequest *request, GError **error)
{
    gint64 id = request_id(request, 0);
    MemberFields fields = {.password = request_text(request, "password"),
                           .name = request_text(request, "name")};
    if (request_has(request, "is_disabled")) {
        fields.state = request_flag(request, "is_disabled") ? MEMBER_DISABLE : MEMBER_ENABLE;
    }
    if (id == request->access.viewer->id && fields.state == MEMBER_DISABLE) {
        refusal_set(error, REFUSED_CONFLICT, "you cannot disable your own account");
        return NULL;
    }
    g_autoptr(Member) member = members_change(request->access.site, id, fields, error);
    return member ? member_view(member, member->team_id) : NULL;
}

const Route MEMBER_ROUTES[] = {
    {"GET", "/ui/host/accounts", get_accounts, FOR_HOSTS, 0},
    {"POST", "/ui/host/accounts", post_account, FOR_HOSTS, 0},
    {"POST", "/ui/host/accounts/*", post_account_change, FOR_HOSTS, 0},
    {0},
};
