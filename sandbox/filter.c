#include "filter.h"

#include "fail.h"
#include "trusted.h"

#include <errno.h>
#include <linux/filter.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

/* From include/uapi/linux/seccomp.h, which may be older here than the kernel. */
#define NOTIF_SET_FLAGS SECCOMP_IOW(4, __u64)
enum { SYNC_WAKE_UP = 1, WAIT_KILLABLE = 1 << 5 };

enum { MAX_ENTRIES = 512, X32_BIT = 0x40000000 };

/* The rules that hold in this box, one entry for each call that exists on this architecture. */
static struct {
    int number;
    const PolicyRule *rule;
} entries[MAX_ENTRIES];
static size_t entry_count;

/* libseccomp returns minus an errno. */
static void check(int result, const char *action)
{
    errno = -result;
    must(result, action);
}

static void add_entries(const PolicyRule *rule)
{
    for (const char *next = rule->calls; *next; next += strspn(next, " ")) {
        char name[32] = "";
        size_t length = strcspn(next, " ");
        memcpy(name, next, length < sizeof name ? length : sizeof name - 1);
        next += length;
        int number = seccomp_syscall_resolve_name(name);
        if (number < 0) {
            continue; /* this architecture lacks the call */
        }
        errno = E2BIG;
        must_succeed(entry_count < MAX_ENTRIES, "hold the policy");
        entries[entry_count].number = number;
        entries[entry_count++].rule = rule;
    }
}

static bool is_only_entry(size_t index)
{
    for (size_t other = 0; other < entry_count; other++) {
        if (other != index && entries[other].number == entries[index].number) {
            return false;
        }
    }
    return true;
}

static int add_to_filter(scmp_filter_ctx filter, size_t index)
{
    const PolicyRule *rule = entries[index].rule;
    int number = entries[index].number;
    struct scmp_arg_cmp tests[RULE_TESTS];
    unsigned count = 0;
    for (; count < RULE_TESTS && rule->tests[count].mask != 0; count++) {
        const ArgumentTest *test = &rule->tests[count];
        tests[count] = SCMP_CMP64(test->index, SCMP_CMP_MASKED_EQ, test->mask, test->value);
    }
    if (rule->action == ACTION_TRUSTED) {
        unsigned argument = number == SYS_clone ? TRUSTED_CLONE_ARGUMENT : TRUSTED_ARGUMENT;
        tests[0] = SCMP_CMP64(argument, SCMP_CMP_EQ, trusted_key, 0);
        return seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, number, 1, tests);
    }
    if (rule->action == ACTION_ALLOW) {
        return seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, number, count, tests);
    }
    /* libseccomp has no order among the rules for one call, so those go to the supervisor. */
    if (rule->action == ACTION_ERRNO && is_only_entry(index)) {
        return seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(rule->error), number, count, tests);
    }
    return 0;
}

/* libseccomp 2.5 cannot pass all of these flags, so it only compiles the filter. */
static int load(scmp_filter_ctx filter)
{
    static struct sock_filter code[BPF_MAXINSNS];
    int file = must(memfd_create("filter", MFD_CLOEXEC), "make room for the seccomp filter");
    check(seccomp_export_bpf(filter, file), "compile the seccomp filter");
    size_t bytes = must(pread(file, code, sizeof code, 0), "read the seccomp filter");
    close(file);
    struct sock_fprog program = {.len = bytes / sizeof *code, .filter = code};
    /* Before Linux 5.16 a filter would also turn on the slow defence against store bypass. */
    long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    /* From 5.19, a signal need not interrupt a call that the supervisor has taken. */
    long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | WAIT_KILLABLE, &program);
    if (listener < 0 && errno == EINVAL) {
        listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    }
    return must(listener, "load the seccomp filter");
}

