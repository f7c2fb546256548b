#include "authoring/verify/validator_checks.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/yaml/setting.h"
#include "engine/input_validator.h"
#include "engine/problem_tool.h"
#include "engine/runner/output_check.h"
#include "problem/snapshot/snapshot.h"

enum { MAX_REPORTED = 10 };

/* One use of the validators, and what came of it. */
typedef struct {
    const Test *test;
    char *output_path; /* NULL to check the input */
    Blob *output;
    bool must_pass;
    FindingKind severity;
    char *complaint;
} ValidatorCheck;

typedef struct {
    Engine *engine;
    const VerifyCache *cache;
    const Problem *problem;
    GPtrArray *validators; /* the input validators that can be run */
    GArray *checks;        /* of ValidatorCheck */
    GPtrArray *cases;      /* of Test: those that are not the problem's tests */
    GPtrArray *documents;  /* of Node, which those borrow from */
} ValidationRun;

static void check_clear(void *data)
{
    g_free(((ValidatorCheck *)data)->output_path);
    blob_unref(((ValidatorCheck *)data)->output);
    g_free(((ValidatorCheck *)data)->complaint);
}

static ValidationRun validation_run_start(Engine *engine, const VerifyCache *cache,
                                          const Problem *problem)
{
    ValidationRun validation = {
        .engine = engine,
        .cache = cache,
        .problem = problem,
        .validators = g_ptr_array_new(),
        .checks = g_array_new(FALSE, FALSE, sizeof(ValidatorCheck)),
        .cases = g_ptr_array_new_with_free_func((GDestroyNotify)test_free),
        .documents = g_ptr_array_new_with_free_func((GDestroyNotify)node_unref),
    };
    g_array_set_clear_func(validation.checks, check_clear);
    return validation;
}

static void validation_run_clear(ValidationRun *validation)
{
    g_ptr_array_unref(validation->validators);
    g_array_unref(validation->checks);
    g_ptr_array_unref(validation->cases);
    g_ptr_array_unref(validation->documents);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ValidationRun, validation_run_clear)

static char *make_input_key(const ValidationRun *validation, const ValidatorCheck *check)
{
    /* A validator may fail for want of time or memory, so a rejection is not remembered. */
    if (!check->must_pass) {
        return NULL;
    }
    g_autoptr(GChecksum) digest =
        verify_cache_start_key(validation->cache, validation->problem, "input");
    for (size_t index = 0; index < validation->validators->len; index++) {
        g_auto(GStrv) flags =
            input_validator_arguments(validation->validators->pdata[index], check->test);
        verify_cache_add_tool(validation->cache, validation->validators->pdata[index], digest);
        digest_add_list(digest, flags);
    }
    test_add_to_digest(check->test, digest);
    digest_add_text(digest, blob_name(check->test->input));
    return g_strdup(g_checksum_get_string(digest));
}

static char *make_output_key(const ValidationRun *validation, const ValidatorCheck *check)
{
    const Problem *problem = validation->problem;
    /* The judge's own comparison takes no longer than making a key would. */
    if (problem->checkers->len == 0) {
        return NULL;
    }
    g_autoptr(GChecksum) digest = verify_cache_start_key(validation->cache, problem, "output");
    for (size_t index = 0; index < problem->checkers->len; index++) {
        verify_cache_add_tool(validation->cache, problem->checkers->pdata[index], digest);
    }
    digest_add_list(digest, check->test->validator_flags);
    digest_add_number(digest, check->must_pass);
    digest_add_text(digest, blob_name(check->test->input));
    digest_add_text(digest, blob_name(check->test->answer));
    digest_add_text(digest, blob_name(check->output));
    return g_strdup(g_checksum_get_string(digest));
}

/* NULL for a check that is not to be remembered. */
static char *make_key(const ValidationRun *validation, const ValidatorCheck *check)
{
    return check->output_path ? make_output_key(validation, check)
                              : make_input_key(validation, check);
}

/* An invalid input may be invalid for the very bytes that cleaning would remove. */
static int open_input(const ValidatorCheck *check, GError **error)
{
    if (check->must_pass) {
        return blob_open_sealed(check->test->input, error);
    }
    auto_fd raw = file_open(check->test->input_path, error);
    return raw < 0 ? -1 : file_sealed_copy(raw, error);
}

static bool check_input(const ValidationRun *validation, WorkerBoxes *boxes, ValidatorCheck *check,
                        GError **error)
{
    const Test *test = check->test;
    g_autoptr(GError) cause = NULL;
    auto_fd input = open_input(check, &cause);
    for (size_t index = 0; index < validation->validators->len && !cause; index++) {
        input_validator_run(validation->validators->pdata[index], boxes, test, input, &cause);
    }
    if (cause && !error_is_users(cause)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause && input < 0) {
        check->complaint = g_strdup(cause->message);
    } else if (cause && check->must_pass) {
        check->complaint =
            g_strdup_printf("%s: is not valid: %s", test->input_path, cause->message);
    } else if (!cause && !check->must_pass) {
        check->complaint = g_strdup_printf("%s: no input validator rejects it", test->input_path);
    }
    return true;
}

