#include "site/http/assets.h"

#include "base/archive/unpack.h"
#include "site/http/reply.h"

#define ARCHIVE_PATH "build/web.tar"

__asm__(".pushsection .rodata\nASSETS_START:\n.incbin \"" ARCHIVE_PATH "\"\nASSETS_END:\n"
        ".popsection");
extern const char ASSETS_START[];
extern const char ASSETS_END[];

/* Neither changes once it is loaded. */
static Bundle *assets;
static char *version_tag;

bool assets_load(GError **error)
{
    size_t size = (uintptr_t)ASSETS_END - (uintptr_t)ASSETS_START;
    g_autoptr(GBytes) archive = g_bytes_new_static(ASSETS_START, size);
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
