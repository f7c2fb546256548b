#include "verify/validation.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/setting.h"
#include "engine/attempt.h"
#include "engine/workshop.h"

enum { MAX_REPORTED = 10 };

/* One use of the validators, and what came of it. */
typedef struct {
    const Test *test;
    char *output_path; /* NULL to check the input */
    bool must_pass;
    FindingKind severity;
    char *complaint;
} Probe;

typedef struct {
    Engine *engine;
    const Memory *memory;
    const Problem *problem;
    GPtrArray *validators; /* the input validators that can be run */
    GArray *probes;
    GPtrArray *cases;     /* of Test: those that are not the problem's tests */
    GPtrArray *documents; /* of Node, which those borrow from */
} Probing;

static void probe_clear(void *data)
{
    g_free(((Probe *)data)->output_path);
    g_free(((Probe *)data)->complaint);
}

static Probing probing_start(Engine *engine, const Memory *memory, const Problem *problem)
{
    Probing probing = {
        .engine = engine,
        .memory = memory,
        .problem = problem,
        .validators = g_ptr_array_new(),
        .probes = g_array_new(FALSE, FALSE, sizeof(Probe)),
        .cases = g_ptr_array_new_with_free_func((GDestroyNotify)test_free),
        .documents = g_ptr_array_new_with_free_func((GDestroyNotify)node_unref),
    };
    g_array_set_clear_func(probing.probes, probe_clear);
    return probing;
}

static void probing_clear(Probing *probing)
{
    g_ptr_array_unref(probing->validators);
    g_array_unref(probing->probes);
    g_ptr_array_unref(probing->cases);
    g_ptr_array_unref(probing->documents);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Probing, probing_clear)

static void add_tool(GChecksum *digest, const Tool *tool)
{
    digest_add_text(digest, tool->digest);
    digest_add_number(digest, tool->protocol);
}

static bool add_file(GChecksum *digest, const Problem *problem, const char *path)
{
    auto_fd fd = problem_open_test_file(problem, path, NULL);
    g_autofree char *content = fd < 0 ? NULL : digest_fd(fd);
    digest_add_text(digest, content);
    return content != NULL;
}

/* A validator that fails may have been starved, so a rejection is not remembered. */
static char *make_input_key(const Probing *probing, const Probe *probe)
{
    g_autoptr(GChecksum) digest = memory_start_key(probing->memory, probing->problem, "input");
    for (size_t index = 0; index < probing->validators->len; index++) {
        g_auto(GStrv) flags = workshop_input_flags(probing->validators->pdata[index], probe->test);
        add_tool(digest, probing->validators->pdata[index]);
        digest_add_list(digest, flags);
    }
    test_add_to_digest(probe->test, digest);
    return probe->must_pass && add_file(digest, probing->problem, probe->test->input_path)
               ? g_strdup(g_checksum_get_string(digest))
               : NULL;
}

/* The judge's own comparison takes no longer than a key does. */
static char *make_output_key(const Probing *probing, const Probe *probe)
{
    const Problem *problem = probing->problem;
    g_autoptr(GChecksum) digest = memory_start_key(probing->memory, problem, "output");
    for (size_t index = 0; index < problem->checkers->len; index++) {
        add_tool(digest, problem->checkers->pdata[index]);
    }
    digest_add_list(digest, probe->test->validator_flags);
    digest_add_number(digest, probe->must_pass);
    return problem->checkers->len > 0 && add_file(digest, problem, probe->test->input_path) &&
                   add_file(digest, problem, probe->test->answer_path) &&
                   add_file(digest, problem, probe->output_path)
               ? g_strdup(g_checksum_get_string(digest))
               : NULL;
}

static char *make_key(const Probing *probing, const Probe *probe)
{
    return (probe->output_path ? make_output_key : make_input_key)(probing, probe);
}

