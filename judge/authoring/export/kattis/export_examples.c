#include "authoring/export/kattis/export_examples.h"

#include "base/gather.h"
#include "base/text.h"
#include "engine/time_limit.h"
#include "problem/constants.h"

/* What is asked of every test, and of at least one. */
typedef struct {
    Results permitted;
    Results required;
} ResultRule;

typedef struct {
    const char *name;
    ResultRule rule; /* as 2025-09 has it */
} ExportFolder;

static const ResultRule ANYTHING = {RESULT_ANY, RESULT_ANY};

/* The first that fits is taken. */
static const ExportFolder FOLDERS[] = {
    {"accepted", {RESULT_AC, RESULT_AC}},
    {"wrong_answer", {RESULT_AC | RESULT_WA, RESULT_WA}},
    {"time_limit_exceeded", {RESULT_AC | RESULT_TLE, RESULT_TLE}},
    {"run_time_error", {RESULT_AC | RESULT_RTE, RESULT_RTE}},
    {"brute_force", {RESULT_ANY & ~RESULT_WA, RESULT_TLE | RESULT_RTE}},
    {"rejected", {RESULT_ANY, RESULT_FAILURE}},
    {"other", {RESULT_ANY, RESULT_ANY}},
};

/* Legacy has only the first so many. */
enum { LEGACY_FOLDERS = 4 };

/* What one expectation asks of the tests. A verdict alone says nothing of the later tests. */
static ResultRule demand_of(const Expectation *expectation)
{
    if (!expectation->overall) {
        return (ResultRule){expectation->permitted, expectation->required};
    }
    if (expectation->overall == RESULT_AC && !expectation->not_best) {
        return (ResultRule){RESULT_AC, RESULT_AC};
    }
    if (expectation->overall & RESULT_AC) {
        return ANYTHING;
    }
    return (ResultRule){RESULT_ANY, expectation->overall};
}

/* All that is asked of the example as a whole. */
static ResultRule summarise(const Example *example)
{
    ResultRule summary = ANYTHING;
    for (size_t index = 0; index < example->expectations->len; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        if (expectation->scope) {
            continue;
        }
        ResultRule demand = demand_of(expectation);
        summary.permitted &= demand.permitted;
        if (summary.required == RESULT_ANY || (demand.required & ~summary.required) == 0) {
            summary.required = demand.required;
        }
    }
    summary.required &= summary.permitted | RESULT_CE;
    return summary;
}

