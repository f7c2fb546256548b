#include "engine/cluster/connection.h"

#include "base/text.h"

enum {
    RECONNECT_MS = 250,
    PING_MS = 5000,
    WRITE_MS = 10 * 1000,
    REPLY_MS = 10 * 1000,
    QUIET_MS = 250,
};

char *connection_explain(natsStatus status)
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
    if (setting("NATS_USER")) {
        return natsOptions_SetUserInfo(options, setting("NATS_USER"), setting("NATS_PASSWORD"));
    }
    return natsOptions_SetToken(options, setting("NATS_TOKEN"));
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
    natsStatus status = natsOptions_SetURL(options, url);
    if (status == NATS_OK) {
        status = set_tls(options, url);
    }
    return status == NATS_OK ? set_credentials(options) : status;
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

Connection *connection_connect(const char *url, GError **error)
{
    g_autoptr(Connection) connection = g_new0(Connection, 1);
    g_rw_lock_init(&connection->answering);
    connection->url = hide_credentials(url);
    natsOptions *options = NULL;
    natsStatus status = natsOptions_Create(&options);
    if (status == NATS_OK) {
        status = configure(options, url);
    }
    if (status == NATS_OK) {
        status = natsConnection_Connect(&connection->nats, options);
    }
    g_autofree char *cause = status == NATS_OK ? NULL : connection_explain(status);
    natsOptions_Destroy(options);
    if (cause) {
        /* The library quotes a URL that it cannot read, password and all. */
        g_autoptr(GString) shown = g_string_new(cause);
        text_replace_all(shown, url, connection->url);
        error_input(error, "%s: cannot connect: %s%s", connection->url, shown->str, advise(status));
        return NULL;
    }
    return g_steal_pointer(&connection);
}

void connection_close(Connection *connection)
{
    g_rw_lock_writer_lock(&connection->answering);
    natsConnection_Close(connection->nats);
    g_rw_lock_writer_unlock(&connection->answering);
}

void connection_free(Connection *connection)
{
    natsConnection_Destroy(connection->nats);
    g_rw_lock_clear(&connection->answering);
    g_free(connection->url);
    g_free(connection);
}

bool connection_is_up(const Connection *connection)
{
    return natsConnection_Status(connection->nats) == NATS_CONN_STATUS_CONNECTED;
}

bool connection_check_open(const Connection *connection, GError **error)
{
    const char *cause = NULL;
    if (!natsConnection_IsClosed(connection->nats)) {
        return true;
    }
    natsConnection_GetLastError(connection->nats, &cause);
    return error_input(error, "%s: the server ended the connection: %s", connection->url,
                       cause ?: "");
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
void connection_tell(Connection *connection, const char *subject, GBytes *body)
{
    if (connection_is_up(connection)) {
        natsConnection_Publish(connection->nats, subject, data_of(body), size_of(body));
    }
}

char *connection_ask(Connection *connection, const char *subject, GBytes *body)
{
    natsMsg *reply = NULL;
    if (!connection_is_up(connection) ||
        natsConnection_Request(&reply, connection->nats, subject, data_of(body), size_of(body),
                               REPLY_MS) != NATS_OK) {
        return NULL;
    }
    char *text = g_strndup(natsMsg_GetData(reply) ?: "", natsMsg_GetDataLength(reply));
    natsMsg_Destroy(reply);
    return text;
}

typedef struct {
    Connection *connection;
    natsSubscription *subscription;
    ConnectionHandler *handler;
    void *context;
} Subscriber;

static void handle(const Subscriber *listener, natsMsg *message)
{
    g_autoptr(GBytes) body =
        g_bytes_new_static(natsMsg_GetData(message), natsMsg_GetDataLength(message));
    g_autofree char *reply =
        listener->handler(natsMsg_GetSubject(message), body, listener->context);
    if (reply && natsMsg_GetReply(message)) {
        natsConnection_PublishString(listener->connection->nats, natsMsg_GetReply(message), reply);
    }
}

static void *listen_until_closed(void *data)
{
    g_autofree Subscriber *listener = data;
    while (natsSubscription_IsValid(listener->subscription)) {
        natsMsg *message = NULL;
        if (natsSubscription_NextMsg(&message, listener->subscription, QUIET_MS) == NATS_OK) {
            g_rw_lock_reader_lock(&listener->connection->answering);
            handle(listener, message);
            g_rw_lock_reader_unlock(&listener->connection->answering);
            natsMsg_Destroy(message);
        } else {
            g_free(listener->handler(NULL, NULL, listener->context));
        }
    }
    g_free(listener->handler(NULL, NULL, listener->context));
    natsSubscription_Destroy(listener->subscription);
    return NULL;
}

GThread *connection_listen(Connection *connection, const char *subject, ConnectionHandler *handler,
                           void *context)
{
    Subscriber listener = {connection, .handler = handler, .context = context};
    natsConnection_SubscribeSync(&listener.subscription, connection->nats, subject);
    return g_thread_new("listener", listen_until_closed, g_memdup2(&listener, sizeof listener));
}
