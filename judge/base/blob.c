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
    /* Left free on the cache's disk, for a contest's database or a class's marks. */
    DISK_RESERVE_BYTES = 512 * 1024 * 1024,
    MAX_IN_MEMORY_KIB = 1024 * 1024,
    /* Any time before this one, in 2004, is a mark of the judge's: see checked_time. */
    LAST_CHECKED_TIME = 1 << 30,
};

struct Blob {
    char *name; /* of one in memory, NULL until it is asked for */
    GBytes *content;

    /* Of one whose content is the mapping of a file in the cache. */
    char *path;
    ino_t inode;
    gint is_detached; /* the file has left the cache, and the mapping was then found intact */

    Blob *whole;       /* of a part */
    gint overflow_kib; /* of one that the cache had no room for */
};

/* The sum of all blobs' `overflow_kib`. */
static gint all_overflow_kib;

static void clear(void *data)
{
    Blob *blob = data;
    g_free(blob->name);
    g_bytes_unref(blob->content);
    g_free(blob->path);
    blob_unref(blob->whole);
    g_atomic_int_add(&all_overflow_kib, -blob->overflow_kib);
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

Blob *blob_new_empty(void)
{
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    return blob_from_bytes(nothing);
}

Blob *blob_new_part(Blob *whole, guint64 offset, const char *name)
{
    g_autoptr(GBytes) content =
        g_bytes_new_from_bytes(whole->content, offset, blob_name_size(name));
    Blob *part = blob_from_bytes(content);
    part->name = g_strdup(name);
    part->whole = blob_ref(whole);
    return part;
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
static char *compute_name(int fd)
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
    return GUINT_TO_POINTER(g_str_hash(id) % LAST_CHECKED_TIME);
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
        g_autofree char *actual = compute_name(fd);
        if (g_strcmp0(actual, name) != 0) {
            return -1;
        }
        mark_checked(fd);
    }
    return g_steal_fd(&fd);
}

static GBytes *map_file(int fd)
{
    g_autoptr(GMappedFile) mapping = g_mapped_file_new_from_fd(fd, FALSE, NULL);
    return mapping ? g_mapped_file_get_bytes(mapping) : NULL;
}

/* `fd` is the intact file at `path`. */
static Blob *load_stored(int fd, const char *path, const char *name, GError **error)
{
    bool is_large = blob_name_size(name) >= LARGE_BYTES;
    g_autoptr(GBytes) content = is_large ? map_file(fd) : file_read_fd(fd, path, LARGE_BYTES, NULL);
    struct stat status;
    if (!content || fstat(fd, &status) < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot read %s", path);
        return NULL;
    }
    Blob *blob = blob_from_bytes(content);
    blob->name = g_strdup(name);
    if (is_large) {
        blob->path = g_strdup(path);
        blob->inode = status.st_ino;
    }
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
    return load_stored(fd, path, name, NULL);
}

/* The file is named by what was written, so a source that changes meanwhile does no harm. */
static Blob *publish(int fd, const char *draft, GError **error)
{
    g_autofree char *name = compute_name(fd);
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
    if (fchmod(fd, CACHE_BLOB_MODE) < 0 || rename(draft, path) < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", path);
        return NULL;
    }
    cache_count_added(blob_name_size(name));
    return load_stored(fd, path, name, error);
}

