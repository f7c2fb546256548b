#include "site/http/https_port.h"

#include "base/file.h"
#include "base/pattern.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/eventfd.h>

enum {
    TLS_HANDSHAKE = 22,
    FIRST_BYTE_SECONDS = 60,
    MAX_PLAIN_CONNECTIONS = 500,
    PLAIN_IDLE_SECONDS = 10,
    RETRY_MS = 100,
};

struct HttpsPort {
    int socket;
    int stop_fd;
    struct MHD_Daemon *site;
    struct MHD_Daemon *redirects;
    GThread *thread;
};

/* The handler is given only the decoded path, without the query. */
static void *keep_target(void *context G_GNUC_UNUSED, const char *target,
                         struct MHD_Connection *connection G_GNUC_UNUSED)
{
    return g_strdup(target);
}

static void free_target(void *context G_GNUC_UNUSED,
                        struct MHD_Connection *connection G_GNUC_UNUSED, void **target,
                        enum MHD_RequestTerminationCode code G_GNUC_UNUSED)
{
    g_clear_pointer(target, g_free);
}

/* NULL if `host` is no host. One without a port means 80, which https would not assume. */
static char *name_https_url(const char *host, const char *target)
{
    if (!host || !pattern_matches("\\A([\\w.-]+|\\[[\\da-fA-F:.]+\\])(:\\d+)?\\z", 0, host)) {
        return NULL;
    }
    bool has_port = pattern_matches(":\\d+\\z", 0, host);
    bool is_path = target && pattern_matches("\\A/[!-~]*\\z", 0, target);
    return g_strconcat("https://", host, has_port ? "" : ":80", is_path ? target : "/", NULL);
}

/* A browser would remember a permanent one, even after a change to --plain-http. */
static enum MHD_Result redirect(void *context G_GNUC_UNUSED, struct MHD_Connection *connection,
                                const char *path G_GNUC_UNUSED, const char *method G_GNUC_UNUSED,
                                const char *version G_GNUC_UNUSED, const char *data G_GNUC_UNUSED,
                                size_t *size G_GNUC_UNUSED, void **target)
{
    static char text[] = "This server speaks only HTTPS. Begin its address with https://\n";
    g_autofree char *url =
        name_https_url(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host"), *target);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_PERSISTENT);
    MHD_add_response_header(response, "Content-Type", "text/plain");
    MHD_add_response_header(response, "Connection", "close");
    if (url) {
        MHD_add_response_header(response, "Location", url);
    }
    enum MHD_Result result = MHD_queue_response(
        connection, url ? MHD_HTTP_TEMPORARY_REDIRECT : MHD_HTTP_BAD_REQUEST, response);
    MHD_destroy_response(response);
    return result;
}

/* Returns false, with errno set, if there was none. */
static bool accept_one(const HttpsPort *port)
{
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    int fd = accept4(port->socket, (struct sockaddr *)&peer, &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd < 0) {
        return false;
    }
    /* Only a client that was silent for FIRST_BYTE_SECONDS has none yet. It is taken for TLS. */
    guchar first = TLS_HANDSHAKE;
    recv(fd, &first, 1, MSG_PEEK);
    /* This closes the connection if it cannot take it. */
    MHD_add_connection(first == TLS_HANDSHAKE ? port->site : port->redirects, fd,
                       (struct sockaddr *)&peer, size);
    return true;
}

static void *accept_until_stopped(void *data)
{
    const HttpsPort *port = data;
    struct pollfd events[] = {{.fd = port->stop_fd, .events = POLLIN},
                              {.fd = port->socket, .events = POLLIN}};
    while (!events[0].revents) {
        if (!accept_one(port) && errno != EAGAIN && errno != ECONNABORTED) {
            /* It is out of descriptors or memory, and trying again at once would only spin. */
            poll(events, 1, RETRY_MS);
        }
        poll(events, G_N_ELEMENTS(events), -1);
    }
    return NULL;
}

HttpsPort *https_port_open(int socket, struct MHD_Daemon *site, GError **error)
{
    g_autoptr(HttpsPort) port = g_new(HttpsPort, 1);
    *port = (HttpsPort){.socket = socket, .stop_fd = eventfd(0, EFD_CLOEXEC), .site = site};
    port->redirects = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC | MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL,
        redirect, NULL, MHD_OPTION_URI_LOG_CALLBACK, keep_target, NULL, MHD_OPTION_NOTIFY_COMPLETED,
        free_target, NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_PLAIN_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)PLAIN_IDLE_SECONDS, MHD_OPTION_END);
    /* The kernel holds a connection back until it has sent something, so none is waited for. */
    static const int SECONDS = FIRST_BYTE_SECONDS;
    if (port->stop_fd < 0 || !port->redirects ||
        setsockopt(socket, IPPROTO_TCP, TCP_DEFER_ACCEPT, &SECONDS, sizeof SECONDS) < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "the web server cannot start");
        return NULL;
    }
    port->thread = g_thread_new("accept", accept_until_stopped, port);
    return g_steal_pointer(&port);
}

void https_port_free(HttpsPort *port)
{
    if (port->thread) {
        eventfd_write(port->stop_fd, 1);
        g_thread_join(port->thread);
    }
    if (port->redirects) {
        MHD_stop_daemon(port->redirects);
    }
    file_close(&port->stop_fd);
    g_free(port);
}
