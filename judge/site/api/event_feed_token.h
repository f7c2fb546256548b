/*
 * The token with which a reader resumes the event feed. It holds a position, encrypted, since a
 * count of changes would tell when a hidden judgement was made. Needs passwords_init.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The text is different each time. */
char *event_feed_token_make(guint64 position);

/* False unless this process made `text`. */
bool event_feed_token_read(const char *text, guint64 *position);
