/* The user that the box runs as: not root unless the machine has no other, and no capabilities. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* A box's own user is the first of these plus its process id. */
enum {
    IDENTITY_FIRST_SEPARATE = 0x7f000000, /* far above those given to people and to containers */
    IDENTITY_LAST_SEPARATE = IDENTITY_FIRST_SEPARATE + (1 << 22),
};

typedef struct {
    uid_t uid;
    gid_t gid;
    bool leaves_root;
} Identity;

/* Root becomes nobody, or with `separate`, and if the machine has ids enough, a user of its own. */
Identity identity_choose(bool separate);

/* Becomes `identity` for good, and shuts out debuggers and /proc readers of the same user. */
void identity_assume(Identity identity);
