#include "site/http/server.h"

#include "base/json.h"
#include "site/api/routes.h"
#include "site/http/body.h"
#include "site/http/https_port.h"
#include "site/site_lifecycle.h"

#include <fcntl.h>

enum {
    /* One address may be a whole room behind a NAT or a proxy, so it gets all but a reserve. */
    MAX_CONNECTIONS = 4000,
    MAX_CONNECTIONS_PER_ADDRESS = 3500,
    IDLE_SECONDS = 120,
    STACK_BYTES = 1024 * 1024,
    /* A refused body is read to its end, or the client may never see why; but only this far. */
    MAX_DRAINED_BYTES = 64 * 1024 * 1024,
};

struct HttpServer {
    const Endpoint *endpoint;
    HttpsPort *https_port; /* NULL for plain HTTP, where the daemon accepts by itself */
    Site *site;
    struct MHD_Daemon *daemon;
};

/* One request, from its headers to its reply. */
typedef struct {
    HttpRequest request;
    const Route *route;
    RequestBody body;
    size_t drained_bytes;
    GError *error;
} HttpExchange;

static void exchange_free(void *context G_GNUC_UNUSED,
                          struct MHD_Connection *connection G_GNUC_UNUSED, void **slot,
                          enum MHD_RequestTerminationCode code G_GNUC_UNUSED)
{
    g_autofree HttpExchange *exchange = g_steal_pointer(slot);
    if (exchange) {
        for (size_t index = 0; index < MAX_CAPTURES; index++) {
            g_free(exchange->request.captures[index]);
        }
        g_free(exchange->request.address);
        g_free(exchange->request.authority);
        course_access_clear(&exchange->request.course_access);
        access_clear(&exchange->request.access);
        g_free(exchange->request.location);
        json_decref(exchange->request.body);
        g_clear_pointer(&exchange->request.uploads, g_ptr_array_unref);
        g_bytes_unref(exchange->request.archive);
        body_clear(&exchange->body);
        g_clear_error(&exchange->error);
    }
}

static HttpExchange *begin_exchange(const HttpServer *http, struct MHD_Connection *connection,
                                    const char *method, const char *path)
{
    HttpExchange *exchange = g_new0(HttpExchange, 1);
    const Proxy *proxy = &http->endpoint->proxy;
    exchange->request = (HttpRequest){
        .access = {.site = http->site, .now_ms = site_now_ms()},
        .connection = connection,
        .is_secure = http->endpoint->certificate || forwarding_is_secure(proxy, connection),
        .address = forwarding_client_address(proxy, connection),
        .authority = forwarding_host(proxy, connection),
        .status = MHD_HTTP_OK,
    };
    exchange->route = routes_admit(&exchange->request, method, path, &exchange->error);
    unsigned flags = exchange->route ? exchange->route->flags : 0;
    exchange->body.limit_kib = flags & ROUTE_TAKES_FILES ? BODY_LARGE_KIB : BODY_SMALL_KIB;
    if (flags & ROUTE_TAKES_LARGE_FILES) {
        exchange->body.limit_kib = BODY_COURSEWORK_KIB;
    }
    if (flags & ROUTE_TAKES_ARCHIVE) {
        body_expect_archive(&exchange->body, &exchange->request, http->site->config->folder,
                            &exchange->error);
    }
    return exchange;
}

/* NULL if it is refused, or was already. */
static json_t *handle(HttpExchange *exchange, const char *path)
{
    if (exchange->error) {
        return NULL;
    }
    HttpRequest *request = &exchange->request;
    const Route *route = exchange->route;
    bool may_be_form = (route->flags & ROUTE_TAKES_FILES) && g_str_has_prefix(path, "/api");
    if (strcmp(route->method, "GET") != 0 &&
        !body_parse(&exchange->body, request, may_be_form, &exchange->error)) {
        return NULL;
    }
    return routes_run(request, route, &exchange->error);
}

/* There is no `error` if a handler's JSON could not be built. */
static json_t *reply_failure(HttpRequest *request, const GError *error)
{
    const char *message = error ? error->message : "the server could not make its reply";
    request->status = error ? refusal_status(error) : MHD_HTTP_INTERNAL_SERVER_ERROR;
    return json_pack("{si so}", "code", (int)request->status, "message", json_from_text(message));
}

