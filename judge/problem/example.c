#include "problem/example.h"

#include <math.h>

static void expectation_free(void *data)
{
    Expectation *expectation = data;
    g_free(expectation->scope);
    g_clear_pointer(&expectation->pattern, pattern_free);
    g_free(expectation->message);
    g_free(expectation);
}

Example *example_new(const char *name, const char *path, const char *expected)
{
    Example *example = g_new0(Example, 1);
    example->name = g_strdup(name);
    example->path = g_strdup(path);
    example->expected = g_strdup(expected);
    example->expectations = g_ptr_array_new_with_free_func(expectation_free);
    return example;
}

void example_free(Example *example)
{
    g_free(example->name);
    g_free(example->path);
    g_free(example->expected);
    g_free(example->language);
    g_free(example->entry);
    g_ptr_array_unref(example->expectations);
    g_free(example);
}

bool example_is_accepted(const Example *example)
{
    return strcmp(example->expected, "accepted") == 0;
}

Expectation *example_expect(Example *example)
{
    Expectation *expectation = g_new(Expectation, 1);
    *expectation = (Expectation){
        .permitted = RESULT_ANY,
        .required = RESULT_ANY,
        .least_score = -INFINITY,
        .most_score = INFINITY,
    };
    g_ptr_array_add(example->expectations, expectation);
    return expectation;
}

bool expectation_covers(const Expectation *expectation, const char *name)
{
    return !expectation->pattern || pattern_is_in(expectation->pattern, name, -1);
}

bool example_needs_all_tests(const Example *example)
{
    for (size_t index = 0; index < example->expectations->len; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        bool covered_by_verdict = expectation->permitted == RESULT_AC && !expectation->scope;
        if (!expectation->overall && expectation->permitted != RESULT_ANY && !covered_by_verdict) {
            return true;
        }
    }
    return false;
}

/* Whether `at` is among the spaces around an alternative, as in "{a, b}". It is within braces. */
static bool is_padding(const char *at)
{
    const char *before = at;
    while (*before == ' ') {
        before--;
    }
    return *at == ' ' && (strchr("{,", *before) || strchr(",}", at[strspn(at, " ")]));
}

Pattern *example_compile_glob(const char *glob)
{
    g_autoptr(GString) pattern = g_string_new("\\A(?:");
    int braces = 0;
    for (const char *at = glob; *at && strcmp(at, "/") != 0; at++) {
        braces += (*at == '{') - (*at == '}');
        if (*at == '*') {
            g_string_append(pattern, "[^/]*");
        } else if (*at == '{' || *at == '}') {
            g_string_append(pattern, *at == '{' ? "(?:" : ")");
        } else if (*at == ',' && braces > 0) {
            g_string_append_c(pattern, '|');
        } else if (braces <= 0 || !is_padding(at)) {
            g_string_append_printf(pattern, "\\x%02x", (guchar)*at);
        }
        if (braces < 0) {
            return NULL;
        }
    }
    g_string_append(pattern, ")(?:/|\\z)");
    return pattern_compile(pattern->str, PATTERN_BYTES, NULL);
}
