/* contest.yaml: the clock, the rules and the languages. */
#include "site/contest/config.h"

#include "base/date_time.h"
#include "base/yaml/settings_name.h"
#include "language/toolchain.h"
#include "site/contest/clics_time.h"
#include "site/contest/config_reading.h"

enum {
    MINUTE_MS = 60 * 1000,
    MAX_HOURS = 366 * 24,
    MAX_PENALTY_MINUTES = 24 * 60,
    MAX_ID_CHARS = 36,
    DEFAULT_PENALTY_MINUTES = 20,
    DEFAULT_SUBMISSIONS_PER_MINUTE = 10,
};

#define USED_KEYS                                                                             \
    "id short_name name formal_name start_time timezone duration scoreboard_freeze_duration " \
    "scoreboard_freeze_length penalty_time scoreboard_type practice signup "                  \
    "submissions_per_minute languages"

/* Of CLICS, DOMjudge and BAPCtools. */
#define OTHER_KEYS                                                                               \
    "countdown_pause_time scoreboard_thaw_time banner logo location problemset "                 \
    "main_scoreboard_group_id shortname external_id cid end_time activate_time activation_time " \
    "deactivate_time scoreboard_freeze_time scoreboard_unfreeze_time allow_submit public "       \
    "runtime_as_score_tiebreaker warning_message medals default_clars clar_categories title "    \
    "subtitle year author testsession test_session blank_page_text print_timelimit "             \
    "print_time_limit source source_url license rights_owner api contest_id order order_by"

void plan_free(Plan *plan)
{
    g_free(plan->folder);
    g_free(plan->id);
    g_free(plan->name);
    g_ptr_array_unref(plan->languages);
    g_clear_pointer(&plan->problems, g_ptr_array_unref);
    g_clear_pointer(&plan->accounts, g_ptr_array_unref);
    g_ptr_array_unref(plan->warnings);
    g_free(plan);
}

static const Node *get(const Node *document, const char *key)
{
    return node_get(document, plan_spelling(document, key));
}

