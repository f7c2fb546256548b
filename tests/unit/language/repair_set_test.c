#include "language/compile/repair_set.h"

#include <criterion/criterion.h>

TestSuite(repair_set, .timeout = 30);

static bool supplies(const char *name)
{
    g_autoptr(Bundle) files = bundle_new();
    BuildCommand build_command = {.values.language = &(Language){.id = "c"}, .files = files};
    g_autoptr(RepairSet) set = repair_set_guess(&build_command, true);
    g_autofree char *log = g_strdup_printf("a.c:1:1: error: '%s' undeclared", name);
    return repair_set_add_for_errors(set, log);
}

Test(repair_set, only_names_that_the_windows_library_defines_are_supplied)
{
    cr_expect(supplies("_getch"));
    cr_expect(supplies("strrev"));
    cr_expect(supplies("HANDLE"));
    cr_expect(supplies("CP_UTF8"));
    cr_expect_not(supplies("total"));
    cr_expect_not(supplies("NAME"), "it is only in a comment there");
}
