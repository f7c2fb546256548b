/*
 * Knows what a tool made in a project, such as a virtual environment or a build folder, by the
 * marks that the tool leaves. Paths are relative to the project's top.
 */
#pragma once

#include "base/error.h"

typedef struct ToolFiles ToolFiles;

ToolFiles *tool_files_new(void);
void tool_files_free(ToolFiles *tools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ToolFiles, tool_files_free)

/* Looks for marks in the path of a file. All of an archive's must be seen before any is asked for.
 */
void tool_files_note(ToolFiles *tools, const char *path);

/* The same for all the marks that bear on the entries of one folder under `top`, on disk. */
void tool_files_note_folder(ToolFiles *tools, const char *top, const char *folder);

/* Whether the file or folder is a tool's, or lies in such a folder. */
bool tool_files_has(const ToolFiles *tools, const char *path);

/* The same for a single path under `top`, on disk. */
bool tool_files_has_on_disk(const char *top, const char *path);
