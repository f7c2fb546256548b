#include "site/contest/config/contest_yaml.h"

#include "base/date_time.h"
#include "base/yaml/settings_name.h"
#include "language/output_files.h"
#include "language/toolchain.h"
#include "site/contest/clics_time.h"
#include "site/contest/config/config_yaml.h"

enum {
    MINUTE_MS = 60 * 1000,
    MAX_HOURS = 366 * 24,
    MAX_PENALTY_MINUTES = 24 * 60,
    MAX_ID_CHARS = 36,
};

#define USED_KEYS                                                                             \
    "id short_name name formal_name start_time timezone duration scoreboard_freeze_duration " \
    "scoreboard_freeze_length penalty_time scoreboard_type practice signup "                  \
    "submissions_per_minute languages show_tests rated team_size"

/* Of CLICS, DOMjudge and BAPCtools. */
#define OTHER_KEYS                                                                               \
    "countdown_pause_time scoreboard_thaw_time banner logo location problemset "                 \
    "main_scoreboard_group_id shortname external_id cid end_time activate_time activation_time " \
    "deactivate_time scoreboard_freeze_time scoreboard_unfreeze_time allow_submit public "       \
    "runtime_as_score_tiebreaker warning_message medals default_clars clar_categories title "    \
    "subtitle year author testsession test_session blank_page_text print_timelimit "             \
    "print_time_limit source source_url license rights_owner api contest_id order order_by"

static const Node *get(const Node *document, const char *key)
{
    return node_get(document, config_yaml_spelling(document, key));
}

