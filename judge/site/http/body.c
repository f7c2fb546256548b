#include "site/http/body.h"

#include "base/json.h"

#include <fcntl.h>
#include <unistd.h>

enum { MAX_HELD_BYTES = 32 * 1024 * 1024, FORM_BUFFER_BYTES = 4096, MAX_PARTS = 200 };

static gint held_bytes;

static bool refuse_large_archive(GError **error)
{
    return refusal_set(error, REFUSED_TOO_LARGE,
                       "the archive is larger than the limit of %d MiB; copy the problem into the "
                       "site's problems/ folder instead",
                       BODY_ARCHIVE_MIB);
}

/* Another site's page would need CORS to send this content type. */
bool body_expect_archive(RequestBody *body, const HttpRequest *request, const char *folder,
                         GError **error)
{
    if (g_strcmp0(request_header(request, "Content-Type"), "application/octet-stream") != 0) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "the content type must be application/octet-stream");
    }
    guint64 bytes = g_ascii_strtoull(request_header(request, "Content-Length") ?: "", NULL, 10);
    if (bytes > (guint64)BODY_ARCHIVE_MIB << 20) {
        return refuse_large_archive(error);
    }
    g_autofree char *path = g_build_filename(folder, ".upload-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write in %s", folder);
    }
    unlink(path);
    body->archive = fdopen(fd, "w+");
    return true;
}

static bool append_to_archive(FILE *archive, const char *data, size_t size, GError **error)
{
    if (ftell(archive) + size > (size_t)BODY_ARCHIVE_MIB << 20) {
        return refuse_large_archive(error);
    }
    if (fwrite(data, 1, size, archive) != size || fflush(archive) != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "the server cannot store the upload");
    }
    return true;
}

static bool map_archive(FILE *archive, HttpRequest *request, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fileno(archive), FALSE, error);
    request->archive = file ? g_mapped_file_get_bytes(file) : NULL;
    request->body = json_object();
    return file != NULL;
}

void body_clear(RequestBody *body)
{
    g_clear_pointer(&body->archive, fclose);
    if (body->bytes) {
        g_atomic_int_add(&held_bytes, -(int)body->bytes->len);
        g_clear_pointer(&body->bytes, g_byte_array_unref);
    }
}

/* A small body is always taken, so that large ones cannot keep the others out. */
bool body_append(RequestBody *body, const char *data, size_t size, GError **error)
{
    if (body->archive) {
        return append_to_archive(body->archive, data, size, error);
    }
    body->bytes = body->bytes ?: g_byte_array_new();
    size_t total = body->bytes->len + size;
    if (total > body->limit_kib * 1024) {
        return refusal_set(error, REFUSED_TOO_LARGE,
                           "the request is larger than the limit of %zu KiB", body->limit_kib);
    }
    if (total > BODY_SMALL_KIB * 1024 && g_atomic_int_get(&held_bytes) > MAX_HELD_BYTES) {
        return refusal_set(error, REFUSED_UNAVAILABLE, "too many uploads are under way; try again");
    }
    g_atomic_int_add(&held_bytes, (int)size);
    g_byte_array_append(body->bytes, (const guint8 *)data, size);
    return true;
}

typedef struct {
    char *key;
    char *file; /* NULL for a field */
    GString *content;
} FormPart;

static void part_clear(void *data)
{
    FormPart *part = data;
    g_free(part->key);
    g_free(part->file);
    g_string_free(part->content, TRUE);
}

static enum MHD_Result add_piece(void *context, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                 const char *key, const char *file, const char *type G_GNUC_UNUSED,
                                 const char *encoding G_GNUC_UNUSED, const char *data,
                                 uint64_t offset, size_t size)
{
    GArray *parts = context;
    if (offset == 0 || parts->len == 0) {
        FormPart part = {g_strdup(key ?: ""), g_strdup(file), g_string_new(NULL)};
        g_array_append_val(parts, part);
    }
    g_string_append_len(g_array_index(parts, FormPart, parts->len - 1).content, data, (gssize)size);
    return parts->len <= MAX_PARTS ? MHD_YES : MHD_NO;
}

static bool parse_form(const RequestBody *body, HttpRequest *request, GError **error)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(FormPart));
    g_array_set_clear_func(parts, part_clear);
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(request->connection, FORM_BUFFER_BYTES, add_piece, parts);
    bool read = reader && body->bytes &&
                MHD_post_process(reader, (const char *)body->bytes->data, body->bytes->len);
    if (!MHD_destroy_post_processor(reader) || !read) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "the form is damaged, or has more than %d parts", MAX_PARTS);
    }
    request->body = json_object();
    request->uploads = bundle_new();
    for (size_t index = 0; index < parts->len; index++) {
        const FormPart *part = &g_array_index(parts, FormPart, index);
        g_autoptr(GBytes) content = g_bytes_new(part->content->str, part->content->len);
        if (part->file) {
            bundle_put(request->uploads, part->file, content);
        } else {
            json_object_set_new(request->body, part->key, json_from_text(part->content->str));
        }
    }
    return true;
}

/* Requiring JSON's content type stops other sites' pages: they would need CORS to send it. */
bool body_parse(const RequestBody *body, HttpRequest *request, bool may_be_form, GError **error)
{
    if (body->archive) {
        return map_archive(body->archive, request, error);
    }
    g_autofree char *type = g_ascii_strdown(request_header(request, "Content-Type") ?: "", -1);
    if (may_be_form && g_str_has_prefix(type, "multipart/form-data")) {
        return parse_form(body, request, error);
    }
    if (!g_str_has_prefix(type, "application/json")) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the content type must be application/json");
    }
    json_error_t cause = {0};
    if (body->bytes) {
        request->body = json_loadb((const char *)body->bytes->data, body->bytes->len, 0, &cause);
    }
    if (json_is_object(request->body)) {
        return true;
    }
    return refusal_set(error, REFUSED_BAD_REQUEST, "the body must be a JSON object%s%s",
                       *cause.text ? ": " : "", cause.text);
}
