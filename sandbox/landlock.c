#include "landlock.h"

#include "fail.h"
#include "process.h"
#include "trusted.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <unistd.h>

/* From Documentation/userspace-api/landlock.rst; Debian 12's header stops at ABI 2. */
enum {
    ACCESS_REFER = 1 << 13,
    ACCESS_TRUNCATE = 1 << 14,
    ACCESS_IOCTL_DEV = 1 << 15,
    NET_BIND_AND_CONNECT = 3,
    SCOPE_SOCKETS_AND_SIGNALS = 3,

    READ_FILE = LANDLOCK_ACCESS_FS_READ_FILE,
    READ_TREE = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    EXECUTE = LANDLOCK_ACCESS_FS_EXECUTE,
    WRITE_FILE = LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE,
    MAX_GRANTS = 256,
};

static struct {
    uint64_t files;
    uint64_t network;
    uint64_t scoped;
} handled;

static struct landlock_path_beneath_attr grants[MAX_GRANTS];
static size_t grant_count;

/* Landlock forbids the kinds of access that a ruleset handles. Each ABI knows more of them. */
static void choose_handled(long abi)
{
    handled.files = ACCESS_REFER - 1;
    if (abi >= 2) {
        handled.files |= ACCESS_REFER;
    }
    if (abi >= 3) {
        handled.files |= ACCESS_TRUNCATE;
    }
    if (abi >= 4) {
        handled.network = NET_BIND_AND_CONNECT;
    }
    if (abi >= 5) {
        handled.files |= ACCESS_IOCTL_DEV;
    }
    if (abi >= 6) {
        handled.scoped = SCOPE_SOCKETS_AND_SIGNALS;
    }
}

static void grant_fd(int fd, uint64_t access)
{
    struct stat status;
    must(fstat(fd, &status), "examine a root");
    if (!S_ISDIR(status.st_mode)) {
        access &= READ_FILE | WRITE_FILE | EXECUTE;
    }
    errno = E2BIG;
    must_succeed(grant_count < MAX_GRANTS, "allow so many roots");
    grants[grant_count].parent_fd = fd;
    grants[grant_count++].allowed_access = access & handled.files;
}

static void grant(const char *path, uint64_t access)
{
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0) {
        fail("cannot open %s", path);
    }
    grant_fd(fd, access);
}

void landlock_prepare(const BoxState *box)
{
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    choose_handled(must(abi, "use Landlock"));
    for (char **root = box->roots; *root; root++) {
        grant(*root, READ_TREE | EXECUTE);
    }
    grant("/dev/null", READ_FILE | WRITE_FILE);
    /* Opened for writing, /dev/zero could be mapped to hold shared memory. */
    grant("/dev/zero", READ_FILE);
    grant("/dev/random", READ_FILE);
    grant("/dev/urandom", READ_FILE);
    if (box->host_file_fd >= 0) {
        grant_fd(box->host_file_fd, READ_FILE);
    }
    grant_fd(box->program_fd, READ_TREE | EXECUTE);
    grant_fd(box->work_fd, handled.files);
}

static bool add_rule(long ruleset, const struct landlock_path_beneath_attr *rule)
{
    return trusted_call(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, (long)rule,
                        0) == 0;
}

/* Takes `proc_fd`, the part of /proc that may be read. */
static int make_ruleset(int proc_fd)
{
    long ruleset = trusted_call(SYS_landlock_create_ruleset, (long)&handled, sizeof handled, 0, 0);
    struct landlock_path_beneath_attr proc = {.allowed_access = READ_TREE, .parent_fd = proc_fd};
    if (ruleset < 0 || !add_rule(ruleset, &proc)) {
        return -1;
    }
    close(proc_fd);
    for (size_t index = 0; index < grant_count; index++) {
        if (!add_rule(ruleset, &grants[index])) {
            return -1;
        }
    }
    return (int)ruleset;
}

int landlock_make_ruleset(pid_t pid)
{
    return make_ruleset(process_open(pid, "", O_PATH));
}

bool landlock_restrict(bool is_fork_server)
{
    const char *proc = is_fork_server ? "/proc" : "/proc/self";
    int ruleset = make_ruleset(trusted_open(AT_FDCWD, proc, O_PATH, 0));
    return ruleset >= 0 && trusted_call(SYS_landlock_restrict_self, ruleset, 0, 0, 0) == 0;
}
