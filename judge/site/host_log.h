/* The log of what hosts have done, in the table `host_log`. */
#pragma once

#include "site/contest/access.h"
#include "site/store/store_file.h"

/* `fields` are those of the request. Passwords and long values are left out. */
void host_log_add(const Access *access, const char *action, json_t *fields);

/* For what a command has done, outside the server. */
bool host_log_add_command(sqlite3 *database, const char *action, json_t *fields, GError **error);
