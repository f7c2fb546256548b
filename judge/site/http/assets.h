/* The pages' own files, from web/, which are packed into the executable. */
#pragma once

#include "site/http/request.h"

/* Once, before any reply. */
bool assets_load(GError **error);

json_t *assets_reply(HttpRequest *request, const char *name, GError **error);
