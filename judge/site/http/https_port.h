/*
 * One port for HTTPS and for those who type the bare address. A thread accepts each connection and
 * looks at its first byte. TLS goes on to the site, and plain HTTP only gets a redirect to https.
 */
#pragma once

#include "base/error.h"

#include <microhttpd.h>

typedef struct HttpsPort HttpsPort;

/* `site` was started with MHD_USE_NO_LISTEN_SOCKET. It and `socket` must outlive the result. */
HttpsPort *https_port_open(int socket, struct MHD_Daemon *site, GError **error);

/* No connection is accepted after this. */
void https_port_free(HttpsPort *port);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpsPort, https_port_free)
