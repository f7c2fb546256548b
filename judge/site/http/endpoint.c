#include "site/http/endpoint.h"

#include "base/file.h"
#include "site/http/listener.h"

static bool check_options(const EndpointOptions *options, GError **error)
{
    if (!options->certificate_path != !options->key_path) {
        return error_input(error, "--cert and --key go together");
    }
    if (options->is_plain && options->certificate_path) {
        return error_input(error, "--plain-http uses no certificate; give that to the proxy");
    }
    if (options->proxy_address && !options->is_plain) {
        return error_input(error, "--proxy goes with --plain-http");
    }
    return true;
}

static bool read_proxy(const EndpointOptions *options, Proxy *proxy, GError **error)
{
    proxy->is_expected = options->is_plain;
    if (!options->proxy_address) {
        return true;
    }
    proxy->address = listener_parse_address(options->proxy_address);
    if (!proxy->address) {
        return error_input(error, "--proxy must be an address, such as 10.0.0.5, not \"%s\"",
                           options->proxy_address);
    }
    return true;
}

static bool provide_certificate(Endpoint *endpoint, const EndpointOptions *options,
                                const char *folder, GError **error)
{
    if (options->certificate_path) {
        endpoint->certificate =
            certificate_load(options->certificate_path, options->key_path, error);
        return endpoint->certificate != NULL;
    }
    if (options->is_plain || listener_is_local(endpoint->socket)) {
        return true;
    }
    g_auto(GStrv) hosts = listener_hosts(endpoint->socket, options->listen_address);
    endpoint->certificate = certificate_provide(folder, hosts, error);
    return endpoint->certificate != NULL;
}

Endpoint *endpoint_open(const EndpointOptions *options, const char *folder, GError **error)
{
    g_autoptr(Endpoint) endpoint = g_new(Endpoint, 1);
    *endpoint = (Endpoint){.socket = -1};
    if (!check_options(options, error) || !read_proxy(options, &endpoint->proxy, error)) {
        return NULL;
    }
    endpoint->socket = options->open_socket ? *options->open_socket
                                            : listener_open(options->listen_address, error);
    if (endpoint->socket < 0 || !provide_certificate(endpoint, options, folder, error)) {
        return NULL;
    }
    endpoint->urls = listener_urls(endpoint->socket, endpoint->certificate ? "https" : "http");
    return g_steal_pointer(&endpoint);
}

void endpoint_free(Endpoint *endpoint)
{
    file_close(&endpoint->socket);
    g_clear_pointer(&endpoint->certificate, certificate_free);
    g_free(endpoint->proxy.address);
    g_strfreev(endpoint->urls);
    g_free(endpoint);
}
