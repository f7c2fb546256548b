/* A feed's submissions, each with the judgement that counts, as the attempts that are ranked. */
#pragma once

#include "site/contest/standings/feed.h"
#include "site/contest/standings/feed_events.h"

/* `feed` must have its rules, teams and problems. Fails as feed_read does. */
bool feed_attempts_read(ParsedFeed *feed, const FeedEvents *events, GError **error);
