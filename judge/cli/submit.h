/* `judge submit`, which runs in judge-contest. contest_commands.h has its flags. */
#pragma once

#include "cli/contest.h"

Status submit_main(const Invocation *invocation);
