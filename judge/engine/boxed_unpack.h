/*
 * Unpacking uploads in a box, so that the server's own process never reads an archive: one function
 * for a submission's files and one for a problem's zip. Any thread may call either. Each call has a
 * new box, apart from the judging queue, and waits only for other uploads of its own kind.
 * An archive that is damaged or passes a limit of size, time or memory is a JUDGE_ERROR_INPUT.
 * `box_config` is the engine's.
 */
#pragma once

#include "base/bundle.h"
#include "box/box_config.h"

/* As gather_sent, within 10 s and 512 MiB. No box is started unless a file is an archive. */
Bundle *boxed_unpack_sent(const BoxConfig *box_config, const Bundle *sent, GError **error);

/* The same for gather_sent_wrapped. */
Bundle *boxed_unpack_sent_wrapped(const BoxConfig *box_config, const Bundle *sent, GError **error);

/*
 * As extract_archive, within 60 s and 1 GiB, and up to 1 GiB of files in 20,000 entries. `name` is
 * for messages. `folder` is made, must not exist, and is gone again after a failure. Returns the
 * path of the problem: `folder`, or the folder in it that wraps all the files.
 */
char *boxed_unpack_problem(const BoxConfig *box_config, const char *name, GBytes *archive,
                           const char *folder, GError **error);

/*
 * As extract_leniently, within the same limits but for 200,000 entries. The result is in `place`,
 * which is made. A second call with the same `place` only reads what the first left there.
 */
char *boxed_unpack_download(const BoxConfig *box_config, const char *path, const char *name,
                            const char *place, GHashTable *left_out, GError **error);

enum { BOXED_UNPACK_MAX_BACKUP_ENTRIES = 2 * 1000 * 1000 };

/*
 * Of Record, with paths that are safe to use: the entries of the .tar.gz at `path`. They are mapped
 * from a nameless file in `folder`, which may take half of the room that is free there.
 */
GPtrArray *boxed_unpack_backup(const BoxConfig *box_config, const char *path, const char *folder,
                               GError **error);
