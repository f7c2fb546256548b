#include "problem/formats/kattis/submissions.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/pattern.h"
#include "base/yaml/setting.h"

/* The versions of the format differ: legacy goes by the verdict, and 2025-09 by every test. */
typedef struct {
    const char *names; /* with a space at each end */
    Results verdict;
    Results permitted_legacy;
    Results permitted;
    bool not_best;
} Folder;

static const Folder FOLDERS[] = {
    {" accepted correct ", RESULT_AC, 0, RESULT_AC, false},
    {" wrong_answer ", RESULT_WA, RESULT_AC | RESULT_WA, RESULT_AC | RESULT_WA, false},
    {" time_limit_exceeded timelimit ", RESULT_TLE, RESULT_ANY & ~RESULT_RTE,
     RESULT_AC | RESULT_TLE, false},
    {" run_time_error runtime_error run_error memory_limit_exceeded memory_limit ", RESULT_RTE,
     RESULT_ANY, RESULT_AC | RESULT_RTE, false},
    {" rejected ", RESULT_FAILURE, RESULT_ANY, RESULT_ANY, false},
    {" brute_force ", RESULT_TLE | RESULT_RTE, RESULT_ANY & ~RESULT_WA, RESULT_ANY & ~RESULT_WA,
     false},
    {" no_output output_limit output_limit_exceeded ", RESULT_WA, 0, 0, false},
    {" compile_error compiler_error ", RESULT_CE, 0, 0, false},
    {" partially_accepted ", RESULT_AC, 0, 0, true},
    {" partial ", RESULT_ANY, 0, 0, true},
};

static const char *const KEYS[] = {
    "language", "entrypoint", "authors", "model_solution",     "permitted",
    "required", "score",      "message", "use_for_time_limit", NULL,
};

/* From "permitted" on, they say what is expected. */
static const char *const *const RULE_KEYS = KEYS + 4;

static const Folder *find_folder(const char *name)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(name, -1), "- ", '_');
    g_autofree char *word = g_strconcat(" ", lower, " ", NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
        if (strstr(FOLDERS[index].names, word)) {
            return &FOLDERS[index];
        }
    }
    return NULL;
}

static void infer_bounds(Expectation *expectation)
{
    expectation->bounds_limit_below = !(expectation->permitted & RESULT_TLE);
    expectation->bounds_limit_above = expectation->required == RESULT_TLE;
}

static Expectation *expect_folder(const Loading *loading, Example *example, const Folder *folder)
{
    Expectation *expectation = example_expect(example);
    expectation->required = folder->verdict;
    expectation->not_best = folder->not_best;
    if (loading->group_rules == GROUP_RULES_2025 && folder->permitted) {
        expectation->permitted = folder->permitted;
        infer_bounds(expectation);
    } else {
        expectation->overall = folder->verdict;
        expectation->permitted = folder->permitted_legacy;
        expectation->bounds_limit_below = folder == &FOLDERS[0];
        expectation->bounds_limit_above = folder->verdict == RESULT_TLE;
    }
    return expectation;
}

/* The rest of the line after `tag` in one of the files, or NULL. */
static char *find_tag(const Bundle *files, const char *tag)
{
    for (size_t index = 0; files && index < files->len; index++) {
        size_t size = 0;
        const char *text = g_bytes_get_data(bundle_file(files, index)->content, &size);
        const char *found = size > 0 ? memmem(text, size, tag, strlen(tag)) : NULL;
        if (found) {
            found += strlen(tag);
            const char *end = memchr(found, '\n', text + size - found) ?: text + size;
            return g_strndup(found, end - found);
        }
    }
    return NULL;
}

/* DOMjudge's tag lists the verdicts that will do. */
static Results tagged_verdicts(const Bundle *files)
{
    g_autofree char *tag = find_tag(files, "@EXPECTED_RESULTS@:");
    g_auto(GStrv) words = setting_split(tag ? g_strdelimit(tag, ",", ' ') : "");
    Results verdicts = 0;
    for (char **word = words; *word; word++) {
        const Folder *folder = find_folder(*word);
        verdicts |= folder ? folder->verdict : 0;
    }
    return verdicts;
}

/* Returns the expectation that submissions.yaml may override by naming the folder, or NULL. */
static Expectation *expect_by_place(Loading *loading, Example *example)
{
    g_autoptr(Bundle) files = gather(example->path, GATHER_TRUSTED, NULL);
    const Folder *folder = find_folder(example->expected);
    Results tagged = tagged_verdicts(files);
    Expectation *expectation = NULL;
    /* A tag may widen what its folder expects. One that contradicts it was left there by a copy. */
    if (tagged && (!folder || ((tagged & folder->verdict) && tagged != folder->verdict))) {
        expectation = expect_folder(loading, example, &(Folder){.verdict = tagged});
    } else if (folder) {
        expectation = expect_folder(loading, example, folder);
    }
    g_autofree char *score = find_tag(files, "@EXPECTED_SCORE@:");
    char *end = score;
    double value = score ? g_ascii_strtod(score, &end) : 0;
    if (end != score) {
        loading->has_score_tags = true;
        Expectation *scored = example_expect(example);
        scored->least_score = scored->most_score = value;
    }
    return expectation;
}

