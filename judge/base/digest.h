/* SHA-256 digests, in hexadecimal, of files and of lists of things. */
#pragma once

#include "base/error.h"

#include <sys/stat.h>

/* Each part goes in with its length, so that no two lists of parts have the same bytes. */
void digest_add_bytes(GChecksum *digest, GBytes *bytes);
void digest_add_text(GChecksum *digest, const char *text);  /* NULL counts as empty */
void digest_add_list(GChecksum *digest, char *const *list); /* NULL-terminated, or NULL */
void digest_add_number(GChecksum *digest, double number);

/* Adds what changes whenever the file does, which spares reading it. */
void digest_add_stamp(GChecksum *digest, const struct stat *status);
void digest_add_stamp_of(GChecksum *digest, const char *path); /* which may be absent */

/* The digest of a file, read from its start. Returns NULL with errno set. */
char *digest_fd(int fd);

char *digest_file(const char *path, GError **error);

/* Whether any later change to the file is sure to change its stamp. */
bool digest_stamp_is_settled(const struct stat *status);
