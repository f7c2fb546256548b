#include "box/work_area.h"

#include "base/file.h"
#include "base/pattern.h"
#include "sandbox/folder.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_PATH_BYTES = 1024 };

static int open_beneath(int folder, const char *name, mode_t type)
{
    struct open_how how = {
        .flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY,
        .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS,
    };
    auto_fd fd = (int)syscall(SYS_openat2, folder, name, &how, sizeof how);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0 || (status.st_mode & S_IFMT) != type) {
        return -1;
    }
    return g_steal_fd(&fd);
}

int work_area_open(const Box *box, const char *name)
{
    return open_beneath(box_work_fd(box), name, S_IFREG);
}

bool work_area_name_matches(char *const *patterns, const char *name)
{
    for (char *const *pattern = patterns; pattern && *pattern; pattern++) {
        if (pattern_glob_matches(*pattern, name)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    char *const *patterns;
    size_t bytes_left;
    Bundle *into;
    const char *prefix;
    bool too_large;
} WorkAreaWalk;

static bool take_entry(int folder, const char *name, void *context)
{
    WorkAreaWalk *walk = context;
    g_autofree char *path = g_strconcat(walk->prefix, name, NULL);
    auto_fd inner = strlen(path) < MAX_PATH_BYTES ? open_beneath(folder, name, S_IFDIR) : -1;
    if (inner >= 0) {
        const char *outer = walk->prefix;
        g_autofree char *prefix = g_strconcat(path, "/", NULL);
        walk->prefix = prefix;
        folder_each(inner, take_entry, walk);
        walk->prefix = outer;
        return !walk->too_large;
    }
    if (!work_area_name_matches(walk->patterns, path)) {
        return true;
    }
    auto_fd fd = open_beneath(folder, name, S_IFREG);
    if (fd < 0) {
        return true;
    }
    g_autoptr(GBytes) content = file_read_fd(fd, path, walk->bytes_left, NULL);
    if (!content) {
        walk->too_large = true;
        return false;
    }
    walk->bytes_left -= g_bytes_get_size(content);
    bundle_put(walk->into, path, content);
    return true;
}

bool work_area_collect(const Box *box, char *const *patterns, size_t max_bytes, Bundle *into,
                       GError **error)
{
    WorkAreaWalk walk = {.patterns = patterns, .bytes_left = max_bytes, .into = into, .prefix = ""};
    auto_fd work = open_beneath(box_work_fd(box), ".", S_IFDIR);
    if (work < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot read the box's work area");
    }
    folder_each(work, take_entry, &walk);
    if (walk.too_large) {
        return error_source(error, "the compiled program is larger than the limit of %zu MiB",
                            max_bytes >> 20);
    }
    return true;
}
