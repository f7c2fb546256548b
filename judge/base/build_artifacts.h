/*
 * Finds what build tools and editors made in a project, such as a virtual environment or a build
 * folder, by the marker files that they leave. Paths are relative to the project's top.
 */
#pragma once

#include "base/error.h"

typedef struct BuildArtifacts BuildArtifacts;

BuildArtifacts *build_artifacts_new(void);
void build_artifacts_free(BuildArtifacts *artifacts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildArtifacts, build_artifacts_free)

/* Looks for markers in a file's path. Scan all of an archive's paths before asking about any. */
void build_artifacts_scan_path(BuildArtifacts *artifacts, const char *path);

/* The same for all the markers that bear on the entries of one folder under `top`, on disk. */
void build_artifacts_scan_folder(BuildArtifacts *artifacts, const char *top, const char *folder);

/* Whether the file or folder was made by a tool, or lies in such a folder. */
bool build_artifacts_has(const BuildArtifacts *artifacts, const char *path);

/* The same for a single path under `top`, on disk. */
bool build_artifacts_has_on_disk(const char *top, const char *path);
