/* Passwords and random tokens, through libsodium. Thread-safe after passwords_init. */
#pragma once

#include "base/error.h"

bool passwords_init(GError **error);

/* These two are slow, and wait for their turn so that memory stays bounded. */
char *passwords_hash(const char *password, GError **error);
bool passwords_verify(const char *hash, const char *password);

/* A quick digest of two texts, which is the same in every run. */
char *passwords_digest(const char *first, const char *second);

/* In a time that does not depend on where they differ. */
bool passwords_equal(const char *first, const char *second);

/* Letters and digits that are not mistaken for each other, each worth almost five bits. */
char *passwords_random(size_t length);
