#include "site/http/forwarding.h"

#include "site/http/listener.h"

static char *name_peer(struct MHD_Connection *connection)
{
    return listener_name_address(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

static bool is_from_proxy(const Proxy *proxy, struct MHD_Connection *connection)
{
    if (!proxy->is_expected) {
        return false;
    }
    g_autofree char *peer = name_peer(connection);
    return listener_is_loopback(peer) || g_strcmp0(peer, proxy->address) == 0;
}

typedef struct {
    const char *name;
    const char *last_value;
} HeaderSearch;

static enum MHD_Result keep_last(void *context, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                 const char *name, const char *value)
{
    HeaderSearch *search = context;
    if (g_ascii_strcasecmp(name, search->name) == 0) {
        search->last_value = value;
    }
    return MHD_YES;
}

/* A proxy adds to what the client sent, so only the last item of the last header is its own. */
static char *read_from_proxy(const Proxy *proxy, struct MHD_Connection *connection,
                             const char *name)
{
    if (!is_from_proxy(proxy, connection)) {
        return NULL;
    }
    HeaderSearch search = {.name = name};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, keep_last, &search);
    if (!search.last_value) {
        return NULL;
    }
    const char *comma = strrchr(search.last_value, ',');
    return g_strstrip(g_strdup(comma ? comma + 1 : search.last_value));
}

char *forwarding_client_address(const Proxy *proxy, struct MHD_Connection *connection)
{
    g_autofree char *said = read_from_proxy(proxy, connection, "X-Forwarded-For");
    char *address = said ? listener_parse_address(said) : NULL;
    return address ?: name_peer(connection);
}

char *forwarding_host(const Proxy *proxy, struct MHD_Connection *connection)
{
    return read_from_proxy(proxy, connection, "X-Forwarded-Host")
               ?: g_strdup(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host"));
}

bool forwarding_is_secure(const Proxy *proxy, struct MHD_Connection *connection)
{
    /* A browser says so itself when it logs in. One that lies only makes its own cookie Secure. */
    const char *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
    if (origin && g_str_has_prefix(origin, "https://")) {
        return true;
    }
    g_autofree char *scheme = read_from_proxy(proxy, connection, "X-Forwarded-Proto");
    return g_strcmp0(scheme, "https") == 0;
}