static bool probe_input(const Probing *probing, Crew *crew, Probe *probe, GError **error)
{
    const Test *test = probe->test;
    g_autoptr(GError) cause = NULL;
    /* An invalid input may be invalid for the very bytes that cleaning would remove. */
    auto_fd raw = probe->must_pass ? -1 : file_open(test->input_path, &cause);
    auto_fd input = raw >= 0 ? file_sealed_copy(raw, &cause) : -1;
    input =
        probe->must_pass ? attempt_open_input(probing->problem, test->input_path, &cause) : input;
    for (size_t index = 0; index < probing->validators->len && !cause; index++) {
        workshop_validate_input(probing->validators->pdata[index], crew, test, input, &cause);
    }
    if (cause && !error_is_users(cause)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause && probe->must_pass) {
        probe->complaint =
            g_strdup_printf("%s: is not valid: %s", test->input_path, cause->message);
    } else if (!cause && !probe->must_pass) {
        probe->complaint = g_strdup_printf("%s: no input validator rejects it", test->input_path);
    }
    return true;
}

static void probe_output(const Probing *probing, Crew *crew, Probe *probe)
{
    g_autoptr(GError) cause = NULL;
    g_auto(Outcome) outcome = {0};
    auto_fd output = problem_open_test_file(probing->problem, probe->output_path, &cause);
    if (output < 0 ||
        !attempt_check_output(probing->problem, probe->test, crew, output, &outcome, &cause)) {
        probe->complaint = g_strdup_printf("%s: %s", probe->output_path, cause->message);
    } else if (probe->must_pass && outcome.code != VERDICT_AC) {
        probe->complaint = g_strdup_printf("%s: the output validator rejects it: %s",
                                           probe->output_path, outcome.judge_message ?: "");
    } else if (!probe->must_pass && outcome.code == VERDICT_AC) {
        probe->complaint =
            g_strdup_printf("%s: the output validator accepts it", probe->output_path);
    }
}

static bool recall_or_probe(const Probing *probing, Crew *crew, Probe *probe, GError **error)
{
    g_autofree char *key = make_key(probing, probe);
    if (memory_has_passed(probing->memory, key)) {
        return true;
    }
    if (probe->output_path) {
        probe_output(probing, crew, probe);
    } else if (!probe_input(probing, crew, probe, error)) {
        return false;
    }
    /* A file may have been edited meanwhile. */
    g_autofree char *key_after = make_key(probing, probe);
    memory_keep_check(probing->memory, key, !probe->complaint && g_strcmp0(key, key_after) == 0);
    return true;
}

static bool run_probe(Crew *crew, size_t index, void *context, GError **error)
{
    const Probing *probing = context;
    gate_enter(&probing->engine->gate, CHORE_ROOM_KIB);
    bool ran = recall_or_probe(probing, crew, &g_array_index(probing->probes, Probe, index), error);
    gate_leave(&probing->engine->gate, CHORE_ROOM_KIB);
    return ran;
}

static bool run_probes(Probing *probing, Findings *findings, GError **error)
{
    if (!pool_for_each(probing->engine->pool, probing->probes->len, run_probe, probing, error)) {
        return false;
    }
    size_t complaints = 0;
    for (size_t index = 0; index < probing->probes->len; index++) {
        const Probe *probe = &g_array_index(probing->probes, Probe, index);
        if (probe->complaint && (++complaints <= MAX_REPORTED)) {
            findings_add(findings, probe->severity, "%s", probe->complaint);
        }
    }
    if (complaints > MAX_REPORTED) {
        findings_add(findings, FINDING_ERROR, "%zu more files fail in the same check",
                     complaints - MAX_REPORTED);
    }
    return true;
}

/* The value of `key` in the case's own settings, or else in its folder's. */
static const Node *case_setting(Probing *probing, const char *base, const char *key)
{
    g_autofree char *folder = g_path_get_dirname(base);
    g_autofree char *own = g_strconcat(base, ".yaml", NULL);
    g_autofree char *shared = g_build_filename(folder, "test_group.yaml", NULL);
    const char *const paths[] = {own, shared};
    const Node *value = NULL;
    for (size_t index = 0; index < G_N_ELEMENTS(paths) && !value; index++) {
        Node *document = node_load_map(paths[index], NULL);
        if (document) {
            g_ptr_array_add(probing->documents, document);
        }
        value = node_get(document, key);
    }
    return value;
}

