#include "rootfs.h"

#include "fail.h"
#include "folder.h"
#include "host_file.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/mount.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Any folder will do to mount the new root on, once all that is wanted from under it has been
 * opened. */
#define NEW_ROOT "/dev"
#define BOX "box"

enum { MAX_TREES = 256, LAZY_UNMOUNT = 2 };

/* Copies of the host's mounts, taken before the host's tree is hidden. */
typedef struct {
    const char *paths[MAX_TREES];
    int fds[MAX_TREES]; /* -1 for a link, which is made again in place of a mount */
    size_t count;
} HostMounts;

static const char *const DEVICES[] = {"/dev/null", "/dev/full", "/dev/random", "/dev/urandom"};

/* /dev/full reads as zeros too, but cannot be mapped to hold shared memory. */
static const char *const LINKS[][2] = {
    {"dev/zero", "full"},
    {"dev/fd", "/proc/self/fd"},
    {"dev/stdin", "/proc/self/fd/0"},
    {"dev/stdout", "/proc/self/fd/1"},
    {"dev/stderr", "/proc/self/fd/2"},
    {"dev/shm", "/" BOX "/" WIRE_WORK_FOLDER},
    {"tmp", BOX "/" WIRE_WORK_FOLDER},
};

static void mount_new(const char *type, const char *target, long flags, const char *options)
{
    if (syscall(SYS_mount, type, target, type, flags | MS_NOSUID | MS_NODEV, options) < 0) {
        fail("cannot mount %s in a user namespace", type);
    }
}

static int copy_read_only(const char *path, uint64_t attributes)
{
    int tree =
        syscall(SYS_open_tree, AT_FDCWD, path, OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE);
    struct mount_attr change = {.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | attributes};
    if (tree < 0 || syscall(SYS_mount_setattr, tree, "", AT_EMPTY_PATH | AT_RECURSIVE, &change,
                            sizeof change) < 0) {
        fail("cannot mount %s in a user namespace", path);
    }
    return tree;
}

static void attach(int tree, const char *target)
{
    struct stat status;
    must(fstat(tree, &status), "examine a mount");
    folder_make_parents(AT_FDCWD, target);
    /* The target is there already when one root lies inside another. */
    if (S_ISDIR(status.st_mode)) {
        mkdir(target, 0755);
    } else {
        mknod(target, S_IFREG | 0644, 0);
    }
    if (syscall(SYS_move_mount, tree, "", AT_FDCWD, target, MOVE_MOUNT_F_EMPTY_PATH) < 0) {
        fail("cannot mount /%s in a user namespace", target);
    }
    close(tree);
}

/* Whether `path` is one of the links, such as /lib, that stand for a folder in /usr. */
static bool is_merged_into_usr(const char *path)
{
    bool is_at_top = strrchr(path, '/') == path;
    char target[8] = "";
    if (!is_at_top || readlink(path, target, sizeof target - 1) <= 0) {
        return false;
    }
    return strncmp(target, "usr/", strlen("usr/")) == 0;
}

static void take_tree(HostMounts *trees, const char *path, uint64_t attributes)
{
    errno = E2BIG;
    must_succeed(trees->count < MAX_TREES, "mount so many roots");
    int tree = -1;
    if (!is_merged_into_usr(path)) {
        tree = copy_read_only(path, attributes);
    }
    trees->paths[trees->count] = path;
    trees->fds[trees->count++] = tree;
}

static void place_tree(const char *path, int tree)
{
    if (tree >= 0) {
        attach(tree, path + 1);
        return;
    }
    char target[PATH_MAX] = "";
    must(readlink(path, target, sizeof target - 1), "read a link");
    must(symlink(target, path + 1), "copy a link");
}

static int mount_area(const char *path, uint64_t bytes, unsigned files, Identity identity)
{
    char options[128];
    snprintf(options, sizeof options, "size=%lu,nr_inodes=%u,mode=0700,uid=%u,gid=%u",
             (unsigned long)bytes, files, identity.uid, identity.gid);
    must(mkdir(path, 0700), "make an area");
    mount_new("tmpfs", path, MS_NOATIME, options);
    return must(open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open an area");
}

static void make_areas(BoxState *box, Identity identity)
{
    const char *program = BOX "/" WIRE_PROGRAM_FOLDER;
    snprintf(box->folder, sizeof box->folder, "/%s", BOX);
    folder_make_parents(AT_FDCWD, program);
    box->work_fd = mount_area(BOX "/" WIRE_WORK_FOLDER, box->setup.scratch_bytes,
                              WIRE_MAX_WORK_FILES, identity);
    /* No bound, as only the judge writes here: the program sees a read-only mount on top. */
    box->program_fd = mount_area(program, 0, 0, identity);
    attach(copy_read_only(program, MOUNT_ATTR_NODEV), program);
}

static void switch_root(void)
{
    must(syscall(SYS_pivot_root, ".", "."), "change the root");
    must(syscall(SYS_umount2, ".", LAZY_UNMOUNT), "unmount the host's root");
    must(chdir("/"), "enter the new root");
    struct mount_attr change = {.attr_set = MOUNT_ATTR_RDONLY};
    must(syscall(SYS_mount_setattr, AT_FDCWD, "/", 0, &change, sizeof change),
         "make the root read-only");
}

void rootfs_build(BoxState *box, Identity identity)
{
    must(syscall(SYS_mount, NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL),
         "mount in a user namespace");
    host_file_open(box);
    HostMounts trees = {.count = 0};
    for (char **root = box->roots; *root; root++) {
        take_tree(&trees, *root, MOUNT_ATTR_NODEV);
    }
    for (size_t index = 0; index < sizeof DEVICES / sizeof *DEVICES; index++) {
        take_tree(&trees, DEVICES[index], 0);
    }
    mount_new("tmpfs", NEW_ROOT, 0, "size=1m,mode=0755");
    must(chdir(NEW_ROOT), "enter the new root");
    for (size_t index = 0; index < trees.count; index++) {
        place_tree(trees.paths[index], trees.fds[index]);
    }
    for (size_t index = 0; index < sizeof LINKS / sizeof *LINKS; index++) {
        /* It exists if a root under /tmp has taken that name. */
        if (symlink(LINKS[index][1], LINKS[index][0]) < 0 && errno != EEXIST) {
            fail("cannot make a link");
        }
    }
    must(mkdir("proc", 0755), "make /proc");
    mount_new("proc", "proc", MS_RDONLY | MS_NOEXEC, "subset=pid");
    make_areas(box, identity);
    switch_root();
}
