#include "site/http/request.h"

const char *request_header(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_argument(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

/* A browser shares cookies between ports, so each site has a name of its own. */
char *request_cookie_name(const HttpRequest *request)
{
    return g_strconcat("judge-", request->access.site->config->id, NULL);
}

const char *request_cookie(const HttpRequest *request)
{
    g_autofree char *name = request_cookie_name(request);
    return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, name);
}

const char *request_text(const HttpRequest *request, const char *key)
{
    return json_string_value(json_object_get(request->body, key));
}

bool request_has(const HttpRequest *request, const char *key)
{
    const json_t *value = json_object_get(request->body, key);
    return value && !json_is_null(value);
}

bool request_flag(const HttpRequest *request, const char *key)
{
    return json_is_true(json_object_get(request->body, key));
}

gint64 request_id(const HttpRequest *request, size_t capture)
{
    gint64 id = 0;
    g_ascii_string_to_signed(request->captures[capture], 10, 1, G_MAXINT64, &id, NULL);
    return id;
}

bool request_switch(const HttpRequest *request, const char *name)
{
    return g_strcmp0(request_argument(request, name), "true") == 0;
}

char *request_file_name(const HttpRequest *request)
{
    char *name = g_utf8_make_valid(request_argument(request, "file") ?: "the archive", -1);
    return g_strdelimit(name, "/", '-');
}

GBytes *request_sent_file(const HttpRequest *request)
{
    size_t size = 0;
    guchar *data = g_base64_decode(request_text(request, "base64") ?: "", &size);
    return g_bytes_new_take(data, size);
}
