/* Writing a version's folder: copies of an assignment's problems, and a list of them. */
#pragma once

#include "grading/assignment/assignment.h"

/*
 * `source` is the absolute path of the assignment's own folder, which is copied whole since its
 * problems may share files; or NULL. Problems outside it are copied one by one, but for the
 * bundled ones. `folder` exists and is empty.
 */
bool version_folder_write(const char *folder, const Assignment *assignment, const char *source,
                          GError **error);

bool version_folder_is_bundled(const Problem *problem);

/* A new file, and the folders that it needs. */
bool version_folder_write_text(const char *folder, const char *name, const char *text,
                               GError **error);
