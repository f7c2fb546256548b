/* The log of what hosts have done, in the table `host_log`. */
#pragma once

#include "site/contest/access.h"

/* `fields` are those of the request. Passwords are left out, and long values are cut short. */
void host_log_add(const Access *access, const char *action, json_t *fields);
