/* What every page needs: its files, the state, the scoreboards and the stream of events. */
#include "site/api/clics_objects.h"
#include "site/api/page_events.h"
#include "site/api/page_views.h"
#include "site/api/routes.h"
#include "site/contest/scoreboard_cache.h"
#include "site/http/assets.h"

static json_t *get_index(HttpRequest *request, GError **error)
{
    return assets_reply(request, "index.html", error);
}

/* The pages' addresses are relative, so a contest's must end in a slash. */
static json_t *get_contest_without_slash(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    g_autofree char *id = g_uri_escape_string(request->captures[0], NULL, FALSE);
    request->status = MHD_HTTP_SEE_OTHER;
    request->location = g_strconcat("./", id, "/", NULL);
    return json_object();
}

static json_t *get_asset(HttpRequest *request, GError **error)
{
    return assets_reply(request, request->captures[0], error);
}

/* `site` is null for a contest's folder, and `contest` is null at the top of a site. */
static json_t *get_state(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    json_t *me = NULL;
    if (access->viewer) {
        me = member_view(access->viewer, access->team ? access->team->id : NULL);
    }
    json_t *state = json_pack("{sI so? so? sn}", "now_ms", (json_int_t)access->now_ms, "me", me,
                              "site", page_views_site(access->site), "contest");
    if (access->contest) {
        json_object_set_new(state, "contest", page_views_contest(access));
        json_object_set_new(state, "team", page_views_team(access));
        json_object_set_new(state, "problems", clics_objects_list(access, &CLICS_PROBLEMS, error));
        json_object_set_new(state, "languages",
                            clics_objects_list(access, &CLICS_LANGUAGES, error));
    }
    return state;
}

/* Whoever takes the contest virtually sees it as it stood at their own time. */
static json_t *get_board(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    if (access->team && access->team->kind == TEAM_VIRTUAL) {
        return scoreboard_view(access, SCOREBOARD_VIRTUAL, error);
    }
    return reply_json_text(
        request, scoreboard_cache_text(access, SCOREBOARD_PUBLIC, SCOREBOARD_FOR_PAGES, error));
}

const Route PAGE_ROUTES[] = {
    {"GET", "/", get_index, FOR_ANYONE, ROUTE_IS_STATIC},
    {"GET", "/contests/*", get_contest_without_slash, FOR_ANYONE, 0},
    {"GET", "/static/**", get_asset, FOR_ANYONE, ROUTE_IS_STATIC},
    {"GET", "/ui/state", get_state, FOR_ANYONE, 0},
    {"GET", "/ui/events", page_events_reply, FOR_ANYONE, 0},
    {"GET", "/ui/board", get_board, FOR_ANYONE, ROUTE_IN_CONTEST},
    {0},
};