static void add_headers(const HttpRequest *request, const char *path)
{
    static const char *const HEADERS[][2] = {
        {"Content-Security-Policy",
         "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
         "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(HEADERS); index++) {
        if (!MHD_get_response_header(request->response, HEADERS[index][0])) {
            MHD_add_response_header(request->response, HEADERS[index][0], HEADERS[index][1]);
        }
    }
    if (request->location) {
        MHD_add_response_header(request->response, "Location", request->location);
    }
    if (g_str_has_prefix(path, "/api")) {
        MHD_add_response_header(request->response, "Access-Control-Allow-Origin", "*");
    }
    if (g_str_has_prefix(path, "/api") && request->status == REFUSED_UNAUTHORIZED) {
        MHD_add_response_header(request->response, "WWW-Authenticate",
                                "Basic realm=\"judge\", charset=\"UTF-8\"");
    }
}

static enum MHD_Result respond(HttpExchange *exchange, const char *path)
{
    HttpRequest *request = &exchange->request;
    json_auto_t *reply = handle(exchange, path) ?: reply_failure(request, exchange->error);
    if (!request->response) {
        char *text = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(15));
        g_autoptr(GBytes) content = g_bytes_new_take(text, text ? strlen(text) : 0);
        reply_bytes(request, content, "application/json");
    }
    add_headers(request, path);
    enum MHD_Result result =
        MHD_queue_response(request->connection, request->status, request->response);
    MHD_destroy_response(request->response);
    return result;
}

/* Called for the headers, for each piece of the body, and once more at its end. */
static enum MHD_Result on_request_data(void *context, struct MHD_Connection *connection,
                                       const char *path, const char *method,
                                       const char *version G_GNUC_UNUSED, const char *data,
                                       size_t *size, void **slot)
{
    HttpExchange *exchange = *slot;
    if (!exchange) {
        *slot = begin_exchange(context, connection, method, path);
        return MHD_YES;
    }
    if (*size == 0) {
        return respond(exchange, path);
    }
    if (!exchange->error && !body_append(&exchange->body, data, *size, &exchange->error)) {
        body_clear(&exchange->body);
    }
    exchange->drained_bytes += exchange->error ? *size : 0;
    *size = 0;
    return exchange->drained_bytes <= MAX_DRAINED_BYTES ? MHD_YES : MHD_NO;
}

HttpServer *http_server_new(const Endpoint *endpoint)
{
    HttpServer *http = g_new0(HttpServer, 1);
    http->endpoint = endpoint;
    return http;
}

bool http_server_start(HttpServer *http, Site *site, GError **error)
{
    const Certificate *certificate = http->endpoint->certificate;
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
    struct MHD_OptionItem transport[3] = {0}; /* which ends in MHD_OPTION_END */
    if (certificate) {
        flags |= MHD_USE_TLS | MHD_USE_NO_LISTEN_SOCKET;
        transport[0] = (struct MHD_OptionItem){MHD_OPTION_HTTPS_MEM_KEY, 0, certificate->key_pem};
        transport[1] = (struct MHD_OptionItem){MHD_OPTION_HTTPS_MEM_CERT, 0, certificate->pem};
    } else {
        /* The daemon closes the socket that it is given. */
        int socket = fcntl(http->endpoint->socket, F_DUPFD_CLOEXEC, 0);
        if (socket < 0) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "the web server cannot start");
        }
        transport[0] = (struct MHD_OptionItem){MHD_OPTION_LISTEN_SOCKET, socket, NULL};
    }
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, NULL},
        {MHD_OPTION_PER_IP_CONNECTION_LIMIT, MAX_CONNECTIONS_PER_ADDRESS, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_THREAD_STACK_SIZE, STACK_BYTES, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    http->site = site;
    http->daemon = MHD_start_daemon(
        flags, 0, NULL, NULL, on_request_data, http, MHD_OPTION_NOTIFY_COMPLETED, exchange_free,
        NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_ARRAY, transport, MHD_OPTION_END);
    if (!http->daemon) {
        return error_system(error, "the web server cannot start");
    }
    if (!certificate) {
        return true;
    }
    http->https_port = https_port_open(http->endpoint->socket, http->daemon, error);
    return http->https_port != NULL;
}

void http_server_free(HttpServer *http)
{
    g_clear_pointer(&http->https_port, https_port_free);
    if (http->daemon) {
        site_lifecycle_stop(http->site);
        MHD_stop_daemon(http->daemon);
    }
    g_free(http);
}
