/* How people reach the server: its socket, and whether it or a proxy in front speaks HTTPS. */
#pragma once

#include "site/http/certificate.h"
#include "site/http/forwarding.h"

/* The flags of `judge serve`. All but the first two may be NULL. */
typedef struct {
    const char *listen_address;
    bool is_plain;
    const char *certificate_path;
    const char *key_path;
    const char *proxy_address;
    const int *open_socket; /* is taken, if it listens at that address already */
} EndpointOptions;

typedef struct {
    int socket;
    Certificate *certificate; /* NULL for plain HTTP */
    Proxy proxy;
    GStrv urls; /* as listener_urls gives them */
} Endpoint;

/*
 * Listens, but answers nobody yet. Beyond loopback it is HTTPS unless asked otherwise, if need be
 * with a certificate that is kept in `folder`. Fails with JUDGE_ERROR_INPUT.
 */
Endpoint *endpoint_open(const EndpointOptions *options, const char *folder, GError **error);
void endpoint_free(Endpoint *endpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Endpoint, endpoint_free)