static char *id_from_folder(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *id = g_strndup(name, MAX_ID_CHARS);
    g_strcanon(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    return g_strdup(config_is_id(id) ? id : "contest");
}

static bool read_names(ContestConfig *config, const Node *document, GError **error)
{
    const Node *short_name = get(document, "short_name");
    const char *id = short_name && config_is_id(short_name->text) ? short_name->text : NULL;
    const char *name = NULL;
    if (!config_yaml_read_id(document, "id", &id, error) ||
        !config_yaml_read_name(document, "name", &name, error)) {
        return false;
    }
    const char *formal_key = config_yaml_spelling(document, "formal_name");
    if (!name && !config_yaml_read_name(document, formal_key, &name, error)) {
        return false;
    }
    config->id = id ? g_strdup(id) : id_from_folder(config->folder);
    config->name = g_strdup(name ?: config->id);
    return true;
}

/* "2:00" and "120" are refused, since each has two readings. */
static bool read_span(const Node *node, const char *name, gint64 *span_ms, GError **error)
{
    if (node && (!clics_time_parse_span(node->text, span_ms) || *span_ms < 0)) {
        return node_mismatch(node, name, "hours:minutes:seconds, such as 1:30:00", error);
    }
    if (*span_ms <= (gint64)MAX_HOURS * 60 * MINUTE_MS) {
        return true;
    }
    return node_error(node, error, "%s may be at most %d hours", name, MAX_HOURS);
}

static bool read_lengths(ContestConfig *config, const Node *document, GError **error)
{
    const Node *duration = get(document, "duration");
    const Node *freeze =
        get(document, "scoreboard_freeze_duration") ?: get(document, "scoreboard_freeze_length");
    if (!read_span(duration, "duration", &config->rules.duration_ms, error) ||
        !read_span(freeze, "the freeze", &config->rules.freeze_ms, error)) {
        return false;
    }
    if (config->rules.duration_ms == 0) {
        return node_error(duration ?: document, error,
                          "a contest needs a length, such as \"duration: 2:00:00\", or else "
                          "\"practice: true\"");
    }
    if (config->rules.freeze_ms <= config->rules.duration_ms) {
        return true;
    }
    return node_error(freeze, error, "the freeze is longer than the contest; shorten it");
}

/* Whether `text` means the same wherever it is read. */
static bool names_offset(const char *text, gint64 unix_seconds)
{
    g_autoptr(GTimeZone) elsewhere = g_time_zone_new_offset(3600);
    gint64 there = 0;
    return date_time_parse(text, elsewhere, ORDER_UNKNOWN, false, &there, NULL) &&
           there == unix_seconds;
}

static bool read_start(ContestConfig *config, const Node *document, GError **error)
{
    const Node *start = get(document, "start_time");
    g_autoptr(GTimeZone) zone = date_time_read_zone(document, error);
    if (!zone) {
        return false;
    }
    if (!start) {
        return true;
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
    config->rules.start_ms = unix_seconds * 1000;
    if (config->rules.start_ms > 0) {
        return true;
    }
    return node_error(start, error, "start_time must be after 1970");
}

static bool read_clock(ContestConfig *config, const Node *document, GError **error)
{
    if (!config->rules.is_practice) {
        return read_lengths(config, document, error) && read_start(config, document, error);
    }
    if (get(document, "start_time")) {
        config_yaml_warn(
            config, get(document, "start_time"),
            "start_time has no effect with \"practice: true\": the problems are open now");
    }
    return true;
}

static bool read_penalty(ContestConfig *config, const Node *document, GError **error)
{
    const char *key = config_yaml_spelling(document, "penalty_time");
    const Node *node = node_get(document, key);
    gint64 span_ms = 0;
    if (!node || !clics_time_parse_span(node->text, &span_ms)) {
        Range range = {0, MAX_PENALTY_MINUTES, "a number of minutes"};
        return setting_count(document, key, range, &config->rules.penalty_minutes, error);
    }
    config->rules.penalty_minutes = span_ms / MINUTE_MS;
    if (span_ms >= 0 && span_ms % MINUTE_MS == 0 &&
        config->rules.penalty_minutes <= MAX_PENALTY_MINUTES) {
        return true;
    }
    return node_mismatch(node, key, "whole minutes, and at most a day", error);
}

static bool read_rules(ContestConfig *config, const Node *document, GError **error)
{
    static const char *const TYPES[] = {"pass-fail", "score", NULL};
    if (!setting_flag(document, "practice", &config->rules.is_practice, error) ||
        !setting_flag(document, "rated", &config->rules.is_rated, error) ||
        !setting_flag(document, config_yaml_spelling(document, "show_tests"),
                      &config->rules.shows_tests, error)) {
        return false;
    }
    int by_score = false;
    const char *type_key = config_yaml_spelling(document, "scoreboard_type");
    if (!setting_choice(document, type_key, TYPES, &by_score, error)) {
        return false;
    }
    config->rules.by_score = by_score;
    const char *rate_key = config_yaml_spelling(document, "submissions_per_minute");
    if (!setting_count(document, rate_key, (Range){1, 1e6, "a number"},
                       &config->rules.submissions_per_minute, error)) {
        return false;
    }
    if (!setting_count(document, config_yaml_spelling(document, "team_size"),
                       (Range){1, MAX_TEAM_SIZE, "a number of members"}, &config->rules.team_size,
                       error)) {
        return false;
    }
    return read_penalty(config, document, error);
}

static bool allow_language(ContestConfig *config, const Node *node, const char *name,
                           const Languages *languages, GError **error)
{
    const Language *language = languages_find(languages, name, error);
    if (!language) {
        g_prefix_error(error, "%s:%d: ", node->file, node->line);
        return false;
    }
    if (language == &OUTPUT_FILES) {
        return node_error(node, error, "an output-only problem needs no language; leave it out");
    }
    if (toolchain_missing_tool(language)) {
        g_autofree char *remedy = toolchain_remedy(language);
        config_yaml_warn(config, node, "%s is left out, since it is not installed: %s", name,
                         remedy);
    } else if (!g_ptr_array_find(config->languages, language, NULL)) {
        g_ptr_array_add(config->languages, (Language *)language);
    }
    return true;
}

/* A list, or names with commas or spaces between them. */
static bool allow_languages(ContestConfig *config, const Node *list, const Languages *languages,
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
            if (!allow_language(config, item, *name, languages, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_languages(ContestConfig *config, const Node *document, const Languages *languages,
                           GError **error)
{
    const Node *list = get(document, "languages");
    config->lists_languages = list != NULL;
    if (list && !allow_languages(config, list, languages, error)) {
        return false;
    }
    for (size_t index = 0; !list && index < languages->len; index++) {
        if (!toolchain_missing_tool(languages->pdata[index])) {
            g_ptr_array_add(config->languages, languages->pdata[index]);
        }
    }
    if (config->languages->len > 0) {
        return true;
    }
    return node_error(list ?: document, error,
                      "none of the contest's languages is installed; see `judge doctor`");
}

Node *contest_yaml_open(ContestConfig *config, GError **error)
{
    g_autofree char *path = g_build_filename(config->folder, "contest.yaml", NULL);
    if (!settings_name_check(path, error)) {
        return NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_input(error, "%s: is missing; `judge new contest DIR` makes a contest", path);
        return NULL;
    }
    g_autoptr(Node) document = node_read_map(path, error);
    g_auto(GStrv) used = setting_split(USED_KEYS);
    g_auto(GStrv) others = setting_split(OTHER_KEYS);
    ConfigKeys keys = {(const char *const *)used, (const char *const *)others};
    if (!document || !config_yaml_check_keys(config, document, keys, error)) {
        return NULL;
    }
    return g_steal_pointer(&document);
}

static bool lists_a_team(const ContestConfig *config)
{
    for (size_t index = 0; index < config->accounts->len; index++) {
        const AccountConfig *account = config->accounts->pdata[index];
        if (account->team_id) {
            return true;
        }
    }
    return false;
}

bool contest_yaml_read_shared(ContestConfig *config, const Node *document,
                              const Languages *languages, GError **error)
{
    config->allows_signup = !lists_a_team(config);
    return read_names(config, document, error) &&
           setting_flag(document, "signup", &config->allows_signup, error) &&
           read_languages(config, document, languages, error);
}

bool contest_yaml_read(ContestConfig *config, const Node *document, const Languages *languages,
                       GError **error)
{
    if (config->site_folder && node_get(document, "signup")) {
        config_yaml_warn(config, node_get(document, "signup"),
                         "signup has no effect here; set it in site.yaml");
    }
    return contest_yaml_read_shared(config, document, languages, error) &&
           read_rules(config, document, error) && read_clock(config, document, error);
}
