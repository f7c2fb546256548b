#include "problem/formats/kattis/submissions_yaml.h"

#include "base/pattern.h"
#include "base/yaml/setting.h"
#include "problem/formats/kattis/submission_folders.h"

static const char *const KEYS[] = {
    "language", "entrypoint", "authors", "model_solution",     "permitted",
    "required", "score",      "message", "use_for_time_limit", NULL,
};

/* From "permitted" on, they say what is expected. */
static const char *const *const RULE_KEYS = KEYS + 4;

static bool read_results(const Node *rules, const char *key, Results *results, GError **error)
{
    static const char *const NAMES[] = {"AC", "WA", "TLE", "RTE"};
    g_auto(GStrv) words = NULL;
    if (!setting_words(rules, key, &words, error)) {
        return false;
    }
    if (!words) {
        return true;
    }
    *results = 0;
    for (char **word = words; *word; word++) {
        size_t bit = 0;
        while (bit < G_N_ELEMENTS(NAMES) && g_ascii_strcasecmp(*word, NAMES[bit]) != 0) {
            bit++;
        }
        if (bit == G_N_ELEMENTS(NAMES)) {
            return node_error(node_get(rules, key), error,
                              "%s may list AC, WA, TLE and RTE, not \"%s\"", key, *word);
        }
        *results |= 1 << bit;
    }
    return true;
}

static bool read_score(const Node *rules, Expectation *expectation, GError **error)
{
    const Node *node = node_get(rules, "score");
    if (!node) {
        return true;
    }
    g_auto(GStrv) ends = setting_words_of(node);
    const Range any = {-INFINITY, INFINITY, ""};
    unsigned count = g_strv_length(ends);
    if (count < 1 || count > 2 || !setting_parse_number(ends[0], any, &expectation->least_score) ||
        !setting_parse_number(ends[count - 1], any, &expectation->most_score)) {
        return node_mismatch(node, "score", "a number, or a list of two", error);
    }
    return true;
}

static bool read_time_use(const Node *rules, Expectation *expectation, GError **error)
{
    static const char *const USES[] = {"true", "false", "lower", "upper", NULL};
    enum { INFERRED, NEITHER, LOWER, UPPER };
    int use = INFERRED;
    if (!setting_choice(rules, "use_for_time_limit", USES, &use, error)) {
        return false;
    }
    if (use == LOWER) {
        expectation->permitted &= ~RESULT_TLE;
    } else if (use == UPPER) {
        expectation->required = RESULT_TLE;
    }
    if (use == NEITHER) {
        expectation->bounds_limit_below = expectation->bounds_limit_above = false;
    } else if (!expectation->overall) {
        submission_folders_infer_bounds(expectation);
    }
    return true;
}

static bool read_rules(const Node *rules, Expectation *expectation, GError **error)
{
    const char *message = NULL;
    if (node_get(rules, "permitted") || node_get(rules, "required")) {
        expectation->overall = 0;
        expectation->permitted = expectation->permitted ?: RESULT_ANY;
    }
    if (!setting_text(rules, "message", &message, error)) {
        return false;
    }
    g_free(expectation->message);
    expectation->message = g_strdup(message);
    if (!read_results(rules, "permitted", &expectation->permitted, error) ||
        !read_results(rules, "required", &expectation->required, error)) {
        return false;
    }
    return read_score(rules, expectation, error) && read_time_use(rules, expectation, error);
}

static gboolean is_covered(void *name, void *test G_GNUC_UNUSED, void *expectation)
{
    return expectation_covers(expectation, name);
}

/* A rule about no test would hold whatever the submission did. */
static void check_scope(Loading *loading, Expectation *expectation, const Node *key)
{
    if (!g_hash_table_find(loading->tests, is_covered, expectation) &&
        strcmp(key->text, "sample") != 0) {
        problem_warn(loading->problem,
                     "%s:%d: \"%s\" matches no test or group; give its path from data/", key->file,
                     key->line, key->text);
    }
}

