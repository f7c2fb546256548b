#include "engine/unit_tests/harness_line.h"

#include "base/text.h"

void harness_line_add(GString *plan, const char *kind, const char *text)
{
    static const char *const ESCAPES[][2] = {
        {"\\", "\\\\"}, {"\t", "\\t"}, {"\n", "\\n"}, {"\r", "\\r"}};
    g_autoptr(GString) escaped = g_string_new(text);
    for (size_t index = 0; index < G_N_ELEMENTS(ESCAPES); index++) {
        text_replace_all(escaped, ESCAPES[index][0], ESCAPES[index][1]);
    }
    g_string_append_printf(plan, "%s\t%s\n", kind, escaped->str);
}
