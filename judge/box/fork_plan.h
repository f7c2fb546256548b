/*
 * Starting Python or Java takes longer than most tests. So a box may start the runtime once, as a
 * fork server, and stop it just before it reads the program. A run is then a copy of that process.
 * preload/ has the part that runs in the runtime, and sandbox/fork_server.h the box's part.
 *
 * A plan says how such a server is started. Runs share a server if their plans, commands,
 * environments and limits agree, whichever submissions they are of.
 */
#pragma once

#include "base/bundle.h"

/* Where a plan may put files of its own. No file of a submission begins with a dot. */
#define FORK_PLAN_FOLDER ".fork"

/* It owns all its members. */
typedef struct {
    Bundle *files;       /* the program area while the server starts; nothing of a submission's */
    char *files_id;      /* names those files, and the toolchain */
    char *fork_point;    /* the path at whose first opening it stops, as the runtime spells it */
    GStrv warm_up;       /* NAME=VALUE, from preload/variables.h; may be NULL */
    unsigned fresh_runs; /* so many must come first, unless the run expects enough others */

    /* For a server that is not the run's own command. Both may be NULL. */
    GStrv command;
    GBytes *input; /* of the copy, in place of the run's */

    char *program_id; /* after a doubt, the runs with this id are fresh ones; may be NULL */
} ForkPlan;

/* Has no files yet. The library of preload/ need not be added. */
ForkPlan *fork_plan_new(const char *fork_point, const char *toolchain_id);

/* Both add to `files_id` too. A `content` of NULL makes an empty file. */
void fork_plan_add_file(ForkPlan *plan, const char *name, GBytes *content);
void fork_plan_add_files(ForkPlan *plan, const Bundle *files, const char *files_id);

void fork_plan_set_warm_up(ForkPlan *plan, const char *variable, const char *value);

void fork_plan_free(ForkPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForkPlan, fork_plan_free)
