/*
 * A limit on memory that the judge was started under (ulimit -v or -d), and that no box can lift.
 * Runtimes reserve far more than they use, so it can fail a program that keeps to its own limit.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* 0 if there is none. */
guint64 address_limit_kib(void);

/* A sentence that names it and the way out, after a line break; "" if there is none. */
char *address_limit_describe(void);

/* Whether there is one, and `log` says that a thread or a reservation of memory was refused. */
bool address_limit_was_hit(const char *log);
