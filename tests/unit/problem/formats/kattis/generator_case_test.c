#include <criterion/criterion.h>

#include "problem/formats/kattis/generator_case.h"

TestSuite(generator_case, .timeout = 30);

static Node *parse(const char *text)
{
    Node *node = node_parse("generators.yaml", text, strlen(text), NULL);
    cr_assert(node, "%s", text);
    return node;
}

/* NULL `expected` for a refusal. */
static void expect_counts(const char *text, const char *expected)
{
    g_autoptr(Node) node = parse(text);
    g_autoptr(GArray) counts = generator_case_read_counts(node, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t index = 0; counts && index < counts->len; index++) {
        g_string_append_printf(found, "%d;", (int)g_array_index(counts, gint64, index));
    }
    cr_expect_eq(counts != NULL, expected != NULL, "%s", text);
    cr_expect_str_eq(found->str, expected ?: "", "%s", text);
}

static void expect_arguments(const char *text, const char *expected)
{
    g_autoptr(Problem) problem = problem_new("p", "/nonexistent");
    g_autoptr(Node) generators = parse("gen: [gen.c]");
    g_autoptr(Node) node = parse(text);
    GeneratorScope scope = {.salt = "", .generators = generators};
    g_autoptr(Recipe) recipe =
        generator_case_read(&(Loading){.problem = problem}, node, scope, 1, NULL);
    cr_assert(recipe, "%s", text);
    g_autofree char *found = g_strjoinv("|", recipe->arguments);
    cr_expect_str_eq(found, expected);
}

/* The values are Python's int(hashlib.sha512(text).hexdigest(), 16) % 2**31. */
Test(generator_case, the_seed_hashes_the_salt_the_repetition_and_the_stripped_command)
{
    cr_expect_eq(generator_case_seed("", "gen {seed}", 1), 33027537);
    cr_expect_eq(generator_case_seed("", " gen {seed}\n", 1), 33027537);
    cr_expect_eq(generator_case_seed("salt", "gen {seed}", 3), 298622337);
    cr_expect_eq(generator_case_seed("salt", "gen {seed}", 0), 26900708);
}

Test(generator_case, count_is_a_number_a_range_or_a_list)
{
    expect_counts("gen 1", "1;");
    expect_counts("count: 3", "1;2;3;");
    expect_counts("count: -1..=1", "-1;0;1;");
    expect_counts("count: [7, 2]", "7;2;");
}

Test(generator_case, any_other_count_is_refused)
{
    const char *const texts[] = {
        "count: 0",  "count: 10001", "count: 2..=1", "count: 1..3",   "count: 1.5",
        "count: []", "count: [a]",   "count: [[1]]", "count: {a: 1}", "count: ''",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
        expect_counts(texts[index], NULL);
    }
}

Test(generator_case, a_command_is_split_as_by_a_shell_without_comments)
{
    expect_arguments("gen  a\tb", "a|b");
    expect_arguments("gen 'a b' \"c d\" e\\ f '' $g", "a b|c d|e f||$g");
    expect_arguments("'gen . # x'", ".|#|x");
}

Test(generator_case, placeholders_are_filled_in)
{
    expect_arguments("gen s={seed:7} {name}.in", "s=906130497|testcase.in");
    expect_arguments("{generate: 'gen {count}0', count: 1}", "10");
}
