#include "authoring/export/export_request.h"

void export_result_clear(ExportResult *exported)
{
    g_free(exported->package_name);
    g_clear_pointer(&exported->left_out, g_ptr_array_unref);
}
