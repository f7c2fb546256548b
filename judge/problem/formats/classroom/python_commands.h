/* Commands that begin with python or pytest. */
#pragma once

#include "problem/formats/classroom/command.h"

CommandReader python_commands_read;
CommandReader python_commands_read_pytest;