static Test *read_case(Probing *probing, const char *base)
{
    Test *test = test_new(base);
    g_ptr_array_add(probing->cases, test);
    test->input_path = g_strconcat(base, ".in", NULL);
    test->answer_path = g_strconcat(base, ".ans", NULL);
    test->input_validator_flags = case_setting(probing, base, "input_validator_args");
    test->validator_flags = setting_words_of(case_setting(probing, base, "output_validator_args"));
    compare_options_parse(&test->compare, (const char *const *)test->validator_flags, NULL);
    return test;
}

static void add_cases(Probing *probing, const char *folder, bool has_output, bool must_pass)
{
    g_autofree char *path = g_build_filename(probing->problem->data_folder, folder, NULL);
    g_auto(GStrv) names = probing->problem->metadata ? file_list(path, NULL) : NULL;
    for (char **name = names; name && *name; name++) {
        g_autofree char *stem = file_stem(*name);
        g_autofree char *base = g_build_filename(path, stem, NULL);
        if (g_str_has_suffix(*name, ".in")) {
            Probe probe = {read_case(probing, base),
                           has_output ? g_strconcat(base, ".out", NULL) : NULL, must_pass,
                           FINDING_ERROR, NULL};
            g_array_append_val(probing->probes, probe);
        }
    }
}

/* Returns whether all of them can be run. */
static bool build_input_validators(Engine *engine, Probing *probing, Findings *findings)
{
    const GPtrArray *all = probing->problem->input_validators;
    for (size_t index = 0; index < all->len; index++) {
        Tool *tool = all->pdata[index];
        g_autofree char *obstacle = workshop_obstacle(tool, engine->languages);
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_autoptr(GError) cause = NULL;
        g_ptr_array_add(one, tool);
        if (obstacle) {
            findings_add(findings, FINDING_SKIPPED, "%s: %s", tool->path, obstacle);
        } else if (workshop_build_all(engine, one, &cause)) {
            g_ptr_array_add(probing->validators, tool);
        } else {
            findings_add(findings, FINDING_ERROR, "%s", cause->message);
        }
    }
    return probing->validators->len == all->len;
}

bool validation_check_inputs(Engine *engine, const Memory *memory, const Problem *problem,
                             Findings *findings, GError **error)
{
    g_auto(Probing) probing = probing_start(engine, memory, problem);
    bool complete = build_input_validators(engine, &probing, findings);
    for (size_t index = 0; probing.validators->len > 0 && index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        Probe probe = {.test = test, .must_pass = true, .severity = FINDING_ERROR};
        if (test->original == test ||
            test->original->input_validator_flags != test->input_validator_flags) {
            g_array_append_val(probing.probes, probe);
        }
    }
    size_t valid = probing.probes->len;
    add_cases(&probing, "invalid_input", false, false);
    if (!complete && probing.probes->len > valid) {
        findings_add(findings, FINDING_SKIPPED,
                     "%s/invalid_input: not all the input validators can be run",
                     problem->data_folder);
        g_array_set_size(probing.probes, valid);
    }
    return run_probes(&probing, findings, error);
}

/* What the statement shows as a sample's output: its .out, or else its answer. */
static void add_sample(Probing *probing, const Test *test)
{
    const char *extension = file_extension(test->input_path);
    g_autofree char *base = g_strndup(test->input_path, extension - test->input_path);
    g_autofree char *shown = g_strconcat(base, "out", NULL);
    g_autofree char *unchecked = g_strconcat(base, "ans.statement", NULL);
    if (!file_is_regular(unchecked)) {
        Probe probe = {test, g_strdup(file_is_regular(shown) ? shown : test->answer_path), true,
                       FINDING_WARNING, NULL};
        g_array_append_val(probing->probes, probe);
    }
}

bool validation_check_outputs(Engine *engine, const Memory *memory, const Problem *problem,
                              Findings *findings, GError **error)
{
    if (problem->interactor || problem->limits.passes > 1) {
        return true;
    }
    g_auto(Probing) probing = probing_start(engine, memory, problem);
    for (size_t index = 0; problem->format == FORMAT_2025 && index < problem->tests->len; index++) {
        if (problem_test(problem, index)->is_sample) {
            add_sample(&probing, problem_test(problem, index));
        }
    }
    add_cases(&probing, "invalid_output", true, false);
    add_cases(&probing, "valid_output", true, true);
    return run_probes(&probing, findings, error);
}
