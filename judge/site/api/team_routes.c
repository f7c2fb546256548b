/* The pages' routes for the teams that are formed for one contest of a site. */
#include "site/api/routes.h"
#include "site/contest/formed_team.h"

enum { IN_SITES_CONTEST = ROUTE_FOR_SITES | ROUTE_IN_CONTEST };

static json_t *reply_done(bool is_done)
{
    return is_done ? json_object() : NULL;
}

static json_t *get_teams(HttpRequest *request, GError **error)
{
    return formed_team_list(&request->access, error);
}

static json_t *post_own_team(HttpRequest *request, GError **error)
{
    return reply_done(
        formed_team_make(&request->access, request_text(request, "name") ?: "", error));
}

static json_t *post_join(HttpRequest *request, GError **error)
{
    return reply_done(
        formed_team_join(&request->access, request_text(request, "code") ?: "", error));
}

static json_t *post_leave(HttpRequest *request, GError **error)
{
    return reply_done(formed_team_leave(&request->access, error));
}

static json_t *post_hosts_team(HttpRequest *request, GError **error)
{
    return reply_done(formed_team_set(&request->access, request->captures[0],
                                      request_text(request, "name") ?: "",
                                      json_object_get(request->body, "usernames"), error));
}

const Route TEAM_ROUTES[] = {
    {"GET", "/ui/teams", get_teams, FOR_ACCOUNTS, IN_SITES_CONTEST},
    {"POST", "/ui/teams", post_own_team, FOR_ACCOUNTS, IN_SITES_CONTEST},
    {"POST", "/ui/teams/join", post_join, FOR_ACCOUNTS, IN_SITES_CONTEST},
    {"POST", "/ui/teams/leave", post_leave, FOR_ACCOUNTS, IN_SITES_CONTEST},
    {"POST", "/ui/host/teams", post_hosts_team, FOR_HOSTS, IN_SITES_CONTEST},
    {"POST", "/ui/host/teams/*", post_hosts_team, FOR_HOSTS, IN_SITES_CONTEST},
    {0},
};
