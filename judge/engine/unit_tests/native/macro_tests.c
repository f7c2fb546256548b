#include "engine/unit_tests/native/macro_tests.h"

#include "engine/unit_tests/blanking.h"
#include "engine/unit_tests/native/declarations.h"

/* A macro that gives tests their parameters, and where its arguments and theirs name the same. */
typedef struct {
    const char *macros;
    size_t argument;
    const char *test_macro;
    size_t test_argument;
    size_t count;
} ParameterMacro;

static const ParameterMacro PARAMETER_MACROS[] = {
    {"INSTANTIATE_TEST_SUITE_P INSTANTIATE_TEST_CASE_P", 1, "TEST_P", 0, 1},
    {"ParameterizedTestParameters", 0, "ParameterizedTest", 1, 2},
    {"TheoryDataPoints", 0, "Theory", 1, 2},
};

/* The first token of that argument of the macro. */
static size_t find_argument(const Tokens *tokens, size_t macro, size_t number)
{
    TokenRange rest = tokens_inside(tokens, macro + 1);
    for (; number > 0 && rest.first < rest.end; number--) {
        rest.first = tokens_find(tokens, rest, ",") + 1;
    }
    return rest.first;
}

static bool is_fed_by(const Tokens *tokens, size_t test, size_t macro, const ParameterMacro *kind)
{
    bool is_same = tokens_is(tokens, test, kind->test_macro);
    for (size_t index = 0; is_same && index < kind->count; index++) {
        is_same = tokens_are_same(tokens, find_argument(tokens, macro, kind->argument + index),
                                  find_argument(tokens, test, kind->test_argument + index));
    }
    return is_same;
}

static bool feeds_only_removed(const Tokens *tokens, const GArray *declarations, size_t macro,
                               GHashTable *removed)
{
    bool feeds_any = false;
    for (size_t row = 0; row < G_N_ELEMENTS(PARAMETER_MACROS); row++) {
        const ParameterMacro *kind = &PARAMETER_MACROS[row];
        bool is_of_kind = tokens_is(tokens, macro, kind->macros);
        for (size_t index = 0; is_of_kind && index < declarations->len; index++) {
            const CDeclaration *test = &g_array_index(declarations, CDeclaration, index);
            if (!is_fed_by(tokens, test->tokens.first, macro, kind)) {
                continue;
            }
            if (!g_hash_table_contains(removed, test)) {
                return false;
            }
            feeds_any = true;
        }
    }
    return feeds_any;
}

GBytes *macro_tests_remove(const BundleFile *file, const GPtrArray *tests)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_C);
    g_autoptr(GArray) declarations = declarations_list(tokens);
    g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
    for (size_t index = 0; index < tests->len; index++) {
        const UnitTest *test = tests->pdata[index];
        unsigned line = g_ascii_strtoull(test->place, NULL, 10);
        g_hash_table_add(removed, (CDeclaration *)declarations_find(declarations, line));
    }
    char *text = g_strdup(tokens->text);
    for (size_t index = 0; index < declarations->len; index++) {
        const CDeclaration *own = &g_array_index(declarations, CDeclaration, index);
        if (g_hash_table_contains(removed, own) ||
            feeds_only_removed(tokens, declarations, own->tokens.first, removed)) {
            blanking_remove(text, tokens, own->tokens);
        }
    }
    return blanking_finish(text);
}
