#include "base/blob.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/saved_text.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    /* Below this, reading and hashing a file is as quick as looking it up. */
    LARGE_BYTES = 16 * 1024,
    DIGEST_LENGTH = 64,
    MAX_SIZE_DIGITS = 12,
    STORED_MODE = 0400,
};

struct Blob {
    char *name;      /* of one in memory, NULL until it is asked for */
    GBytes *content; /* the mapping, if there is a path */
    char *path;
};

static void clear(void *data)
{
    Blob *blob = data;
    g_free(blob->name);
    g_bytes_unref(blob->content);
    g_free(blob->path);
}

Blob *blob_ref(Blob *blob)
{
    return g_atomic_rc_box_acquire(blob);
}

void blob_unref(Blob *blob)
{
    if (blob) {
        g_atomic_rc_box_release_full(blob, clear);
    }
}

Blob *blob_from_bytes(GBytes *content)
{
    Blob *blob = g_atomic_rc_box_new0(Blob);
    blob->content = g_bytes_ref(content);
    return blob;
}

const char *blob_name(Blob *blob)
{
    if (g_once_init_enter(&blob->name)) {
        g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, blob->content);
        char *name = g_strdup_printf("%s-%zu", digest, g_bytes_get_size(blob->content));
        g_once_init_leave(&blob->name, name);
    }
    return blob->name;
}

guint64 blob_size(const Blob *blob)
{
    return g_bytes_get_size(blob->content);
}

const char *blob_path(const Blob *blob)
{
    return blob->path;
}

bool blob_name_is_valid(const char *text)
{
    if (!text || strspn(text, "0123456789abcdef") != DIGEST_LENGTH || text[DIGEST_LENGTH] != '-') {
        return false;
    }
    const char *size = text + DIGEST_LENGTH + 1;
    size_t digits = strspn(size, "0123456789");
    return digits > 0 && digits <= MAX_SIZE_DIGITS && size[digits] == '\0';
}

guint64 blob_name_size(const char *name)
{
    return g_ascii_strtoull(name + DIGEST_LENGTH + 1, NULL, 10);
}

/* NULL if the file cannot be read. */
static char *name_file(int fd)
{
    struct stat status;
    g_autofree char *digest = digest_fd(fd);
    if (!digest || fstat(fd, &status) < 0) {
        return NULL;
    }
    return g_strdup_printf("%s-%zu", digest, (size_t)status.st_size);
}

static void *hash_boot_id(void *unused G_GNUC_UNUSED)
{
    g_autofree char *id = NULL;
    if (!g_file_get_contents("/proc/sys/kernel/random/boot_id", &id, NULL, NULL)) {
        id = g_uuid_string_random();
    }
    return GUINT_TO_POINTER(g_str_hash(id) % (1U << 30));
}

/*
 * A stored file whose content has been checked gets this as its modification time, which is long
 * past and which any write would replace. It differs after a restart of the machine, which may
 * have lost writes. So storing a file needs no sync, and opening it needs no hashing.
 */
static time_t checked_time(void)
{
    static GOnce once = G_ONCE_INIT;
    return GPOINTER_TO_UINT(g_once(&once, hash_boot_id, NULL));
}

/* The access time tells cache_trim when it was last used. */
static void mark_checked(int fd)
{
    const struct timespec times[] = {{.tv_nsec = UTIME_NOW}, {.tv_sec = checked_time()}};
    futimens(fd, times);
}

/* Returns -1 unless the file at `path` has the content that `name` stands for. */
static int open_intact(const char *path, const char *name)
{
    auto_fd fd = file_open(path, NULL);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0 || (guint64)status.st_size != blob_name_size(name)) {
        return -1;
    }
    if (status.st_mtime != checked_time()) {
        g_autofree char *actual = name_file(fd);
        if (g_strcmp0(actual, name) != 0) {
            return -1;
        }
        mark_checked(fd);
    }
    return g_steal_fd(&fd);
}

/* `fd` is the intact file at `path`. */
static Blob *hold(int fd, const char *path, const char *name, GError **error)
{
    bool is_large = blob_name_size(name) >= LARGE_BYTES;
    g_autoptr(GBytes) content = NULL;
    if (is_large) {
        g_autoptr(GMappedFile) mapping = g_mapped_file_new_from_fd(fd, FALSE, NULL);
        content = mapping ? g_mapped_file_get_bytes(mapping) : NULL;
    } else {
        content = file_read_fd(fd, path, LARGE_BYTES, NULL);
    }
    if (!content) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot read %s", path);
        return NULL;
    }
    Blob *blob = blob_from_bytes(content);
    blob->name = g_strdup(name);
    blob->path = is_large ? g_strdup(path) : NULL;
    return blob;
}

Blob *blob_find(const char *name)
{
    g_autofree char *path = blob_name_is_valid(name) ? cache_path(name) : NULL;
    auto_fd fd = path ? open_intact(path, name) : -1;
    if (fd < 0) {
        return NULL;
    }
    const struct timespec used_now[] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}};
    futimens(fd, used_now);
    return hold(fd, path, name, NULL);
}

