/* Commands that begin with java, gradle or mvn. */
#pragma once

#include "problem/formats/classroom/command.h"

CommandReader java_commands_read;
CommandReader java_commands_read_gradle;
CommandReader java_commands_read_maven;
