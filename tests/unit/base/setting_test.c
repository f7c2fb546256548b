#include <criterion/criterion.h>

#include "base/yaml/setting.h"

TestSuite(setting, .timeout = 30);

static const Range SECONDS = {0.5, 100, "a number of seconds"};

static Node *parse(const char *text)
{
    Node *node = node_parse("f.yaml", text, strlen(text), NULL);
    cr_assert(node, "%s", text);
    return node;
}

static void expect_message(GError **error, const char *message)
{
    cr_assert(*error, "%s", message);
    cr_expect_str_eq((*error)->message, message);
    g_clear_error(error);
}

Test(setting, an_absent_or_null_key_leaves_the_default)
{
    g_autoptr(Node) map = parse("empty:");
    double number = 7;
    bool flag = true;
    const char *text = "default";
    cr_expect(setting_number(map, "empty", SECONDS, &number, NULL) && number == 7);
    cr_expect(setting_flag(map, "absent", &flag, NULL) && flag);
    cr_expect(setting_text(NULL, "absent", &text, NULL));
    cr_expect_str_eq(text, "default");
}

Test(setting, a_number_is_decimal_whole_text_and_in_range)
{
    const char *const bad[] = {"", "2s", "1,5", "0x10", "nan", "inf", "1_0", "0.49", "101", "1 2"};
    double number = 7;
    for (size_t index = 0; index < G_N_ELEMENTS(bad); index++) {
        cr_expect_not(setting_parse_number(bad[index], SECONDS, &number), "%s", bad[index]);
    }
    cr_expect_eq(number, 7);
    cr_expect(setting_parse_number(".5", SECONDS, &number) && number == 0.5);
    cr_expect(setting_parse_number("1e2", SECONDS, &number) && number == 100);
}

Test(setting, a_refusal_says_what_was_wanted)
{
    g_autoptr(Node) map = parse("a: lots\nb: 200\nc: 1.5\nd: [1]\n");
    GError *error = NULL;
    double number = 0;
    unsigned count = 1;
    const char *text = NULL;
    setting_number(map, "a", SECONDS, &number, &error);
    expect_message(&error, "f.yaml:1: a must be a number of seconds, not \"lots\"");
    setting_number(map, "b", SECONDS, &number, &error);
    expect_message(&error, "f.yaml:2: b must be a number of seconds from 0.5 to 100, not \"200\"");
    setting_count(map, "c", SECONDS, &count, &error);
    expect_message(&error, "f.yaml:3: c must be a whole number, not \"1.5\"");
    setting_text(map, "d", &text, &error);
    expect_message(&error, "f.yaml:4: d must be text, not a list");
}

Test(setting, flags_and_choices_ignore_letter_case)
{
    g_autoptr(Node) map = parse("{a: Yes, b: OFF, c: Min}");
    bool flag = false;
    int choice = 0;
    cr_expect(setting_flag(map, "a", &flag, NULL) && flag);
    cr_expect(setting_flag(map, "b", &flag, NULL) && !flag);
    cr_expect_not(setting_flag(map, "c", &flag, NULL));
    cr_expect(setting_choice(map, "c", (const char *[]){"sum", "min", NULL}, &choice, NULL));
    cr_expect_eq(choice, 1);
}

Test(setting, words_are_a_list_or_a_split_text)
{
    g_autoptr(Node) map = parse("{text: ' a  b ', list: [a b, c], nested: [[a]]}");
    g_auto(GStrv) words = NULL;
    cr_assert(setting_words(map, "text", &words, NULL));
    cr_expect(g_strv_equal((const char *const *)words, (const char *[]){"a", "b", NULL}));
    cr_assert(setting_words(map, "list", &words, NULL));
    cr_expect(g_strv_equal((const char *const *)words, (const char *[]){"a b", "c", NULL}));
    cr_expect_not(setting_words(map, "nested", &words, NULL));
}

Test(setting, an_unknown_key_gets_the_nearest_or_the_list)
{
    const char *const known[] = {"memory", "output", NULL};
    g_autoptr(Node) map = parse("output: 1\nmemroy: 1\ncolour: 1\n");
    GError *error = NULL;
    setting_check_keys(map, known, &error);
    expect_message(&error, "f.yaml:2: unknown key \"memroy\"; did you mean \"memory\"?");
    setting_check_key(map, 2, known, &error);
    expect_message(&error, "f.yaml:3: unknown key \"colour\"; the keys here are memory, output");
}