static bool read_results(const Node *rules, const char *key, Results *results, GError **error)
{
    static const char *const NAMES[] = {"AC", "WA", "TLE", "RTE"};
    g_auto(GStrv) words = NULL;
    if (!setting_words(rules, key, &words, error)) {
        return false;
    }
    *results = words ? 0 : *results;
    for (char **word = words; word && *word; word++) {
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
    g_auto(GStrv) ends = setting_words_of(node);
    const Range any = {-INFINITY, INFINITY, ""};
    unsigned count = g_strv_length(ends);
    return !node ||
           ((count == 1 || count == 2) &&
            setting_parse_number(ends[0], any, &expectation->least_score) &&
            setting_parse_number(ends[count - 1], any, &expectation->most_score)) ||
           node_mismatch(node, "score", "a number, or a list of two", error);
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
        infer_bounds(expectation);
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
    return read_results(rules, "permitted", &expectation->permitted, error) &&
           read_results(rules, "required", &expectation->required, error) &&
           read_score(rules, expectation, error) && read_time_use(rules, expectation, error);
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

static bool apply_entry(Loading *loading, Example *example, Expectation *by_place, const char *glob,
                        const Node *rules, GError **error)
{
    bool has_rules = false;
    for (const char *const *key = RULE_KEYS; *key; key++) {
        has_rules = has_rules || node_get(rules, *key);
    }
    Expectation *own = strcmp(glob, example->expected) == 0 ? by_place : NULL;
    if (!own && has_rules) {
        own = example_expect(example);
    }
    if (own && !read_rules(rules, own, error)) {
        return false;
    }
    /* Saying so of one submission is meant to free it of its folder's part in the limit too. */
    const Node *use = node_get(rules, "use_for_time_limit");
    if (by_place && use && g_ascii_strcasecmp(use->text, "false") == 0) {
        by_place->bounds_limit_below = by_place->bounds_limit_above = false;
    }
    return replace_text(rules, "language", &example->language, error) &&
           replace_text(rules, "entrypoint", &example->entry, error) &&
           read_scoped_rules(loading, example, rules, error);
}

static bool apply_file(Loading *loading, const Node *file, GPtrArray *by_place, GError **error)
{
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
            bool matches = pattern_is_in(pattern, example->name, -1);
            if (matches &&
                !apply_entry(loading, example, by_place->pdata[index], glob, rules, error)) {
                return false;
            }
            used = used || matches;
        }
        if (!used && !find_folder(glob)) {
            problem_warn(loading->problem, "%s:%d: \"%s\" matches no submission", file->file,
                         ((const Node *)file->keys->pdata[entry])->line, glob);
        }
    }
    return true;
}

static void add_folder(Loading *loading, const char *folder, GPtrArray *by_place)
{
    Problem *problem = loading->problem;
    g_autofree char *path = g_build_filename(problem->examples_folder, folder, NULL);
    g_auto(GStrv) names = file_list(path, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *relative = g_build_filename(folder, *name, NULL);
        g_autofree char *full = g_build_filename(path, *name, NULL);
        if (!gather_is_junk(*name)) {
            Example *example = example_new(relative, full, folder);
            g_ptr_array_add(problem->examples, example);
            g_ptr_array_add(by_place, expect_by_place(loading, example));
        }
    }
}

bool submissions_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    problem->examples_folder = loading_path(loading, "submissions");
    g_auto(GStrv) folders = file_list(problem->examples_folder, NULL);
    g_autoptr(GPtrArray) by_place = g_ptr_array_new();
    for (char **folder = folders; folder && *folder; folder++) {
        add_folder(loading, *folder, by_place);
    }
    if (problem->examples->len == 0 && problem->solver) {
        g_autofree char *name = g_path_get_basename(problem->solver);
        Example *example = example_new(name, problem->solver, "accepted");
        g_ptr_array_add(problem->examples, example);
        g_ptr_array_add(by_place, expect_folder(loading, example, &FOLDERS[0]));
    }
    g_autofree char *path = loading_path(loading, "submissions/submissions.yaml");
    const Node *file = problem_load_document(problem, path, error);
    return file && apply_file(loading, file, by_place, error);
}
