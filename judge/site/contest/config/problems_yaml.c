#include "site/contest/config/problems_yaml.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/format_table.h"
#include "problem/formats/load.h"
#include "site/contest/config/config_yaml.h"

enum { MAX_PROBLEMS = 200, MAX_LABEL_CHARS = 10, LETTERS = 26 };

static const ConfigKeys KEYS = {
    (const char *const[]){"id", "label", "letter", "name", "rgb", "color", "ordinal", "time_limit",
                          "short_name", "was", "withdrawn", NULL},
    (const char *const[]){"uuid", "test_data_count", "max_score", "package", "statement",
                          "attachments", "externalid", NULL},
};

/* Problems that name no colour take these in turn. */
static const struct {
    const char *name;
    const char *rgb;
} COLOURS[] = {
    {"red", "#e5484d"},    {"blue", "#3e63dd"},   {"green", "#30a46c"},  {"orange", "#f76b15"},
    {"purple", "#8e4ec6"}, {"yellow", "#ffd60a"}, {"cyan", "#00b5d8"},   {"pink", "#f78fc2"},
    {"lime", "#99d52a"},   {"brown", "#8d5a34"},  {"teal", "#12867a"},   {"magenta", "#d6249f"},
    {"navy", "#1b2a6b"},   {"gold", "#d4a017"},   {"silver", "#c0c0c0"}, {"gray", "#808080"},
    {"black", "#000000"},  {"white", "#ffffff"},  {"grey", "#808080"},
};

typedef struct {
    const Node *node;
    double ordinal;
} OrderedProblem;

/* DOMjudge and BAPCtools keep the packages beside problems.yaml. */
char *problems_yaml_find_package(const char *folder, const char *id)
{
    g_autofree char *zip = g_strconcat(id, ".zip", NULL);
    const char *const places[][3] = {
        {"problems", id, zip}, {"problems", id}, {"problems", zip}, {zip}};
    for (size_t index = 0; index < G_N_ELEMENTS(places); index++) {
        const char *const *parts = places[index];
        g_autofree char *path = g_build_filename(folder, parts[0], parts[1], parts[2], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return g_steal_pointer(&path);
        }
    }
    g_autofree char *beside = g_build_filename(folder, id, NULL);
    return format_table_may_lie_beside_contest(beside) ? g_steal_pointer(&beside) : NULL;
}

char *problems_yaml_locate(const char *folder, const char *id)
{
    char *path = problems_yaml_find_package(folder, id);
    g_auto(GStrv) bundled = find_bundled_names();
    if (!path && g_strv_contains((const char *const *)bundled, id)) {
        return g_strdup(id);
    }
    return path;
}

static bool locate(const ContestConfig *config, const Node *id, ContestProblemConfig *problem,
                   GError **error)
{
    g_autofree char *in_contest = problems_yaml_find_package(config->folder, id->text);
    if (in_contest) {
        problem->folder = g_strdup(config->place);
        return true;
    }
    g_autofree char *elsewhere =
        problems_yaml_locate(config->site_folder ?: config->folder, id->text);
    if (elsewhere) {
        return true;
    }
    g_auto(GStrv) bundled = find_bundled_names();
    g_autofree char *folder =
        g_build_filename(config->site_folder ?: config->folder, "problems", NULL);
    g_auto(GStrv) own = file_list(folder, NULL);
    const char *nearest = own ? text_nearest(id->text, (const char *const *)own) : NULL;
    nearest = nearest ?: text_nearest(id->text, (const char *const *)bundled);
    g_autofree char *hint = nearest ? g_strdup_printf("; did you mean \"%s\"?", nearest) : NULL;
    return node_error(id, error, "%s has no folder or zip named %s, nor is it a bundled problem%s",
                      folder, id->text, hint ?: "");
}

/* "#ff8800" from that, "F80" or "orange"; otherwise NULL. */
static char *parse_colour(const char *text)
{
    for (size_t index = 0; index < G_N_ELEMENTS(COLOURS); index++) {
        if (g_ascii_strcasecmp(text, COLOURS[index].name) == 0) {
            return g_strdup(COLOURS[index].rgb);
        }
    }
    if (!pattern_matches("\\A#?([[:xdigit:]]{3}){1,2}\\z", 0, text)) {
        return NULL;
    }
    g_autofree char *hex = g_ascii_strdown(text + (*text == '#'), -1);
    if (strlen(hex) == 6) {
        return g_strconcat("#", hex, NULL);
    }
    return g_strdup_printf("#%c%c%c%c%c%c", hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]);
}

/* Finds a null value too: that is what YAML makes of #ff8800 without quotes. */
static const Node *find_written(const Node *entry, const char *key)
{
    return entry->by_key ? g_hash_table_lookup(entry->by_key, key) : NULL;
}

static bool read_colour(ContestConfig *config, const Node *entry, ContestProblemConfig *problem,
                        GError **error)
{
    const char *rgb = NULL;
    const char *color = NULL;
    if (!setting_text(entry, "rgb", &rgb, error) || !setting_text(entry, "color", &color, error)) {
        return false;
    }
    problem->rgb = parse_colour(rgb ?: color ?: "");
    if (rgb && !problem->rgb) {
        return node_mismatch(node_get(entry, "rgb"), "rgb", "a colour such as \"#ff8800\"", error);
    }
    const Node *written = find_written(entry, "color") ?: find_written(entry, "rgb");
    if (written && !problem->rgb) {
        config_yaml_warn(config, written,
                         "this colour is not known; write rgb: \"#ff8800\", in quotes");
    }
    if (!problem->rgb) {
        size_t place = config->problems->len - 1;
        problem->rgb = g_strdup(COLOURS[place % G_N_ELEMENTS(COLOURS)].rgb);
    }
    return true;
}

