#include "site/http/reply.h"

#include "base/file.h"
#include "problem/statement/pictures.h"
#include "site/members/logins.h"

enum { STREAM_BLOCK_BYTES = 4096 };

json_t *reply_bytes(HttpRequest *request, GBytes *content, const char *type)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    request->response = MHD_create_response_from_buffer_with_free_callback_cls(
        size, (void *)data, (MHD_ContentReaderFreeCallback)g_bytes_unref, g_bytes_ref(content));
    MHD_add_response_header(request->response, "Content-Type", type);
    return json_null();
}

json_t *reply_json_text(HttpRequest *request, GBytes *text)
{
    g_autoptr(GBytes) taken = text;
    return taken ? reply_bytes(request, taken, "application/json") : NULL;
}

const char *reply_type_of(const char *name)
{
    static const char *const TYPES[][2] = {
        {"html", "text/html; charset=utf-8"},
        {"css", "text/css; charset=utf-8"},
        {"js", "text/javascript; charset=utf-8"},
        {"csv", "text/csv; charset=utf-8"},
        {"woff2", "font/woff2"},
        {"pdf", "application/pdf"},
        {"zip", "application/zip"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(TYPES); index++) {
        if (g_ascii_strcasecmp(file_extension(name), TYPES[index][0]) == 0) {
            return TYPES[index][1];
        }
    }
    return pictures_media_type(name) ?: "application/octet-stream";
}

/* A PDF gets no sandbox policy: browsers would not show it, and they isolate its scripts anyway. */
json_t *reply_file(HttpRequest *request, GBytes *content, const char *name)
{
    const char *type = reply_type_of(name);
    bool is_pdf = strcmp(type, "application/pdf") == 0;
    bool is_image = g_str_has_prefix(type, "image/");
    reply_bytes(request, content, is_pdf || is_image ? type : "application/octet-stream");
    if (!is_pdf) {
        MHD_add_response_header(request->response, "Content-Security-Policy", "sandbox");
    }
    return json_null();
}

json_t *reply_one_of(HttpRequest *request, const Bundle *files, const char *name, GError **error)
{
    const BundleFile *file = files ? bundle_find(files, name) : NULL;
    if (!file) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no such file");
        return NULL;
    }
    return reply_file(request, file->content, file->name);
}

json_t *reply_download(HttpRequest *request, GBytes *content, const char *name)
{
    g_autofree char *disposition = g_strdup_printf("attachment; filename=\"%s\"", name);
    reply_bytes(request, content, reply_type_of(name));
    MHD_add_response_header(request->response, "Content-Disposition", disposition);
    return json_null();
}

json_t *reply_cookie(HttpRequest *request, const char *cookie)
{
    g_autoptr(GBytes) nothing = g_bytes_new_static("{}", 2);
    g_autofree char *name = request_cookie_name(request);
    g_autofree char *header = g_strdup_printf(
        "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Strict%s", name, cookie ?: "",
        cookie ? LOGIN_DAYS * 24 * 60 * 60 : 0, request->is_secure ? "; Secure" : "");
    reply_bytes(request, nothing, "application/json");
    MHD_add_response_header(request->response, "Set-Cookie", header);
    return json_null();
}

typedef struct {
    Changes *changes;
    ReplyStreamNext *next;
    void *context;
    GString *unsent;
    bool has_ended;
    bool has_failed;
} ReplyStream;

/* A stream that refreshes its access fails once the viewer's login has ended. */
static void refill(ReplyStream *stream)
{
    g_autoptr(GError) error = NULL;
    if (changes_are_stopped(stream->changes)) {
        stream->has_ended = true;
        return;
    }
    stream->has_ended = !stream->next(stream->context, stream->unsent, &error);
    if (error) {
        g_string_truncate(stream->unsent, 0);
        stream->has_failed = error->domain != REFUSAL;
    }
}

static ssize_t read_stream(void *data, uint64_t position G_GNUC_UNUSED, char *buffer, size_t room)
{
    ReplyStream *stream = data;
    while (stream->unsent->len == 0 && !stream->has_ended) {
        refill(stream);
    }
    if (stream->has_failed) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    ssize_t size = (ssize_t)MIN(room, stream->unsent->len);
    memcpy(buffer, stream->unsent->str, size);
    g_string_erase(stream->unsent, 0, size);
    return size ?: MHD_CONTENT_READER_END_OF_STREAM;
}

static void free_stream(void *data)
{
    ReplyStream *stream = data;
    g_string_free(stream->unsent, TRUE);
    g_free(stream->context);
    g_free(stream);
}

json_t *reply_stream(HttpRequest *request, const char *type, ReplyStreamNext *next, void *context)
{
    ReplyStream stream = {
        .changes = request->access.site->changes,
        .next = next,
        .context = context,
        .unsent = g_string_new(NULL),
    };
    request->response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream,
                                          g_memdup2(&stream, sizeof stream), free_stream);
    MHD_add_response_header(request->response, "Content-Type", type);
    return json_null();
}
