#include <criterion/criterion.h>

#include "base/text.h"

TestSuite(text, .timeout = 30);

static void expect_text(char *owned, const char *expected)
{
    cr_expect_str_eq(owned, expected);
    g_free(owned);
}

#define EXPECT_QUOTE(bytes, max_chars, expected) \
    expect_text(text_quote(bytes, sizeof(bytes) - 1, max_chars), expected)
#define EXPECT_INERT(bytes, expected) expect_text(text_inert(bytes, sizeof(bytes) - 1), expected)

Test(text, quote_keeps_ordinary_letters)
{
    EXPECT_QUOTE("café 漢字 🚀", 20, "\"café 漢字 🚀\"");
    expect_text(text_quote(NULL, 0, 20), "\"\"");
}

Test(text, quote_escapes_controls_and_its_own_syntax)
{
    EXPECT_QUOTE("a\n\t\r\0\033\177", 20, "\"a\\n\\t\\r\\x00\\x1b\\x7f\"");
    EXPECT_QUOTE("\"\\n", 20, "\"\\\"\\\\n\"");
}

Test(text, quote_escapes_invalid_utf8_byte_by_byte)
{
    EXPECT_QUOTE("\xff\xc0\x80", 20, "\"\\xff\\xc0\\x80\"");
    EXPECT_QUOTE("\xed\xa0\x80", 20, "\"\\xed\\xa0\\x80\"");
    expect_text(text_quote("漢", 2, 20), "\"\\xe6\\xbc\"");
}

Test(text, quote_reveals_invisible_and_look_alike_characters)
{
    static const gunichar misleading[] = {0x9b,   0xa0,   0xad,   0x200b, 0x2013, 0x2014, 0x2019,
                                          0x201c, 0x2028, 0x202e, 0x2212, 0x3000, 0xfeff};
    for (size_t i = 0; i < G_N_ELEMENTS(misleading); i++) {
        char bytes[6];
        int length = g_unichar_to_utf8(misleading[i], bytes);
        g_autofree char *expected = g_strdup_printf("\"<U+%04X>\"", misleading[i]);
        expect_text(text_quote(bytes, length, 1), expected);
    }
}

Test(text, quote_cuts_between_characters)
{
    EXPECT_QUOTE("漢字漢", 2, "\"漢字…\"");
    EXPECT_QUOTE("漢字", 2, "\"漢字\"");
    EXPECT_QUOTE("\n\n", 1, "\"\\n…\"");
    EXPECT_QUOTE("a", 0, "\"…\"");
}

Test(text, inert_keeps_a_compiler_log_readable)
{
    expect_text(text_inert("a.c:1: ‘x’ \"\\\"\r\n\t^\n", -1), "a.c:1: ‘x’ \"\\\"\n\t^\n");
    expect_text(text_inert(NULL, 0), "");
}

Test(text, inert_disarms_what_a_terminal_would_obey)
{
    EXPECT_INERT("\033[2J\0\177\xff\r", "\\x1b[2J\\x00\\x7f\\xff\\r");
    EXPECT_INERT("\xc2\x9b\xe2\x80\x8f", "<U+009B><U+200F>");
    EXPECT_INERT("\r\r\n", "\\r\n");
}

Test(text, any_bytes_give_valid_text)
{
    static const char pool[] = "a\\\"\r\n\0\033\xc2\x9b\xe2\x80\xae\xf0\x9f\xff";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 5000; round++) {
        int length = g_rand_int_range(random, 1, 12);
        g_autofree char *bytes = g_malloc(length);
        for (int i = 0; i < length; i++)
            bytes[i] = pool[g_rand_int_range(random, 0, sizeof pool - 1)];
        g_autofree char *quoted = text_quote(bytes, length, 6);
        g_autofree char *inert = text_inert(bytes, length);
        cr_assert(g_utf8_validate(quoted, -1, NULL) && !strpbrk(quoted, "\r\n\033"));
        cr_assert(g_utf8_validate(inert, -1, NULL) && !strpbrk(inert, "\r\033"));
        expect_text(text_inert(inert, -1), inert);
    }
}

Test(text, nearest_finds_typos_only)
{
    const char *const words[] = {"run", "grade", "memory", "time_limit", "time_limits", NULL};
    cr_expect_eq(text_nearest("rnu", words), words[0]);
    cr_expect_eq(text_nearest("GRADE", words), words[1]);
    cr_expect_eq(text_nearest("memroy", words), words[2]);
    cr_expect_eq(text_nearest("timelimit", words), words[3]);
    cr_expect_eq(text_nearest("time-limits", words), words[4]);
    cr_expect_null(text_nearest("banana", words));
    cr_expect_null(text_nearest("", words));
}

Test(text, natural_order_is_total_and_counts)
{
    static const char *const names[] = {
        "",
        "-",
        "0",
        "00",
        "01",
        "1",
        "1-a",
        "01a",
        "2",
        "10",
        "99999999999999999999",
        "100000000000000000000",
        "B",
        "a",
        "a2",
        "a2b9",
        "a2b10",
        "a10",
        "é",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++) {
            int order = text_compare_natural(names[i], names[j]);
            cr_expect((order < 0) == (i < j) && (order > 0) == (i > j), "%s, %s", names[i],
                      names[j]);
        }
    }
}

Test(text, replacing_does_not_look_into_what_it_put_in)
{
    g_autoptr(GString) text = g_string_new("aaa-a");
    text_replace_all(text, "aa", "aab");
    cr_expect_str_eq(text->str, "aaba-a");
    text_replace_all(text, "", "x");
    text_replace_all(text, "a", "");
    cr_expect_str_eq(text->str, "b-");
    cr_expect_eq(text->len, 2);
}
