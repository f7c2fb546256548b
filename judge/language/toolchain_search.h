/*
 * Finds a toolchain that the system lacks where people install their own: on their PATH, or with
 * conda, rustup, SDKMAN or GHCup. Submissions can then read its programs and libraries, and nothing
 * else of the folders that it lies in.
 */
#pragma once

#include "language/language.h"

/* Gives each such tool its full path in the language's commands, and adds to its roots. */
void toolchain_search_complete(Language *language);
