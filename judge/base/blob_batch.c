#include "base/blob_batch.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"

enum {
    /* From this size on, a file is a blob of its own, which a run can read without a copy. */
    OWN_BLOB_BYTES = 1024 * 1024,
    /* Less than this is as quick to read and hash again as to look up. */
    LEAST_PACK_BYTES = 64 * 1024,
    /* An edit of one file has its whole pack stored again. */
    MOST_PACK_BYTES = 32 * 1024 * 1024,
};

typedef struct {
    size_t index; /* among the batch's paths */
    struct stat status;
} PackMember;

/* Small files that are to be stored together. */
typedef struct {
    const GPtrArray *paths; /* all of the batch's */
    BlobReading reading;
    GArray *members; /* of PackMember */
    guint64 bytes;
    GPtrArray *contents; /* of Blob, in memory: those of the members that have been read */
} BlobPack;

static PackMember *member_at(const BlobPack *pack, size_t member)
{
    return &g_array_index(pack->members, PackMember, member);
}

static const char *member_path(const BlobPack *pack, size_t member)
{
    return pack->paths->pdata[member_at(pack, member)->index];
}

/* The cache's key for the names of the pack and its members. NULL if a change might not show. */
static char *make_pack_key(const BlobPack *pack)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "pack names");
    digest_add_number(digest, pack->reading);
    for (size_t member = 0; member < pack->members->len; member++) {
        const struct stat *status = &member_at(pack, member)->status;
        if (!digest_stamp_is_settled(status)) {
            return NULL;
        }
        digest_add_stamp(digest, status);
    }
    return g_strdup(g_checksum_get_string(digest));
}

/* `names` has the pack's own name, and then those of its members. */
static void put_parts(const BlobPack *pack, Blob *whole, const char *const *names, GPtrArray *blobs)
{
    guint64 offset = 0;
    for (size_t member = 0; member < pack->members->len; member++) {
        Blob *part = blob_new_part(whole, offset, names[1 + member]);
        blobs->pdata[member_at(pack, member)->index] = part;
        offset += blob_size(part);
    }
}

static bool recall_pack(const BlobPack *pack, const char *key, GPtrArray *blobs)
{
    g_autoptr(GVariant) known = cache_get(key, "as");
    if (!known) {
        return false;
    }
    g_autofree const char **names = g_variant_get_strv(known, NULL);
    g_autoptr(Blob) whole = blob_find(names[0]);
    if (whole) {
        put_parts(pack, whole, names, blobs);
    }
    return whole != NULL;
}

static bool read_contents(BlobPack *pack, GError **error)
{
    for (size_t member = 0; member < pack->members->len; member++) {
        Blob *content = blob_from_file_in_memory(member_path(pack, member), pack->reading, error);
        if (!content) {
            return false;
        }
        g_ptr_array_add(pack->contents, content);
    }
    return true;
}

static bool write_contents(int fd, void *contents, GError **error G_GNUC_UNUSED)
{
    const GPtrArray *list = contents;
    for (size_t member = 0; member < list->len; member++) {
        g_autoptr(GBytes) bytes = blob_read(list->pdata[member], G_MAXSIZE);
        if (!file_write_bytes(fd, bytes)) {
            return false;
        }
    }
    return true;
}

/* `key` is from before the members were read, and may be NULL. */
static bool store_pack(const BlobPack *pack, const char *key, GPtrArray *blobs, GError **error)
{
    g_autoptr(Blob) whole = blob_store_anywhere(write_contents, pack->contents, pack->bytes, error);
    if (!whole) {
        g_prefix_error(error, "%s: ", member_path(pack, 0));
        return false;
    }
    g_autofree const char **names = g_new0(const char *, pack->members->len + 2);
    names[0] = blob_name(whole);
    for (size_t member = 0; member < pack->members->len; member++) {
        names[1 + member] = blob_name(pack->contents->pdata[member]);
    }
    put_parts(pack, whole, names, blobs);
    for (size_t member = 0; member < pack->members->len; member++) {
        if (stat(member_path(pack, member), &member_at(pack, member)->status) < 0) {
            return true;
        }
    }
    g_autofree char *key_after = make_pack_key(pack);
    if (key && g_strcmp0(key, key_after) == 0) {
        cache_put(key, g_variant_new_strv(names, -1));
    }
    return true;
}

static bool read_pack(BlobPack *pack, GPtrArray *blobs, GError **error)
{
    bool is_worth_storing = pack->bytes >= LEAST_PACK_BYTES;
    g_autofree char *key = is_worth_storing ? make_pack_key(pack) : NULL;
    if (key && recall_pack(pack, key, blobs)) {
        return true;
    }
    if (!read_contents(pack, error)) {
        return false;
    }
    if (is_worth_storing) {
        return store_pack(pack, key, blobs, error);
    }
    for (size_t member = 0; member < pack->members->len; member++) {
        size_t index = member_at(pack, member)->index;
        blobs->pdata[index] = blob_ref(pack->contents->pdata[member]);
    }
    return true;
}

/* Puts the members' blobs in their places, and empties the pack. */
static bool finish_pack(BlobPack *pack, GPtrArray *blobs, GError **error)
{
    bool is_read = read_pack(pack, blobs, error);
    g_array_set_size(pack->members, 0);
    g_ptr_array_set_size(pack->contents, 0);
    pack->bytes = 0;
    return is_read;
}

/* Files with the same content share one blob, and so one mapping. */
static Blob *read_large(const char *path, BlobReading reading, BlobSet *large, GError **error)
{
    g_autoptr(Blob) blob = blob_from_file(path, reading, error);
    if (!blob) {
        return NULL;
    }
    if (!blob_set_find(large, blob_name(blob))) {
        blob_set_add(large, blob);
    }
    return blob_ref(blob_set_find(large, blob_name(blob)));
}

GPtrArray *blob_batch_read(const GPtrArray *paths, BlobReading reading, GError **error)
{
    g_autoptr(GPtrArray) blobs = g_ptr_array_new_with_free_func((GDestroyNotify)blob_unref);
    g_ptr_array_set_size(blobs, (int)paths->len);
    g_autoptr(BlobSet) large = blob_set_new();
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(PackMember));
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)blob_unref);
    BlobPack pack = {paths, reading, members, 0, contents};
    for (size_t index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        struct stat status = {0};
        if (!path) {
            blobs->pdata[index] = blob_new_empty();
        } else if (stat(path, &status) < 0 || status.st_size >= OWN_BLOB_BYTES) {
            blobs->pdata[index] = read_large(path, reading, large, error);
            if (!blobs->pdata[index]) {
                return NULL;
            }
        } else {
            PackMember member = {index, status};
            g_array_append_val(members, member);
            pack.bytes += status.st_size;
        }
        if (pack.bytes >= MOST_PACK_BYTES && !finish_pack(&pack, blobs, error)) {
            return NULL;
        }
    }
    return finish_pack(&pack, blobs, error) ? g_steal_pointer(&blobs) : NULL;
}
