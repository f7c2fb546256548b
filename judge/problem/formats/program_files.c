#include "problem/formats/program_files.h"

#include "base/file.h"
#include "base/gather.h"

bool program_files_is_header(const char *name)
{
    static const char *const EXTENSIONS[] = {"h", "hpp", "hh", NULL};
    return g_strv_contains(EXTENSIONS, file_extension(name));
}

/* .ctd is the language of Checktestdata. */
bool program_files_takes_headers(const char *name)
{
    const char *extension = file_extension(name);
    return g_ascii_tolower(extension[0]) == 'c' && strcmp(extension, "ctd") != 0;
}

bool program_files_is_readme_or_junk(const char *name)
{
    return gather_is_junk(name) || g_ascii_strncasecmp(name, "readme", strlen("readme")) == 0;
}

bool program_files_is_not_source(const char *name)
{
    static const char *const EXTENSIONS[] = {"md", "txt", "class", "pyc", NULL};
    return program_files_is_readme_or_junk(name) ||
           g_strv_contains(EXTENSIONS, file_extension(name));
}
