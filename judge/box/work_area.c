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
    bool fits = fd >= 0 && fstat(fd, &status) == 0 && (status.st_mode & S_IFMT) == type;
    return fits ? g_steal_fd(&fd) : -1;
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
} Harvest;

static bool take_entry(int folder, const char *name, void *context)
{
    Harvest *harvest = context;
    g_autofree char *path = g_strconcat(harvest->prefix, name, NULL);
    auto_fd inner = strlen(path) < MAX_PATH_BYTES ? open_beneath(folder, name, S_IFDIR) : -1;
    if (inner >= 0) {
        const char *outer = harvest->prefix;
        g_autofree char *prefix = g_strconcat(path, "/", NULL);
        harvest->prefix = prefix;
        folder_each(inner, take_entry, harvest);
        harvest->prefix = outer;
        return !harvest->too_large;
    }
    auto_fd fd =
        work_area_name_matches(harvest->patterns, path) ? open_beneath(folder, name, S_IFREG) : -1;
    if (fd < 0) {
        return true;
    }
    g_autoptr(GBytes) content = file_read_fd(fd, path, harvest->bytes_left, NULL);
    harvest->too_large = content == NULL;
    if (content) {
        harvest->bytes_left -= g_bytes_get_size(content);
        bundle_put(harvest->into, path, content);
    }
    return !harvest->too_large;
}

bool work_area_collect(const Box *box, char *const *patterns, size_t max_bytes, Bundle *into,
                       GError **error)
{
    Harvest harvest = {.patterns = patterns, .bytes_left = max_bytes, .into = into, .prefix = ""};
    auto_fd work = open_beneath(box_work_fd(box), ".", S_IFDIR);
    if (work < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot read the box's work area");
    }
    folder_each(work, take_entry, &harvest);
    return !harvest.too_large ||
           error_source(error, "the compiled program is larger than the limit of %zu MiB",
                        max_bytes >> 20);
}
