#include "host_file.h"

#include "fail.h"
#include "folder.h"
#include "process.h"
#include "trusted.h"

#include <fcntl.h>
#include <linux/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Above all that the box has open when it opens the file. */
enum { HOST_FILE_FD = 63 };

/* Whatever is opened through this descriptor is on its mount, which is attached nowhere. */
static int open_read_only_mount(const char *path)
{
    int tree = (int)syscall(SYS_open_tree, AT_FDCWD, path,
                            OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_SYMLINK_NOFOLLOW);
    if (tree < 0) {
        return -1;
    }
    struct mount_attr change = {.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID |
                                            MOUNT_ATTR_NODEV | MOUNT_ATTR_NOEXEC};
    if (syscall(SYS_mount_setattr, tree, "", AT_EMPTY_PATH, &change, sizeof change) < 0) {
        close(tree);
        return -1;
    }
    return tree;
}

void host_file_open(BoxState *box)
{
    box->host_file_fd = -1;
    if (box->host_file_path[0] == '\0') {
        return;
    }
    int fd = -1;
    if (box_state_has_namespaces(box)) {
        fd = open_read_only_mount(box->host_file_path);
    } else {
        fd = open(box->host_file_path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    }
    if (fd < 0) {
        return;
    }
    struct stat status;
    /* A folder would lead to other files. */
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
        box->host_file_fd = must(dup3(fd, HOST_FILE_FD, O_CLOEXEC), "keep the host file open");
    }
    close(fd);
}

void host_file_link(const BoxState *box, const char *path)
{
    folder_make_parents(box->program_fd, path);
    if (box->host_file_fd < 0) {
        return;
    }
    DescriptorPath target = process_own_fd(box->host_file_fd);
    if (trusted_call(SYS_symlinkat, (long)target.text, box->program_fd, (long)path, 0) < 0) {
        fail("cannot link %s into the box", path);
    }
}

/* It keeps its number, so that its name means the same to the program and to the supervisor. */
bool host_file_inherit(const BoxState *box)
{
    return box->host_file_fd < 0 || fcntl(box->host_file_fd, F_SETFD, 0) == 0;
}
