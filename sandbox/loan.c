#include "loan.h"

#include "fail.h"
#include "folder.h"
#include "process.h"
#include "trusted.h"

#include <fcntl.h>
#include <linux/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Above all that the box has open when it takes the loan. */
enum { LOAN_FD = 63 };

/* Whatever is opened through this descriptor is on its mount, which is attached nowhere. */
static int open_read_only_mount(const char *path)
{
    int tree = (int)syscall(SYS_open_tree, AT_FDCWD, path,
                            OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_SYMLINK_NOFOLLOW);
    struct mount_attr change = {.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID |
                                            MOUNT_ATTR_NODEV | MOUNT_ATTR_NOEXEC};
    if (tree >= 0 &&
        syscall(SYS_mount_setattr, tree, "", AT_EMPTY_PATH, &change, sizeof change) < 0) {
        close(tree);
        return -1;
    }
    return tree;
}

void loan_take(Cell *cell)
{
    cell->loan_fd = -1;
    if (cell->loan_path[0] == '\0') {
        return;
    }
    int fd = cell_is_private(cell) ? open_read_only_mount(cell->loan_path)
                                   : open(cell->loan_path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    /* A folder would lead to other files. */
    if (fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
        cell->loan_fd = must(dup3(fd, LOAN_FD, O_CLOEXEC), "keep the loan");
    }
    if (fd >= 0) {
        close(fd);
    }
}

void loan_name(const Cell *cell, const char *path)
{
    folder_make_parents(cell->program_fd, path);
    if (cell->loan_fd >= 0 && trusted_call(SYS_symlinkat, (long)process_own_fd(cell->loan_fd).text,
                                           cell->program_fd, (long)path, 0) < 0) {
        fail("cannot link %s into the box", path);
    }
}

/* It keeps its number, so that its name means the same to the program and to the supervisor. */
bool loan_hand_over(const Cell *cell)
{
    return cell->loan_fd < 0 || fcntl(cell->loan_fd, F_SETFD, 0) == 0;
}
