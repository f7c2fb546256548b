/*
 * docs/security.md gives the reasons class by class. The kernel applies every ALLOW rule before
 * any other, so no rule may be meant as an exception to a later ALLOW.
 */
#include "policy.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

// clang-format off
#define IS(index, value) .tests[0] = {index, UINT32_MAX, value}
#define BITS(index, mask, value) .tests[0] = {index, mask, value}
#define AND_BITS(index, mask, value) .tests[1] = {index, mask, value}

#define NEW_NAMESPACES (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | \
                        CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET)
#define THREAD (CLONE_THREAD | CLONE_VM | CLONE_FILES)
#define SPAWN (CLONE_VM | CLONE_VFORK)
#define UNNAMED (O_TMPFILE & ~O_DIRECTORY)
#define SOCKET_TYPE 0xf
#define LOCAL(type) IS(0, AF_UNIX), AND_BITS(1, SOCKET_TYPE, type)

/* path_request.c describes the arguments of each call in the first two lists. */
#define PATH_QUERIES "stat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat"
#define PATH_CHANGES "open openat creat chdir mkdir mkdirat rmdir unlink unlinkat rename " \
    "renameat renameat2 link linkat symlink symlinkat chmod fchmod fchmodat utimensat truncate"
#define OLD_TIMES "utime utimes futimesat"
#define SIGNALS "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"

#define ALLOW .action = ACTION_ALLOW
#define FAIL(number) .action = ACTION_ERRNO, .error = (number)
#define FORBID(number) .action = ACTION_FORBID, .error = (number)
#define PRETEND .action = ACTION_ERRNO, .error = 0
#define PIPE_OR_POLL .action = ACTION_PIPE_OR_POLL, .when = WHEN_ALONE
#define LOCK .action = ACTION_LOCK

/* The opens that make no file, and that Landlock checks in full. */
#define OPEN_EXISTING(without, access) \
    {"open", ALLOW, .when = WHEN_ON_HOST | WHEN_DIRECT, \
     BITS(1, O_ACCMODE | O_CREAT | UNNAMED | (without), access)}, \
    {"openat", ALLOW, .when = WHEN_ON_HOST | WHEN_DIRECT, \
     BITS(2, O_ACCMODE | O_CREAT | UNNAMED | (without), access)}

/* A test cannot say "is not". These allow the limits whose numbers differ from CORE's in a bit. */
#define LIMITS_UNLIKE_CORE(bit) \
    {"setrlimit", ALLOW, BITS(0, bit, ~RLIMIT_CORE & (bit))}, \
    {"prlimit64", ALLOW, IS(0, 0), AND_BITS(1, bit, ~RLIMIT_CORE & (bit))}

