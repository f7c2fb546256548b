#include "base/cache.h"

#include "base/file.h"

#include <fcntl.h>
#include <ftw.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    DEFAULT_BOUND_MIB = 1024,
    BLOB_BOUND_FACTOR = 4, /* blobs have a bound of their own, so many times the other */
    SEAL_BYTES = 32,       /* an MD5 in hexadecimal: it guards against damage, not against people */
    LARGE_FILE_MODE = 0444,
    LEAST_TRIM_BYTES = 256 * 1024 * 1024,
};

static gint grown;

/* Under sudo, HOME may be another user's, who could not use what root made there. */
static bool is_anothers(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        return status.st_uid != geteuid() && status.st_uid != 0;
    }
    g_autofree char *parent = g_path_get_dirname(path);
    return strcmp(parent, path) != 0 && is_anothers(parent);
}

static bool is_usable(const char *path)
{
    struct stat status;
    return g_mkdir_with_parents(path, 0700) == 0 && stat(path, &status) == 0 &&
           status.st_uid == geteuid() && access(path, W_OK | X_OK) == 0;
}

/* Programs are run from the cache, so it must be this user's own, and not one that sudo kept. */
static void *find_root(void *unused G_GNUC_UNUSED)
{
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "judge", NULL);
    if (!is_anothers(usual) && is_usable(usual)) {
        return g_steal_pointer(&usual);
    }
    g_autofree char *spare = g_strdup_printf("%s/judge-cache-%u", g_get_tmp_dir(), geteuid());
    bool usable = !g_file_test(spare, G_FILE_TEST_IS_SYMLINK) && is_usable(spare);
    return usable ? g_steal_pointer(&spare) : NULL;
}

static const char *root(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_root, NULL);
}

bool cache_make_folder(void)
{
    return root() && is_usable(root());
}

char *cache_path(const char *key)
{
    return root() ? g_build_filename(root(), key, NULL) : NULL;
}

GVariant *cache_get(const char *key, const char *type)
{
    g_autofree char *path = cache_path(key);
    g_autoptr(GBytes) entry = path ? file_read(path, G_MAXSSIZE, NULL) : NULL;
    if (!entry || g_bytes_get_size(entry) < SEAL_BYTES) {
        return NULL;
    }
    g_autoptr(GBytes) content =
        g_bytes_new_from_bytes(entry, SEAL_BYTES, g_bytes_get_size(entry) - SEAL_BYTES);
    g_autofree char *seal = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, content);
    if (memcmp(seal, g_bytes_get_data(entry, NULL), SEAL_BYTES) != 0) {
        return NULL;
    }
    utimensat(AT_FDCWD, path, NULL, 0);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), content, FALSE));
}

void cache_put(const char *key, GVariant *value)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(value);
    if (!cache_make_folder()) {
        return;
    }
    g_autofree char *path = cache_path(key);
    g_autoptr(GBytes) content = g_variant_get_data_as_bytes(owned);
    g_autofree char *seal = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, content);
    g_autoptr(GString) entry = g_string_new(seal);
    g_string_append_len(entry, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    /* The seal makes a sync needless. */
    g_file_set_contents_full(path, entry->str, entry->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
    g_atomic_int_set(&grown, TRUE);
}

char *cache_folder(const char *key)
{
    char *path = cache_path(key);
    if (path && utimensat(AT_FDCWD, path, NULL, 0) < 0) {
        g_mkdir_with_parents(path, 0700);
        g_atomic_int_set(&grown, TRUE);
    }
    return path;
}

static guint64 bound_bytes(void)
{
    const char *setting = g_getenv("JUDGE_CACHE_MIB");
    guint64 mib = DEFAULT_BOUND_MIB;
    if (setting) {
        g_ascii_string_to_unsigned(setting, 10, 0, G_MAXUINT32, &mib, NULL);
    }
    return mib * 1024 * 1024;
}

/* A large file's seal is a modification time, long past, that equals its size. */
char *cache_find_file(const char *key, guint64 *inode)
{
    g_autofree char *path = cache_path(key);
    struct stat status;
    if (!path || lstat(path, &status) < 0 || status.st_mode != (S_IFREG | LARGE_FILE_MODE) ||
        status.st_mtime != status.st_size) {
        return NULL;
    }
    const struct timespec used[] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}};
    utimensat(AT_FDCWD, path, used, 0);
    *inode = status.st_ino;
    return g_steal_pointer(&path);
}

