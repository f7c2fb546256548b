#include "engine/cluster/connection.h"

enum {
    RECONNECT_MS = 250,
    PING_MS = 5000,
    WRITE_MS = 10 * 1000,
    REPLY_MS = 10 * 1000,
    QUIET_MS = 250,
};

char *bus_explain(natsStatus status)
{
    natsStatus last = NATS_OK;
    const char *text = nats_GetLastError(&last);
    const char *place_end = text && last == status ? strstr(text, "): ") : NULL;
    return g_strdup(place_end ? place_end + 3 : natsStatus_GetText(status));
}

static const char *setting(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

/* The library goes by the server's offer alone, so tls:// would otherwise allow plain text. */
static natsStatus set_tls(natsOptions *options, const char *url)
{
    const char *authority = setting("NATS_CA");
    const char *certificate = setting("NATS_CERT");
    bool is_wanted = g_ascii_strncasecmp(url, "tls://", 6) == 0 || authority || certificate;
    natsStatus status = is_wanted ? natsOptions_SetSecure(options, true) : NATS_OK;
    if (status == NATS_OK && authority) {
        status = natsOptions_LoadCATrustedCertificates(options, authority);
    }
    if (status == NATS_OK && certificate) {
        status = natsOptions_LoadCertificatesChain(options, certificate,
                                                   setting("NATS_KEY") ?: certificate);
    }
    return status;
}

static natsStatus set_credentials(natsOptions *options)
{
    const char *file = setting("NATS_CREDS");
    if (file) {
        return natsOptions_SetUserCredentialsFromFiles(options, file, NULL);
    }
    return setting("NATS_USER")
               ? natsOptions_SetUserInfo(options, setting("NATS_USER"), setting("NATS_PASSWORD"))
               : natsOptions_SetToken(options, setting("NATS_TOKEN"));
}

/* The default prints them, and each also shows as a call that fails. */
static void ignore_error(natsConnection *connection G_GNUC_UNUSED,
                         natsSubscription *subscription G_GNUC_UNUSED,
                         natsStatus status G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
}

static natsStatus configure(natsOptions *options, const char *url)
{
    natsOptions_SetName(options, "judge");
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_MS);
    natsOptions_SetReconnectJitter(options, RECONNECT_MS, RECONNECT_MS);
    natsOptions_SetPingInterval(options, PING_MS);
    natsOptions_SetWriteDeadline(options, WRITE_MS);
    natsOptions_SetFailRequestsOnDisconnect(options, true);
    natsOptions_SetErrorHandler(options, ignore_error, NULL);
    return natsOptions_SetURL(options, url) ?: set_tls(options, url) ?: set_credentials(options);
}

static char *hide_credentials(const char *url)
{
    const char *scheme_end = strstr(url, "://");
    const char *at = strrchr(url, '@');
    int scheme_length = scheme_end && at > scheme_end ? (int)(scheme_end + 3 - url) : 0;
    return at ? g_strdup_printf("%.*s%s", scheme_length, url, at + 1) : g_strdup(url);
}

static const char *advise(natsStatus status)
{
    switch (status) {
    case NATS_NO_SERVER:
    case NATS_TIMEOUT:
        return "; is `nats-server -js` running there?";
    case NATS_CONNECTION_AUTH_FAILED:
        return "; set NATS_USER and NATS_PASSWORD, NATS_TOKEN or NATS_CREDS";
    case NATS_SSL_ERROR:
        return "; check NATS_CA, NATS_CERT and NATS_KEY";
    default:
        return "";
    }
}

Bus *bus_connect(const char *url, GError **error)
{
    g_autoptr(Bus) bus = g_new0(Bus, 1);
    g_rw_lock_init(&bus->answering);
    bus->url = hide_credentials(url);
    natsOptions *options = NULL;
    natsStatus status = natsOptions_Create(&options) ?: configure(options, url)
                                                    ?: natsConnection_Connect(&bus->connection, options);
    g_autofree char *cause = status == NATS_OK ? NULL : bus_explain(status);
    natsOptions_Destroy(options);
    if (cause) {
        /* The library quotes a URL that it cannot read, password and all. */
        g_autoptr(GString) shown = g_string_new(cause);
        g_string_replace(shown, url, bus->url, 0);
        error_input(error, "%s: cannot connect: %s%s", bus->url, shown->str, advise(status));
        return NULL;
    }
    return g_steal_pointer(&bus);
}

