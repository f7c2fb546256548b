/* The pages' routes by which a host makes, changes and deletes a site's contests. */
#include "site/api/routes.h"
#include "site/contest/contest_form.h"
#include "site/contest/contest_removal.h"
#include "site/judging_queue.h"

/* A withdrawn problem that is put back may have submissions that were never judged. */
static json_t *store_form(HttpRequest *request, const Contest *old, GError **error)
{
    Site *site = request->access.site;
    g_autofree char *id = contest_form_store(site, old, request->body, error);
    if (!id || !judging_queue_add_unjudged(site, error)) {
        return NULL;
    }
    return json_pack("{ss}", "id", id);
}

static json_t *post_contest(HttpRequest *request, GError **error)
{
    return store_form(request, NULL, error);
}

/* The next start of the server would undo a change to any other. */
static bool check_made_in_browser(const Contest *contest, GError **error)
{
    if (contest->origin != ORIGIN_BROWSER) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "this contest's settings are in the site's folder; change them there");
    }
    return true;
}

static json_t *get_settings(HttpRequest *request, GError **error)
{
    const Contest *contest = request->access.contest;
    return check_made_in_browser(contest, error) ? contest_form_view(contest) : NULL;
}

static json_t *post_settings(HttpRequest *request, GError **error)
{
    const Contest *contest = request->access.contest;
    return check_made_in_browser(contest, error) ? store_form(request, contest, error) : NULL;
}

static json_t *post_delete(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    if (!check_made_in_browser(access->contest, error)) {
        return NULL;
    }
    if (g_strcmp0(request_text(request, "name"), access->contest->name) != 0) {
        refusal_set(error, REFUSED_BAD_REQUEST, "to delete the contest, type its name: %s",
                    access->contest->name);
        return NULL;
    }
    return contest_removal_delete(access->site, access->contest, error) ? json_object() : NULL;
}

const Route CONTEST_ROUTES[] = {
    {"POST", "/ui/host/contests", post_contest, FOR_HOSTS, ROUTE_FOR_SITES},
    {"GET", "/ui/host/settings", get_settings, FOR_HOSTS, ROUTE_FOR_SITES | ROUTE_IN_CONTEST},
    {"POST", "/ui/host/settings", post_settings, FOR_HOSTS, ROUTE_FOR_SITES | ROUTE_IN_CONTEST},
    {"POST", "/ui/host/delete", post_delete, FOR_HOSTS, ROUTE_FOR_SITES | ROUTE_IN_CONTEST},
    {0},
};
