#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <linux/fs.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* Unlike F_SEAL_WRITE before Linux 6.7, F_SEAL_FUTURE_WRITE allows a shared read-only mapping. */
enum { SEALS = F_SEAL_FUTURE_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL };

void file_close(int *fd)
{
    int saved = errno;
    if (*fd >= 0) {
        close(*fd);
    }
    *fd = -1;
    errno = saved;
}

static int create_in_memory(unsigned flags, GError **error)
{
    int fd = memfd_create("judge", MFD_CLOEXEC | flags);
    if (fd < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make a file in memory");
    }
    return fd;
}

int file_in_memory(GError **error)
{
    return create_in_memory(0, error);
}

int file_sealable(GError **error)
{
    return create_in_memory(MFD_ALLOW_SEALING, error);
}

int file_seal(int fd, bool filled, GError **error)
{
    if (!filled || lseek(fd, 0, SEEK_SET) < 0 || fcntl(fd, F_ADD_SEALS, SEALS) < 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot copy a file into memory");
        file_close(&fd);
    }
    return fd;
}

bool file_is_sealed(int fd)
{
    int seals = fcntl(fd, F_GET_SEALS);
    return seals > 0 && (seals & SEALS) == SEALS && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDWR;
}

int file_sealed(GBytes *content, GError **error)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    int fd = file_sealable(error);
    if (fd < 0) {
        return -1;
    }
    return file_seal(fd, file_write_all(fd, data, size), error);
}

int file_sealed_copy(int source, GError **error)
{
    int fd = file_sealable(error);
    if (fd < 0) {
        return -1;
    }
    return file_seal(fd, file_copy(source, fd), error);
}

/* "No such file" would puzzle someone who sees the link in its folder. */
static void explain_open_failure(const char *path, GError **error)
{
    int cause = errno;
    g_autofree char *target = cause == ENOENT ? g_file_read_link(path, NULL) : NULL;
    if (target) {
        error_input(error, "%s: is a link to %s, which is missing", path, target);
    } else {
        error_input(error, "%s: %s", path, g_strerror(cause));
    }
}

int file_open(const char *path, GError **error)
{
    auto_fd fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0) {
        explain_open_failure(path, error);
        return -1;
    }
    if (!S_ISREG(status.st_mode)) {
        error_input(error, "%s: not a regular file", path);
        return -1;
    }
    return g_steal_fd(&fd);
}

static GBytes *read_from_start(int fd, const char *name, size_t size, GError **error)
{
    g_autofree char *data = g_malloc(size + 1);
    size_t length = 0;
    ssize_t got = 1;
    while (length < size && (got = pread(fd, data + length, size - length, length)) > 0) {
        length += got;
    }
    if (got < 0) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", name);
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&data), length);
}

GBytes *file_read_fd(int fd, const char *name, size_t max_bytes, GError **error)
{
    struct stat status;
    if (fstat(fd, &status) < 0) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", name);
        return NULL;
    }
    if ((size_t)status.st_size > max_bytes) {
        g_autofree char *most = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
        error_input(error, "%s: larger than the limit of %s", name, most);
        return NULL;
    }
    return read_from_start(fd, name, status.st_size, error);
}

GBytes *file_read_start(int fd, size_t max_bytes)
{
    struct stat status;
    if (fstat(fd, &status) < 0) {
        return NULL;
    }
    return read_from_start(fd, "", MIN((size_t)status.st_size, max_bytes), NULL);
}

GBytes *file_read(const char *path, size_t max_bytes, GError **error)
{
    auto_fd fd = file_open(path, error);
    return fd < 0 ? NULL : file_read_fd(fd, path, max_bytes, error);
}

bool file_write_all(int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fd, (const char *)data + done, size - done);
        if (written < 0) {
            return false;
        }
        done += written;
    }
    return true;
}

bool file_write_bytes(int fd, GBytes *bytes)
{
    return file_write_all(fd, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

bool file_copy(int source, int target)
{
    off_t offset = 0;
    ssize_t copied = 1;
    while (copied > 0) {
        copied = sendfile(target, source, &offset, G_MAXINT);
    }
    return copied == 0;
}

bool file_clone(int source, int target)
{
    return ioctl(target, FICLONE, source) == 0;
}

bool file_is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool file_is_regular(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool file_is_within(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GStrv list_folder(const char *folder, bool with_hidden, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    if (!dir) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", folder);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new();
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir)) {
        if (with_hidden || name[0] != '.') {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

GStrv file_list(const char *folder, GError **error)
{
    return list_folder(folder, false, error);
}

GStrv file_list_all(const char *folder, GError **error)
{
    return list_folder(folder, true, error);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void file_remove_tree(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *file_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

char *file_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name) {
        *dot = '\0';
    }
    return name;
}

char *file_beside_judge(const char *relative)
{
    g_autofree char *judge = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(judge ? judge : "/");
    return g_canonicalize_filename(relative, folder);
}

bool file_copy_path(const char *path, const char *copy_path, mode_t mode, GError **error)
{
    auto_fd original = file_open(path, error);
    if (original < 0) {
        return false;
    }
    auto_fd copy = open(copy_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (copy < 0 || !file_copy(original, copy)) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot copy %s", path);
    }
    return true;
}
