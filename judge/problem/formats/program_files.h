/* What a file's name says about its part in one of a package's programs. */
#pragma once

#include <stdbool.h>

/* Whether it is a C or C++ header, and whether it is a source that may include one. */
bool program_files_is_header(const char *name);
bool program_files_takes_headers(const char *name);

bool program_files_is_readme_or_junk(const char *name);

/* Whether it is one of those, other prose, or what a compiler left. */
bool program_files_is_not_source(const char *name);
