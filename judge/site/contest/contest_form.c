#include "site/contest/contest_form.h"

#include "base/json.h"
#include "site/contest/clics_time.h"
#include "site/contest/clock.h"
#include "site/contest/config/contest_yaml.h"
#include "site/contest/config/problems_yaml.h"
#include "site/contest/contest_settings.h"
#include "site/problem_cache.h"

#define FORM_NAME "the form"

enum {
    MAX_ID_STEM_CHARS = 30,
    /* A form takes a while to fill in, and a start is given to the minute. */
    MAX_LATE_START_MS = 5 * 60 * 1000,
};

static bool read_document(ContestConfig *config, const Node *document, const Site *site,
                          GError **error)
{
    return contest_yaml_read(config, document, site->config->languages, error) &&
           problems_yaml_read_list(config, node_get(document, "problems"), error);
}

/* JSON is YAML. All of it is on one line, so the place of a mistake is left out of its message. */
static ContestConfig *read_form(const Site *site, json_t *form, GError **error)
{
    g_autofree char *text = json_dumps(form, JSON_COMPACT);
    g_autoptr(ContestConfig) config = config_new(site->config->folder);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Node) document = node_parse(FORM_NAME, text, strlen(text), &cause);
    if (document && read_document(config, document, site, &cause)) {
        return g_steal_pointer(&config);
    }
    g_autoptr(GString) message = g_string_new(cause->message);
    g_string_replace(message, FORM_NAME ":1: ", "", 1);
    refusal_set(error, REFUSED_BAD_REQUEST, "%s", message->str);
    return NULL;
}

/* "Week 3: Graphs" gives week-3-graphs. */
static char *make_id_stem(const char *name)
{
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    GString *stem = g_string_new(NULL);
    for (const char *each = ascii; *each && stem->len < MAX_ID_STEM_CHARS; each++) {
        if (!g_ascii_isalnum(*each)) {
            continue;
        }
        if (stem->len > 0 && !g_ascii_isalnum(each[-1])) {
            g_string_append_c(stem, '-');
        }
        g_string_append_c(stem, g_ascii_tolower(*each));
    }
    if (stem->len == 0) {
        g_string_append(stem, "contest");
    }
    return g_string_free(stem, FALSE);
}

static char *choose_id(Site *site, const char *name, GError **error)
{
    g_autofree char *stem = make_id_stem(name);
    g_autofree char *id = g_strdup(stem);
    for (unsigned number = 2;
         store_select_number(site->store, error, "SELECT key FROM contests WHERE id = ?", "s", id) >
         0;
         number++) {
        g_free(id);
        id = g_strdup_printf("%s-%u", stem, number);
    }
    return *error ? NULL : g_steal_pointer(&id);
}

/* A mistyped year would open the problems and their editorials at once. */
static bool check_start(const ContestRules *rules, gint64 now_ms, GError **error)
{
    if (rules->start_ms && rules->start_ms + MIN(rules->duration_ms, MAX_LATE_START_MS) <= now_ms) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "the start is in the past; leave it empty to start by hand");
    }
    return true;
}

static bool check_rules(const Contest *old, const ContestRules *rules, GError **error)
{
    gint64 now_ms = site_now_ms();
    if (!old || clock_phase(old, now_ms) == PHASE_BEFORE) {
        return check_start(rules, now_ms, error);
    }
    const ContestRules *were = &old->rules;
    bool keeps_clock = rules->start_ms == were->start_ms &&
                       rules->duration_ms == were->duration_ms &&
                       rules->freeze_ms == were->freeze_ms;
    if (rules->is_practice != were->is_practice || (!keeps_clock && !rules->is_practice)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the contest has started, so only Extend, End now and Freeze change "
                           "its clock");
    }
    if (old->clock.finalized_ms &&
        (rules->by_score != were->by_score || rules->penalty_minutes != were->penalty_minutes)) {
        return refusal_set(error, REFUSED_CONFLICT, "the results are final; press Reopen first");
    }
    return true;
}