/* A key that is not one of the known ones, and has rules under it, names tests or groups. */
static bool read_scoped_rules(Loading *loading, Example *example, const Node *rules, GError **error)
{
    for (size_t index = 0; index < node_length(rules); index++) {
        const char *key = node_key(rules, index);
        const Node *inner = node_item(rules, index);
        g_autoptr(GError) unknown = NULL;
        if (setting_check_key(rules, index, KEYS, &unknown)) {
            continue;
        }
        if (inner->kind != NODE_MAP) {
            problem_warn(loading->problem, "%s", unknown->message);
            continue;
        }
        Expectation *expectation = example_expect(example);
        expectation->scope = g_strdup(key);
        expectation->pattern = example_compile_glob(key);
        if (!expectation->pattern) {
            return node_error(inner, error, "the braces in \"%s\" do not match", key);
        }
        check_scope(loading, expectation, rules->keys->pdata[index]);
        loading_warn_of_keys(loading, inner, KEYS);
        if (!read_rules(inner, expectation, error)) {
            return false;
        }
    }
    return true;
}

static bool replace_text(const Node *rules, const char *key, char **field, GError **error)
{
    const char *text = NULL;
    if (!setting_text(rules, key, &text, error)) {
        return false;
    }
    if (text) {
        g_free(*field);
        *field = g_strdup(text);
    }
    return true;
}

static bool apply_entry(Loading *loading, Example *example, Expectation *by_folder,
                        const char *glob, const Node *rules, GError **error)
{
    bool has_rules = false;
    for (const char *const *key = RULE_KEYS; *key; key++) {
        has_rules = has_rules || node_get(rules, *key);
    }
    Expectation *own = strcmp(glob, example->expected) == 0 ? by_folder : NULL;
    if (!own && has_rules) {
        own = example_expect(example);
    }
    if (own && !read_rules(rules, own, error)) {
        return false;
    }
    /* Said of one submission, it also cancels what its folder would have it do for the limit. */
    const Node *use = node_get(rules, "use_for_time_limit");
    if (by_folder && use && g_ascii_strcasecmp(use->text, "false") == 0) {
        by_folder->bounds_limit_below = by_folder->bounds_limit_above = false;
    }
    if (!replace_text(rules, "language", &example->language, error) ||
        !replace_text(rules, "entrypoint", &example->entry, error)) {
        return false;
    }
    return read_scoped_rules(loading, example, rules, error);
}

bool submissions_yaml_load(Loading *loading, const GPtrArray *by_folder, GError **error)
{
    g_autofree char *path = loading_path(loading, "submissions/submissions.yaml");
    const Node *file = problem_load_document(loading->problem, path, error);
    if (!file) {
        return false;
    }
    const GPtrArray *examples = loading->problem->examples;
    for (size_t entry = 0; entry < node_length(file); entry++) {
        const char *glob = node_key(file, entry);
        const Node *rules = node_item(file, entry);
        g_autoptr(Pattern) pattern = example_compile_glob(glob);
        if (!pattern || (rules->kind != NODE_MAP && rules->kind != NODE_NULL)) {
            return node_mismatch(rules, glob, "a map of \"key: value\" under a valid pattern",
                                 error);
        }
        bool used = false;
        for (size_t index = 0; index < examples->len; index++) {
            Example *example = examples->pdata[index];
            if (!pattern_is_in(pattern, example->name, -1)) {
                continue;
            }
            used = true;
            if (!apply_entry(loading, example, by_folder->pdata[index], glob, rules, error)) {
                return false;
            }
        }
        if (!used && !submission_folders_is_known(glob)) {
            problem_warn(loading->problem, "%s:%d: \"%s\" matches no submission", file->file,
                         ((const Node *)file->keys->pdata[entry])->line, glob);
        }
    }
    return true;
}
