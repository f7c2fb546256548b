#include "base/lexer.h"

#include <criterion/criterion.h>

TestSuite(lexer, .timeout = 20);

static void expect_tokens(const char *name, const char *source, const char *wanted)
{
    g_autoptr(GBytes) bytes = g_bytes_new(source, strlen(source));
    g_autoptr(GArray) tokens = lexer_split(name, bytes);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (size_t index = 0; index < tokens->len; index++) {
        Token token = g_array_index(tokens, Token, index);
        g_string_append_printf(shown, "%u:%.*s ", token.line, (int)token.length, token.start);
    }
    cr_expect_str_eq(g_strchomp(shown->str), wanted);
}

Test(lexer, comments_and_includes_are_left_out)
{
    expect_tokens("a.c", "#include <a.h>\n/* <\n */ a<=1e-3; // b", "3:a 3:<= 3:1e-3 3:;");
    expect_tokens("a.py", "a // 2 # b\nc", "1:a 1:// 1:2 2:c");
}

Test(lexer, a_text_is_one_token)
{
    expect_tokens("a.c", "\"a\\\"//\" '\"'", "1:\"a\\\"//\" 1:'\"'");
    expect_tokens("a.py", "'''a\n'#''' b", "1:'''a\n'#''' 2:b");
    expect_tokens("a.rs", "&'a x", "1:& 1:' 1:a 1:x");
}

Test(lexer, an_unclosed_quote_ends_with_its_line)
{
    expect_tokens("a.c", "\"a\nb \"\\", "1:\"a 2:b 2:\"\\");
}
