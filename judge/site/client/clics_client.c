#include "site/client/clics_client.h"

#include "base/pattern.h"
#include "base/terminal.h"

#include <curl/curl.h>
#include <unistd.h>

#define CONNECT_SECONDS 10L
#define SILENCE_SECONDS 60L
#define MAX_REPLY_BYTES (32 << 20)

enum {
    HTTP_OK = 200,
    HTTP_REDIRECT = 300,
    HTTP_REFUSED = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
};

struct ClicsClient {
    CURL *curl;
    char *api; /* ends in "/", and holds no password: messages show it */
    char *contest;
    GString *reply;
    bool has_asked;
    bool may_recover;
    char cause[CURL_ERROR_SIZE];
};

static size_t append_reply(char *bytes, size_t size, size_t count, void *data)
{
    GString *reply = data;
    g_string_append_len(reply, bytes, (gssize)(size * count));
    return reply->len <= MAX_REPLY_BYTES ? size * count : 0;
}

static GUri *parse_url(const char *url, GError **error)
{
    g_autofree char *whole = g_strconcat(strstr(url, "://") ? "" : "http://", url, NULL);
    g_autoptr(GUri) uri = g_uri_parse(whole, G_URI_FLAGS_ENCODED, NULL);
    if (!uri || !g_uri_get_host(uri) || !*g_uri_get_host(uri) ||
        !g_strv_contains((const char *[]){"http", "https", NULL}, g_uri_get_scheme(uri))) {
        error_input(error, "the server's URL must look like http://HOST:PORT or https://HOST");
        return NULL;
    }
    if (g_uri_get_userinfo(uri)) {
        error_input(error, "other users can read a password in a URL; put it in ~/.netrc");
        return NULL;
    }
    return g_steal_pointer(&uri);
}

static char *find_api(GUri *uri)
{
    g_auto(GStrv) parts =
        pattern_split("(/api(/v4)?)?(/contests/[^/]+)?/*\\z", 0, g_uri_get_path(uri));
    g_autofree char *path = g_strconcat(parts[0], "/api/", NULL);
    return g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(uri), NULL, g_uri_get_host(uri),
                      g_uri_get_port(uri), path, NULL, NULL);
}

static char *find_contest(GUri *uri)
{
    const char *path = g_uri_get_path(uri);
    return pattern_matches("/contests/[^/]+/*\\z", 0, path) ? g_path_get_basename(path) : NULL;
}

ClicsClient *clics_client_new(const char *url, const char *ca_path, GError **error)
{
    g_autoptr(GUri) uri = parse_url(url, error);
    if (!uri) {
        return NULL;
    }
    CURL *curl = curl_easy_init();
    if (!curl) {
        error_system(error, "cannot start libcurl");
        return NULL;
    }
    ClicsClient *client = g_new(ClicsClient, 1);
    *client = (ClicsClient){.curl = curl,
                            .api = find_api(uri),
                            .contest = find_contest(uri),
                            .reply = g_string_new(NULL)};
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "judge");
    curl_easy_setopt(curl, CURLOPT_NETRC, (long)CURL_NETRC_OPTIONAL);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, SILENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, client->cause);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_reply);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, client->reply);
    if (ca_path) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, ca_path);
    }
    return client;
}

void clics_client_free(ClicsClient *client)
{
    curl_easy_cleanup(client->curl);
    g_string_free(client->reply, true);
    g_free(client->api);
    g_free(client->contest);
    g_free(client);
}

const char *clics_client_contest(const ClicsClient *client)
{
    return client->contest;
}

bool clics_client_may_recover(const ClicsClient *client)
{
    return client->may_recover;
}

/* Asks only once, and only if someone is there to answer. */
static bool ask_for_account(ClicsClient *client)
{
    if (client->has_asked || !isatty(STDIN_FILENO)) {
        return false;
    }
    client->has_asked = true;
    char name[256];
    terminal_print(stderr, STYLE_PLAIN, "User name for %s: ", client->api);
    char *password = fgets(name, sizeof name, stdin) ? getpass("Password: ") : NULL;
    if (!password) {
        return false;
    }
    curl_easy_setopt(client->curl, CURLOPT_NETRC, (long)CURL_NETRC_IGNORED);
    curl_easy_setopt(client->curl, CURLOPT_USERNAME, g_strstrip(name));
    curl_easy_setopt(client->curl, CURLOPT_PASSWORD, password);
    explicit_bzero(password, strlen(password));
    return true;
}

static bool fail_unanswered(ClicsClient *client, CURLcode code, bool posting, GError **error)
{
    const char *cause = *client->cause ? client->cause : curl_easy_strerror(code);
    long sent_bytes = 0;
    curl_easy_getinfo(client->curl, CURLINFO_REQUEST_SIZE, &sent_bytes);
    if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) {
        return error_input(error, "cannot trust %s: %s; give the host's certificate with --cacert",
                           client->api, cause);
    }
    if (client->reply->len > MAX_REPLY_BYTES) {
        return error_system(error, "%s sent more than %d MiB", client->api, MAX_REPLY_BYTES >> 20);
    }
    client->may_recover = true;
    if (posting && sent_bytes > 0) {
        return error_system(error,
                            "%s did not answer: %s. The submission may have arrived: look at your "
                            "submissions before you send it again",
                            client->api, cause);
    }
    return error_input(error, "cannot reach %s: %s; check --url", client->api, cause);
}

