#include "language/project/c_includes.h"

#include <criterion/criterion.h>

/* Whether a source that ends in an #include of list.c is sure to include it. */
static bool is_certain(const char *before)
{
    g_autofree char *source = g_strconcat(before, "#include \"list.c\"\n", NULL);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_text(files, "main.c", source);
    g_autoptr(GHashTable) names = c_includes_list_certain(files);
    return c_includes_has(names, "list.c");
}

Test(c_includes, a_skipped_block_does_not_close_the_condition_around_it)
{
    cr_expect_not(is_certain("#ifdef A\n#if 0\n#endif\n"));
    cr_expect_not(is_certain("#ifdef A\n#if 0\n#else\n#endif\n"));
    cr_expect(is_certain("#ifdef A\n#if 0\n#endif\n#endif\n"));
    cr_expect(is_certain("#ifdef A\n#if 0\n#else\n#endif\n#endif\n"));
    cr_expect(is_certain("#if 0\n#else\n"));
    cr_expect_not(is_certain("#if 0\n#elif A\n"));
}
