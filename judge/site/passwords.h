/* Passwords and random tokens, through libsodium. Thread-safe after secrets_init. */
#pragma once

#include "base/error.h"

bool secrets_init(GError **error);

/* These two are slow, and wait for their turn so that memory stays bounded. */
char *secrets_hash(const char *password, GError **error);
bool secrets_verify(const char *hash, const char *password);

/* A quick digest of two texts, which is the same in every run. */
char *secrets_digest(const char *first, const char *second);

/* In a time that does not depend on where they differ. */
bool secrets_equal(const char *first, const char *second);

/* Letters and digits that are not mistaken for each other, each worth almost five bits. */
char *secrets_random(size_t length);

/* A text, different each time, from which only this process can get the number back. */
char *secrets_seal(guint64 number);
bool secrets_unseal(const char *text, guint64 *number);
