/* Unpacking a backup, once it is known to be whole. */
#pragma once

#include "box/box_config.h"

/*
 * Fills the empty `folder`, and returns when the backup was made, as text. One that is damaged, is
 * not ours or is from a newer judge is a JUDGE_ERROR_INPUT.
 */
char *backup_reader_unpack(const BoxConfig *box_config, const char *path, const char *folder,
                           GError **error);
