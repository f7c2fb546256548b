/* For a suite's .init and .fini: an empty cache, in a folder that the test may use too. */
#pragma once

#include "base/file.h"

static char *own_folder;

static inline void own_cache_set_up(void)
{
    own_folder = g_dir_make_tmp("judge-test-XXXXXX", NULL);
    g_setenv("XDG_CACHE_HOME", own_folder, TRUE);
}

static inline void own_cache_tear_down(void)
{
    file_remove_tree(own_folder);
    g_free(own_folder);
}
