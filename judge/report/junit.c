#include "report/junit.h"

#include "base/text.h"

struct Junit {
    GString *suites; /* the finished ones */
    char *name;      /* of the current one, or NULL */
    GString *cases;
    unsigned counts[JUNIT_RESULTS];
    double seconds;
};

Junit *junit_new(void)
{
    Junit *junit = g_new0(Junit, 1);
    junit->suites = g_string_new(NULL);
    junit->cases = g_string_new(NULL);
    return junit;
}

void junit_free(Junit *junit)
{
    g_string_free(junit->suites, TRUE);
    g_string_free(junit->cases, TRUE);
    g_free(junit->name);
    g_free(junit);
}

/* XML cannot hold most control characters, nor U+FFFE and U+FFFF, even escaped. */
static char *as_xml_text(const char *text)
{
    g_autofree char *inert = text_inert(text ?: "", -1);
    GString *valid = g_string_new(inert);
    text_replace_all(valid, "\xef\xbf\xbe", "\\uFFFE");
    text_replace_all(valid, "\xef\xbf\xbf", "\\uFFFF");
    return g_string_free(valid, FALSE);
}

/* Every argument is escaped. */
G_GNUC_PRINTF(2, 3)
static void append(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, markup);
}

static void finish_suite(Junit *junit)
{
    const unsigned *counts = junit->counts;
    if (junit->name) {
        append(junit->suites,
               "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" "
               "time=\"%.3f\">\n",
               junit->name,
               counts[JUNIT_PASSED] + counts[JUNIT_FAILED] + counts[JUNIT_ERROR] +
                   counts[JUNIT_SKIPPED],
               counts[JUNIT_FAILED], counts[JUNIT_ERROR], counts[JUNIT_SKIPPED], junit->seconds);
        g_string_append_printf(junit->suites, "%s  </testsuite>\n", junit->cases->str);
    }
    g_free(junit->name);
    *junit = (Junit){.suites = junit->suites, .cases = g_string_truncate(junit->cases, 0)};
}

void junit_start_suite(Junit *junit, const char *name)
{
    finish_suite(junit);
    junit->name = as_xml_text(name);
}

void junit_add_case(Junit *junit, JunitCase added)
{
    static const char *const ELEMENTS[] = {"", "failure", "error", "skipped"};
    g_autofree char *name = as_xml_text(added.name);
    g_autofree char *message = as_xml_text(added.message);
    g_autofree char *detail = as_xml_text(added.detail);
    const char *element = ELEMENTS[added.result];
    junit->counts[added.result]++;
    junit->seconds += added.seconds;
    append(junit->cases, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">", junit->name,
           name, added.seconds);
    if (added.result != JUNIT_PASSED) {
        append(junit->cases, "<%s message=\"%s\">%s</%s>", element, message, detail, element);
    }
    if (added.note) {
        g_autofree char *note = as_xml_text(added.note);
        append(junit->cases, "<system-out>%s</system-out>", note);
    }
    g_string_append(junit->cases, "</testcase>\n");
}

bool junit_save(Junit *junit, const char *path, GError **error)
{
    finish_suite(junit);
    g_autofree char *xml = g_strconcat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n",
                                       junit->suites->str, "</testsuites>\n", NULL);
    g_autoptr(GError) cause = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return error_input(error, "%s: not a regular file", path);
    }
    if (g_file_set_contents(path, xml, -1, &cause)) {
        return true;
    }
    return error_input(error, "%s: %s", path, cause->message);
}
