#include "language/user_table.h"

#include <glib.h>

char *user_table_path(void)
{
    const char *named = g_getenv("JUDGE_LANGUAGES");
    return named && *named
               ? g_strdup(named)
               : g_build_filename(g_get_user_config_dir(), "judge/languages.yaml", NULL);
}
