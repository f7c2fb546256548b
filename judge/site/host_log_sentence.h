/* An entry of the hosts' log, in words. */
#pragma once

#include <jansson.h>

/*
 * `account` is the username that the action is about, or NULL. An action that has no sentence of
 * its own is given by its name and its details.
 */
char *host_log_sentence(const char *action, json_t *details, const char *account);
