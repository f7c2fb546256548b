/* A lot is some content, named by its SHA-256 and its size: "9f2c…-1024". It travels in chunks. */
#pragma once

#include "base/error.h"

/* Half of what a NATS server takes in one message, unless it is told otherwise. */
enum { LOT_CHUNK_BYTES = 512 * 1024 };

char *lot_of_bytes(GBytes *content);

/* A large file's lot is remembered until the file changes. Fails with JUDGE_ERROR_INPUT. */
char *lot_of_file(const char *path, GError **error);

/* Whether `text` is a lot's name, and so is safe in a path, a key and a subject. */
bool lot_is_valid(const char *text);

guint64 lot_bytes(const char *lot);

/* A chunk's key in the bucket. */
char *lot_chunk_key(const char *lot, guint64 chunk);
