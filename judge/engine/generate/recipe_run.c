#include "engine/generate/recipe_run.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "box/work_area.h"
#include "engine/check/prompt_removal.h"
#include "engine/runner/interaction.h"
#include "engine/runner/terminal_rerun.h"
#include "engine/runner/test_input.h"
#include "engine/snippets/snippet_run.h"
#include "problem/description/narrowing.h"
#include "problem/description/sampler.h"

#include <unistd.h>

/* Replaces what the solver printed in `run` with the same less its prompts. */
static bool leave_out_prompts(const FirstRun *first, GError **error)
{
    g_auto(TerminalRerun) dialogue = {0};
    if (!terminal_rerun_if_useful(first, &dialogue, error)) {
        return false;
    }
    if (!dialogue.transcript) {
        return true;
    }
    g_autoptr(GBytes) answer = prompt_removal_certain(dialogue.transcript);
    int fd = first->run.output_fd;
    return (ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0 && file_write_bytes(fd, answer)) ||
           error_errno(error, JUDGE_ERROR_SYSTEM, "cannot hold an answer");
}

/* A test that a solver is run on. */
typedef struct {
    const Test *test;
    const char *snippet_key; /* may be NULL */
} SolvedTest;

static bool check_end(const Tool *tool, const BoxResult *result, const Limits *limits,
                      SolvedTest solved, GError **error)
{
    const char *key = solved.snippet_key;
    if (!key) {
        return problem_tool_check_end(tool, result, limits,
                                      solved.test ? solved.test->exit_status : 0, error);
    }
    g_auto(BoxResult) cleaned = {result->report, .log = snippet_run_clean_log(key, result->log)};
    if (!problem_tool_check_end(tool, &cleaned, limits, 0, error)) {
        return false;
    }
    return snippet_run_has_ended(solved.test, key, result->log) ||
           error_input(error, "%s exited before the test's code was over", tool->path);
}

/*
 * What a program prints or, if it writes one, the file `name` (may be NULL). `solved` is empty
 * for a generator.
 */
static int capture(const TestGenerator *generator, WorkerBoxes *boxes, const Tool *tool, BoxRun run,
                   SolvedTest solved, const char *name, GError **error)
{
    const Test *test = solved.test;
    Box *box = boxes->by_role[ROLE_TOOL];
    auto_fd output = file_in_memory(error);
    run.output_fd = output;
    run.limits = generator->limits;
    run.keep_work = name != NULL;
    g_auto(BoxResult) result = {0};
    if (output < 0 || !program_run(tool->program, box, run, &result, error)) {
        return -1;
    }
    FirstRun first = {test, tool->program, box, run, &result, .answer_fd = -1};
    if (test && test->compare.ignores_prompts && !leave_out_prompts(&first, error)) {
        return -1;
    }
    if (!check_end(tool, &result, &run.limits, solved, error)) {
        return -1;
    }
    auto_fd written = name ? work_area_open(box, name) : -1;
    return file_sealed_copy(written >= 0 ? written : output, error);
}

/* The validators and the solver must read the very bytes that submissions will. */
static int as_judged(const TestGenerator *generator, int fd, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    return fd < 0 ? -1 : test_input_open(generator->problem, path, error);
}

static int open_written_out(const TestGenerator *generator, GBytes *content, GError **error)
{
    auto_fd given = file_sealed(content, error);
    return as_judged(generator, given, error);
}

static bool append_bytes(int fd, GBytes *bytes)
{
    return !bytes || file_write_bytes(fd, bytes);
}

static int add_header_and_footer(const Recipe *recipe, int printed, GError **error)
{
    int whole = file_sealable(error);
    if (whole < 0) {
        return -1;
    }
    bool filled = append_bytes(whole, recipe->header) && file_copy(printed, whole) &&
                  lseek(whole, 0, SEEK_END) >= 0 && append_bytes(whole, recipe->footer);
    return file_seal(whole, filled, error);
}

/* `error_fd` gets its standard error, unless it is -1. */
static int run_generator(const TestGenerator *generator, WorkerBoxes *boxes, const Recipe *recipe,
                         int error_fd, GError **error)
{
    auto_fd given = recipe->generator_input ? file_sealed(recipe->generator_input, error) : -1;
    if (recipe->generator_input && given < 0) {
        return -1;
    }
    BoxRun run = {.arguments = recipe->arguments, .input_fd = given, .error_fd = error_fd};
    auto_fd input = capture(generator, boxes, test_generator_tool(generator, recipe->generator),
                            run, (SolvedTest){0}, recipe->written_file ?: "testcase.in", error);
    if (input >= 0 && (recipe->header || recipe->footer)) {
        auto_fd printed = input;
        input = add_header_and_footer(recipe, printed, error);
    }
    bool is_empty = input >= 0 && lseek(input, 0, SEEK_END) == 0;
    if (is_empty && recipe->written_file) {
        error_input(error, "%s did not write the file %s", recipe->generator, recipe->written_file);
        return -1;
    }
    if (is_empty && !recipe->generator_answers) {
        error_input(error, "%s printed nothing; for an empty input, write in: \"\"",
                    recipe->generator);
        return -1;
    }
    return as_judged(generator, input, error);
}

