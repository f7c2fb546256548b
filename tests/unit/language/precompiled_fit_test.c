#include "language/compile/precompiled_fit.h"

#include <criterion/criterion.h>

TestSuite(precompiled_fit, .timeout = 30);

static bool fits(const char *before, char *flag)
{
    g_autofree char *text = g_strconcat(before, "#include <all.h>\n", NULL);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_text(files, "a.cpp", text);
    BuildCommand build_command = {
        .values = {.sources = (char *[]){"a.cpp", NULL}, .flags = (char *[]){flag, NULL}},
        .files = files,
    };
    return precompiled_fit_check(&build_command, "all.h");
}

Test(precompiled_fit, only_comments_may_come_first)
{
    cr_expect(fits("\n// why? \n/* a * b **/ ", NULL));
    cr_expect_not(fits("#define NDEBUG\n", NULL));
    cr_expect_not(fits("// ", NULL));
    cr_expect_not(fits("/* ", NULL));
}

Test(precompiled_fit, what_only_the_lexer_skips_does_not_fit)
{
    cr_expect_not(fits("#ifdef LOCAL\n#define NDEBUG\n#endif\n", NULL));
    cr_expect_not(fits("#if 0\n", NULL));
    cr_expect_not(fits("#!/bin/sh\n", NULL));
    cr_expect_not(fits("\\\n", NULL));
    cr_expect_not(fits("#/* *\\\n/define NDEBUG //*/include <all.h>\n", NULL));
}

Test(precompiled_fit, a_comment_that_the_compiler_ends_elsewhere_does_not_fit)
{
    cr_expect_not(fits("// joined \\\n", NULL));
    cr_expect_not(fits("// joined \\ \n", NULL));
    cr_expect_not(fits("// joined \\\f\n", NULL));
    cr_expect_not(fits("// joined ?\?/\n", NULL));
    cr_expect_not(fits("// ended\r#define NDEBUG\n", NULL));
    cr_expect_not(fits("/* ended *\\\n/\n#define NDEBUG\n/* */\n", NULL));
}

Test(precompiled_fit, a_flag_that_could_bring_in_a_file_does_not_fit)
{
    cr_expect(fits("", "-Werror=return-type"));
    cr_expect_not(fits("", "-Wp,-include,own.h"));
    cr_expect_not(fits("", "-includeown.h"));
    cr_expect_not(fits("", "-Iown"));
}
