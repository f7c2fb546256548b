/* A folder of small files, for the tests of what looks for files by name. */
#pragma once

#include "tests/support/saved_file.h"

static inline void saved_folder_remove(char **path)
{
    file_remove_tree(*path);
    g_free(*path);
}

/* The path of a folder that is removed when it goes out of scope. */
#define auto_saved_folder __attribute__((cleanup(saved_folder_remove))) char *

/* `files` are split at "|". Each is "PATH=CONTENT", or a path alone, for a file with that text. */
static inline char *saved_folder(const char *files)
{
    char *folder = g_dir_make_tmp("judge-test-XXXXXX", NULL);
    g_auto(GStrv) each = g_strsplit(files, "|", -1);
    for (char **file = each; *file; file++) {
        g_auto(GStrv) parts = g_strsplit(*file, "=", 2);
        g_autofree char *path = g_build_filename(folder, parts[0], NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        cr_assert(g_file_set_contents_full(path, parts[1] ?: parts[0], -1, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
    }
    return folder;
}
