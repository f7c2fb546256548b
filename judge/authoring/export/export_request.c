#include "authoring/export/export_request.h"

void exported_clear(Exported *exported)
{
    g_free(exported->package);
    g_clear_pointer(&exported->left_out, g_ptr_array_unref);
}
