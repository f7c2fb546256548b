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

/* The names and addresses that it is known by. `address` is what it was opened with. */
GStrv listener_hosts(int socket, const char *address);

/* In numbers, without the port. An IPv4 address has its own form, even on an IPv6 socket. */
char *listener_name_address(const struct sockaddr *address);

/* The same for an address in any spelling, or NULL if `text` is none. */
char *listener_parse_address(const char *text);

/* For an address as those two give it. */
bool listener_is_loopback(const char *address);
