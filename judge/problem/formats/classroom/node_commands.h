/* Commands that begin with node or npm. */
#pragma once

#include "problem/formats/classroom/command.h"

CommandReader node_commands_read;
CommandReader node_commands_read_npm;
