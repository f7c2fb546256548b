#include "problem/formats/lone_source.h"

#include "base/file.h"
#include "problem/formats/program_files.h"

GStrv lone_source_with_headers(const char *path)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(GStrv) names = program_files_takes_headers(path) ? file_list(folder, NULL) : NULL;
    for (char **name = names; name && *name; name++) {
        if (program_files_is_header(*name)) {
            g_autofree char *header = g_build_filename(folder, *name, NULL);
            g_strv_builder_add(parts, header);
        }
    }
    g_strv_builder_add(parts, path);
    return g_strv_builder_end(parts);
}

Tool *lone_source_read_tool(const char *path, Protocol protocol, GError **error)
{
    g_auto(GStrv) parts = lone_source_with_headers(path);
    Tool *tool = tool_read(path, parts, NULL, error);
    if (tool) {
        tool->protocol = protocol;
    }
    return tool;
}

bool lone_source_add_checker(Problem *problem, const char *path, Protocol protocol, GError **error)
{
    Tool *tool = lone_source_read_tool(path, protocol, error);
    if (tool) {
        g_ptr_array_add(problem->checkers, tool);
    }
    return tool != NULL;
}
