/* submissions/: each example in the folder that says what it gets, and submissions.yaml. */
#include "authoring/export/exporting.h"

#include "base/gather.h"
#include "engine/time_limit.h"
#include "problem/constants.h"

/* What 2025-09 expects of every test, and of at least one. The first that fits is taken. */
typedef struct {
    const char *name;
    Results permitted;
    Results required;
} Folder;

static const Folder FOLDERS[] = {
    {"accepted", RESULT_AC, RESULT_AC},
    {"wrong_answer", RESULT_AC | RESULT_WA, RESULT_WA},
    {"time_limit_exceeded", RESULT_AC | RESULT_TLE, RESULT_TLE},
    {"run_time_error", RESULT_AC | RESULT_RTE, RESULT_RTE},
    {"brute_force", RESULT_ANY & ~RESULT_WA, RESULT_TLE | RESULT_RTE},
    {"rejected", RESULT_ANY, RESULT_FAILURE},
    {"other", RESULT_ANY, RESULT_ANY},
};

/* Legacy has only the first so many. */
enum { LEGACY_FOLDERS = 4 };

/* What one expectation asks of each test. A verdict alone says nothing of the later tests. */
static Folder demand_of(const Expectation *expectation)
{
    if (!expectation->overall) {
        return (Folder){NULL, expectation->permitted, expectation->required};
    }
    if (expectation->overall == RESULT_AC && !expectation->not_best) {
        return FOLDERS[0];
    }
    return (Folder){NULL, RESULT_ANY,
                    expectation->overall & RESULT_AC ? RESULT_ANY : expectation->overall};
}

/* All that is asked of the example as a whole. */
static Folder summarise(const Example *example)
{
    Folder summary = {NULL, RESULT_ANY, RESULT_ANY};
    for (size_t index = 0; index < example->expectations->len; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        Folder demand = demand_of(expectation);
        summary.permitted &= expectation->scope ? RESULT_ANY : demand.permitted;
        if (!expectation->scope &&
            (summary.required == RESULT_ANY || (demand.required & ~summary.required) == 0)) {
            summary.required = demand.required;
        }
    }
    summary.required &= summary.permitted | RESULT_CE;
    return summary;
}

static bool fits(Folder summary, const Folder *folder)
{
    return !(summary.permitted & ~folder->permitted) && !(summary.required & ~folder->required);
}

static const char *folder_of_verdict(const Problem *problem, const Verdict *verdict)
{
    VerdictCode code = verdict->refusal ? VERDICT_JE : verdict_code_for_package(verdict->code);
    bool is_partial = problem->is_scored && fabs(verdict->score - problem->best_score) > 1e-9;
    switch (code) {
    case VERDICT_AC:
        return is_partial ? "partially_accepted" : "accepted";
    case VERDICT_WA:
        return "wrong_answer";
    case VERDICT_TLE:
        return "time_limit_exceeded";
    case VERDICT_RTE:
        return "run_time_error";
    default:
        return NULL;
    }
}

/* Where the package allows several verdicts, only judging tells the one that legacy must name. */
static const char *find_legacy_folder(Exporting *exporting, const Example *example)
{
    Problem *problem = exporting->problem;
    Folder summary = summarise(example);
    const Expectation *first = example->expectations->len ? example->expectations->pdata[0] : NULL;
    if (example->entry || !first || summary.required == RESULT_CE) {
        return NULL;
    }
    if (first->overall == RESULT_AC && first->not_best && problem->is_scored) {
        return "partially_accepted";
    }
    for (size_t index = 0; index < LEGACY_FOLDERS; index++) {
        if (fits(summary, &FOLDERS[index]) || first->overall == FOLDERS[index].required) {
            return FOLDERS[index].name;
        }
    }
    if (problem->limits.source == TIME_LIMIT_UNKNOWN &&
        !time_limit_recall_or_derive(exporting->engine, problem, exporting->options.judging,
                                     NULL)) {
        return NULL;
    }
    Job *job = job_start(exporting->engine, problem, example->path, (JobOptions){0});
    g_autoptr(Verdict) verdict = job_finish(job, exporting->options.judging, 0, 1);
    return folder_of_verdict(problem, verdict);
}

static json_t *list_results(Results results)
{
    return json_pack("[s*s*s*s*]", results & RESULT_AC ? "AC" : NULL,
                     results & RESULT_WA ? "WA" : NULL, results & RESULT_TLE ? "TLE" : NULL,
                     results & RESULT_RTE ? "RTE" : NULL);
}

/* A folder that an example keeps is widened to permit what a legacy verdict leaves open. */
static const Folder *find_current_folder(const Example *example, json_t *file)
{
    Folder summary = summarise(example);
    for (size_t index = 1; index < LEGACY_FOLDERS; index++) {
        const Folder *own = &FOLDERS[index];
        if (summary.required == own->required && !fits(summary, own)) {
            json_object_set_new(file, own->name,
                                json_pack("{so}", "permitted", list_results(RESULT_ANY)));
            return own;
        }
    }
    for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
        if (fits(summary, &FOLDERS[index])) {
            return &FOLDERS[index];
        }
    }
    return NULL;
}