bool cache_disk_has_room(guint64 bytes)
{
    struct statvfs disk;
    return cache_make_folder() && statvfs(root(), &disk) == 0 &&
           disk.f_bavail * disk.f_frsize >= bytes;
}

/* A long run, such as `verify` of an archive of problems, must not wait until its end to trim. */
void cache_count_added(guint64 bytes)
{
    static GMutex lock;
    static guint64 added_bytes;
    g_atomic_int_set(&grown, TRUE);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    added_bytes += bytes;
    if (added_bytes > MAX(bound_bytes(), LEAST_TRIM_BYTES)) {
        added_bytes = 0;
        cache_trim();
    }
}

/* A lock on an empty file, so it ends with a judge that is killed. */
int cache_claim(const char *name, guint64 bytes)
{
    /* One file must not push out all else, nor fill the disk. */
    if (bound_bytes() < 2 * bytes || !cache_disk_has_room(2 * bytes)) {
        return -1;
    }
    g_autofree char *path = g_strconcat(root(), "/", name, ".lock", NULL);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
    return fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0 ? g_steal_fd(&fd) : -1;
}

/* The seal must not reach the disk before the content does. */
static bool seal_file(int fd)
{
    struct stat status;
    if (fdatasync(fd) < 0 || fstat(fd, &status) < 0) {
        return false;
    }
    const struct timespec times[] = {{.tv_nsec = UTIME_NOW}, {.tv_sec = status.st_size}};
    return fchmod(fd, LARGE_FILE_MODE) == 0 && futimens(fd, times) == 0;
}

bool cache_put_file(const char *key, int source)
{
    g_autofree char *path = cache_path(key);
    if (!path) {
        return false;
    }
    g_atomic_int_set(&grown, TRUE);
    /* Whoever still reads a damaged one keeps it. */
    file_remove_tree(path);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool stored = fd >= 0 && file_copy(source, fd) && seal_file(fd);
    if (fd >= 0 && !stored) {
        unlink(path);
    }
    return stored;
}

typedef struct {
    const char *name;
    gint64 used_us;
    guint64 bytes;
    bool is_folder;
    bool is_blob;
} CacheEntry;

static _Thread_local guint64 tree_bytes;

static int add_to_tree(const char *path G_GNUC_UNUSED, const struct stat *status,
                       int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    tree_bytes += status->st_blocks * 512;
    return 0;
}

static void add_entry(GArray *entries, const char *name)
{
    enum { OPEN_FOLDERS = 16 };
    g_autofree char *path = cache_path(name);
    struct stat status;
    if (lstat(path, &status) < 0) {
        return;
    }
    tree_bytes = status.st_blocks * 512;
    if (S_ISDIR(status.st_mode)) {
        nftw(path, add_to_tree, OPEN_FOLDERS, FTW_PHYS);
    }
    /* The modification time of a blob or a large file is its seal. */
    bool is_read_only = S_ISREG(status.st_mode) && !(status.st_mode & S_IWUSR);
    struct timespec used = is_read_only ? status.st_atim : status.st_mtim;
    gint64 used_us = used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
    CacheEntry entry = {name, used_us, tree_bytes, S_ISDIR(status.st_mode),
                        .is_blob = status.st_mode == (S_IFREG | CACHE_BLOB_MODE)};
    g_array_append_val(entries, entry);
}

static int compare_newest_first(const void *a, const void *b)
{
    gint64 first = ((const CacheEntry *)a)->used_us;
    gint64 second = ((const CacheEntry *)b)->used_us;
    return (first < second) - (first > second);
}

void cache_trim(void)
{
    g_auto(GStrv) names = g_atomic_int_get(&grown) ? file_list(root(), NULL) : NULL;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(CacheEntry));
    for (char **name = names; name && *name; name++) {
        add_entry(entries, *name);
    }
    g_array_sort(entries, compare_newest_first);
    guint64 blob_total = 0;
    guint64 other_total = 0;
    for (guint index = 0; index < entries->len; index++) {
        const CacheEntry *entry = &g_array_index(entries, CacheEntry, index);
        guint64 *total = entry->is_blob ? &blob_total : &other_total;
        guint64 bound = bound_bytes() * (entry->is_blob ? BLOB_BOUND_FACTOR : 1);
        *total += entry->bytes;
        /* A file's reader holds it open, but `verify` may read an unpacked package for hours. */
        bool in_use = entry->is_folder && g_get_real_time() - entry->used_us < G_TIME_SPAN_DAY;
        if (*total > bound && !in_use) {
            g_autofree char *path = cache_path(entry->name);
            file_remove_tree(path);
        }
    }
}
