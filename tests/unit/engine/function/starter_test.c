#include "engine/function/function_lookup.h"
#include "engine/function/starter.h"
#include "tests/support/described.h"

TestSuite(starter, .timeout = 30);

static const char *const LANGUAGE_IDS[] = {"c",          "cpp",        "java", "python3", "pypy3",
                                           "javascript", "typescript", "go",   "rust"};

static Languages *load_languages(void)
{
    g_setenv("JUDGE_LANGUAGES", "", TRUE);
    return languages_load(NULL);
}

static void expect_in_starter(const char *language_id, const char *settings, const char *wanted)
{
    g_autoptr(Languages) languages = load_languages();
    g_autoptr(Description) description = described_by(settings);
    g_autofree char *code = starter_code(description, languages_find(languages, language_id, NULL));
    cr_expect(strstr(code, wanted), "wanted: %s\ngot: %s", wanted, code);
}

/* A function that takes `type` and returns it. */
static Description *describe_identity(const char *type, const char *bounds)
{
    g_autofree char *text =
        g_strdup_printf("{function: f, output: '%s', input: [{name: a, type: '%s', %s%s}]}", type,
                        type, strchr(type, '[') ? "length: 2, " : "", bounds);
    return described_by(text);
}

static void expect_starters_fit(const Languages *languages, const Description *description)
{
    for (size_t index = 0; index < G_N_ELEMENTS(LANGUAGE_IDS); index++) {
        const Language *language = languages_find(languages, LANGUAGE_IDS[index], NULL);
        g_autofree char *code = starter_code(description, language);
        g_autoptr(Bundle) files = bundle_new();
        bundle_put_text(files, starter_file_name(language), code);
        g_autoptr(Source) source = source_lay_out(language, files, NULL);
        g_autoptr(FunctionLookup) search = function_lookup_new(description, language, source);
        cr_expect_null(search->failure, "%s\n%s", search->failure, code);
        cr_expect_not(search->is_program, "%s", code);
    }
}

Test(starter, the_starter_of_every_type_passes_its_languages_check)
{
    static const char *const TYPES[][2] = {
        {"int", "range: 5"},
        {"long", "range: 5"},
        {"long", "range: [0, 1e18]"},
        {"double", "range: 5"},
        {"bool", ""},
        {"string", "length: 5"},
        {"int[]", "range: 5"},
        {"long[]", "range: [0, 1e18]"},
        {"bool[]", ""},
        {"string[]", "word_length: 5"},
        {"double[][]", "range: 5"},
        {"string[][]", "word_length: 1"},
    };
    g_autoptr(Languages) languages = load_languages();
    for (size_t index = 0; index < G_N_ELEMENTS(TYPES); index++) {
        g_autoptr(Description) description = describe_identity(TYPES[index][0], TYPES[index][1]);
        expect_starters_fit(languages, description);
    }
}

Test(starter, each_language_spells_a_grid_and_an_array_in_its_own_way)
{
    static const char SETTINGS[] = "{function: f, output: 'string[]', input: "
                                   "[{name: g, type: 'long[][]', length: 2, range: 5}]}";
    expect_in_starter("c", SETTINGS,
                      "char** f(long long** g, int gSize, int* gColSize, int* returnSize)");
    expect_in_starter("cpp", SETTINGS, "vector<string> f(vector<vector<long long>>& g)");
    expect_in_starter("java", SETTINGS, "public String[] f(long[][] g)");
    expect_in_starter("java", SETTINGS, "return new String[0];");
    expect_in_starter("python3", SETTINGS, "def f(self, g: list[list[int]]) -> list[str]");
    expect_in_starter("javascript", SETTINGS, "@param {number[][]} g");
    expect_in_starter("typescript", SETTINGS, "function f(g: number[][]): string[]");
    expect_in_starter("go", SETTINGS, "func f(g [][]int64) []string {");
    expect_in_starter("rust", SETTINGS, "pub fn f(g: Vec<Vec<i64>>) -> Vec<String> {");
}

Test(starter, a_long_that_a_number_cannot_hold_is_a_bigint)
{
    expect_in_starter("typescript",
                      "{function: f, output: long, input: [{name: n, type: long, range: 1e18}]}",
                      "function f(n: bigint): bigint {\n    return 0n;");
}

Test(starter, a_parameter_named_as_a_keyword_gets_an_underscore)
{
    expect_in_starter("python3", "{function: f, output: int, input: [{name: from, type: bool}]}",
                      "from_: bool");
    static const char SETTINGS[] = "{function: isOn, output: int, input: "
                                   "[{name: type, type: bool}, {name: wasOn, type: bool}]}";
    expect_in_starter("go", SETTINGS, "isOn(type_ bool, wasOn bool)");
    expect_in_starter("rust", SETTINGS, "is_on(type_: bool, was_on: bool)");
}

Test(starter, there_is_none_without_a_function_or_in_another_language)
{
    g_autoptr(Languages) languages = load_languages();
    g_autoptr(Description) program = described_input("{name: a, type: bool}");
    g_autoptr(Description) function = describe_identity("bool", "");
    cr_expect_null(starter_code(program, languages_find(languages, "c", NULL)));
    cr_expect_null(starter_code(function, &(Language){.id = "cobol"}));
}
