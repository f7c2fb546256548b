#include "identity.h"

#include "fail.h"
#include "process.h"

#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NOBODY = 65534 };

Identity identity_choose(bool separate)
{
    unsigned own = IDENTITY_FIRST_SEPARATE + getpid();
    if (separate && process_can_become(own)) {
        return (Identity){own, own, true};
    }
    if (process_can_become(NOBODY)) {
        return (Identity){NOBODY, NOBODY, true};
    }
    return (Identity){geteuid(), getegid(), false};
}

void identity_assume(Identity identity)
{
    /* This stops at the last capability, or at once for a user who has none to pass on. */
    for (int capability = 0; prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0; capability++) {
    }
    if (identity.leaves_root) {
        must(setgroups(0, NULL), "leave root's groups");
        must(setresgid(identity.gid, identity.gid, identity.gid), "change to the box's group");
        must(setresuid(identity.uid, identity.uid, identity.uid), "change to the box's user");
    }
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    must(syscall(SYS_capset, &header, none), "drop capabilities");
    must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
    must(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "become non-dumpable");
}
