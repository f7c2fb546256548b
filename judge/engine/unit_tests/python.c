#include "engine/unit_tests/python.h"

#include "base/file.h"
#include "engine/unit_tests/blanking.h"
#include "engine/unit_tests/interpreted_suite.h"

#define FOLDER "judge/engine/unit_tests/harnesses/python/"
#define ENTRY HARNESS_FOLDER "main.py"

FILE_EMBED(PYTHON_MAIN, FOLDER "main.py");
FILE_EMBED(PYTHON_CHANNEL, FOLDER "judge_channel.py");
FILE_EMBED(PYTHON_GRADESCOPE, FOLDER "judge_gradescope.py");
FILE_EMBED(PYTHON_IMPORTS, FOLDER "judge_imports.py");
FILE_EMBED(PYTHON_RESULTS, FOLDER "judge_results.py");
FILE_EMBED(PYTHON_PYTEST, FOLDER "judge_pytest.py");
FILE_EMBED(PYTHON_UNITTEST, FOLDER "judge_unittest.py");

static const char *const MODULES[][2] = {
    {ENTRY, PYTHON_MAIN},
    {HARNESS_FOLDER "judge_channel.py", PYTHON_CHANNEL},
    {HARNESS_FOLDER "judge_gradescope.py", PYTHON_GRADESCOPE},
    {HARNESS_FOLDER "judge_imports.py", PYTHON_IMPORTS},
    {HARNESS_FOLDER "judge_results.py", PYTHON_RESULTS},
    {HARNESS_FOLDER "judge_pytest.py", PYTHON_PYTEST},
    {HARNESS_FOLDER "judge_unittest.py", PYTHON_UNITTEST},
};

static Program *build_python(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) harness = bundle_new();
    for (size_t index = 0; index < G_N_ELEMENTS(MODULES); index++) {
        bundle_put_text(harness, MODULES[index][0], MODULES[index][1]);
    }
    return interpreted_suite_build(build, harness, ENTRY, compilation, error);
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

static const FrameworkPart PARTS[] = {
    {"pytest", "/usr/lib/python3/dist-packages/pytest", "python3-pytest"},
    {0},
};

const Framework PYTHON_FRAMEWORK = {
    .id = "python",
    .name = "pytest or unittest",
    .sign = "^\\s*(import|from)\\s+(pytest|unittest)\\b|^\\s*(async\\s+)?def\\s+test",
    .syntax = SYNTAX_PYTHON,
    .start_seconds = 2,
    .takes_seed = true,
    .parts = PARTS,
    .build = build_python,
    .remove_tests = remove_python_tests,
};