void bus_close(Bus *bus)
{
    g_rw_lock_writer_lock(&bus->answering);
    natsConnection_Close(bus->connection);
    g_rw_lock_writer_unlock(&bus->answering);
}

void bus_free(Bus *bus)
{
    natsConnection_Destroy(bus->connection);
    g_rw_lock_clear(&bus->answering);
    g_free(bus->url);
    g_free(bus);
}

bool bus_is_up(const Bus *bus)
{
    return natsConnection_Status(bus->connection) == NATS_CONN_STATUS_CONNECTED;
}

bool bus_check_open(const Bus *bus, GError **error)
{
    const char *cause = NULL;
    if (!natsConnection_IsClosed(bus->connection)) {
        return true;
    }
    natsConnection_GetLastError(bus->connection, &cause);
    return error_input(error, "%s: the server ended the connection: %s", bus->url, cause ?: "");
}

static const void *data_of(GBytes *body)
{
    return body ? g_bytes_get_data(body, NULL) : NULL;
}

static int size_of(GBytes *body)
{
    return body ? (int)g_bytes_get_size(body) : 0;
}

/* While the connection is down the library would save messages up, and send them stale. */
void bus_tell(Bus *bus, const char *subject, GBytes *body)
{
    if (bus_is_up(bus)) {
        natsConnection_Publish(bus->connection, subject, data_of(body), size_of(body));
    }
}

char *bus_ask(Bus *bus, const char *subject, GBytes *body)
{
    natsMsg *reply = NULL;
    if (!bus_is_up(bus) || natsConnection_Request(&reply, bus->connection, subject, data_of(body),
                                                  size_of(body), REPLY_MS) != NATS_OK) {
        return NULL;
    }
    char *text = g_strndup(natsMsg_GetData(reply) ?: "", natsMsg_GetDataLength(reply));
    natsMsg_Destroy(reply);
    return text;
}

typedef struct {
    Bus *bus;
    natsSubscription *subscription;
    BusHandler *handler;
    void *context;
} Listener;

static void handle(const Listener *listener, natsMsg *message)
{
    g_autoptr(GBytes) body =
        g_bytes_new_static(natsMsg_GetData(message), natsMsg_GetDataLength(message));
    g_autofree char *reply =
        listener->handler(natsMsg_GetSubject(message), body, listener->context);
    if (reply && natsMsg_GetReply(message)) {
        natsConnection_PublishString(listener->bus->connection, natsMsg_GetReply(message), reply);
    }
}

static void *listen_until_closed(void *data)
{
    g_autofree Listener *listener = data;
    while (natsSubscription_IsValid(listener->subscription)) {
        natsMsg *message = NULL;
        if (natsSubscription_NextMsg(&message, listener->subscription, QUIET_MS) == NATS_OK) {
            g_rw_lock_reader_lock(&listener->bus->answering);
            handle(listener, message);
            g_rw_lock_reader_unlock(&listener->bus->answering);
            natsMsg_Destroy(message);
        } else {
            g_free(listener->handler(NULL, NULL, listener->context));
        }
    }
    g_free(listener->handler(NULL, NULL, listener->context));
    natsSubscription_Destroy(listener->subscription);
    return NULL;
}

GThread *bus_listen(Bus *bus, const char *subject, BusHandler *handler, void *context)
{
    Listener listener = {bus, .handler = handler, .context = context};
    natsConnection_SubscribeSync(&listener.subscription, bus->connection, subject);
    return g_thread_new("listener", listen_until_closed, g_memdup2(&listener, sizeof listener));
}