/* A to Z, and then AA, AB and so on. */
static char *label_at(size_t place)
{
    int last = 'A' + (int)(place % LETTERS);
    if (place < LETTERS) {
        return g_strdup_printf("%c", last);
    }
    return g_strdup_printf("%c%c", 'A' + (int)(place / LETTERS) - 1, last);
}

/* It may be a map by language. Then English is preferred. */
static bool read_name(const Node *entry, const char **name, GError **error)
{
    const Node *names = node_get(entry, "name");
    if (!names || names->kind != NODE_MAP || node_length(names) == 0) {
        return config_yaml_read_name(entry, "name", name, error);
    }
    const char *language = node_get(names, "en") ? "en" : node_key(names, 0);
    return config_yaml_read_name(names, language, name, error);
}

static bool read_names(const Node *entry, size_t place, ContestProblemConfig *problem,
                       GError **error)
{
    const char *name = NULL;
    const char *label = NULL;
    if (!read_name(entry, &name, error) || !config_yaml_read_name(entry, "letter", &label, error) ||
        !config_yaml_read_name(entry, "label", &label, error)) {
        return false;
    }
    problem->name = g_strdup(name);
    problem->label = label ? g_strdup(label) : label_at(place);
    if (g_utf8_strlen(problem->label, -1) > MAX_LABEL_CHARS) {
        return node_error(node_get(entry, "label") ?: entry, error,
                          "a label may have at most %d characters", MAX_LABEL_CHARS);
    }
    return true;
}

static bool read_problem(ContestConfig *config, const Node *entry, GHashTable *taken,
                         GError **error)
{
    const char *id_key = node_get(entry, "id") ? "id" : config_yaml_spelling(entry, "short_name");
    const Node *id = entry->kind == NODE_MAP ? node_get(entry, id_key) : entry;
    if (!config_yaml_check_keys(config, entry, KEYS, error)) {
        return false;
    }
    if (!id) {
        return node_error(entry, error, "each problem needs \"id: FOLDER\"");
    }
    ContestProblemConfig *problem = g_new0(ContestProblemConfig, 1);
    problem->id = g_strdup(id->text);
    g_ptr_array_add(config->problems, problem);
    const char *former_id = NULL;
    bool is_withdrawn = false;
    if (!config_yaml_read_id(entry, "was", &former_id, error) ||
        !setting_flag(entry, "withdrawn", &is_withdrawn, error)) {
        return false;
    }
    problem->former_id = g_strdup(former_id);
    if (!config_yaml_check_id(id, "id", error) ||
        !config_yaml_check_unique(taken, entry, "id", id->text, error)) {
        return false;
    }
    if (is_withdrawn) {
        g_ptr_array_add(config->withdrawn_problems,
                        g_ptr_array_steal_index(config->problems, config->problems->len - 1));
        return true;
    }
    size_t place = config->problems->len - 1 + config->withdrawn_problems->len;
    if (!read_names(entry, place, problem, error) ||
        !config_yaml_check_unique(taken, entry, "label", problem->label, error)) {
        return false;
    }
    const char *limit_key = config_yaml_spelling(entry, "time_limit");
    if (!read_colour(config, entry, problem, error) ||
        !setting_number(entry, limit_key, TIME_LIMIT_RANGE, &problem->seconds, error)) {
        return false;
    }
    return locate(config, id, problem, error);
}

static int compare_ordinals(const void *a, const void *b)
{
    const OrderedProblem *first = a;
    const OrderedProblem *second = b;
    return (first->ordinal > second->ordinal) - (first->ordinal < second->ordinal);
}

/* An entry with no ordinal stays after the one above it, since the sort is stable. */
static GArray *put_in_order(const Node *list, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(OrderedProblem));
    OrderedProblem entry = {NULL, 0};
    for (size_t index = 0; index < node_length(list); index++) {
        entry.node = node_item(list, index);
        if (!setting_number(entry.node, "ordinal", (Range){0, 1e6, "a number"}, &entry.ordinal,
                            error)) {
            return NULL;
        }
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_ordinals);
    return g_steal_pointer(&entries);
}

bool problems_yaml_read_list(ContestConfig *config, const Node *list, GError **error)
{
    if (node_length(list) < 1 || node_length(list) > MAX_PROBLEMS) {
        return node_error(list, error, "list 1 to %d problems, each as \"- id: FOLDER\"",
                          MAX_PROBLEMS);
    }
    g_autoptr(GArray) entries = put_in_order(list, error);
    if (!entries) {
        return false;
    }
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < entries->len; index++) {
        if (!read_problem(config, g_array_index(entries, OrderedProblem, index).node, taken,
                          error)) {
            return false;
        }
    }
    if (config->problems->len == 0) {
        return node_error(list, error, "every problem is withdrawn; a contest needs at least one");
    }
    return true;
}

bool problems_yaml_read(ContestConfig *config, GError **error)
{
    g_autofree char *path = g_build_filename(config->folder, "problems.yaml", NULL);
    if (!settings_name_check(path, error)) {
        return false;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return error_input(error, "%s: is missing; list the problems in it, as \"- id: FOLDER\"",
                           path);
    }
    g_autoptr(Node) list = config_yaml_load_list(path, "problems", error);
    return list && problems_yaml_read_list(config, list, error);
}
