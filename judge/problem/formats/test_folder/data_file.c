#include "problem/formats/test_folder/data_file.h"

#include "base/file.h"

#include <unistd.h>

char *data_file_path(const Loading *loading, const char *file)
{
    return g_build_filename(loading->problem->data_folder, file, NULL);
}

bool data_file_is_given(const Loading *loading, const char *file)
{
    g_autofree char *path = data_file_path(loading, file);
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    return g_hash_table_contains(loading->given_paths, canonical);
}

bool data_file_is_program(const Loading *loading, const char *file)
{
    g_autofree char *path = data_file_path(loading, file);
    auto_fd fd = file_open(path, NULL);
    char start[4];
    return fd >= 0 && read(fd, start, sizeof start) == sizeof start &&
           memcmp(start, "\177ELF", sizeof start) == 0;
}

bool data_file_is_users(const Loading *loading, const char *file)
{
    return file && !generated_record_owns(loading->generated, file);
}

bool data_file_is_checked_out(const Loading *loading, const char *file)
{
    return data_file_is_users(loading, file) &&
           g_hash_table_contains(loading->generated->checksums, file) &&
           generated_record_examine(loading->generated, file, NULL) == FILE_STALE;
}

bool data_file_is_by_hand(const Loading *loading, const char *file)
{
    return data_file_is_users(loading, file) && !data_file_is_checked_out(loading, file);
}
