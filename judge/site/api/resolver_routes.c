/* The route of the page on which a host reveals a frozen board. It changes nothing. */
#include "site/api/routes.h"
#include "site/contest/clock_control.h"
#include "site/contest/scoreboard.h"
#include "site/contest/standings/resolver.h"

static bool check_resolvable(const Access *access, GError **error)
{
    if (access->contest->rules.is_practice) {
        return refusal_set(error, REFUSED_CONFLICT, "practice has no freeze to resolve");
    }
    if (access_phase(access) != PHASE_OVER) {
        return refusal_set(error, REFUSED_CONFLICT, "the resolver opens when the contest is over");
    }
    if (!clock_has_frozen(access->contest, access->now_ms)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the contest ended without a freeze, so there is nothing to reveal");
    }
    return clock_control_check_judged(access->site, access->contest, error);
}

/* By it a page knows that the step which it has reached is no longer the same one. */
static json_t *digest_results(const json_t *resolution)
{
    g_autofree char *text = json_dumps(resolution, JSON_COMPACT);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return json_string(digest);
}

static json_t *get_resolver(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    if (!check_resolvable(access, error)) {
        return NULL;
    }
    g_autoptr(Scoreboard) board = scoreboard_read(access, SCOREBOARD_FULL, error);
    if (!board) {
        return NULL;
    }
    json_t *resolution = resolver_make_steps(clock_rules(access->contest), &board->input);
    if (!resolution) {
        refusal_set(error, REFUSED_CONFLICT, "a rejudge has just begun; wait for its verdicts");
        return NULL;
    }
    json_object_set_new(resolution, "digest", digest_results(resolution));
    json_object_set_new(resolution, "teams", scoreboard_view_names(board));
    return resolution;
}

const Route RESOLVER_ROUTES[] = {
    {"GET", "/ui/host/resolver", get_resolver, FOR_HOSTS, ROUTE_IN_CONTEST},
    {0},
};