static GStrv with_later_seed(const Recipe *recipe, unsigned step)
{
    guint64 seed = g_ascii_strtoull(recipe->seed, NULL, 10);
    g_autofree char *later = g_strdup_printf("%u", (unsigned)((seed + step) & G_MAXINT32));
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    for (char **argument = recipe->arguments; *argument; argument++) {
        g_autoptr(GString) text = g_string_new(*argument);
        text_replace_all(text, recipe->seed, later);
        g_strv_builder_add(arguments, text->str);
    }
    return g_strv_builder_end(arguments);
}

static int run_generator_with_retries(const TestGenerator *generator, WorkerBoxes *boxes,
                                      const Recipe *recipe, GError **error)
{
    g_autoptr(GError) cause = NULL;
    int input = run_generator(generator, boxes, recipe, -1, &cause);
    for (unsigned step = 1; recipe->seed && step < recipe->attempts &&
                            g_error_matches(cause, JUDGE_ERROR, JUDGE_ERROR_INPUT);
         step++) {
        g_auto(GStrv) arguments = with_later_seed(recipe, step);
        Recipe retry = *recipe;
        retry.arguments = arguments;
        g_clear_error(&cause);
        input = run_generator(generator, boxes, &retry, -1, &cause);
    }
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return input;
}

static int draw(const TestGenerator *generator, const Recipe *recipe, GError **error)
{
    g_autoptr(Values) values =
        sampler_test(generator->problem->description, recipe->drawn_number, recipe->drawn_count);
    g_autoptr(GBytes) input = values_print(values);
    return file_sealed(input, error);
}

static int draw_narrowed(const TestGenerator *generator, const Recipe *recipe, GError **error)
{
    g_autoptr(Narrowing) narrowing = narrowing_new(generator->problem->description);
    if (!narrowing_add_bounds(narrowing, recipe->bounds, error) ||
        !narrowing_add_draw(narrowing, recipe->draw, error)) {
        return -1;
    }
    g_autoptr(GBytes) input =
        narrowing_draw(narrowing, g_ascii_strtoull(recipe->seed, NULL, 10), error);
    return input ? file_sealed(input, error) : -1;
}

static bool is_within(const TestGenerator *generator, char *const *bounds, GBytes *input,
                      GError **error)
{
    g_autoptr(Narrowing) narrowing = narrowing_new(generator->problem->description);
    return narrowing_add_bounds(narrowing, bounds, error) &&
           narrowing_check(narrowing, input, error);
}

static bool check_bounds(const TestGenerator *generator, const Recipe *recipe, int input_fd,
                         GError **error)
{
    if (!recipe->bounds && recipe->includers_bounds->len == 0) {
        return true;
    }
    g_autoptr(GBytes) input = file_read_fd(input_fd, "the input", G_MAXINT32, error);
    if (!input) {
        return false;
    }
    if (recipe->bounds && !is_within(generator, recipe->bounds, input, error)) {
        g_prefix_error(error, "within its group's bounds, ");
        return false;
    }
    for (size_t index = 0; index < recipe->includers_bounds->len; index++) {
        if (!is_within(generator, recipe->includers_bounds->pdata[index], input, error)) {
            g_prefix_error(error, "within the bounds of a group that includes it, ");
            return false;
        }
    }
    return true;
}

static int make_from_recipe(const TestGenerator *generator, WorkerBoxes *boxes,
                            const Recipe *recipe, GError **error)
{
    if (recipe->input) {
        return open_written_out(generator, recipe->input, error);
    }
    if (recipe->draw) {
        return draw_narrowed(generator, recipe, error);
    }
    return recipe->generator ? run_generator_with_retries(generator, boxes, recipe, error)
                             : draw(generator, recipe, error);
}

int recipe_run_make_input(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                          GError **error)
{
    auto_fd input = make_from_recipe(generator, boxes, test->recipe, error);
    if (input < 0 || !test_generator_validate(generator, boxes, test, input, error) ||
        !check_bounds(generator, test->recipe, input, error)) {
        return -1;
    }
    return g_steal_fd(&input);
}

