/*
 * Walking, measuring and emptying a folder that an untrusted program has written in: links are
 * never followed, and neither depth nor missing permissions get in the way. The judge links this
 * too, to clean up after a box that was killed.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Called for each entry but "." and "..". Returns false to stop the walk. */
typedef bool FolderVisit(int folder, const char *name, void *context);

/* Returns false if the folder cannot be read or a visit stopped the walk. */
bool folder_each(int folder, FolderVisit *visit, void *context);

/* Makes the folders that lead to `path`. A failure shows when `path` itself is made. */
void folder_make_parents(int base, const char *path);

bool folder_is_empty(int folder);

/* What follows `folder` in `path`, which is "" or begins with "/". NULL if it is not within. */
const char *folder_path_within(const char *path, const char *folder);

/* Each returns false with errno set. */
bool folder_empty(int folder);
bool folder_remove(const char *path);

/* The bytes stored, or UINT64_MAX if there are more than `max_files` or some cannot be seen. */
uint64_t folder_measure(int folder, unsigned max_files);
