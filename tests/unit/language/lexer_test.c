#include "language/lexer/directive.h"

#include <criterion/criterion.h>

TestSuite(lexer, .timeout = 30);

static Tokens *read_text(const char *text, Syntax syntax)
{
    return tokens_read(text, strlen(text), syntax);
}

/* `expected` has the tokens with a | between them. */
static void expect_tokens(Syntax syntax, const char *text, const char *expected)
{
    g_autoptr(Tokens) tokens = read_text(text, syntax);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (size_t index = 0; index < tokens->count; index++) {
        g_autofree char *token = tokens_text(tokens, index);
        g_string_append_printf(joined, "%s%s", index > 0 ? "|" : "", token);
    }
    cr_expect_str_eq(joined->str, expected);
}

/* Takes `actual`. */
static void expect_text(char *actual, const char *expected)
{
    cr_expect(g_strcmp0(actual, expected) == 0, "%s is not %s", actual, expected);
    g_free(actual);
}

Test(lexer, each_syntax_has_its_own_comments_and_strings)
{
    expect_tokens(SYNTAX_C, "a /* b */ \"//\" 1'000 // c", "a|\"//\"|1'000");
    expect_tokens(SYNTAX_PYTHON, "a // b # c\n'''d\n'e'''", "a|/|/|b|'''d\n'e'''");
    expect_tokens(SYNTAX_JAVASCRIPT, "a / b, /[/]\"/, `${`c`}`", "a|/|b|,|/[/]\"/|,|`${`c`}`");
    expect_tokens(SYNTAX_RUST, "/* /* a */ */ &'b 'c' r#\"\"\"#", "&|'|b|'c'|r#\"\"\"#");
    expect_tokens(SYNTAX_GO, "`a\\` b", "`a\\`|b");
}

Test(lexer, a_macro_that_ends_in_r_opens_no_raw_string)
{
    expect_tokens(SYNTAX_C, "puts(COLOR\"a\"); main", "puts|(|COLOR|\"a\"|)|;|main");
    expect_tokens(SYNTAX_C, "R\"x(\")x\" u8R\"(\")\" a", "R|\"x(\")x\"|u8R|\"(\")\"|a");
}

Test(lexer, a_block_for_the_authors_machine_is_left_out)
{
    expect_tokens(SYNTAX_C, "#ifdef LOCAL\n#if A\na\n#endif\n#else\nb\n#endif", "#else|b|#endif");
}

Test(lexer, a_string_and_a_column_are_read_from_a_token)
{
    g_autoptr(Tokens) tokens = read_text("a\n  'b\\n' 12", SYNTAX_PYTHON);
    expect_text(tokens_string(tokens, 0), NULL);
    expect_text(tokens_string(tokens, 1), "b\\n");
    expect_text(tokens_string(tokens, 2), NULL);
    cr_expect_eq(tokens_column(tokens, 1), 2);
}

Test(lexer, directives_name_their_header_or_macro)
{
    g_autoptr(Tokens) tokens = read_text(
        "# include\"a/b.h\" // c\n#include <c++/d.h>\n#define E(f) g\n#include H", SYNTAX_C);
    expect_text(directive_quoted_include(tokens, 0), "a/b.h");
    expect_text(directive_system_include(tokens, 0), NULL);
    expect_text(directive_system_include(tokens, 1), "c++/d.h");
    expect_text(directive_defined_macro(tokens, 1), NULL);
    expect_text(directive_defined_macro(tokens, 2), "E");
    expect_text(directive_quoted_include(tokens, 3), NULL);
}
