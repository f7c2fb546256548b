/* `judge import`, which runs in judge-contest. contest_commands.h has its flags. */
#pragma once

#include "cli/contest_commands.h"

Status import_main(const Invocation *invocation);
