/*
 * Makes a program's call on files in its place, where path_rights.h allows. The supervisor has
 * the program's user but not its Landlock rules, so every file is checked here.
 */
#pragma once

#include "path_request.h"

/* Returns the call's result, or minus an errno. For OPERATION_OPEN it is the caller's to close. */
long path_proxy_perform(const BoxState *box, pid_t group, const PathRequest *request);
