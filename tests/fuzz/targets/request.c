/*
 * Each part is a request to a running contest. Its name is "USER METHOD PATH [CONTENT-TYPE]", where
 * the user is "team", "host" or anything else for the public, and its content is the body.
 *
 * The real server answers, on a Unix socket in the scratch folder. It has no workers and is told
 * from the start that it is stopping, so it judges nothing and no request waits.
 */
#include "base/file.h"
#include "problem/snapshot/snapshot.h"
#include "site/contest/clock_control.h"
#include "site/http/assets.h"
#include "site/http/server.h"
#include "site/members/passwords.h"
#include "site/site_lifecycle.h"
#include "tests/fuzz/fuzz.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const char CONTEST[] =
    "==> contest.yaml\n{id: club, duration: '5:00:00', signup: true, languages: [c, python3]}\n"
    "==> problems.yaml\n[sum]\n"
    "==> accounts.yaml\n[{username: team, password: password},\n"
    " {username: host, password: password, type: admin}]\n"
    "==> problems/sum/1.in\n1 2\n==> problems/sum/1.ans\n3\n";

static struct {
    SiteConfig *config;
    Site *site;
    Endpoint endpoint;
    HttpServer *http;
    struct sockaddr_un address;
} server;

static bool prepare(Engine *engine G_GNUC_UNUSED, Problem *problem,
                    json_t *last_verdict G_GNUC_UNUSED, GError **error)
{
    return snapshot_take(problem, error);
}

static Engine *make_idle_engine(void)
{
    Engine *engine = g_new0(Engine, 1);
    engine->languages = fuzz_languages();
    engine->box_config = box_config_new((char *[]){NULL});
    engine->pool = pool_new(engine->box_config, NULL, 0);
    memory_quota_init(&engine->memory_quota, 0);
    return engine;
}

static void open_server(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = fuzz_fresh_folder("contest");
    fuzz_write_parts(folder, CONTEST);
    server.config = site_config_load(folder, fuzz_languages(), &error);
    g_assert_no_error(error);
    server.site = site_lifecycle_open(server.config, make_idle_engine(), prepare, &error);
    g_assert_no_error(error);
    g_assert_true(
        clock_control_apply(server.site, server.site->only_contest, CLOCK_START, 0, &error));
    site_lifecycle_stop(server.site);

    server.address.sun_family = AF_UNIX;
    g_snprintf(server.address.sun_path, sizeof server.address.sun_path, "%s/socket", folder);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    g_assert_no_errno(bind(listener, (struct sockaddr *)&server.address, sizeof server.address));
    g_assert_no_errno(listen(listener, 1));
    server.endpoint.socket = listener;
    server.http = http_server_new(&server.endpoint);
    g_assert_true(http_server_start(server.http, server.site, NULL));
}

static void close_server(void)
{
    if (server.site) {
        http_server_free(server.http);
        file_close(&server.endpoint.socket);
        g_clear_pointer(&server.site, site_lifecycle_close);
        site_config_free(server.config);
    }
}

/* NULL if the part's name is too short. HTTP/1.0 has the reply come in one piece. */
static GString *write_request(const BundleFile *part)
{
    g_auto(GStrv) words = g_strsplit(part->name, " ", 4);
    if (g_strv_length(words) < 3 || strchr(part->name, '\r')) {
        return NULL;
    }
    size_t size = 0;
    const char *body = g_bytes_get_data(part->content, &size);
    GString *request = g_string_new(NULL);
    g_string_printf(request, "%s %s HTTP/1.0\r\nContent-Length: %zu\r\nContent-Type: %s\r\n",
                    words[1], words[2], size, words[3] ?: "application/json");
    if (strcmp(words[0], "team") == 0 || strcmp(words[0], "host") == 0) {
        g_autofree char *login = g_strconcat(words[0], ":password", NULL);
        g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
        g_string_append_printf(request, "Authorization: Basic %s\r\n", encoded);
    }
    g_string_append(request, "\r\n");
    return g_string_append_len(request, body, (gssize)size);
}

static GString *exchange(const GString *request)
{
    auto_fd fd = socket(AF_UNIX, SOCK_STREAM, 0);
    g_assert_no_errno(connect(fd, (struct sockaddr *)&server.address, sizeof server.address));
    file_write_all(fd, request->str, request->len); /* the server may refuse it half-way */
    GString *reply = g_string_new(NULL);
    char block[4096];
    for (ssize_t size = 0; (size = TEMP_FAILURE_RETRY(read(fd, block, sizeof block))) > 0;) {
        g_string_append_len(reply, block, size);
    }
    return reply;
}

/* Returns the status; 0 if libmicrohttpd hung up on what is not HTTP. */
static int check_reply(const char *reply)
{
    const char *body = strstr(reply, "\r\n\r\n");
    int status = body ? atoi(reply + strlen("HTTP/1.1 ")) : 0;
    bool is_json = body && g_strstr_len(reply, body + 2 - reply, ": application/json\r\n");
    if (is_json && body[4]) {
        json_auto_t *value = json_loads(body, JSON_ALLOW_NUL, NULL);
        if (!value || status == 500) {
            g_error("the reply is the server's own failure, or is not JSON: %s", reply);
        }
    }
    return status;
}

void fuzz_request(const Parts *parts)
{
    static bool has_begun;
    if (!has_begun) {
        has_begun = true;
        signal(SIGPIPE, SIG_IGN);
        g_autoptr(GError) error = NULL;
        g_assert_true(passwords_init(&error) && assets_load(&error));
        atexit(close_server);
    }
    if (!server.site) {
        open_server();
    }
    bool has_changed = false;
    for (size_t index = 0; index < parts->len; index++) {
        g_autoptr(GString) request = write_request(parts->pdata[index]);
        if (request) {
            g_autoptr(GString) reply = exchange(request);
            has_changed |= check_reply(reply->str) / 100 == 2 && strstr(request->str, "POST ");
        }
    }
    /* Each input meets a new contest, so that a failing one fails again by itself. */
    if (has_changed) {
        close_server();
    } else {
        rate_limit_free(server.site->rate_limits);
        server.site->rate_limits = rate_limit_new();
    }
}
