#include "engine/generate/test_generator.h"

#include "base/digest.h"
#include "base/version.h"
#include "engine/input_validator.h"
#include "problem/description/sampler.h"
#include "problem/description/values.h"
#include "problem/snapshot/manifest.h"
#include "problem/snapshot/manifest_description.h"

enum { MAX_TEST_MIB = 1024 };

void test_generator_free(TestGenerator *generator)
{
    g_hash_table_unref(generator->by_path);
    g_ptr_array_unref(generator->validators);
    g_ptr_array_unref(generator->tools);
    g_free(generator->build_digest);
    g_free(generator);
}

static bool add_tool(TestGenerator *generator, const char *path, char *const *parts, GError **error)
{
    if (!path || g_hash_table_contains(generator->by_path, path)) {
        return true;
    }
    Tool *tool = tool_read(path, parts, generator->problem->constants, error);
    if (tool) {
        g_ptr_array_add(generator->tools, tool);
        g_hash_table_insert(generator->by_path, tool->path, tool);
    }
    return tool != NULL;
}

static bool add_recipe(TestGenerator *generator, const Recipe *recipe, bool needs_solver,
                       GError **error)
{
    const char *solver = needs_solver ? recipe->solver : NULL;
    if (!add_tool(generator, recipe->generator, recipe->parts, error)) {
        g_prefix_error(error, "%s: ", recipe->origin);
        return false;
    }
    if (!add_tool(generator, solver, recipe->solver_parts, error)) {
        g_prefix_error(error, "%s: its answer needs the solution ", recipe->origin);
        return false;
    }
    if (solver) {
        Tool *tool = g_hash_table_lookup(generator->by_path, solver);
        tool->solves = generator->problem;
    }
    return true;
}

static void add_validators(TestGenerator *generator, Problem *problem)
{
    for (size_t index = 0; index < problem->input_validators->len; index++) {
        Tool *tool = problem->input_validators->pdata[index];
        g_autofree char *obstacle = problem_tool_obstacle(tool, generator->engine->languages);
        if (obstacle) {
            problem_warn(problem, "%s: does not check the generated inputs: %s", tool->path,
                         obstacle);
        } else {
            g_ptr_array_add(generator->validators, tool);
        }
    }
}

TestGenerator *test_generator_new(Engine *engine, Problem *problem, const Recipe *extra,
                                  GError **error)
{
    g_autoptr(TestGenerator) generator = g_new(TestGenerator, 1);
    *generator = (TestGenerator){
        .engine = engine,
        .problem = problem,
        .limits = limits_for_tool(MAX(TOOL_SECONDS, problem->limits.seconds),
                                  MAX(TOOL_MEMORY_MIB, problem->limits.memory_mib), MAX_TEST_MIB),
        .tools = tool_list_new(),
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .validators = g_ptr_array_new(),
    };
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        const Recipe *recipe = test->recipe;
        if (recipe && !add_recipe(generator, recipe,
                                  !recipe->answer || test->expected_files->len > 0, error)) {
            return NULL;
        }
    }
    generator->build_digest = manifest_digest_build(problem);
    add_validators(generator, problem);
    return !extra || add_recipe(generator, extra, true, error) ? g_steal_pointer(&generator) : NULL;
}

const Tool *test_generator_tool(const TestGenerator *generator, const char *path)
{
    return g_hash_table_lookup(generator->by_path, path);
}

static void add_extras_to_digest(const Recipe *recipe, GChecksum *digest)
{
    GBytes *const extras[] = {recipe->generator_input, recipe->header, recipe->footer};
    for (size_t index = 0; index < G_N_ELEMENTS(extras); index++) {
        if (extras[index]) {
            digest_add_number(digest, index);
            digest_add_bytes(digest, extras[index]);
        }
    }
}

