/* What `judge doctor` found, as a table for people. */
#pragma once

#include "engine/machine_check.h"

/* Prints to standard output. */
void doctor_table_print(const MachineCheck *machine);
