/* The subcommands of judge-contest, to which judge hands over with the same arguments. */
#pragma once

#include "cli/contest.h"

Status serve_main(const Invocation *invocation);
Status submit_main(const Invocation *invocation);
