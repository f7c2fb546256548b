#include "engine/unit_tests/python.h"

#include "base/file.h"
#include "engine/unit_tests/blanking.h"
#include "language/detect.h"

#define FOLDER "judge/engine/unit_tests/harnesses/python/"
#define ENTRY "judge_harness/main.py"

FILE_EMBED(PYTHON_MAIN, FOLDER "main.py");
FILE_EMBED(PYTHON_CHANNEL, FOLDER "judge_channel.py");
FILE_EMBED(PYTHON_GRADESCOPE, FOLDER "judge_gradescope.py");
FILE_EMBED(PYTHON_IMPORTS, FOLDER "judge_imports.py");
FILE_EMBED(PYTHON_RESULTS, FOLDER "judge_results.py");
FILE_EMBED(PYTHON_PYTEST, FOLDER "judge_pytest.py");
FILE_EMBED(PYTHON_UNITTEST, FOLDER "judge_unittest.py");

static const char *const MODULES[][2] = {
    {"judge_harness/judge_channel.py", PYTHON_CHANNEL},
    {"judge_harness/judge_gradescope.py", PYTHON_GRADESCOPE},
    {"judge_harness/judge_imports.py", PYTHON_IMPORTS},
    {"judge_harness/judge_results.py", PYTHON_RESULTS},
    {"judge_harness/judge_pytest.py", PYTHON_PYTEST},
    {"judge_harness/judge_unittest.py", PYTHON_UNITTEST},
};

/* A slip in a file that no test may import costs nothing, so only the expected ones are checked. */
static void add_tests(Source *source, const void *context)
{
    const SuiteBuild *build = context;
    bool is_lone = detect_count_sources(build->request.language, build->own_files) == 1;
    g_autoptr(GStrvBuilder) checked = g_strv_builder_new();
    for (char **name = source->sources; *name; name++) {
        if (bundle_find(build->own_files, *name) &&
            (is_lone || unit_suite_expects(&build->problem->suite, *name))) {
            g_strv_builder_add(checked, *name);
        }
    }
    g_strfreev(source->sources);
    source->sources = g_strv_builder_end(checked);
    bundle_put_all(source->files, build->test_files);
}

/* All but the harness goes into the working folder, where a test may write beside itself. */
static void move_to_work(Program *program)
{
    g_autoptr(Bundle) all = g_steal_pointer(&program->files);
    program->files = bundle_new();
    for (size_t index = 0; index < all->len; index++) {
        const BundleFile *file = bundle_file(all, index);
        bool is_work = bundle_find(program->source->files, file->name) &&
                       !g_str_has_prefix(file->name, "judge_harness/");
        bundle_put(is_work ? program->data_files : program->files, file->name, file->content);
    }
}

static Program *build_python(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    for (size_t index = 0; index < build->own_files->len; index++) {
        const BundleFile *file = bundle_file(build->own_files, index);
        if (!g_str_has_prefix(file->name, "judge_harness")) {
            bundle_put(files, file->name, file->content);
        }
    }
    bundle_put_all(files, build->given_files);
    bundle_put_text(files, ENTRY, PYTHON_MAIN);
    for (size_t index = 0; index < G_N_ELEMENTS(MODULES); index++) {
        bundle_put_text(files, MODULES[index][0], MODULES[index][1]);
    }
    CompileRequest request = build->request;
    request.files = files;
    request.entry = ENTRY;
    request.amend = add_tests;
    request.amend_context = build;
    Program *program = compile_program(build->box, &request, compilation, error);
    if (program) {
        move_to_work(program);
    }
    return program;
}

static size_t next_line(const Tokens *tokens, size_t index)
{
    do {
        index = tokens_after(tokens, index);
    } while (index < tokens->count && !tokens_at(tokens, index).opens_line);
    return MIN(index, tokens->count);
}

/* The function that begins on `line`, with its decorators; empty if there is none. */
static TokenRange find_function(const Tokens *tokens, unsigned line)
{
    size_t first = 0;
    size_t index = 0;
    for (; index < tokens->count; index = next_line(tokens, index)) {
        bool is_decorator = tokens_is(tokens, index, "@");
        if (!is_decorator && tokens_line(tokens, index) >= line) {
            break;
        }
        if (!is_decorator) {
            first = next_line(tokens, index);
        }
    }
    if (!tokens_is(tokens, index, "def async")) {
        return (TokenRange){0, 0};
    }
    size_t end = next_line(tokens, index);
    while (end < tokens->count && tokens_column(tokens, end) > tokens_column(tokens, index)) {
        end = next_line(tokens, end);
    }
    return (TokenRange){first, end};
}

/* A class may have had nothing else in it, so its first method leaves `pass` behind. */
static void remove_function(char *text, const Tokens *tokens, TokenRange function)
{
    blanking_remove(text, tokens, function);
    size_t column = tokens_column(tokens, function.first);
    size_t offset = tokens_at(tokens, function.first).offset;
    if (column > 0 && tokens_is(tokens, function.first - 1, ":")) {
        memcpy(text + offset - column, tokens->text + offset - column, column);
        bool has_room = strcspn(tokens->text + offset, "\n") >= strlen("pass");
        memcpy(text + offset, has_room ? "pass" : "0", has_room ? strlen("pass") : 1);
    }
}

static GBytes *remove_python_tests(const BundleFile *file, const GPtrArray *tests)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_PYTHON);
    char *text = g_strdup(tokens->text);
    for (size_t index = 0; index < tests->len; index++) {
        const UnitTest *test = tests->pdata[index];
        TokenRange function = find_function(tokens, g_ascii_strtoull(test->place, NULL, 10));
        if (function.first < function.end) {
            remove_function(text, tokens, function);
        }
    }
    return blanking_finish(text);
}

const Framework PYTHON_FRAMEWORK = {
    .id = "python",
    .name = "pytest or unittest",
    .sign = "^\\s*(import|from)\\s+(pytest|unittest)\\b|^\\s*(async\\s+)?def\\s+test",
    .syntax = SYNTAX_PYTHON,
    .start_seconds = 2,
    .build = build_python,
    .remove_tests = remove_python_tests,
};