static void check_output(const ValidationRun *validation, WorkerBoxes *boxes, ValidatorCheck *check)
{
    g_autoptr(GError) cause = NULL;
    g_auto(Outcome) outcome = {0};
    auto_fd output = blob_open(check->output, &cause);
    if (output < 0 || !output_check_given_file(validation->problem, check->test, boxes, output,
                                               &outcome, &cause)) {
        check->complaint = g_strdup_printf("%s: %s", check->output_path, cause->message);
    } else if (check->must_pass && outcome.code != VERDICT_AC) {
        check->complaint = g_strdup_printf("%s: the output validator rejects it: %s",
                                           check->output_path, outcome.judge_message ?: "");
    } else if (!check->must_pass && outcome.code == VERDICT_AC) {
        check->complaint =
            g_strdup_printf("%s: the output validator accepts it", check->output_path);
    }
}

static bool recall_or_check(const ValidationRun *validation, WorkerBoxes *boxes,
                            ValidatorCheck *check, GError **error)
{
    if (check->complaint) {
        return true; /* its files could not be read */
    }
    g_autofree char *key = make_key(validation, check);
    if (verify_cache_has_passed(validation->cache, key)) {
        return true;
    }
    if (check->output_path) {
        check_output(validation, boxes, check);
    } else if (!check_input(validation, boxes, check, error)) {
        return false;
    }
    verify_cache_keep_check(validation->cache, key, !check->complaint);
    return true;
}

static bool run_check(WorkerBoxes *boxes, size_t index, void *context, GError **error)
{
    const ValidationRun *validation = context;
    memory_quota_reserve(&validation->engine->memory_quota, UNTIMED_WORK_KIB);
    bool ran = recall_or_check(validation, boxes,
                               &g_array_index(validation->checks, ValidatorCheck, index), error);
    memory_quota_release(&validation->engine->memory_quota, UNTIMED_WORK_KIB);
    return ran;
}

static bool run_checks(ValidationRun *validation, Findings *findings, GError **error)
{
    if (!pool_for_each(validation->engine->pool, validation->checks->len, run_check, validation,
                       error)) {
        return false;
    }
    size_t complaints = 0;
    FindingKind unreported = FINDING_WARNING;
    for (size_t index = 0; index < validation->checks->len; index++) {
        const ValidatorCheck *check = &g_array_index(validation->checks, ValidatorCheck, index);
        if (!check->complaint) {
            continue;
        }
        if (++complaints <= MAX_REPORTED) {
            findings_add(findings, check->severity, "%s", check->complaint);
        } else if (check->severity == FINDING_ERROR) {
            unreported = FINDING_ERROR;
        }
    }
    if (complaints > MAX_REPORTED) {
        findings_add(findings, unreported, "%zu more files fail in the same check",
                     complaints - MAX_REPORTED);
    }
    return true;
}

/* The value of `key` in the case's own settings, or else in its folder's. */
static const Node *case_setting(ValidationRun *validation, const char *base, const char *key)
{
    g_autofree char *folder = g_path_get_dirname(base);
    g_autofree char *own = g_strconcat(base, ".yaml", NULL);
    g_autofree char *shared = g_build_filename(folder, "test_group.yaml", NULL);
    const char *const paths[] = {own, shared};
    const Node *value = NULL;
    for (size_t index = 0; index < G_N_ELEMENTS(paths) && !value; index++) {
        Node *document = node_read_map(paths[index], NULL);
        if (document) {
            g_ptr_array_add(validation->documents, document);
        }
        value = node_get(document, key);
    }
    return value;
}

static Test *read_case(ValidationRun *validation, const char *base)
{
    Test *test = test_new(base);
    g_ptr_array_add(validation->cases, test);
    test->input_path = g_strconcat(base, ".in", NULL);
    test->answer_path = g_strconcat(base, ".ans", NULL);
    test->input_validator_flags = case_setting(validation, base, "input_validator_args");
    test->validator_flags =
        setting_words_of(case_setting(validation, base, "output_validator_args"));
    compare_options_parse(&test->compare, (const char *const *)test->validator_flags, NULL);
    return test;
}

/* `own_case` is the check's test if that is not one of the problem's; otherwise NULL. */
static void read_output(const Problem *problem, Test *own_case, ValidatorCheck *check)
{
    g_autoptr(GError) cause = NULL;
    check->output = snapshot_read_file(problem, check->output_path, &cause);
    if (check->output && own_case) {
        snapshot_read_test(problem, own_case, &cause);
    }
    if (cause) {
        check->complaint = g_strdup_printf("%s: %s", check->output_path, cause->message);
    }
}