static char *id_from_folder(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *id = g_strndup(name, MAX_ID_CHARS);
    g_strcanon(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    return g_strdup(plan_is_id(id) ? id : "contest");
}

static bool read_names(Plan *plan, const Node *document, GError **error)
{
    const Node *short_name = get(document, "short_name");
    const char *id = short_name && plan_is_id(short_name->text) ? short_name->text : NULL;
    const char *name = NULL;
    if (!plan_read_id(document, "id", &id, error) ||
        !plan_read_name(document, "name", &name, error) ||
        (!name &&
         !plan_read_name(document, plan_spelling(document, "formal_name"), &name, error))) {
        return false;
    }
    plan->id = id ? g_strdup(id) : id_from_folder(plan->folder);
    plan->name = g_strdup(name ?: plan->id);
    return true;
}

/* "2:00" and "120" are refused, since each has two readings. */
static bool read_span(const Node *node, const char *name, gint64 *span_ms, GError **error)
{
    if (node && (!clics_parse_span(node->text, span_ms) || *span_ms < 0)) {
        return node_mismatch(node, name, "hours:minutes:seconds, such as 1:30:00", error);
    }
    return *span_ms <= (gint64)MAX_HOURS * 60 * MINUTE_MS ||
           node_error(node, error, "%s may be at most %d hours", name, MAX_HOURS);
}

static bool read_lengths(Plan *plan, const Node *document, GError **error)
{
    const Node *duration = get(document, "duration");
    const Node *freeze =
        get(document, "scoreboard_freeze_duration") ?: get(document, "scoreboard_freeze_length");
    if (!read_span(duration, "duration", &plan->duration_ms, error) ||
        !read_span(freeze, "the freeze", &plan->freeze_ms, error)) {
        return false;
    }
    if (plan->duration_ms == 0) {
        return node_error(duration ?: document, error,
                          "a contest needs a length, such as \"duration: 2:00:00\", or else "
                          "\"practice: true\"");
    }
    return plan->freeze_ms <= plan->duration_ms ||
           node_error(freeze, error, "the freeze is longer than the contest; shorten it");
}

/* Whether `text` means the same wherever it is read. */
static bool names_offset(const char *text, gint64 unix_seconds)
{
    g_autoptr(GTimeZone) elsewhere = g_time_zone_new_offset(3600);
    gint64 there = 0;
    return date_time_parse(text, elsewhere, ORDER_UNKNOWN, false, &there, NULL) &&
           there == unix_seconds;
}

static bool read_start(Plan *plan, const Node *document, GError **error)
{
    const Node *start = get(document, "start_time");
    g_autoptr(GTimeZone) zone = date_time_read_zone(document, error);
    if (!zone || !start) {
        return zone != NULL;
    }
    gint64 unix_seconds = 0;
    g_autoptr(GError) cause = NULL;
    if (!start->text) {
        return node_mismatch(start, "start_time", "such as 2030-03-01T18:00:00+01:00", error);
    }
    if (!date_time_parse(start->text, zone, ORDER_UNKNOWN, false, &unix_seconds, &cause)) {
        return node_error(start, error, "start_time: %s", cause->message);
    }
    if (!get(document, "timezone") && !names_offset(start->text, unix_seconds)) {
        return node_error(start, error,
                          "start_time needs an offset, as in 2030-03-01T18:00:00+01:00, or a "
                          "line such as \"timezone: Europe/Paris\"");
    }
    plan->start_ms = unix_seconds * 1000;
    return plan->start_ms > 0 || node_error(start, error, "start_time must be after 1970");
}

static bool read_clock(Plan *plan, const Node *document, GError **error)
{
    if (!plan->is_practice) {
        return read_lengths(plan, document, error) && read_start(plan, document, error);
    }
    if (get(document, "start_time")) {
        plan_warn(plan, get(document, "start_time"),
                  "start_time has no effect with \"practice: true\": the problems are open now");
    }
    return true;
}

static bool read_penalty(Plan *plan, const Node *document, GError **error)
{
    const char *key = plan_spelling(document, "penalty_time");
    const Node *node = node_get(document, key);
    gint64 span_ms = 0;
    if (!node || !clics_parse_span(node->text, &span_ms)) {
        Range range = {0, MAX_PENALTY_MINUTES, "a number of minutes"};
        return setting_count(document, key, range, &plan->penalty_minutes, error);
    }
    plan->penalty_minutes = span_ms / MINUTE_MS;
    return (span_ms >= 0 && span_ms % MINUTE_MS == 0 &&
            plan->penalty_minutes <= MAX_PENALTY_MINUTES) ||
           node_mismatch(node, key, "whole minutes, and at most a day", error);
}

static bool read_rules(Plan *plan, const Node *document, GError **error)
{
    static const char *const TYPES[] = {"pass-fail", "score", NULL};
    int by_score = false;
    bool read = setting_flag(document, "practice", &plan->is_practice, error) &&
                setting_flag(document, "signup", &plan->allows_signup, error) &&
                setting_choice(document, plan_spelling(document, "scoreboard_type"), TYPES,
                               &by_score, error) &&
                setting_count(document, plan_spelling(document, "submissions_per_minute"),
                              (Range){1, 1e6, "a number"}, &plan->submissions_per_minute, error) &&
                read_penalty(plan, document, error);
    plan->by_score = by_score;
    return read;
}

static bool allow_language(Plan *plan, const Node *node, const char *name,
                           const Languages *languages, GError **error)
{
    const Language *language = languages_find(languages, name, error);
    if (!language) {
        g_prefix_error(error, "%s:%d: ", node->file, node->line);
        return false;
    }
    if (toolchain_missing_tool(language)) {
        g_autofree char *remedy = toolchain_remedy(language);
        plan_warn(plan, node, "%s is left out, since it is not installed: %s", name, remedy);
    } else if (!g_ptr_array_find(plan->languages, language, NULL)) {
        g_ptr_array_add(plan->languages, (Language *)language);
    }
    return true;
}

/* A list, or names with commas or spaces between them. */
static bool allow_languages(Plan *plan, const Node *list, const Languages *languages,
                            GError **error)
{
    bool is_list = list->kind == NODE_LIST;
    for (size_t index = 0; index < (is_list ? node_length(list) : 1); index++) {
        const Node *item = is_list ? node_item(list, index) : list;
        if (item->kind != NODE_TEXT) {
            return node_mismatch(item, "languages", "a list such as [cpp, python3]", error);
        }
        g_autofree char *text = g_strdelimit(g_strdup(item->text), ",", ' ');
        g_auto(GStrv) names = setting_split(text);
        for (char **name = names; *name; name++) {
            if (!allow_language(plan, item, *name, languages, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_languages(Plan *plan, const Node *document, const Languages *languages,
                           GError **error)
{
    const Node *list = get(document, "languages");
    if (list && !allow_languages(plan, list, languages, error)) {
        return false;
    }
    for (size_t index = 0; !list && index < languages->len; index++) {
        if (!toolchain_missing_tool(languages->pdata[index])) {
            g_ptr_array_add(plan->languages, languages->pdata[index]);
        }
    }
    return plan->languages->len > 0 ||
           node_error(list ?: document, error,
                      "none of the contest's languages is installed; see `judge doctor`");
}

static bool lists_a_team(const Plan *plan)
{
    for (size_t index = 0; index < plan->accounts->len; index++) {
        if (((const PlannedAccount *)plan->accounts->pdata[index])->team_id) {
            return true;
        }
    }
    return false;
}

static bool read_files(Plan *plan, const Languages *languages, GError **error)
{
    g_autofree char *path = g_build_filename(plan->folder, "contest.yaml", NULL);
    if (!settings_name_check(path, error)) {
        return false;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return error_input(error, "%s: is missing; `judge new contest DIR` makes a contest", path);
    }
    g_autoptr(Node) document = node_read_map(path, error);
    g_auto(GStrv) used = setting_split(USED_KEYS);
    g_auto(GStrv) others = setting_split(OTHER_KEYS);
    PlanKeys keys = {(const char *const *)used, (const char *const *)others};
    if (!document || !plan_check_keys(plan, document, keys, error) ||
        !plan_read_accounts(plan, error)) {
        return false;
    }
    plan->allows_signup = !lists_a_team(plan);
    return read_names(plan, document, error) && read_rules(plan, document, error) &&
           read_clock(plan, document, error) && read_languages(plan, document, languages, error) &&
           plan_read_problems(plan, error);
}

Plan *plan_load(const char *folder, const Languages *languages, GError **error)
{
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){
        .folder = g_strdup(folder),
        .penalty_minutes = DEFAULT_PENALTY_MINUTES,
        .submissions_per_minute = DEFAULT_SUBMISSIONS_PER_MINUTE,
        .languages = g_ptr_array_new(),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    return read_files(plan, languages, error) ? g_steal_pointer(&plan) : NULL;
}
