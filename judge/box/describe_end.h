/* How a run ended, in words that quote nothing the program printed. */
#pragma once

#include "sandbox/wire.h"

#include <glib.h>

/* A phrase with the program as its subject: "was killed by SIGSEGV (invalid memory access)". */
char *describe_end(const RunReport *report, const Limits *limits);

/* The same for a call: "made the forbidden system call socket (using the network)". */
char *describe_end_call(const char *name);

/* "SIGSEGV". */
char *describe_end_signal(int signal);