/* The scope as it was written or, if tests have been renamed out of it, by their new names. */
static char *rename_scope(const Exporting *exporting, const Expectation *expectation)
{
    g_autoptr(GString) names = g_string_new(NULL);
    bool still_holds = true;
    for (size_t index = 0; index < exporting->problem->tests->len; index++) {
        const Test *test = problem_test(exporting->problem, index);
        const char *name = g_hash_table_lookup(exporting->new_names, test);
        bool covered = expectation_covers(expectation, test->name);
        still_holds = still_holds && covered == expectation_covers(expectation, name);
        if (covered) {
            g_string_append_printf(names, "%s%s", names->len ? "," : "", name);
        }
    }
    return still_holds ? g_strdup(expectation->scope) : g_strconcat("{", names->str, "}", NULL);
}

static void put_results(json_t *rules, Folder demand, const Folder *given)
{
    if (given->permitted & ~demand.permitted) {
        json_object_set_new(rules, "permitted", list_results(demand.permitted));
    }
    if (given->required & given->permitted & ~demand.required) {
        json_object_set_new(rules, "required", list_results(demand.required));
    }
}

static void put_details(json_t *rules, const Expectation *expectation)
{
    double least = expectation->least_score;
    double most = expectation->most_score;
    if (isfinite(least) && isfinite(most)) {
        json_object_set_new(
            rules, "score",
            least == most ? yaml_writer_number(least)
                          : json_pack("[oo]", yaml_writer_number(least), yaml_writer_number(most)));
    }
    json_object_set_new(rules, "message",
                        expectation->message ? json_string(expectation->message) : NULL);
    bool would_bound =
        !(expectation->permitted & RESULT_TLE) || expectation->required == RESULT_TLE;
    if (!expectation->overall && would_bound && !expectation->bounds_limit_below &&
        !expectation->bounds_limit_above) {
        json_object_set_new(rules, "use_for_time_limit", json_false());
    }
}

static json_t *make_rules(const Exporting *exporting, const Example *example, const Folder *folder)
{
    json_t *rules =
        json_pack("{ss*ss*}", "language", example->language, "entrypoint", example->entry);
    put_results(rules, summarise(example), folder);
    for (size_t index = 0; index < example->expectations->len; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        json_t *own = rules;
        if (expectation->scope) {
            g_autofree char *scope = rename_scope(exporting, expectation);
            own = json_incref(json_object_get(rules, scope)) ?: json_object();
            json_object_set_new(rules, scope, own);
            put_results(own, demand_of(expectation), &FOLDERS[G_N_ELEMENTS(FOLDERS) - 1]);
        }
        put_details(own, expectation);
    }
    return rules;
}

/* In a legacy package the tag would have the scores read as DOMjudge reads them. */
static void remove_score_tags(Bundle *files)
{
    static const char TAG[] = "@EXPECTED_SCORE@:";
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *data = g_bytes_get_data(file->content, &size);
        if (size > 0 && memmem(data, size, TAG, strlen(TAG))) {
            GString *text = g_string_new_len(data, size);
            g_string_replace(text, TAG, "Expected score:", 0);
            g_autoptr(GBytes) content = g_string_free_to_bytes(text);
            bundle_put(files, file->name, content);
        }
    }
}

/* Returns its folder, or NULL if it is left out. */
static const char *add_example(Exporting *exporting, const Example *example, json_t *file)
{
    g_autoptr(Bundle) source = gather(example->path, GATHER_TRUSTED, NULL);
    if (!source || example->expectations->len == 0) {
        return NULL;
    }
    const Folder *current = NULL;
    const char *folder = NULL;
    if (exporting->legacy) {
        folder = find_legacy_folder(exporting, example);
    } else {
        current = find_current_folder(example, file);
        folder = current ? current->name : NULL;
    }
    if (!folder) {
        return NULL;
    }
    g_autoptr(Bundle) files = constants_fill_bundle(exporting->problem->constants, source);
    if (exporting->legacy) {
        remove_score_tags(files);
    }
    g_autofree char *target = g_build_filename("submissions", folder, NULL);
    g_autofree char *name = exporting_add_program(exporting, target, example->path, files);
    g_autofree char *key = g_build_filename(folder, name, NULL);
    json_auto_t *rules = current ? make_rules(exporting, example, current) : NULL;
    if (json_object_size(rules) > 0) {
        json_object_set(file, key, rules);
    } else if (strcmp(folder, "other") == 0) {
        json_object_set_new(file, key, json_pack("{so}", "permitted", list_results(RESULT_ANY)));
    }
    return folder;
}

bool export_examples(Exporting *exporting, GError **error)
{
    Problem *problem = exporting->problem;
    json_auto_t *file = json_object();
    bool has_accepted = false;
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Example *example = problem->examples->pdata[index];
        bool is_function = exporting_is_function(exporting, example);
        const char *folder = is_function ? NULL : add_example(exporting, example, file);
        has_accepted = has_accepted || g_strcmp0(folder, "accepted") == 0;
        exporting->result->examples += folder != NULL;
        if (!folder) {
            g_ptr_array_add(exporting->result->left_out, g_strdup(example->name));
            problem_warn(problem, "submissions/%s is left out: %s", example->name,
                         is_function ? "it is only a function, and the format takes whole programs"
                                     : "none of the format's folders fits it");
        }
    }
    exporting_add_yaml(exporting, "submissions", "submissions.yaml", file);
    return has_accepted ||
           exporting_refuse(exporting, error,
                            "it has no accepted solution; add one to submissions/accepted/");
}
