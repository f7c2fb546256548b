#include "problem/tool.h"

#include "base/gather.h"
#include "problem/constants.h"

static Bundle *gather_parts(char *const *parts, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    for (char *const *part = parts; *part; part++) {
        g_autoptr(Bundle) own = gather(*part, GATHER_TRUSTED, error);
        if (!own) {
            return NULL;
        }
        bundle_put_all(files, own);
    }
    return g_steal_pointer(&files);
}

Tool *tool_read(const char *path, char *const *parts, GHashTable *constants, GError **error)
{
    g_autoptr(Bundle) files =
        parts && *parts ? gather_parts(parts, error) : gather(path, GATHER_TRUSTED, error);
    if (!files) {
        return NULL;
    }
    g_autoptr(Bundle) filled = constants_fill_bundle(constants, files);
    return tool_new(path, filled);
}

Tool *tool_new(const char *path, const Bundle *files)
{
    Tool *tool = g_new0(Tool, 1);
    tool->path = g_strdup(path);
    tool->files = g_ptr_array_ref((Bundle *)files);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    bundle_add_to_digest(tool->files, digest);
    tool->digest = g_strdup(g_checksum_get_string(digest));
    return tool;
}

void tool_free(Tool *tool)
{
    g_free(tool->path);
    g_ptr_array_unref(tool->files);
    g_free(tool->digest);
    g_clear_pointer(&tool->program, program_free);
    g_free(tool);
}

GPtrArray *tool_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)tool_free);
}
