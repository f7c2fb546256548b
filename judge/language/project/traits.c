#include "language/project/traits.h"

#include "base/pattern.h"
#include "language/lexer/directive.h"

/* The longest of the editors' templates has about 80 tokens. */
enum { MAX_TEMPLATE_TOKENS = 120 };

typedef enum {
    PATTERN_READING,
    PATTERN_GREETING,
    PATTERN_ASSERTION,
    PATTERN_IMPORT,
    PATTERN_LAUNCHING,
    PATTERN_GUARD,
    PATTERN_FRAMEWORK,
    PATTERN_FRAMEWORK_HEADER,
    PATTERN_TEST_FOLDER,
    PATTERN_TEST_NAME,
    PATTERN_TOOL_NAME,
    PATTERN_DOUBTFUL_NAME,
    PATTERN_COUNT,
} TraitPattern;

static const char *const PATTERNS[PATTERN_COUNT] = {
    [PATTERN_READING] =
        ("(?i)read|scan|input|stdin|open|[if]stream|get[csw_]|getline|getopt|getResource|prompt|"
         "mmap|"
         "\\bw?cin\\b|System\\s*\\.\\s*(in\\b|console|\\*)|FileDescriptor|\\bFiles\\b|loadtxt|"
         "\\bnext(Int|Line|Double)|fromtxt|argparse|\\bclick\\b|\\bos\\.Args|\\bflag\\.|::args"),
    [PATTERN_GREETING] = "(?i)\\b(hello|hi)\\b",
    [PATTERN_ASSERTION] = "(?i)\\bassert",
    [PATTERN_IMPORT] = "^ ?(import|from) [^;\\n]*",
    [PATTERN_LAUNCHING] = "\\b(subprocess|runpy|importlib|child_process|ProcessBuilder|popen)\\b",
    [PATTERN_GUARD] = "\\b__name__\\b|\\brequire\\.main\\b",
    [PATTERN_FRAMEWORK] =
        ("^ ?import (static )?(org\\.(junit|testng|mockito)|junit)\\.|^(open )?module [\\w.]+\\s*{|"
         "^(import|from) (unittest|pytest|nose|setuptools|distutils|nox|conans?)\\b|"
         "^(describe|suite|test|it)(\\.\\w+)? ?\\(\\s*[\"'`]"),
    [PATTERN_FRAMEWORK_HEADER] =
        ("\\A([\\w.]{1,40}/){0,4}(gtest/|gmock/|catch2/|criterion/|CUnit/|cppunit/|cxxtest/|"
         "boost/test/|(catch|catch_amalgamated|doctest|unity|cmocka|acutest|munit|gtest|"
         "CppUnitTest)\\.h)"),
    [PATTERN_TEST_FOLDER] = "(?i)(^|/)(tests?|__tests__|spec|unit_?tests?)/",
    [PATTERN_TEST_NAME] = "(^|/)test_|_test\\.\\w+$",
    [PATTERN_TOOL_NAME] = "\\.(test|spec|config)\\.\\w+$",
    /* Beginners give such names to their programs too. */
    [PATTERN_DOUBTFUL_NAME] =
        ("(^|/)([Tt]est[^/]*|conftest\\.py|setup\\.py|noxfile\\.py|build\\.rs)$|"
         "(Test|[Tt]ests|Tester)\\.\\w+$"),
};

static void *compile_patterns(void *unused G_GNUC_UNUSED)
{
    static Pattern *compiled[PATTERN_COUNT];
    for (size_t kind = 0; kind < PATTERN_COUNT; kind++) {
        compiled[kind] = pattern_compile(PATTERNS[kind], PATTERN_MULTILINE | PATTERN_UNICODE, NULL);
    }
    return compiled;
}

static const Pattern *pattern_of(TraitPattern kind)
{
    static GOnce once = G_ONCE_INIT;
    Pattern **compiled = g_once(&once, compile_patterns, NULL);
    return compiled[kind];
}

static bool matches(TraitPattern kind, const char *text)
{
    return pattern_is_in(pattern_of(kind), text, -1);
}

bool traits_needs_main(Syntax syntax)
{
    return syntax == SYNTAX_C || syntax == SYNTAX_JAVA || syntax == SYNTAX_RUST ||
           syntax == SYNTAX_GO;
}

Outline *traits_outline(const BundleFile *file)
{
    static void (*const READERS[SYNTAX_UNKNOWN + 1])(Outline *) = {
        [SYNTAX_C] = outline_c,
        [SYNTAX_JAVA] = outline_java,
        [SYNTAX_PYTHON] = outline_python,
        [SYNTAX_JAVASCRIPT] = outline_javascript,
    };
    Syntax syntax = tokens_syntax_of(file->name);
    Outline *outline = outline_new(file->name, file->content, syntax);
    if (READERS[syntax]) {
        READERS[syntax](outline);
    }
    return outline;
}

/* Only the strings that hold `mark` count. */
static bool has_string(const Tokens *tokens, TraitPattern kind, const char *mark)
{
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_at(tokens, index).kind != TOKEN_LITERAL) {
            continue;
        }
        g_autofree char *text = tokens_text(tokens, index);
        if (strstr(text, mark) && matches(kind, text)) {
            return true;
        }
    }
    return false;
}