/* Before they are stored, so that no contest gets a problem that cannot be judged. */
static bool check_problems_load(Site *site, const Contest *old, const ContestConfig *config,
                                GError **error)
{
    g_autoptr(Contest) library = contest_find(site, LIBRARY_CONTEST_ID, error);
    for (size_t index = 0; index < config->problems->len && !*error; index++) {
        const ContestProblemConfig *listed = config->problems->pdata[index];
        ContestProblem problem = {.id = listed->id, .folder = "", .time_limit = listed->seconds};
        g_autoptr(ProblemVersion) version G_GNUC_UNUSED =
            problem_cache_get(site, old ?: library, &problem, error);
    }
    return !*error;
}

/* `key` is 0 for a new contest. The clock may have changed while the problems were loaded. */
static gint64 store_config(Site *site, gint64 key, ContestConfig *config, GError **error)
{
    g_autoptr(Contest) old = key ? contest_read(site, key, error) : NULL;
    if (*error || !check_rules(old, &config->rules, error)) {
        return 0;
    }
    g_free(config->id);
    config->id = old ? g_strdup(old->id) : choose_id(site, config->name, error);
    return config->id ? contest_settings_store(site, key, config, ORIGIN_BROWSER, error) : 0;
}

/* The files' readers would give a default for these, or a message that is about files. */
static bool check_filled_in(const json_t *form, GError **error)
{
    if (!json_is_string(json_object_get(form, "name"))) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "a contest needs a name");
    }
    if (json_array_size(json_object_get(form, "problems")) == 0) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "a contest needs at least one problem");
    }
    const json_t *languages = json_object_get(form, "languages");
    if (json_is_array(languages) && json_array_size(languages) == 0) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "a contest needs at least one language");
    }
    return true;
}

char *contest_form_store(Site *site, const Contest *old, json_t *form, GError **error)
{
    if (!check_filled_in(form, error)) {
        return NULL;
    }
    g_autoptr(ContestConfig) config = read_form(site, form, error);
    if (!config || !check_problems_load(site, old, config, error) ||
        !store_begin(site->store, error)) {
        return NULL;
    }
    gint64 key = store_config(site, old ? old->key : 0, config, error);
    /* The problems are loaded, so this only gives the new rows their names and limits. */
    bool is_stored = key != 0 && problem_cache_store_facts(site, key, error);
    return store_end(site->store, is_stored, error) ? g_strdup(config->id) : NULL;
}

static json_t *view_problems(const Contest *contest)
{
    json_t *list = json_array();
    for (size_t index = 0; index < contest->problems->len; index++) {
        const ContestProblem *problem = contest->problems->pdata[index];
        json_t *limit = problem->time_limit > 0 ? json_from_number(problem->time_limit) : NULL;
        json_array_append_new(list,
                              json_pack("{ss ss ss so?}", "id", problem->id, "label",
                                        problem->label, "rgb", problem->rgb, "time_limit", limit));
    }
    return list;
}

json_t *contest_form_view(const Contest *contest)
{
    const ContestRules *rules = &contest->rules;
    json_t *languages = json_array();
    for (size_t index = 0; index < contest->languages->len; index++) {
        const Language *language = contest->languages->pdata[index];
        json_array_append_new(languages, json_string(language->id));
    }
    json_t *view =
        json_pack("{ss so so so sb}", "name", contest->name, "start_time",
                  clics_time_from_moment(rules->is_practice ? 0 : rules->start_ms), "duration",
                  clics_time_from_span(rules->duration_ms), "scoreboard_freeze_duration",
                  clics_time_from_span(rules->freeze_ms), "practice", rules->is_practice);
    json_object_update_new(view, json_pack("{ss si sb sb si si so so}", "scoreboard_type",
                                           rules->by_score ? "score" : "pass-fail", "penalty_time",
                                           (int)rules->penalty_minutes, "rated", rules->is_rated,
                                           "show_tests", rules->shows_tests, "team_size",
                                           (int)rules->team_size, "submissions_per_minute",
                                           (int)rules->submissions_per_minute, "languages",
                                           languages, "problems", view_problems(contest)));
    return view;
}
