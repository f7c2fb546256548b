/*
 * The HTTP server: thin glue over libmicrohttpd. Each connection has a thread, so a handler may
 * simply wait, for a hash, a worker or a change, and holds up nobody else.
 */
#pragma once

#include "site/site.h"

typedef struct HttpServer HttpServer;

/*
 * Takes the listening `socket`, but answers nobody yet. `certificate` and `key` are the paths of
 * PEM files, or both NULL. Fails with JUDGE_ERROR_INPUT.
 */
HttpServer *http_server_new(int socket, const char *certificate, const char *key, GError **error);
bool http_server_start(HttpServer *http, Site *site, GError **error);

/* Stops the site, and waits for every connection's thread. */
void http_server_free(HttpServer *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_server_free)