/* Whether the token is under an #if, as a library's own main is under "#ifdef TESTING". */
static bool is_conditional(const Tokens *tokens, size_t place)
{
    while (place-- > 0) {
        g_autoptr(Tokens) words = tokens_read_directive(tokens, place);
        if (words && tokens_is(words, 0, "if ifdef ifndef else elif endif")) {
            return tokens_is(words, 0, "if ifdef elif") && !tokens_is(words, 1, "! 1");
        }
    }
    return false;
}

/* Whether the last parameter of main is named anywhere else. */
static bool uses_arguments(const Tokens *tokens, TokenRange parameters)
{
    size_t place = parameters.end;
    while (place > parameters.first && !tokens_is_word(tokens, place - 1)) {
        place--;
    }
    if (place == parameters.first || tokens_is(tokens, place - 1, "void char")) {
        return false;
    }
    for (size_t index = parameters.end; index < tokens->count; index++) {
        if (tokens_are_same(tokens, index, place - 1)) {
            return true;
        }
    }
    return false;
}

static bool does_nothing(const Tokens *tokens)
{
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, "<")) {
            return false;
        }
        if (tokens_is(tokens, index, "(") && !tokens_is(tokens, index - 1, "main return")) {
            return false;
        }
    }
    return true;
}

static void read_start(SourceTraits *traits, const Outline *outline, const Language *language,
                       const char *code)
{
    Syntax syntax = tokens_syntax_of(outline->file_name);
    if (language && language->entry_sign) {
        const char *text = syntax == SYNTAX_UNKNOWN ? outline->tokens->text : code;
        traits->starts = traits->has_main = pattern_is_in(language->entry_sign, text, -1);
    } else if (traits_needs_main(syntax)) {
        const Definition *main = outline_find_main(outline);
        traits->starts = traits->has_main = main && !is_conditional(outline->tokens, main->place);
        traits->reads |= main && uses_arguments(outline->tokens, main->parameters);
    } else {
        traits->starts = outline->starts || syntax == SYNTAX_UNKNOWN;
        traits->has_main = matches(PATTERN_GUARD, code);
        traits->reads |= tokens_mention(outline->tokens, "argv");
    }
}

static bool includes_test_framework(const Tokens *tokens)
{
    for (size_t index = 0; index < tokens->count; index++) {
        g_autofree char *path = directive_system_include(tokens, index);
        /* In quotes, this name is likely a header of the author's. */
        if (g_strcmp0(path, "check.h") == 0) {
            return true;
        }
        if (!path) {
            path = directive_quoted_include(tokens, index);
        }
        if (path && matches(PATTERN_FRAMEWORK_HEADER, path)) {
            return true;
        }
    }
    return false;
}

static void read_testing(SourceTraits *traits, const Outline *outline, const char *code)
{
    const char *name = outline->file_name;
    bool uses_framework =
        matches(PATTERN_FRAMEWORK, code) || includes_test_framework(outline->tokens);
    bool has_doubtful_name = matches(PATTERN_DOUBTFUL_NAME, name);
    traits->is_in_test_folder = matches(PATTERN_TEST_FOLDER, name);
    bool is_for_tool = traits->is_in_test_folder || matches(PATTERN_TOOL_NAME, name);
    traits->seems_test = is_for_tool || matches(PATTERN_TEST_NAME, name);
    if (uses_framework) {
        bool lacks_main = traits_needs_main(tokens_syntax_of(name)) && !traits->starts;
        traits->is_surely_test = traits->seems_test || has_doubtful_name || lacks_main;
    }
    if (has_doubtful_name) {
        traits->seems_test |= !traits->reads || matches(PATTERN_ASSERTION, code);
    }
    if (traits->is_surely_test || (uses_framework && !traits->reads)) {
        traits->seems_test = true;
    }
    bool is_test_by_name_only = traits->seems_test && !is_for_tool && !uses_framework;
    if (is_test_by_name_only && traits->reads) {
        /* One that starts another program may read only what that prints. */
        traits->may_be_misnamed = !matches(PATTERN_LAUNCHING, code);
    }
}

/* As a template does whose author got as far as "import java.util.Scanner". */
static bool only_imports_reading(const char *code)
{
    g_autofree char *rest = pattern_replace(pattern_of(PATTERN_IMPORT), code, "");
    return matches(PATTERN_READING, code) && !matches(PATTERN_READING, rest);
}

SourceTraits traits_read(const Outline *outline, const Language *language)
{
    const Tokens *tokens = outline->tokens;
    g_autofree char *code = tokens_code(tokens);
    SourceTraits traits = {
        .is_blank = tokens->count == 0, .calls = outline->calls, .reads = outline->reads};
    /* Between the braces of a string there may be code. */
    traits.reads |= matches(PATTERN_READING, code) || has_string(tokens, PATTERN_READING, "{");
    traits.reads |= tokens_syntax_of(outline->file_name) == SYNTAX_UNKNOWN;
    read_start(&traits, outline, language, code);
    read_testing(&traits, outline, code);
    if (traits.starts && tokens->count <= MAX_TEMPLATE_TOKENS) {
        traits.greets = has_string(tokens, PATTERN_GREETING, "") &&
                        (!traits.reads || only_imports_reading(code));
        traits.does_nothing = does_nothing(tokens);
    }
    return traits;
}
