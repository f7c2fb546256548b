#include <criterion/criterion.h>

#include "language/compile/input_flush.h"

TestSuite(input_flush, .timeout = 30);

/* `rest` is what main does after it has read a number. */
static void expect_relied_on(bool expected, const char *top, const char *rest)
{
    g_autofree char *text = g_strdup_printf(
        "%s\nint main() { int n; char s[50], c, t[9]; scanf(\"%%d\", &n); %s }", top, rest);
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    g_autoptr(Outline) outline = outline_new("a.cpp", content, SYNTAX_C);
    outline_c(outline);
    InputFlush flush = {0};
    input_flush_read(&flush, outline);
    cr_expect_eq(input_flush_is_relied_on(&flush), expected, "%s", text);
}

Test(input_flush, a_program_that_drops_the_end_of_the_line_itself_is_left_alone)
{
    const char *const discards[] = {
        "getchar();",
        "(void)getc(stdin);",
        "printf(\"Name: \"); /* the newline */ getchar();",
        "c = getchar();",
        "scanf(\"%c\", &c);",
        "scanf(\"%*c\");",
        "while (getchar() != '\\n');",
        "while ((c = getchar()) != '\\n' && c != EOF) {}",
        "do { c = getchar(); } while (c != '\\n');",
        "std::cin.ignore(99, '\\n');",
        "cin.get();",
        "fgets(t, 9, stdin);",
        "gets(s);",
        "scanf(\"%c\", &c); scanf(\"%c\", &c); putchar(c);",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(discards); index++) {
        g_autofree char *rest =
            g_strconcat("fflush(stdin); ", discards[index], " gets(s); puts(s);", NULL);
        expect_relied_on(false, "", rest);
    }
}

Test(input_flush, a_discard_may_be_in_a_function_a_macro_or_the_next_round)
{
    expect_relied_on(false, "void skip() { getchar(); }",
                     "fflush(stdin); skip(); gets(s); puts(s);");
    expect_relied_on(false, "#define SKIP while (getchar() != 10)",
                     "fflush(stdin); SKIP; gets(s); puts(s);");
    expect_relied_on(false, "", "while (n) { getchar(); gets(s); f(s, &n); fflush(stdin); }");
}

Test(input_flush, a_program_that_uses_what_it_reads_next_relies_on_it)
{
    const char *const uses[] = {
        "gets(s); puts(s);",
        "puts(gets(s));",
        "scanf(\"%c\", &c); printf(\"%c\", c);",
        "c = (char)getchar(); if (c == 'y') puts(\"yes\");",
        "scanf(\"%c\", &s[0]); puts(s);",
        "while (getchar() != '\\n') n++;",
        "for (; n; n--) { gets(s); puts(s); fflush(stdin); } fflush(stdin); getchar(); return 0;",
        "gets(s); puts(s); scanf(\"%d\", &n); getchar(); gets(s); puts(s);",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(uses); index++) {
        g_autofree char *rest = g_strconcat("fflush(stdin); ", uses[index], NULL);
        expect_relied_on(true, "", rest);
    }
    expect_relied_on(true, "void ask(char line[]) { fflush(stdin); gets(line); }", "ask(s);");
    expect_relied_on(true, "#define FLUSH fflush(stdin)", "FLUSH; gets(s); puts(s);");
}

Test(input_flush, a_comment_or_a_string_is_no_flush)
{
    expect_relied_on(false, "", "/* fflush(stdin); */ puts(\"fflush(stdin);\"); gets(s); puts(s);");
}
