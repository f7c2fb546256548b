#include "site/http/assets.h"

#include "base/archive/unpack.h"
#include "base/file.h"
#include "site/http/reply.h"

#define ARCHIVE_PATH "build/web.tar"

FILE_EMBED_BYTES(ASSETS, ARCHIVE_PATH);

/* Neither changes once it is loaded. */
static Bundle *assets;
static char *version_tag;

bool assets_load(GError **error)
{
    g_autoptr(GBytes) archive = FILE_EMBEDDED_BYTES(ASSETS);
    size_t size = g_bytes_get_size(archive);
    g_autoptr(Unpack) unpack =
        unpack_open(ARCHIVE_PATH, archive, (UnpackLimits){size, .max_entries = 1000}, error);
    if (!unpack) {
        return false;
    }
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, archive);
    version_tag = g_strdup_printf("\"%s\"", digest);
    assets = bundle_new();
    const UnpackEntry *entry = NULL;
    while (unpack_next(unpack, &entry, error) && entry) {
        g_autoptr(GBytes) content = unpack_read(unpack, size, error);
        if (!content) {
            return false;
        }
        bundle_put(assets, entry->name, content);
    }
    return !*error;
}

json_t *assets_reply(HttpRequest *request, const char *name, GError **error)
{
    const BundleFile *file = bundle_find(assets, name);
    if (!file) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no such file");
        return NULL;
    }
    if (g_strcmp0(request_header(request, "If-None-Match"), version_tag) == 0) {
        request->status = MHD_HTTP_NOT_MODIFIED;
    }
    reply_bytes(request, file->content, reply_type_of(name));
    MHD_add_response_header(request->response, "ETag", version_tag);
    MHD_add_response_header(request->response, "Cache-Control", "no-cache");
    return json_null();
}
