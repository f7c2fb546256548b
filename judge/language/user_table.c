#include "language/user_table.h"

#include <glib.h>

char *user_table_path(void)
{
    const char *named = g_getenv("JUDGE_LANGUAGES");
    if (named && *named) {
        return g_strdup(named);
    }
    return g_build_filename(g_get_user_config_dir(), "judge/languages.yaml", NULL);
}