/* The file is named by what was written, so a source that changes meanwhile does no harm. */
static Blob *publish(int fd, const char *draft, GError **error)
{
    g_autofree char *name = name_file(fd);
    if (!name) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot read %s", draft);
        return NULL;
    }
    Blob *same = blob_find(name);
    if (same) {
        return same;
    }
    g_autofree char *path = cache_path(name);
    mark_checked(fd);
    file_remove_tree(path);
    if (fchmod(fd, STORED_MODE) < 0 || rename(draft, path) < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
        return NULL;
    }
    cache_count_added(blob_name_size(name));
    return hold(fd, path, name, error);
}

Blob *blob_store(BlobWrite *write, void *context, GError **error)
{
    if (!cache_make_folder()) {
        error_system(error, "there is nowhere to keep the cache; set XDG_CACHE_HOME");
        return NULL;
    }
    g_autofree char *draft = cache_path("draft-XXXXXX");
    auto_fd fd = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", draft);
        return NULL;
    }
    Blob *blob = write(fd, context, error) ? publish(fd, draft, error) : NULL;
    unlink(draft);
    return blob;
}

/* Where the file system can share blocks between files, nothing is copied. */
static bool write_copy(int fd, void *source, GError **error G_GNUC_UNUSED)
{
    return file_clone(*(int *)source, fd) || file_copy(*(int *)source, fd);
}

/* Without room in the cache, a large file is held in memory too. */
static Blob *copy_file(const char *path, BlobReading reading, guint64 bytes, GError **error)
{
    auto_fd fd = reading == BLOB_EXACT ? file_open(path, error) : saved_text_open(path, error);
    if (fd < 0) {
        return NULL;
    }
    if (bytes >= LARGE_BYTES && cache_disk_has_room(bytes)) {
        Blob *stored = blob_store(write_copy, &fd, NULL);
        if (stored) {
            return stored;
        }
    }
    g_autoptr(GBytes) content = file_read_fd(fd, path, G_MAXSSIZE, error);
    return content ? blob_from_bytes(content) : NULL;
}

/* The cache's key for the name of a file's blob. NULL if a change to the file might not show. */
static char *make_name_key(const struct stat *status, BlobReading reading)
{
    if (status->st_size < LARGE_BYTES || !digest_stamp_is_settled(status)) {
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "blob name");
    digest_add_number(digest, reading);
    digest_add_stamp(digest, status);
    return g_strdup(g_checksum_get_string(digest));
}

Blob *blob_from_file(const char *path, BlobReading reading, GError **error)
{
    struct stat status = {0};
    stat(path, &status);
    g_autofree char *key = make_name_key(&status, reading);
    g_autoptr(GVariant) known = key ? cache_get(key, "s") : NULL;
    Blob *blob = known ? blob_find(g_variant_get_string(known, NULL)) : NULL;
    if (blob) {
        return blob;
    }
    blob = copy_file(path, reading, status.st_size, error);
    if (blob && key && stat(path, &status) == 0) {
        g_autofree char *key_after = make_name_key(&status, reading);
        if (g_strcmp0(key, key_after) == 0) {
            cache_put(key, g_variant_new_string(blob_name(blob)));
        }
    }
    return blob;
}

/* The cache no longer has the file. The mapping does, unless someone wrote into that very file. */
static int open_mapping(const Blob *blob, GError **error)
{
    auto_fd copy = file_sealed(blob->content, error);
    if (copy < 0) {
        return -1;
    }
    g_autofree char *actual = name_file(copy);
    if (g_strcmp0(actual, blob->name) != 0) {
        error_system(error, "%s: was changed while it was in use", blob->path);
        return -1;
    }
    return g_steal_fd(&copy);
}

int blob_open(Blob *blob, GError **error)
{
    if (!blob->path) {
        return file_sealed(blob->content, error);
    }
    int fd = open_intact(blob->path, blob->name);
    return fd >= 0 ? fd : open_mapping(blob, error);
}

int blob_open_sealed(Blob *blob, GError **error)
{
    auto_fd fd = blob_open(blob, error);
    if (fd < 0 || !blob->path || file_is_sealed(fd)) {
        return g_steal_fd(&fd);
    }
    return file_sealed_copy(fd, error);
}

GBytes *blob_read(Blob *blob, size_t max_bytes)
{
    return blob_size(blob) <= max_bytes ? g_bytes_ref(blob->content) : NULL;
}

BlobSet *blob_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)blob_unref);
}

void blob_set_add(BlobSet *set, Blob *blob)
{
    g_hash_table_replace(set, (char *)blob_name(blob), blob_ref(blob));
}

Blob *blob_set_find(BlobSet *set, const char *name)
{
    return g_hash_table_lookup(set, name);
}