/* Adds a check for each NAME.in in a folder such as invalid_input, which only a package has. */
static void add_cases(ValidationRun *validation, const char *folder, bool has_output,
                      bool must_pass)
{
    if (!validation->problem->metadata) {
        return;
    }
    g_autofree char *path = g_build_filename(validation->problem->data_folder, folder, NULL);
    g_auto(GStrv) names = file_list(path, NULL);
    for (char **name = names; name && *name; name++) {
        if (!g_str_has_suffix(*name, ".in")) {
            continue;
        }
        g_autofree char *stem = file_stem(*name);
        g_autofree char *base = g_build_filename(path, stem, NULL);
        Test *test = read_case(validation, base);
        ValidatorCheck check = {
            .test = test,
            .output_path = has_output ? g_strconcat(base, ".out", NULL) : NULL,
            .must_pass = must_pass,
            .severity = FINDING_ERROR,
        };
        if (has_output) {
            read_output(validation->problem, test, &check);
        }
        g_array_append_val(validation->checks, check);
    }
}

/* One at a time, so that one which cannot be run leaves the others to be used. */
static bool build_input_validators(ValidationRun *validation, Findings *findings, GError **error)
{
    Engine *engine = validation->engine;
    const GPtrArray *all = validation->problem->input_validators;
    for (size_t index = 0; index < all->len; index++) {
        Tool *tool = all->pdata[index];
        g_autofree char *obstacle = problem_tool_obstacle(tool, engine->languages);
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_autoptr(GError) cause = NULL;
        g_ptr_array_add(one, tool);
        if (obstacle) {
            findings_add(findings, FINDING_SKIPPED, "%s: %s", tool->path, obstacle);
        } else if (problem_tool_build_all(engine, one, &cause)) {
            g_ptr_array_add(validation->validators, tool);
        } else if (error_is_users(cause)) {
            findings_add(findings, FINDING_ERROR, "%s", cause->message);
        } else {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
    }
    return true;
}

bool validator_checks_on_inputs(Engine *engine, const VerifyCache *cache, const Problem *problem,
                                Findings *findings, GError **error)
{
    g_auto(ValidationRun) validation = validation_run_start(engine, cache, problem);
    if (!build_input_validators(&validation, findings, error)) {
        return false;
    }
    bool complete = validation.validators->len == problem->input_validators->len;
    for (size_t index = 0; validation.validators->len > 0 && index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        ValidatorCheck check = {.test = test, .must_pass = true, .severity = FINDING_ERROR};
        bool is_new = test->original == test ||
                      test->original->input_validator_flags != test->input_validator_flags;
        if (is_new && !test->unit.id && !test->snippet.code) {
            g_array_append_val(validation.checks, check);
        }
    }
    size_t valid = validation.checks->len;
    add_cases(&validation, "invalid_input", false, false);
    if (!complete && validation.checks->len > valid) {
        findings_add(findings, FINDING_SKIPPED,
                     "%s/invalid_input: not all the input validators can be run",
                     problem->data_folder);
        g_array_set_size(validation.checks, valid);
    }
    return run_checks(&validation, findings, error);
}

/* What the statement shows as a sample's output: its .out, or else its answer. */
static void add_sample(ValidationRun *validation, const Test *test)
{
    const char *extension = file_extension(test->input_path);
    g_autofree char *base = g_strndup(test->input_path, extension - test->input_path);
    g_autofree char *out_file = g_strconcat(base, "out", NULL);
    g_autofree char *statement_file = g_strconcat(base, "ans.statement", NULL);
    /* That is shown in place of both, and need not be a valid output. */
    if (file_is_regular(statement_file)) {
        return;
    }
    bool has_out_file = file_is_regular(out_file);
    /* A test that is judged by `contains` or `regex` has no answer. */
    if (!has_out_file && output_rule_is_set(&test->rule)) {
        return;
    }
    ValidatorCheck check = {
        .test = test,
        .output_path = g_strdup(has_out_file ? out_file : test->answer_path),
        .must_pass = true,
        .severity = FINDING_WARNING,
    };
    if (has_out_file) {
        read_output(validation->problem, NULL, &check);
    } else {
        check.output = blob_ref(test->answer);
    }
    g_array_append_val(validation->checks, check);
}

bool validator_checks_on_outputs(Engine *engine, const VerifyCache *cache, const Problem *problem,
                                 Findings *findings, GError **error)
{
    if (problem_has_rounds(problem)) {
        return true;
    }
    g_auto(ValidationRun) validation = validation_run_start(engine, cache, problem);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (problem->format->shows_sample_out_file && test->is_sample && !test->unit.id) {
            add_sample(&validation, test);
        }
    }
    add_cases(&validation, "invalid_output", true, false);
    add_cases(&validation, "valid_output", true, true);
    return run_checks(&validation, findings, error);
}
