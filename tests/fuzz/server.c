#include "server.h"

#include "base/file.h"
#include "fuzz.h"
#include "pack.h"
#include "problem/snapshot/snapshot.h"
#include "site/contest/clock_control.h"
#include "site/course/versions/course_folders.h"
#include "site/http/assets.h"
#include "site/http/server.h"
#include "site/members/passwords.h"
#include "site/site_lifecycle.h"
#include "stand_in_box.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define FILE_MARK "file "

static const char *const USERS[] = {"team", "host", "ada", "ben", NULL};

static struct {
    const char *files;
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

static void open_server(const char *files)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = fuzz_fresh_folder("served");
    fuzz_write_parts(folder, files);
    server.files = files;
    server.config = site_config_load(folder, fuzz_languages(), &error);
    g_assert_no_error(error);
    server.site = site_lifecycle_open(server.config, stand_in_engine_new(), prepare, &error);
    g_assert_no_error(error);
    if (server.site->only_contest) {
        clock_control_apply(server.site, server.site->only_contest, CLOCK_START, 0, &error);
    } else {
        course_folders_take_in_all(server.site, &error);
    }
    g_assert_no_error(error);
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

static GBytes *make_body(GBytes *content, const GPtrArray *files)
{
    g_autofree char *text = part_text(content);
    if (files->len == 0) {
        return g_bytes_ref(content);
    }
    if (strcmp(g_strchomp(text), "ZIP") == 0) {
        return pack_archive("sent.zip", files);
    }
    size_t size = 0;
    const guchar *data = g_bytes_get_data(bundle_file(files, files->len - 1)->content, &size);
    g_autofree char *encoded = g_base64_encode(data, size);
    GString *body = g_string_new(text);
    g_string_replace(body, "BASE64", encoded, 1);
    return g_string_free_to_bytes(body);
}

/* NULL if the part's name is too short. HTTP/1.0 has the reply come in one piece. */
static GString *write_request(const BundleFile *part, const GPtrArray *files)
{
    g_auto(GStrv) words = g_strsplit(part->name, " ", 4);
    if (g_strv_length(words) < 3 || strchr(part->name, '\r')) {
        return NULL;
    }
    size_t size = 0;
    g_autoptr(GBytes) content = make_body(part->content, files);
    const char *body = g_bytes_get_data(content, &size) ?: "";
    GString *request = g_string_new(NULL);
    g_string_printf(request, "%s %s HTTP/1.0\r\nContent-Length: %zu\r\nContent-Type: %s\r\n",
                    words[1], words[2], size, words[3] ?: "application/json");
    if (g_strv_contains(USERS, words[0])) {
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

/* Returns whether any may have changed something. */
static bool send_requests(const Parts *parts)
{
    bool has_changed = false;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; index < parts->len; index++) {
        const BundleFile *part = parts->pdata[index];
        if (g_str_has_prefix(part->name, FILE_MARK)) {
            BundleFile file = {part->name + strlen(FILE_MARK), part->content};
            if (!fuzz_may_lead_out(&file)) {
                g_ptr_array_add(files, g_memdup2(&file, sizeof file));
            }
            continue;
        }
        g_autoptr(GString) request = write_request(part, files);
        g_ptr_array_set_size(files, 0);
        if (request) {
            g_autoptr(GString) reply = exchange(request);
            has_changed |= check_reply(reply->str) / 100 == 2 && strstr(request->str, "POST ");
            fuzz_show(part->name, reply->str);
        }
    }
    return has_changed;
}

void server_send_all(const char *files, const Parts *parts)
{
    static bool has_begun;
    if (!has_begun) {
        has_begun = true;
        signal(SIGPIPE, SIG_IGN);
        g_autoptr(GError) error = NULL;
        g_assert_true(passwords_init(&error) && assets_load(&error));
        atexit(close_server);
    }
    if (server.files != files) {
        close_server();
    }
    if (!server.site) {
        open_server(files);
    }
    stand_in_box_follow(parts, 0, parts->len);
    bool has_changed = send_requests(parts);
    stand_in_box_forget();
    /* Each input meets a new server, so that a failing one fails again by itself. */
    if (has_changed) {
        close_server();
    } else {
        rate_limit_free(server.site->rate_limits);
        server.site->rate_limits = rate_limit_new();
    }
}
