/* Who the box is: never root if the machine has another user to be, and without a capability. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    uid_t uid;
    gid_t gid;
    bool changes; /* from root */
} Identity;

/* Root becomes nobody, or with `separate`, and if the machine has ids enough, a user of its own. */
Identity identity_choose(bool separate);

/* Becomes `identity` for good, and shuts out debuggers and /proc readers of the same user. */
void identity_assume(Identity identity);
