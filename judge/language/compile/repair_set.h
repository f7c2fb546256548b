/* The repairs that one C or C++ program gets: how each is chosen, and what it adds to the build. */
#pragma once

#include "language/compile/build_command.h"

typedef struct RepairSet RepairSet;

/* Those that the program's text calls for. Unless `lenient`, only name clashes are mended. */
RepairSet *repair_set_guess(const BuildCommand *build_command, bool lenient);
void repair_set_free(RepairSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RepairSet, repair_set_free)

/* Each of these three returns whether it changed the set. `log` is that of a failed build. */
bool repair_set_add_for_errors(RepairSet *set, const char *log);
bool repair_set_lower_standard(RepairSet *set, const char *log);
bool repair_set_drop_guesses(RepairSet *set);

/* Whether `log` says that the program declares something otherwise than a repair does. */
bool repair_set_was_contradicted(const char *log);

/* Adds its headers to `files`. Returns `flags` with its own, and without any that it rules out. */
GStrv repair_set_apply(const RepairSet *set, char *const *flags, char *const *speed_flags,
                       Bundle *files);

/* `log` with each name as the author wrote it. */
char *repair_set_tidy_log(const char *log);

void repair_set_add_headers_to_digest(GChecksum *digest);
