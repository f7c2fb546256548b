/* Server-sent events for the pages: each names only a topic to fetch again, and holds no data. */
#pragma once

#include "site/http/request.h"

json_t *page_events_reply(HttpRequest *request, GError **error);