/* The generator is run again, so its answer fits only if it prints the same input again. */
static int answer_with_generator(const TestGenerator *generator, WorkerBoxes *boxes,
                                 const Recipe *recipe, int input_fd, GError **error)
{
    auto_fd answer = file_in_memory(error);
    auto_fd again = answer >= 0 ? run_generator(generator, boxes, recipe, answer, error) : -1;
    if (again < 0) {
        return -1;
    }
    g_autofree char *first_digest = digest_fd(input_fd);
    g_autofree char *second_digest = digest_fd(again);
    if (g_strcmp0(first_digest, second_digest) != 0) {
        error_input(error, "%s prints another input each time; give it a fixed seed",
                    recipe->generator);
        return -1;
    }
    char last = '\n';
    off_t size = lseek(answer, 0, SEEK_END);
    bool is_open = size > 0 && pread(answer, &last, 1, size - 1) == 1 && last != '\n';
    if (is_open && !generator->problem->exact_bytes && !file_write_all(answer, "\n", 1)) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot hold an answer");
        return -1;
    }
    return as_judged(generator, answer, error);
}

/* The answer to a dialogue is what a testlib interactor writes down for the checker. */
static int answer_with_interactor(const TestGenerator *generator, WorkerBoxes *boxes,
                                  const Tool *solver, int input_fd, GError **error)
{
    const Problem *problem = generator->problem;
    auto_fd no_answer = file_in_memory(error);
    Interaction interaction = {
        .program = solver->program,
        .run = {BOX_RUN_NO_STREAMS, .limits = generator->limits},
        .call = {.problem = problem,
                 .tool = problem->interactor,
                 .input_fd = input_fd,
                 .answer_fd = no_answer},
    };
    g_auto(BoxResult) result = {0};
    g_auto(CheckResult) check_result = {0};
    bool rejected_first = false;
    if (no_answer < 0 ||
        !interaction_run(&interaction, boxes, &result, &check_result, &rejected_first, error)) {
        return -1;
    }
    if (!check_result.output || !check_result.accepted || !box_result_exited(&result, 0)) {
        error_input(error, "%s failed in its dialogue with the interactor: %s", solver->path,
                    check_result.accepted ? result.log : check_result.judge_message);
        return -1;
    }
    return file_sealed(check_result.output, error);
}

/* Makes `solver`, which is a copy, the one that was built with the test's snippet. */
static bool choose_snippet_program(Tool *solver, const Test *test, GError **error)
{
    const CompiledSnippet *compiled = snippet_run_find(solver->program, test);
    if (!compiled) {
        return error_input(error, "%s is not in the language of the test's code", solver->path);
    }
    if (!compiled->program) {
        return error_input(error, "the test's code does not compile with %s:\n%s", solver->path,
                           compiled->rejection);
    }
    solver->program = (Program *)compiled->program;
    return true;
}

int recipe_run_make_answer(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                           const char *file, int input_fd, GError **error)
{
    const Recipe *recipe = test->recipe;
    if (recipe->answer && !file) {
        return open_written_out(generator, recipe->answer, error);
    }
    lseek(input_fd, 0, SEEK_SET);
    if (recipe->generator_answers) {
        return answer_with_generator(generator, boxes, recipe, input_fd, error);
    }
    const Problem *problem = generator->problem;
    Tool chosen = *test_generator_tool(generator, recipe->solver);
    const Tool *solver = &chosen;
    if (test->snippet.code && !choose_snippet_program(&chosen, test, error)) {
        return -1;
    }
    if (problem->interactor) {
        return answer_with_interactor(generator, boxes, solver, input_fd, error);
    }
    g_auto(RunFiles) given = {0};
    if (!test_input_gather_files(solver->program, test, &given, error)) {
        return -1;
    }
    g_autofree char *key = snippet_run_start(problem, solver->program, test, &given);
    const BoxFile files[] = {{problem->input_file, input_fd}, {NULL, -1}};
    BoxRun run = {.arguments = test->arguments,
                  RUN_FILES(given),
                  .more_files = files,
                  .input_fd = input_fd,
                  .error_fd = -1};
    auto_fd answer = capture(generator, boxes, solver, run, (SolvedTest){test, key},
                             file ?: problem->output_file, error);
    if (answer < 0 || !file) {
        return g_steal_fd(&answer);
    }
    auto_fd written = work_area_open(boxes->by_role[ROLE_TOOL], file);
    if (written < 0) {
        error_input(error, "%s did not write the file %s", solver->path, file);
        return -1;
    }
    return g_steal_fd(&answer);
}
