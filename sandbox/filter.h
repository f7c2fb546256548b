/*
 * Turns the policy into a seccomp filter. The kernel settles the allowed calls and the plain
 * refusals by itself. Any other call waits, unmade, until the supervisor answers it.
 */
#pragma once

#include "policy.h"

#include <linux/seccomp.h>
#include <stdbool.h>

/*
 * Filters this process and all that it starts. `when` has the box's PolicyCondition bits. Returns
 * the descriptor on which the held calls arrive.
 */
int filter_load(unsigned when);

/* Takes the next waiting call. Returns false if its caller was interrupted meanwhile. */
bool filter_receive(int listener, struct seccomp_notif *call);

/* The rule that decides a waiting call. */
const PolicyRule *filter_rule(const struct seccomp_data *call);

/* The call's name, with its ABI if that is not the machine's own. */
void filter_name(const struct seccomp_data *call, char *name, size_t size);

void filter_allow(int listener, const struct seccomp_notif *call);
void filter_refuse(int listener, const struct seccomp_notif *call, int error);

/* The call returns `value`, or fails if that is minus an errno. False if its caller has gone. */
bool filter_return(int listener, const struct seccomp_notif *call, long value);

/*
 * Gives the caller a copy of `fd`, and returns its number there or minus an errno. With `answers`,
 * a success also makes the call return that number.
 */
long filter_add_file(int listener, const struct seccomp_notif *call, int fd, unsigned flags,
                     bool answers);

bool filter_is_waiting(int listener, const struct seccomp_notif *call);

/* Whether the call is of this machine's own ABI, so that its number means what it seems to. */
bool filter_is_native(const struct seccomp_data *call);
