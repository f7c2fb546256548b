/* The listening socket, and the addresses at which people can reach it. */
#pragma once

#include "base/error.h"

#include <sys/socket.h>

/* `address` is "HOST:PORT". Returns -1 with JUDGE_ERROR_INPUT on failure. */
int listener_open(const char *address, GError **error);

unsigned listener_port(int socket);

/* Whether only this machine can reach it. */
bool listener_is_local(int socket);

/* There is at least one. Where it listens on every interface, loopback's is the last. */
GStrv listener_urls(int socket, const char *scheme);

/* In numbers, without the port. */
char *listener_name_address(const struct sockaddr *address);
