#include <criterion/criterion.h>

#include "base/yaml/node.h"

TestSuite(node, .timeout = 30);

static Node *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    Node *node = node_parse("f.yaml", text, strlen(text), &error);
    cr_assert(node, "%s", error ? error->message : "");
    return node;
}

static void expect_refusal(const char *text, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Node) node = node_parse("f.yaml", text, strlen(text), &error);
    cr_assert_null(node, "%s", text);
    cr_expect(g_error_matches(error, JUDGE_ERROR, JUDGE_ERROR_INPUT));
    cr_expect(strstr(error->message, words), "%s", error->message);
}

static char *nest(const char *inner, size_t depth)
{
    g_autofree char *opening = g_strnfill(depth, '[');
    g_autofree char *closing = g_strnfill(depth, ']');
    return g_strconcat(opening, inner, closing, NULL);
}

Test(node, keeps_order_lines_and_the_spelling_of_numbers)
{
    g_autoptr(Node) root = parse("b: 007\n\na:\n  - x\n  - 1.50\n");
    cr_expect_str_eq(node_key(root, 0), "b");
    cr_expect_str_eq(node_get(root, "b")->text, "007");
    cr_assert_eq(node_length(node_get(root, "a")), 2);
    cr_expect_str_eq(node_item(node_get(root, "a"), 1)->text, "1.50");
    cr_expect_eq(node_item(node_get(root, "a"), 1)->line, 5);
}

Test(node, null_is_absent_unless_quoted)
{
    g_autoptr(Node) root = parse("a:\nb: ~\nc: null\nd: 'null'\ne: ''\n");
    cr_expect(!node_get(root, "a") && !node_get(root, "b") && !node_get(root, "c"));
    cr_expect_str_eq(node_get(root, "d")->text, "null");
    cr_expect_str_eq(node_get(root, "e")->text, "");
}

Test(node, looking_into_what_is_not_a_map_finds_nothing)
{
    g_autoptr(Node) list = parse("[a]");
    cr_expect(!node_get(list, "a") && !node_get(node_item(list, 0), "a") && !node_get(NULL, "a"));
    cr_expect_eq(node_length(node_item(list, 0)) + node_length(NULL), 0);
}

Test(node, a_file_without_values_is_null)
{
    const char *const texts[] = {"", "# words\n", "---\n", "---\n...\n"};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
        g_autoptr(Node) root = parse(texts[index]);
        cr_expect_eq(root->kind, NODE_NULL, "%s", texts[index]);
    }
}

Test(node, reads_what_windows_saves)
{
    g_autoptr(Node) root = parse("\xef\xbb\xbf"
                                 "a: |\r\n  1\r\n  2\r\n");
    cr_expect_str_eq(node_get(root, "a")->text, "1\n2\n");
    g_autoptr(Node) wide = node_parse("f.yaml", "\xff\xfex\0:\0 \0y\0", 10, NULL);
    cr_assert(node_get(wide, "x"));
    cr_expect_str_eq(node_get(wide, "x")->text, "y");
}

Test(node, own_keys_win_over_merged_ones_and_earlier_maps_over_later)
{
    g_autoptr(Node) root = parse("- &p {a: p, b: p}\n- &q {b: q, c: q}\n- {<<: [*p, *q], a: own}");
    const Node *merged = node_item(root, 2);
    cr_assert_eq(node_length(merged), 3);
    cr_expect_str_eq(node_get(merged, "a")->text, "own");
    cr_expect_str_eq(node_get(merged, "b")->text, "p");
    cr_expect_str_eq(node_get(merged, "c")->text, "q");
}

Test(node, a_merge_takes_only_maps)
{
    expect_refusal("<<: defaults", "f.yaml:1: << must be");
    expect_refusal("<<: [defaults]", "f.yaml:1: << must be");
    expect_refusal("<<: {a: 1}\n<<: {b: 1}", "f.yaml:2: << must be");
}

Test(node, refusals_name_the_line)
{
    expect_refusal("a: 1\n'a': 2", "f.yaml:2: the key \"a\" is given twice");
    expect_refusal("a: 1\n[b]: 2", "f.yaml:2: a key must be text");
    expect_refusal("a: 1\nb: *.c", "f.yaml:2: not valid YAML");
    expect_refusal("a: 1\nb: &self [*self]", "f.yaml:2: *self names no earlier anchor");
}

Test(node, depth_is_bounded_through_aliases_too)
{
    g_autofree char *deepest = nest("x", 64);
    g_autofree char *deeper = nest("x", 65);
    g_autoptr(Node) root = parse(deepest);
    cr_assert_eq(root->weight, 65);
    expect_refusal(deeper, "nested more than 64");
    g_autofree char *anchored = nest("x", 40);
    g_autofree char *aliased = nest("*a", 40);
    g_autofree char *both = g_strdup_printf("- &a %s\n- %s\n", anchored, aliased);
    expect_refusal(both, "f.yaml:2: nested more than 64");
}

Test(node, an_absent_file_is_an_empty_map)
{
    g_autoptr(Node) map = node_load_map("/nonexistent/f.yaml", NULL);
    cr_assert(map);
    cr_expect(map->kind == NODE_MAP && node_length(map) == 0);
}

Test(node, aliases_cannot_multiply_a_long_text)
{
    g_autofree char *word = g_strnfill(100000, 'x');
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "- &a %s\n", word);
    for (int index = 0; index < 1000; index++) {
        g_string_append(text, "- *a\n");
    }
    expect_refusal(text->str, "f.yaml:1: expands to more than 64 MiB");
}

Test(node, json_may_escape_a_character_in_two_halves)
{
    static const char JSON[] = "\t{\"a\": \"\\ud83d\\uDE00\", \"b\": \"\\\\ud83d\\\\ude00\"}";
    g_autoptr(GBytes) content = g_bytes_new_static(JSON, strlen(JSON));
    g_autoptr(Node) map = node_parse_map("f.json", content, NULL);
    cr_assert(map);
    cr_expect_str_eq(node_get(map, "a")->text, "\U0001F600");
    cr_expect_str_eq(node_get(map, "b")->text, "\\ud83d\\ude00");
}

Test(node, a_files_name_lasts_only_as_long_as_its_values)
{
    Node *list = node_parse("upload-1/f.yaml", "[a]", 3, NULL);
    g_autoptr(Node) item = node_ref(node_item(list, 0));
    node_unref(list);
    cr_expect_str_eq(item->file, "upload-1/f.yaml");
    cr_expect_eq(g_quark_try_string("upload-1/f.yaml"), 0);
}
