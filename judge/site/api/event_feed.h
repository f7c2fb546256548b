/* CLICS's event feed: all that its reader may see, and then each change to that. */
#pragma once

#include "site/http/request.h"

json_t *event_feed_reply(HttpRequest *request, GError **error);
