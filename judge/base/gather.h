/*
 * Gathers a program's files from a file, a folder or an archive. Junk that tools leave is skipped
 * (names beginning with a dot, __MACOSX, and what build_artifacts.h knows), archives inside
 * are unpacked, and folders that merely wrap everything are taken off. Failures are
 * JUDGE_ERROR_INPUT.
 */
#pragma once

#include "base/bundle.h"

typedef enum {
    GATHER_UNTRUSTED, /* a link inside a folder is refused: it could name an answer */
    GATHER_TRUSTED,   /* links are followed, and archives inside are left packed */
} GatherTrust;

/* The result has at least one file. Notebooks become sources: see notebook.h. */
Bundle *gather(const char *path, GatherTrust trust, GError **error);

/* The same for a stranger's files, with the folders that wrap them and notebooks left as they are.
 */
Bundle *gather_wrapped(const char *path, GError **error);

/* The same as `gather`, for a stranger's files that are in memory, each under a bare name. */
Bundle *gather_sent(const Bundle *sent, GError **error);

/* Fails as that does on a name with a folder in it, or of junk. */
bool gather_check_bare_names(const Bundle *sent, GError **error);

/* The same as gather_wrapped for such files, whose names may have folders in them. */
Bundle *gather_sent_wrapped(const Bundle *sent, GError **error);

/* Turns what either of those gives into what `gather` would. It changes `files`. */
Bundle *gather_unwrap(Bundle *files);

/* The files under `folder` by their paths in it, with only junk names left out. It may be empty. */
Bundle *gather_folder(const char *folder, GError **error);

/* Whether `name`, or a folder in it, is junk. */
bool gather_is_junk(const char *name);

/* As gather_sent_wrapped. */
typedef Bundle *GatherUnpacker(const Bundle *archives, const void *context, GError **error);

/* From now on this process reads no archive here, but has `unpacker` do so; NULL undoes that. */
void gather_delegate_unpacking(GatherUnpacker *unpacker, const void *context);