char *test_generator_input_key(const TestGenerator *generator, const Test *test)
{
    const Recipe *recipe = test->recipe;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_number(digest, generator->problem->exact_bytes);
    if (recipe->input) {
        digest_add_bytes(digest, recipe->input);
    } else if (recipe->generator) {
        digest_add_text(digest, test_generator_tool(generator, recipe->generator)->digest);
        digest_add_list(digest, recipe->arguments);
        digest_add_text(digest, recipe->written_file);
        add_extras_to_digest(recipe, digest);
    } else if (recipe->draw) {
        digest_add_number(digest, SAMPLER_VERSION);
        digest_add_list(digest, recipe->draw);
        digest_add_text(digest, recipe->seed);
    } else {
        digest_add_number(digest, SAMPLER_VERSION);
        digest_add_number(digest, recipe->drawn_number);
        digest_add_number(digest, recipe->drawn_count);
    }
    if (recipe->bounds) {
        digest_add_list(digest, recipe->bounds);
    }
    for (size_t index = 0; index < recipe->includers_bounds->len; index++) {
        digest_add_list(digest, recipe->includers_bounds->pdata[index]);
    }
    manifest_description_add_to_digest(generator->problem->description, digest);
    for (size_t index = 0; index < generator->validators->len; index++) {
        const Tool *validator = generator->validators->pdata[index];
        g_auto(GStrv) flags = input_validator_arguments(validator, test);
        digest_add_text(digest, validator->digest);
        digest_add_list(digest, flags);
    }
    return g_strdup(g_checksum_get_string(digest));
}

char *test_generator_answer_key(const TestGenerator *generator, const Test *test, const char *file,
                                const char *input_identity)
{
    const Recipe *recipe = test->recipe;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_number(digest, generator->problem->exact_bytes);
    digest_add_text(digest, input_identity);
    if (test->compare.ignores_prompts) {
        /* Which text is a prompt, and so no part of the answer, is one of those rules. */
        digest_add_number(digest, JUDGE_RULES_VERSION);
    }
    if (recipe->answer && !file) {
        digest_add_bytes(digest, recipe->answer);
    } else if (recipe->generator_answers) {
        g_autofree char *input_key = test_generator_input_key(generator, test);
        digest_add_text(digest, input_key);
    } else {
        digest_add_text(digest, file);
        digest_add_text(digest, generator->build_digest);
        test_add_to_digest(test, digest);
        digest_add_number(digest, test->compare.ignores_prompts);
        digest_add_text(digest, test_generator_tool(generator, recipe->solver)->digest);
        const Tool *interactor = generator->problem->interactor;
        digest_add_text(digest, interactor ? interactor->digest : NULL);
        digest_add_text(digest, generator->problem->input_file);
        digest_add_text(digest, generator->problem->output_file);
    }
    return g_strdup(g_checksum_get_string(digest));
}

bool test_generator_build(TestGenerator *generator, GError **error)
{
    g_autoptr(GPtrArray) tools = g_ptr_array_new();
    g_ptr_array_extend(tools, generator->tools, NULL, NULL);
    g_ptr_array_extend(tools, generator->validators, NULL, NULL);
    if (generator->problem->interactor) {
        g_ptr_array_add(tools, generator->problem->interactor);
    }
    return problem_tool_build_all(generator->engine, tools, error);
}

bool test_generator_can_validate(const TestGenerator *generator)
{
    const Problem *problem = generator->problem;
    return (problem->description || generator->validators->len > 0) &&
           generator->validators->len == problem->input_validators->len;
}

bool test_generator_validate(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                             int input_fd, GError **error)
{
    if (test && test->snippet.code) {
        return true; /* its input is for its code, and not the problem's */
    }
    const Description *description = generator->problem->description;
    if (description && !values_check_file(description, input_fd, error)) {
        return false;
    }
    for (size_t index = 0; index < generator->validators->len; index++) {
        const Tool *validator = generator->validators->pdata[index];
        if (!input_validator_run(validator, boxes, test, input_fd, error)) {
            g_prefix_error(error, "the input is not valid (a validator accepts with status %d): ",
                           input_validator_valid_status(validator));
            return false;
        }
    }
    return true;
}