int filter_load(unsigned when)
{
    must(getrandom(&trusted_key, sizeof trusted_key, 0), "draw the supervisor's key");
    for (const PolicyRule *rule = POLICY; rule < POLICY + POLICY_LENGTH; rule++) {
        if ((rule->when & ~when) == 0) {
            add_entries(rule);
        }
    }
    /* Whatever no rule below settles is held back for the supervisor. */
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_NOTIFY);
    errno = EOPNOTSUPP;
    must_succeed(filter != NULL, "use seccomp with user notification");
    check(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_NOTIFY), "watch other ABIs");
    check(seccomp_attr_set(filter, SCMP_FLTATR_API_SYSRAWRC, 1), "set up libseccomp");
    for (size_t index = 0; index < entry_count; index++) {
        check(add_to_filter(filter, index), "build the seccomp filter");
    }
    int listener = load(filter);
    /* From Linux 6.6, a caller and the supervisor then take turns on one core, which is faster. */
    trusted_call(SYS_ioctl, listener, NOTIF_SET_FLAGS, SYNC_WAKE_UP, 0);
    seccomp_release(filter);
    return listener;
}

bool filter_is_native(const struct seccomp_data *call)
{
    /* x32 reports the architecture of x86-64, and sets a bit in the call's number. */
    bool is_x32 = call->arch == SCMP_ARCH_X86_64 && call->nr >= 0 && (call->nr & X32_BIT);
    return call->arch == seccomp_arch_native() && !is_x32;
}

static bool passes_tests(const PolicyRule *rule, const struct seccomp_data *call)
{
    for (const ArgumentTest *test = rule->tests; test < rule->tests + RULE_TESTS; test++) {
        if ((call->args[test->index] & test->mask) != test->value) {
            return false;
        }
    }
    return true;
}

const PolicyRule *filter_rule(const struct seccomp_data *call)
{
    static const PolicyRule fatal = {.action = ACTION_FATAL};
    static const PolicyRule unknown = {.action = ACTION_ERRNO, .error = ENOSYS};
    if (!filter_is_native(call)) {
        return &fatal;
    }
    for (size_t index = 0; index < entry_count; index++) {
        const PolicyRule *rule = entries[index].rule;
        /* A call with the supervisor's key would not have been held back. */
        if (entries[index].number != call->nr || rule->action == ACTION_TRUSTED) {
            continue;
        }
        if (passes_tests(rule, call)) {
            return rule;
        }
    }
    if (call->nr < 0 || call->nr > POLICY_NEWEST_CALL) {
        return &unknown;
    }
    return &fatal;
}

void filter_name(const struct seccomp_data *call, char *name, size_t size)
{
    uint32_t architecture = call->arch;
    const char *abi = NULL;
    if (filter_is_native(call)) {
        abi = "";
    } else if (call->arch == SCMP_ARCH_X86_64) {
        architecture = SCMP_ARCH_X32;
        abi = " (x32 ABI)";
    } else {
        abi = " (32-bit ABI)";
    }
    char *known = seccomp_syscall_resolve_num_arch(architecture, call->nr);
    if (known) {
        snprintf(name, size, "%s%s", known, abi);
    } else {
        snprintf(name, size, "number %d%s", call->nr, abi);
    }
    free(known);
}

bool filter_receive(int listener, struct seccomp_notif *call)
{
    memset(call, 0, sizeof *call);
    return trusted_call(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_RECV, (long)call, 0) == 0;
}

/* An answer fails only when the caller has been interrupted or killed, and needs none. */
static bool answer(int listener, struct seccomp_notif_resp response)
{
    return trusted_call(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_SEND, (long)&response, 0) == 0;
}

void filter_allow(int listener, const struct seccomp_notif *call)
{
    answer(listener,
           (struct seccomp_notif_resp){.id = call->id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
}

void filter_refuse(int listener, const struct seccomp_notif *call, int error)
{
    answer(listener, (struct seccomp_notif_resp){.id = call->id, .error = -error});
}

bool filter_return(int listener, const struct seccomp_notif *call, long value)
{
    return answer(listener, (struct seccomp_notif_resp){.id = call->id, .val = value});
}

long filter_add_file(int listener, const struct seccomp_notif *call, int fd, unsigned flags,
                     bool answers)
{
    struct seccomp_notif_addfd addition = {
        .id = call->id,
        .flags = answers ? SECCOMP_ADDFD_FLAG_SEND : 0,
        .srcfd = fd,
        .newfd_flags = flags,
    };
    long added = trusted_call(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_ADDFD, (long)&addition, 0);
    return added < 0 ? -errno : added;
}

bool filter_is_waiting(int listener, const struct seccomp_notif *call)
{
    return trusted_call(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_ID_VALID, (long)&call->id, 0) == 0;
}