const PolicyRule POLICY[] = {
    /* The supervisor's own. */
    {"sendmsg recvmsg ioctl clone setpgid prctl execve kill kcmp prlimit64 pipe2 pidfd_open "
     "fchmodat utimensat truncate openat newfstatat faccessat readlinkat mkdirat unlinkat "
     "renameat2 linkat symlinkat landlock_create_ruleset landlock_add_rule "
     "landlock_restrict_self", .action = ACTION_TRUSTED},

    /* Descriptors that the program already has. */
    {"read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close "
     "dup dup2 dup3 sendfile ftruncate fsync fdatasync fadvise64 "
     "poll ppoll select pselect6 epoll_create epoll_create1 epoll_wait epoll_pwait "
     "epoll_pwait2 eventfd eventfd2 signalfd signalfd4", ALLOW},
    {"pipe pipe2 epoll_ctl", ALLOW, .when = WHEN_CHILDREN},
    {"epoll_ctl", ALLOW, .when = WHEN_ALONE, IS(1, EPOLL_CTL_MOD)},
    {"epoll_ctl", ALLOW, .when = WHEN_ALONE, IS(1, EPOLL_CTL_DEL)},
    {"pipe pipe2 epoll_ctl", PIPE_OR_POLL},
    {"close_range", ALLOW, BITS(2, CLOSE_RANGE_UNSHARE, 0)},
    {"close_range", FAIL(EINVAL)},
    {"fcntl", ALLOW, IS(1, F_DUPFD)},
    {"fcntl", ALLOW, IS(1, F_DUPFD_CLOEXEC)},
    {"fcntl", ALLOW, IS(1, F_GETFD)},
    {"fcntl", ALLOW, IS(1, F_SETFD)},
    {"fcntl", ALLOW, IS(1, F_GETFL)},
    {"fcntl", ALLOW, IS(1, F_SETFL)},
    {"fcntl", ALLOW, IS(1, F_GETPIPE_SZ)},
    {"fcntl", ALLOW, IS(1, F_GETLK)},
    {"fcntl", ALLOW, IS(1, F_OFD_GETLK)},
    {"fcntl", LOCK, IS(1, F_SETLK)},
    {"fcntl", LOCK, IS(1, F_SETLKW)},
    {"fcntl", LOCK, IS(1, F_OFD_SETLK)},
    {"fcntl", LOCK, IS(1, F_OFD_SETLKW)},
    {"flock", LOCK},
    {"fcntl", FAIL(EINVAL)},
    {"ioctl", ALLOW, IS(1, TCGETS)},
    {"ioctl", ALLOW, IS(1, FIONREAD)},
    {"ioctl", ALLOW, IS(1, FIONBIO)},
    {"ioctl", ALLOW, IS(1, FIOCLEX)},
    {"ioctl", ALLOW, IS(1, FIONCLEX)},
    {"ioctl", FAIL(ENOTTY)},

    /* Files by name: the mounts decide which, or else Landlock and the supervisor. */
    {"fstat statfs fstatfs getdents getdents64 getcwd fchdir umask", ALLOW},
    {"newfstatat", ALLOW, BITS(3, AT_EMPTY_PATH, AT_EMPTY_PATH)},
    {"statx", ALLOW, BITS(2, AT_EMPTY_PATH, AT_EMPTY_PATH)},
    {PATH_QUERIES, ALLOW, .when = WHEN_DIRECT},
    {PATH_CHANGES " " OLD_TIMES, ALLOW, .when = WHEN_NAMESPACES},
    OPEN_EXISTING(O_TRUNC, O_RDONLY), OPEN_EXISTING(0, O_WRONLY), OPEN_EXISTING(0, O_RDWR),
    {PATH_QUERIES " " PATH_CHANGES, .action = ACTION_PATH, .when = WHEN_ON_HOST},
    {OLD_TIMES, PRETEND, .when = WHEN_ON_HOST},
    {"chown fchown lchown fchownat mknod mknodat", FAIL(EPERM)},
    {"getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr "
     "removexattr lremovexattr fremovexattr fallocate", FAIL(EOPNOTSUPP)},

    /* Memory. Advice stops at MADV_KEEPONFORK, 19: some later kinds fill pages as MAP_POPULATE. */
    {"brk munmap mremap mprotect msync membarrier pkey_alloc pkey_free pkey_mprotect", ALLOW},
    {"mmap", ALLOW, BITS(3, MAP_SHARED | MAP_POPULATE, 0)},
    {"mmap", ALLOW, BITS(3, MAP_ANONYMOUS | MAP_POPULATE, 0)},
    {"mmap", .action = ACTION_MAP},
    {"madvise", ALLOW, BITS(2, ~15U, 0)},
    {"madvise", ALLOW, BITS(2, ~3U, 16)},
    {"madvise", FAIL(EINVAL)},
    {"mlock mlock2 mlockall munlock munlockall", FAIL(EPERM)},

    /* Threads and processes. clone3 hides its flags from the filter; libc falls back to clone. */
    {"futex futex_waitv set_robust_list set_tid_address rseq arch_prctl sched_yield exit "
     "exit_group wait4 waitid restart_syscall", ALLOW},
    {"clone", .action = ACTION_THREAD, BITS(0, NEW_NAMESPACES | THREAD, THREAD)},
    {"clone", ALLOW, .when = WHEN_CHILDREN,
     BITS(0, NEW_NAMESPACES | CLONE_THREAD | CLONE_FILES, 0)},
    {"fork vfork execve", ALLOW, .when = WHEN_CHILDREN},

    /* Without children, every command is a missing one: system("pause") must do no harm. */
    {"vfork", .action = ACTION_SPAWN},
    {"clone", .action = ACTION_SPAWN, BITS(0, NEW_NAMESPACES | SPAWN | CLONE_THREAD, SPAWN)},
    {"clone", FORBID(ENOENT), BITS(0, NEW_NAMESPACES | CLONE_THREAD | CLONE_VM, 0)},
    {"fork execve execveat", FORBID(ENOENT)},

    /* The process group is how the box finds and ends all of a program. */
    {"setsid setpgid", FAIL(EPERM)},

    /* Signals and clocks. */
    {"rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
     "sigaltstack pause alarm getitimer setitimer timer_create timer_settime timer_gettime "
     "timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime nanosleep "
     "clock_nanosleep clock_gettime clock_getres gettimeofday time times", ALLOW},
    {SIGNALS, ALLOW, .when = WHEN_NO_OTHERS},
    {SIGNALS, .action = ACTION_SIGNAL},

    /* Facts about itself and the machine. */
    {"getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid "
     "getresgid getgroups capget uname sysinfo getrusage getrandom getcpu getpriority "
     "sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min "
     "sched_get_priority_max getrlimit", ALLOW},
    {"prctl", ALLOW, IS(0, PR_SET_NAME)},
    {"prctl", ALLOW, IS(0, PR_GET_NAME)},
    {"prctl", FAIL(EINVAL)},
    /* It succeeds and does nothing. Mono would complain on standard output. */
    {"sched_setscheduler", FAIL(0), IS(1, SCHED_OTHER)},
    {"setpriority sched_setaffinity sched_setparam sched_setscheduler sched_setattr ioprio_set "
     "personality", FAIL(EPERM)},

    /* It may change its own limits within the hard ones, but not that on core dumps (launch.c). */
    LIMITS_UNLIKE_CORE(1), LIMITS_UNLIKE_CORE(2), LIMITS_UNLIKE_CORE(4), LIMITS_UNLIKE_CORE(8),
    {"prlimit64", ALLOW, IS(0, 0), AND_BITS(2, UINT64_MAX, 0)},
    {"prlimit64", PRETEND, IS(0, 0)},
    {"prlimit64", FAIL(EPERM)},
    {"setrlimit", PRETEND},

    /* make resets its ids before each command; without a capability nothing can change. */
    {"setresuid setresgid", ALLOW, .when = WHEN_CHILDREN},
    {"setresuid setresgid", FAIL(EPERM), .when = WHEN_ALONE},
    {"setuid setgid setreuid setregid setgroups", FAIL(EPERM)},

    /* A connected pair is a pipe by another name. libc tries a local socket to look up users. */
    {"socketpair", ALLOW, .when = WHEN_CHILDREN, LOCAL(SOCK_STREAM)},
    {"socketpair", ALLOW, .when = WHEN_CHILDREN, LOCAL(SOCK_SEQPACKET)},
    {"socketpair", PIPE_OR_POLL, LOCAL(SOCK_STREAM)},
    {"socketpair", PIPE_OR_POLL, LOCAL(SOCK_SEQPACKET)},
    {"sendto recvfrom shutdown getsockname getpeername getsockopt", ALLOW},
    {"socket", FAIL(EACCES), IS(0, AF_UNIX)},
    {"socket", FORBID(EACCES)},
    {"socketpair setsockopt", FAIL(EACCES)},

    /* What libraries try, and do without. */
    {"clone3 openat2 memfd_create splice tee vmsplice copy_file_range readahead mincore "
     "inotify_init inotify_init1 io_uring_setup pidfd_open pidfd_send_signal get_mempolicy "
     "set_mempolicy mbind move_pages sched_getattr sched_rr_get_interval ioprio_get io_setup "
     "perf_event_open name_to_handle_at get_robust_list adjtimex clock_adjtime", FAIL(ENOSYS)},
    {"sync syncfs sync_file_range", PRETEND},
};
// clang-format on

const size_t POLICY_LENGTH = sizeof POLICY / sizeof *POLICY;
