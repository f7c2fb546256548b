/*
 * Finds what build tools and editors made in a project, such as a virtual environment or a build
 * folder, by the marker files that they leave. Paths are relative to the project's top.
 */
#pragma once

#include "base/error.h"

typedef struct ToolFiles ToolFiles;

ToolFiles *tool_files_new(void);
void tool_files_free(ToolFiles *artifacts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ToolFiles, tool_files_free)

/* Looks for markers in a file's path. Scan all of an archive's paths before asking about any. */
void tool_files_note(ToolFiles *artifacts, const char *path);

/* The same for all the markers that bear on the entries of one folder under `top`, on disk. */
void tool_files_note_folder(ToolFiles *artifacts, const char *top, const char *folder);

/* Whether the file or folder was made by a tool, or lies in such a folder. */
bool tool_files_has(const ToolFiles *artifacts, const char *path);

/* The same for a single path under `top`, on disk. */
bool tool_files_has_on_disk(const char *top, const char *path);
