/*
 * What every page needs: its files, the contest's state, the scoreboard and the stream of
 * events.
 */
#include "site/api/clics_objects.h"
#include "site/api/page_events.h"
#include "site/api/routes.h"
#include "site/api/uploaded_program.h"
#include "site/clock.h"
#include "site/http/assets.h"
#include "site/scoreboard_cache.h"

static json_t *get_index(HttpRequest *request, GError **error)
{
    return assets_reply(request, "index.html", error);
}

static json_t *get_asset(HttpRequest *request, GError **error)
{
    return assets_reply(request, request->captures[0], error);
}

static json_t *number_unless(gint64 number, gint64 absent)
{
    return number == absent ? json_null() : json_integer(number);
}

static json_t *view_contest(const ContestState *state)
{
    static const char *const PHASES[] = {"before", "running", "over"};
    const ContestConfig *config = state->config;
    StandingsRules rules = clock_rules(state);
    json_t *view = json_pack("{ss ss}", "id", config->id, "name", config->name);
    json_object_set_new(view, "by_score", json_boolean(config->by_score));
    json_object_set_new(view, "is_practice", json_boolean(config->is_practice));
    json_object_set_new(view, "allows_signup", json_boolean(config->allows_signup));
    json_object_set_new(view, "start_ms", number_unless(clock_start_ms(state), 0));
    json_object_set_new(view, "duration_ms",
                        json_integer(config->is_practice ? 0 : rules.duration_ms));
    json_object_set_new(view, "freeze_at_ms", number_unless(rules.freeze_ms, NEVER_MS));
    json_object_set_new(view, "penalty_minutes", json_integer(config->penalty_minutes));
    json_object_set_new(view, "phase", json_string(PHASES[clock_phase(state)]));
    json_object_set_new(view, "is_frozen", json_boolean(clock_is_frozen(state)));
    json_object_set_new(view, "is_final", json_boolean(state->clock.finalized_ms));
    json_object_set_new(view, "shows_solutions", json_boolean(clock_shows_solutions(state)));
    json_object_set_new(view, "submissions_per_minute",
                        json_integer(config->submissions_per_minute));
    json_object_set_new(view, "max_source_kib", json_integer(MAX_SOURCE_KIB));
    return view;
}

static json_t *get_state(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    const Account *viewer = request->viewer;
    return json_pack("{sI so? so so so}", "now_ms", (json_int_t)clock_now_ms(), "me",
                     viewer ? account_view(viewer) : NULL, "contest", view_contest(request->state),
                     "problems", clics_objects_list(request->state, &CLICS_PROBLEMS, viewer),
                     "languages", clics_objects_list(request->state, &CLICS_LANGUAGES, viewer));
}

static json_t *get_board(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    return reply_bytes(request, scoreboard_cache_text(request->state, SCOREBOARD_FOR_PAGES, false),
                       "application/json");
}

const Route PAGE_ROUTES[] = {
    {"GET", "/", get_index, FOR_ANYONE, false},
    {"GET", "/static/**", get_asset, FOR_ANYONE, false},
    {"GET", "/ui/state", get_state, FOR_ANYONE, false},
    {"GET", "/ui/events", page_events_reply, FOR_ANYONE, false},
    {"GET", "/ui/board", get_board, FOR_ANYONE, false},
    {0},
};
