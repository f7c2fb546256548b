/*
 * The HTTP server: thin glue over libmicrohttpd. Each connection has a thread, so a handler may
 * simply wait, for a hash, a worker or a change, and holds up nobody else.
 */
#pragma once

#include "site/http/endpoint.h"
#include "site/site.h"

typedef struct HttpServer HttpServer;

/* It answers nobody yet. `endpoint` must outlive it. */
HttpServer *http_server_new(const Endpoint *endpoint);
bool http_server_start(HttpServer *http, Site *site, GError **error);

/* Stops the site, and waits for every connection's thread. */
void http_server_free(HttpServer *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_server_free)