static bool fail_with_status(ClicsClient *client, long status, const json_t *reply, GError **error)
{
    client->may_recover = status >= HTTP_SERVER_ERROR || status == HTTP_TOO_MANY_REQUESTS;
    const char *message = json_string_value(json_object_get(reply, "message"));
    if (status == HTTP_UNAUTHORIZED) {
        return error_input(error,
                           "%s needs a right user name and password; type them at a terminal, or "
                           "put \"machine HOST login NAME password PASSWORD\" in ~/.netrc",
                           client->api);
    }
    if (status >= HTTP_SERVER_ERROR) {
        return error_system(error, "the server failed: %s (HTTP %ld)", message ?: "no reason given",
                            status);
    }
    if (status >= HTTP_REFUSED && message) {
        return error_input(error, "the server refused: %s (HTTP %ld)", message, status);
    }
    const char *target = NULL;
    curl_easy_getinfo(client->curl, CURLINFO_REDIRECT_URL, &target);
    if (target) {
        return error_input(error, "%s redirects to %s; if you trust that server, give it as --url",
                           client->api, target);
    }
    return error_input(error, "%s does not answer as a contest's API does (HTTP %ld); check --url",
                       client->api, status);
}

typedef enum { REPLY_LIST, REPLY_CREATED, REPLY_OBJECT } ReplyKind;

static bool is_expected(const json_t *reply, ReplyKind kind)
{
    if (kind == REPLY_CREATED) {
        return json_is_string(json_object_get(reply, "id"));
    }
    return kind == REPLY_LIST ? json_is_array(reply) : json_is_object(reply);
}

/* The method and the body must be set. */
static json_t *perform_request(ClicsClient *client, const char *url, ReplyKind kind, GError **error)
{
    bool creates = kind == REPLY_CREATED;
    curl_easy_setopt(client->curl, CURLOPT_URL, url);
    /* libcurl silently repeats a request if a reused connection dies: it would submit twice. */
    curl_easy_setopt(client->curl, CURLOPT_FRESH_CONNECT, (long)creates);
    client->may_recover = false;
    long status = 0;
    do {
        g_string_truncate(client->reply, 0);
        CURLcode code = curl_easy_perform(client->curl);
        if (code != CURLE_OK) {
            fail_unanswered(client, code, creates, error);
            return NULL;
        }
        curl_easy_getinfo(client->curl, CURLINFO_RESPONSE_CODE, &status);
    } while (status == HTTP_UNAUTHORIZED && ask_for_account(client));
    json_auto_t *reply = json_loadb(client->reply->str, client->reply->len, JSON_ALLOW_NUL, NULL);
    if (status < HTTP_OK || status >= HTTP_REDIRECT || !is_expected(reply, kind)) {
        fail_with_status(client, status, reply, error);
        return NULL;
    }
    return json_incref(reply);
}

json_t *clics_client_list(ClicsClient *client, const char *path, GError **error)
{
    g_autofree char *url = g_strconcat(client->api, path, NULL);
    curl_easy_setopt(client->curl, CURLOPT_HTTPGET, 1L);
    return perform_request(client, url, REPLY_LIST, error);
}

json_t *clics_client_ask_site(ClicsClient *client, const char *path, const json_t *body,
                              GError **error)
{
    g_autofree char *top = g_strndup(client->api, strlen(client->api) - strlen("api/"));
    g_autofree char *url = g_strconcat(top, path, NULL);
    g_autofree char *text = body ? json_dumps(body, JSON_COMPACT) : NULL;
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    curl_easy_setopt(client->curl, CURLOPT_HTTPGET, 1L);
    if (text) {
        curl_easy_setopt(client->curl, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(client->curl, CURLOPT_COPYPOSTFIELDS, text);
    }
    json_t *reply = perform_request(client, url, REPLY_OBJECT, error);
    curl_easy_setopt(client->curl, CURLOPT_HTTPHEADER, NULL);
    curl_slist_free_all(headers);
    return reply;
}

json_t *clics_client_post(ClicsClient *client, const char *path, char *const *fields,
                          const Bundle *files, GError **error)
{
    curl_mime *form = curl_mime_init(client->curl);
    for (char *const *field = fields; *field; field += 2) {
        curl_mimepart *part = curl_mime_addpart(form);
        curl_mime_name(part, field[0]);
        curl_mime_data(part, field[1], CURL_ZERO_TERMINATED);
    }
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        curl_mimepart *part = curl_mime_addpart(form);
        curl_mime_name(part, "code[]");
        curl_mime_filename(part, file->name);
        curl_mime_data(part, g_bytes_get_data(file->content, NULL) ?: "",
                       g_bytes_get_size(file->content));
    }
    g_autofree char *url = g_strconcat(client->api, path, NULL);
    curl_easy_setopt(client->curl, CURLOPT_MIMEPOST, form);
    json_t *reply = perform_request(client, url, REPLY_CREATED, error);
    curl_easy_setopt(client->curl, CURLOPT_MIMEPOST, NULL);
    curl_mime_free(form);
    return reply;
}
