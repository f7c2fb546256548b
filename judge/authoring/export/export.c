#include "authoring/export/export.h"

#include "authoring/export/handout.h"
#include "authoring/export/kattis/kattis_export.h"

static const ExportFormat FORMATS[] = {
    {.name = "domjudge", .write = kattis_export_domjudge},
    {.name = "legacy", .write = kattis_export_legacy},
    {.name = "2025-09", .write = kattis_export_2025},
    {.name = "handout", .write = handout_write, .holds_assignment = true},
};

G_STATIC_ASSERT(G_N_ELEMENTS(FORMATS) == G_N_ELEMENTS(((const char *[]){EXPORT_FORMAT_NAMES})));

const ExportFormat *export_find_format(const char *name, GError **error)
{
    for (size_t index = 0; index < G_N_ELEMENTS(FORMATS); index++) {
        if (g_ascii_strcasecmp(name, FORMATS[index].name) == 0) {
            return &FORMATS[index];
        }
    }
    error_input(error, "--format must be " EXPORT_FORMAT_LIST " or gradescope, not \"%s\"", name);
    return NULL;
}

bool export_problem(const ExportFormat *format, Engine *engine, Problem *problem,
                    ExportOptions options, ExportResult *exported, GError **error)
{
    options.format_name = format->name;
    exported->left_out = g_ptr_array_new_with_free_func(g_free);
    if (problem->is_output_only) {
        return error_input(error, "%s: an output-only problem cannot be exported",
                           problem->shown_folder);
    }
    return format->write(engine, problem, options, exported, error);
}
