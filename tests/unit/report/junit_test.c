#include "report/junit.h"

#include "tests/support/saved_file.h"

TestSuite(junit, .timeout = 30);

static char *saved_xml(Junit *junit)
{
    auto_saved path = saved_file("an earlier report");
    cr_assert(junit_save(junit, path, NULL));
    char *xml = NULL;
    cr_assert(g_file_get_contents(path, &xml, NULL, NULL));
    return xml;
}

Test(junit, each_suite_has_its_own_cases_counts_and_time)
{
    g_autoptr(Junit) junit = junit_new();
    junit_start_suite(junit, "a");
    junit_add_case(junit, (JunitCase){"ok", JUNIT_PASSED, 0.25, "left out", "left out", "note"});
    junit_add_case(junit, (JunitCase){"bad", JUNIT_FAILED, 1, "WA", "line 1", NULL});
    junit_start_suite(junit, "b");
    junit_add_case(junit, (JunitCase){.name = "broken", .result = JUNIT_ERROR, .message = "JE"});
    junit_add_case(junit, (JunitCase){.name = "later", .result = JUNIT_SKIPPED});
    g_autofree char *xml = saved_xml(junit);
    cr_expect_str_eq(
        g_strdelimit(xml, "\"", '\''),
        "<?xml version='1.0' encoding='UTF-8'?>\n"
        "<testsuites>\n"
        "  <testsuite name='a' tests='2' failures='1' errors='0' skipped='0' time='1.250'>\n"
        "    <testcase classname='a' name='ok' time='0.250'>"
        "<system-out>note</system-out></testcase>\n"
        "    <testcase classname='a' name='bad' time='1.000'>"
        "<failure message='WA'>line 1</failure></testcase>\n"
        "  </testsuite>\n"
        "  <testsuite name='b' tests='2' failures='0' errors='1' skipped='1' time='0.000'>\n"
        "    <testcase classname='b' name='broken' time='0.000'>"
        "<error message='JE'></error></testcase>\n"
        "    <testcase classname='b' name='later' time='0.000'>"
        "<skipped message=''></skipped></testcase>\n"
        "  </testsuite>\n"
        "</testsuites>\n");
}

Test(junit, any_bytes_in_any_field_stay_text_that_xml_can_hold)
{
    const char *text = "]]></a>\"&%s\x01\xff\xef\xbf\xbf";
    g_autoptr(Junit) junit = junit_new();
    junit_start_suite(junit, text);
    junit_add_case(junit, (JunitCase){text, JUNIT_FAILED, 0, text, text, text});
    g_autofree char *xml = saved_xml(junit);
    g_auto(GStrv) around = g_strsplit(xml, "]]&gt;&lt;/a&gt;&quot;&amp;%s\\x01\\xff\\uFFFF", -1);
    cr_expect_eq(g_strv_length(around), 1 + 6, "%s", xml);
}

Test(junit, only_a_regular_file_is_replaced)
{
    g_autoptr(Junit) junit = junit_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("judge-test-XXXXXX", NULL);
    cr_expect_not(junit_save(junit, folder, &error));
    cr_expect_eq(rmdir(folder), 0);
    expect_input_error(error, "not a regular file");
}
