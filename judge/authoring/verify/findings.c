#include "authoring/verify/findings.h"

void findings_init(Findings *findings)
{
    findings->problem = NULL;
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        findings->lists[kind] = g_ptr_array_new_with_free_func(g_free);
    }
}

void findings_clear(Findings *findings)
{
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        g_ptr_array_unref(findings->lists[kind]);
    }
}

static void add_once(GPtrArray *list, const char *text)
{
    if (!g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL)) {
        g_ptr_array_add(list, g_strdup(text));
    }
}

void findings_add(Findings *findings, FindingKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = findings->problem ? problem_show(findings->problem, text) : NULL;
    add_once(findings->lists[kind], shown ?: text);
}

void findings_add_all(Findings *findings, FindingKind kind, const GPtrArray *texts)
{
    for (size_t index = 0; index < texts->len; index++) {
        findings_add(findings, kind, "%s", (const char *)texts->pdata[index]);
    }
}

void findings_put_first(Findings *findings, Findings *earlier)
{
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        g_autoptr(GPtrArray) later = findings->lists[kind];
        findings->lists[kind] = g_steal_pointer(&earlier->lists[kind]);
        for (size_t index = 0; index < later->len; index++) {
            add_once(findings->lists[kind], later->pdata[index]);
        }
    }
}

const char *findings_kind_name(FindingKind kind)
{
    static const char *const NAMES[] = {"error", "warning", "skipped"};
    return NAMES[kind];
}
