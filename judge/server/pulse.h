/* Server-sent events for the pages: each names only a topic to fetch again, and holds no data. */
#pragma once

#include "server/request.h"

/* A stream that has nothing to say writes this often, which shows up a client that has gone. */
#define HEARTBEAT_US (15 * G_TIME_SPAN_SECOND)

json_t *pulse_reply(Request *request, GError **error);