Blob *blob_store(BlobWrite *write, void *context, GError **error)
{
    if (!cache_make_folder()) {
        error_system(error, "cannot write to the cache; set XDG_CACHE_HOME");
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

static Blob *store_in_memory(BlobWrite *write, void *context, guint64 bytes, GError **error)
{
    if (g_atomic_int_get(&all_overflow_kib) + bytes / 1024 > MAX_IN_MEMORY_KIB) {
        g_autofree char *folder = cache_path("");
        error_system(error,
                     "there is no room for a copy of the tests in the cache (%s), and they are "
                     "too large for memory; free some space, or set XDG_CACHE_HOME",
                     folder ?: "none");
        return NULL;
    }
    auto_fd fd = file_in_memory(NULL);
    g_autoptr(GBytes) content = fd >= 0 && write(fd, context, NULL) ? map_file(fd) : NULL;
    if (!content) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot hold a copy of it");
        return NULL;
    }
    Blob *blob = blob_from_bytes(content);
    blob->overflow_kib = (gint)(bytes / 1024);
    g_atomic_int_add(&all_overflow_kib, blob->overflow_kib);
    return blob;
}

Blob *blob_store_anywhere(BlobWrite *write, void *context, guint64 bytes, GError **error)
{
    bool has_room = cache_disk_has_room(bytes + DISK_RESERVE_BYTES);
    Blob *stored = has_room ? blob_store(write, context, NULL) : NULL;
    return stored ?: store_in_memory(write, context, bytes, error);
}

static int open_file(const char *path, BlobReading reading, GError **error)
{
    return reading == BLOB_EXACT ? file_open(path, error) : saved_text_open(path, error);
}

Blob *blob_from_file_in_memory(const char *path, BlobReading reading, GError **error)
{
    auto_fd fd = open_file(path, reading, error);
    g_autoptr(GBytes) content = fd < 0 ? NULL : file_read_fd(fd, path, G_MAXSSIZE, error);
    return content ? blob_from_bytes(content) : NULL;
}

/* Where the file system can share blocks between files, nothing is copied. */
static bool write_copy(int fd, void *source, GError **error G_GNUC_UNUSED)
{
    return file_clone(*(int *)source, fd) || file_copy(*(int *)source, fd);
}

static Blob *copy_file(const char *path, BlobReading reading, guint64 bytes, GError **error)
{
    if (bytes < LARGE_BYTES) {
        return blob_from_file_in_memory(path, reading, error);
    }
    auto_fd fd = open_file(path, reading, error);
    if (fd < 0) {
        return NULL;
    }
    Blob *blob = blob_store_anywhere(write_copy, &fd, bytes, error);
    if (!blob) {
        g_prefix_error(error, "%s: ", path);
    }
    return blob;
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

/*
 * Opens the very file that is mapped, if it is still in the cache and nothing has written to it.
 * Another machine that shares the cache may have put its own mark on it.
 */
static int open_mapped_file(Blob *blob)
{
    auto_fd fd = g_atomic_int_get(&blob->is_detached) ? -1 : file_open(blob->path, NULL);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0) {
        return -1;
    }
    bool is_intact = status.st_ino == blob->inode && status.st_mtime < LAST_CHECKED_TIME &&
                     (guint64)status.st_size == blob_size(blob);
    return is_intact ? g_steal_fd(&fd) : -1;
}

/* For a blob whose file has left the cache or has been touched. It is hashed only once. */
static bool check_mapping(Blob *blob, GError **error)
{
    if (g_atomic_int_get(&blob->is_detached)) {
        return true;
    }
    /* Copying it fails cleanly if the file was cut short, where reading it would raise SIGBUS. */
    auto_fd copy = file_sealed(blob->content, error);
    if (copy < 0) {
        g_prefix_error(error, "%s: ", blob->path);
        return false;
    }
    g_autofree char *actual = compute_name(copy);
    if (g_strcmp0(actual, blob->name) != 0) {
        return error_system(error, "%s: was changed while it was in use", blob->path);
    }
    struct stat status;
    if (stat(blob->path, &status) == 0 && status.st_ino == blob->inode) {
        auto_fd fd = file_open(blob->path, NULL);
        mark_checked(fd);
    } else {
        g_atomic_int_set(&blob->is_detached, TRUE);
    }
    return true;
}

int blob_open(Blob *blob, GError **error)
{
    Blob *stored = blob->whole ?: blob;
    if (stored->path) {
        auto_fd fd = open_mapped_file(stored);
        if (fd >= 0 && stored == blob) {
            return g_steal_fd(&fd);
        }
        if (fd < 0 && !check_mapping(stored, error)) {
            return -1;
        }
    }
    return file_sealed(blob->content, error);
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
    size_t size = 0;
    const void *data = g_bytes_get_data(blob->content, &size);
    if (size > max_bytes) {
        return NULL;
    }
    return g_bytes_new_with_free_func(data, size, (GDestroyNotify)blob_unref, blob_ref(blob));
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
