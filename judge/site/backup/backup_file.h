/* Saving a backup in a file, from outside the server. */
#pragma once

#include "base/error.h"

/* The file appears whole or not at all, replaces an older one, and only its owner can read it. */
bool backup_file_save(const char *folder, const char *path, GError **error);