static bool fits(ResultRule summary, const ExportFolder *folder)
{
    return !(summary.permitted & ~folder->rule.permitted) &&
           !(summary.required & ~folder->rule.required);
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
static const char *find_legacy_folder(KattisPackage *package, const Example *example)
{
    Problem *problem = package->problem;
    ResultRule summary = summarise(example);
    const Expectation *first = example->expectations->len ? example->expectations->pdata[0] : NULL;
    if (example->entry || !first || summary.required == RESULT_CE) {
        return NULL;
    }
    bool is_partial = first->overall == RESULT_AC && first->not_best && problem->is_scored;
    if (is_partial && !package->for_domjudge) {
        return "partially_accepted";
    }
    /* Where it must only fail somewhere, its first failure may be another. */
    size_t known_folders =
        is_partial || (!first->overall && first->permitted == RESULT_ANY) ? 0 : LEGACY_FOLDERS;
    for (size_t index = 0; index < known_folders; index++) {
        if (fits(summary, &FOLDERS[index]) || first->overall == FOLDERS[index].rule.required) {
            return FOLDERS[index].name;
        }
    }
    if (problem->limits.source == TIME_LIMIT_UNKNOWN &&
        !time_limit_recall_or_derive(package->engine, problem, package->options.judging, NULL)) {
        return NULL;
    }
    Job *job = job_start(package->engine, problem, example->path, (JobOptions){0});
    g_autoptr(Verdict) verdict = job_finish(job, package->options.judging, 0, 1);
    const char *folder = folder_of_verdict(problem, verdict);
    return package->for_domjudge && g_strcmp0(folder, "partially_accepted") == 0 ? NULL : folder;
}

static json_t *list_results(Results results)
{
    return json_pack("[s*s*s*s*]", results & RESULT_AC ? "AC" : NULL,
                     results & RESULT_WA ? "WA" : NULL, results & RESULT_TLE ? "TLE" : NULL,
                     results & RESULT_RTE ? "RTE" : NULL);
}

/*
 * A legacy example may fail later tests in any way. So that it can stay in its folder, `file`,
 * which is submissions.yaml, has that folder permit every result.
 */
static const ExportFolder *find_2025_folder(const Example *example, json_t *file)
{
    ResultRule summary = summarise(example);
    for (size_t index = 1; index < LEGACY_FOLDERS; index++) {
        const ExportFolder *own = &FOLDERS[index];
        if (summary.required == own->rule.required && !fits(summary, own)) {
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
static char *rename_scope(const KattisPackage *package, const Expectation *expectation)
{
    g_autoptr(GString) names = g_string_new(NULL);
    bool still_holds = true;
    for (size_t index = 0; index < package->problem->tests->len; index++) {
        const Test *test = problem_test(package->problem, index);
        const char *name = g_hash_table_lookup(package->new_names, test);
        bool covered = expectation_covers(expectation, test->name);
        still_holds = still_holds && covered == expectation_covers(expectation, name);
        if (covered) {
            g_string_append_printf(names, "%s%s", names->len ? "," : "", name);
        }
    }
    if (still_holds) {
        return g_strdup(expectation->scope);
    }
    return g_strconcat("{", names->str, "}", NULL);
}

static void put_results(json_t *rules, ResultRule demand, ResultRule implied)
{
    if (implied.permitted & ~demand.permitted) {
        json_object_set_new(rules, "permitted", list_results(demand.permitted));
    }
    if (implied.required & implied.permitted & ~demand.required) {
        json_object_set_new(rules, "required", list_results(demand.required));
    }
}

static json_t *describe_score(double least, double most)
{
    if (least == most) {
        return yaml_writer_number(least);
    }
    return json_pack("[oo]", yaml_writer_number(least), yaml_writer_number(most));
}

static void put_details(json_t *rules, const Expectation *expectation)
{
    if (isfinite(expectation->least_score) && isfinite(expectation->most_score)) {
        json_object_set_new(rules, "score",
                            describe_score(expectation->least_score, expectation->most_score));
    }
    if (expectation->message) {
        json_object_set_new(rules, "message", json_string(expectation->message));
    }
    bool would_bound =
        !(expectation->permitted & RESULT_TLE) || expectation->required == RESULT_TLE;
    bool bounds = expectation->bounds_limit_below || expectation->bounds_limit_above;
    if (!expectation->overall && would_bound && !bounds) {
        json_object_set_new(rules, "use_for_time_limit", json_false());
    }
}

static json_t *make_rules(const KattisPackage *package, const Example *example,
                          const ExportFolder *folder)
{
    json_t *rules =
        json_pack("{ss*ss*}", "language", example->language, "entrypoint", example->entry);
    put_results(rules, summarise(example), folder->rule);
    for (size_t index = 0; index < example->expectations->len; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        json_t *own = rules;
        if (expectation->scope) {
            g_autofree char *scope = rename_scope(package, expectation);
            own = json_incref(json_object_get(rules, scope)) ?: json_object();
            json_object_set_new(rules, scope, own);
            put_results(own, demand_of(expectation), ANYTHING);
        }
        put_details(own, expectation);
        if (expectation->not_best) {
            problem_warn(package->problem,
                         "submissions/%s is no longer checked for a partial score, which 2025-09 "
                         "cannot ask for; give it a range as `score` in submissions.yaml",
                         example->name);
        }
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
            text_replace_all(text, TAG, "Expected score:");
            g_autoptr(GBytes) content = g_string_free_to_bytes(text);
            bundle_put(files, file->name, content);
        }
    }
}

/* Returns its folder, or NULL if it is left out. */
static const char *add_example(KattisPackage *package, const Example *example, json_t *file)
{
    g_autoptr(Bundle) source = gather(example->path, GATHER_TRUSTED, NULL);
    if (!source || example->expectations->len == 0) {
        return NULL;
    }
    const ExportFolder *current = NULL;
    const char *folder = NULL;
    if (package->legacy) {
        folder = find_legacy_folder(package, example);
    } else {
        current = find_2025_folder(example, file);
        folder = current ? current->name : NULL;
    }
    if (!folder) {
        return NULL;
    }
    g_autoptr(Bundle) files = constants_fill_bundle(package->problem->constants, source);
    if (package->legacy) {
        remove_score_tags(files);
    }
    g_autofree char *target = g_build_filename("submissions", folder, NULL);
    g_autofree char *name = kattis_package_add_program(package, target, example->path, files);
    g_autofree char *key = g_build_filename(folder, name, NULL);
    /* DOMjudge finds a submission of several files by the entry of its folder. */
    if (package->for_domjudge && !kattis_package_is_one_file(example->path, files)) {
        g_autofree char *entry = g_build_filename(target, name, NULL);
        archive_writer_add_folder(package->files, entry);
    }
    json_auto_t *rules = current ? make_rules(package, example, current) : NULL;
    if (json_object_size(rules) > 0) {
        json_object_set(file, key, rules);
    } else if (strcmp(folder, "other") == 0) {
        json_object_set_new(file, key, json_pack("{so}", "permitted", list_results(RESULT_ANY)));
    }
    return folder;
}

static void leave_out(KattisPackage *package, const Example *example, const char *reason)
{
    g_ptr_array_add(package->result->left_out, g_strdup(example->name));
    problem_warn(package->problem, "submissions/%s is left out: %s", example->name, reason);
}

bool export_examples_add(KattisPackage *package, GError **error)
{
    const GPtrArray *examples = package->problem->examples;
    json_auto_t *file = json_object();
    bool has_accepted = false;
    for (size_t index = 0; index < examples->len; index++) {
        const Example *example = examples->pdata[index];
        if (kattis_package_is_function(package, example)) {
            leave_out(package, example,
                      "it is only a function, and the format takes whole programs");
            continue;
        }
        const char *folder = add_example(package, example, file);
        if (!folder) {
            leave_out(package, example, "none of the format's folders fits it");
            continue;
        }
        package->result->examples++;
        has_accepted |= strcmp(folder, "accepted") == 0;
    }
    if (!has_accepted && !package->for_domjudge) {
        return kattis_package_refuse(
            package, error, "it has no accepted solution; add one to submissions/accepted/");
    }
    kattis_package_add_yaml(package, "submissions", "submissions.yaml", file);
    return true;
}
