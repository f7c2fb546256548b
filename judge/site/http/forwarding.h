/* What a proxy in front says of a request. Anyone can send such headers, so few are believed. */
#pragma once

#include "base/error.h"

#include <microhttpd.h>

typedef struct {
    bool is_expected; /* if so, one on this machine is believed */
    char *address;    /* of one on another machine, or NULL */
} Proxy;

/* Where the request came from, in numbers. */
char *forwarding_client_address(const Proxy *proxy, struct MHD_Connection *connection);

/* The server's name and port as the client knows them, or NULL. */
char *forwarding_host(const Proxy *proxy, struct MHD_Connection *connection);

/* Whether the client used HTTPS, for a connection that is plain HTTP here. */
bool forwarding_is_secure(const Proxy *proxy, struct MHD_Connection *connection);
