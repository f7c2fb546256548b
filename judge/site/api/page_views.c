#include "site/api/page_views.h"

#include "site/api/uploaded_program.h"

static json_t *number_unless(gint64 number, gint64 absent)
{
    return number == absent ? json_null() : json_integer(number);
}

json_t *page_views_site(const Site *site)
{
    if (site->only_contest) {
        return NULL;
    }
    json_t *languages = json_array();
    for (size_t index = 0; index < site->config->languages->len; index++) {
        const Language *language = site->config->languages->pdata[index];
        json_array_append_new(languages,
                              json_pack("{ss ss}", "id", language->id, "name", language->name));
    }
    return json_pack("{ss sb so}", "name", site->config->name, "allows_signup",
                     site->config->allows_signup, "languages", languages);
}

/* For a virtual team the contest is running, since their own start and without a freeze. */
static void show_own_clock(json_t *view, const Team *team)
{
    json_object_set_new(view, "start_ms", json_integer(team->virtual_start_ms));
    json_object_set_new(view, "freeze_at_ms", json_null());
    json_object_set_new(view, "phase", json_string(clock_phase_name(PHASE_RUNNING)));
    json_object_set_new(view, "is_final", json_false());
}

json_t *page_views_contest(const Access *access)
{
    const Contest *contest = access->contest;
    const ContestRules *own = &contest->rules;
    StandingsRules rules = clock_rules(contest);
    json_t *view = json_pack("{ss ss ss}", "id", contest->id, "name", contest->name, "origin",
                             CONTEST_ORIGINS[contest->origin]);
    json_object_set_new(view, "by_score", json_boolean(own->by_score));
    json_object_set_new(view, "is_practice", json_boolean(own->is_practice));
    json_object_set_new(view, "is_rated", json_boolean(own->is_rated));
    json_object_set_new(view, "allows_signup", json_boolean(access_allows_signup(access)));
    json_object_set_new(view, "start_ms", number_unless(clock_start_ms(contest), 0));
    json_object_set_new(view, "duration_ms",
                        json_integer(own->is_practice ? 0 : rules.duration_ms));
    json_object_set_new(view, "freeze_at_ms", number_unless(rules.freeze_ms, NEVER_MS));
    json_object_set_new(view, "penalty_minutes", json_integer(own->penalty_minutes));
    json_object_set_new(view, "phase", json_string(clock_phase_name(access_phase(access))));
    json_object_set_new(view, "is_frozen", json_boolean(clock_is_frozen(contest, access->now_ms)));
    json_object_set_new(view, "is_final", json_boolean(contest->clock.finalized_ms));
    json_object_set_new(view, "shows_solutions",
                        json_boolean(access_disclosure_to_members(access) == DISCLOSE_SOLUTIONS));
    json_object_set_new(view, "team_size", json_integer(own->team_size));
    json_object_set_new(view, "submissions_per_minute", json_integer(own->submissions_per_minute));
    json_object_set_new(view, "max_source_kib", json_integer(MAX_SOURCE_KIB));
    if (access_is_on_own_clock(access)) {
        show_own_clock(view, access->team);
    }
    return view;
}

json_t *page_views_team(const Access *access)
{
    const Team *team = access->team;
    if (!team) {
        return json_null();
    }
    return json_pack("{ss ss ss sb so}", "id", team->id, "name", team->name, "kind",
                     TEAM_KINDS[team->kind], "has_taken_part", team_has_taken_part(team),
                     "virtual_start_ms", number_unless(team->virtual_start_ms, 0));
}
